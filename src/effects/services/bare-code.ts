const STRINGS = /'(?:[^'\\]+|\\[\s\S]?)*'?|"(?:[^"\\]+|\\[\s\S]?)*"?/;

/** For a language with such comments, gives code in which each string and comment is one `'`. */
export function bareCode(comments: RegExp): (code: string) => string {
  const data = new RegExp(`${comments.source}|${STRINGS.source}`, 'g');
  return (code) => code.replace(data, "'");
}
