/** Whether `text` fits `pattern`, in which `*` stands for any run of characters. It never backtracks. */
export function fitsWildcard(pattern: string, text: string): boolean {
  let at = pattern.indexOf('*');
  if (at < 0) return pattern === text;
  if (!text.startsWith(pattern.slice(0, at))) return false;
  if (at === pattern.length - 1) return true;
  const pieces = pattern.slice(at + 1).split('*');
  const last = pieces.pop() ?? '';
  if (!text.endsWith(last)) return false;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return at <= text.length - last.length;
}
