// The only file that imports the parser. Whatever it gets wrong or leaves out is made up for here.
import { type Command, type HereDoc, type ParsedScript, parse, type Word, type WordPart } from 'unbash';
import { checkLimit } from './limits.ts';

export type {
  AndOr,
  ArithmeticFor,
  Assignment,
  Case,
  Command,
  CompoundList,
  Coproc,
  For,
  Function as FunctionDefinition,
  If,
  ParameterExpansionPart,
  ParameterOperation,
  ParsedScript,
  Pipeline,
  PipelineNode,
  Redirection,
  Select,
  Statement,
  TestExpression,
  While,
  Word as WordNode,
  WordPart,
} from 'unbash';

/** Parses shell code. The parser recovers from errors by dropping commands, so `errors` must be looked at. */
export function parseScript(text: string): ParsedScript {
  checkLimit('length', text.length);
  return parse(text);
}

/** The parts of a word. The parser gives none for a plain one. */
export function partsOf(word: Word): readonly WordPart[] {
  return word.parts ?? [literal(word.value, word.text)];
}

/** Parses text as the arguments of a command. Nothing comes back if there is more to it than that. */
export function parseWords(text: string): readonly Word[] | undefined {
  const { commands, errors } = parseScript(`: ${text}`);
  const command = commands[0]?.command;
  if (errors?.length || commands.length > 1 || command?.type !== 'Command') return undefined;
  return command.suffix.every((word) => word.type === 'Word') ? command.suffix : undefined;
}

/**
 * Parses text in which quotes protect nothing, as in arithmetic, a subscript or a prompt string. The parser's own tree
 * for those hides a substitution in single quotes, which bash runs. `source` is what the parts' positions refer to.
 */
export function parseUnquoted(text: string): { parts: readonly WordPart[]; source: string } {
  if (!/[$`]/.test(text)) return { parts: [literal(text, text)], source: text };
  const end = `END${text.length}${'_'.repeat(40)}`;
  const source = `: <<${end}\n${text}\n${end}`;
  const command = parseScript(source).commands[0]?.command;
  const heredoc = command?.type === 'Command' ? command.redirects[0] : undefined;
  return { parts: heredoc?.type === 'HereDoc' ? heredocParts(heredoc) : [], source };
}

/** The parts of a here-document. The parser leaves the escapes in one that has no expansions. */
export function heredocParts({ body, delimiter }: HereDoc): readonly WordPart[] {
  if (delimiter?.quoted) return [literal(body.text, body.text)];
  return body.parts ?? [literal(body.text.replace(/\\(?:\n|([$`\\]))/g, '$1'), body.text)];
}

const STRAY_BRACKET = /[ \t]*\(/y;

/** Whether a `(` follows the command's name. bash rejects that, and the parser skips it without a word. */
export function hasStrayBracket({ name }: Command, source: string): boolean {
  STRAY_BRACKET.lastIndex = name?.end ?? source.length;
  return STRAY_BRACKET.test(source);
}

function literal(value: string, text: string): WordPart {
  return { type: 'Literal', value, text, pos: 0, end: 0 };
}
