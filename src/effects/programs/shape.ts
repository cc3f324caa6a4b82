import { fitsWildcard } from '../../core/wildcard.ts';
import type { Word } from '../../shell/word.ts';
import type { Arguments, Option } from './arguments.ts';
import type { Shape } from './schema.ts';

/** Whether a program's arguments have a shape. */
export function fitsShape({ subcommand, flag, operand, unless }: Shape, args: Arguments): boolean {
  return (
    (subcommand?.some((pattern) => leadsWith(pattern.split(' '), args.operands, 0)) ?? true) &&
    (flag?.some((pattern) => args.options.some((option) => fitsOption(pattern, option))) ?? true) &&
    (operand?.some((pattern) => args.operands.some((word) => fitsChoice(pattern, word.text))) ?? true) &&
    !unless?.some((exception) => fitsShape(exception, args))
  );
}

function fitsChoice(choices: string, text: string): boolean {
  return choices.split('|').some((choice) => fitsWildcard(choice, text));
}

function leadsWith([first, ...rest]: readonly string[], operands: readonly Word[], at: number): boolean {
  if (first === undefined) return true;
  if (first === '**') return operands.some((_, index) => index >= at && leadsWith(rest, operands, index));
  const word = operands[at];
  return word !== undefined && fitsChoice(first, word.text) && leadsWith(rest, operands, at + 1);
}

function fitsOption(pattern: string, { name, value }: Option): boolean {
  const equals = pattern.indexOf('=');
  if (equals < 0) return fitsWildcard(pattern, name);
  return name === pattern.slice(0, equals) && value !== undefined && fitsChoice(pattern.slice(equals + 1), value.text);
}
