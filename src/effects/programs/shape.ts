import { fitsWildcard } from '../../core/wildcard.ts';
import type { Word } from '../../shell/word.ts';
import type { Arguments, Option } from './arguments.ts';
import type { Shape } from './schema.ts';

type Test<Subject> = (subject: Subject) => boolean;
/** Gives the index of the operand after the pattern's last word, or -1. */
type Lead = (operands: readonly Word[], at: number) => number;

/** How many operands a shape's subcommand takes up, or -1 if the arguments do not have the shape. */
export type Measure = (args: Arguments) => number;

const compiled = new WeakMap<Shape, Measure>();

/** Whether a program's arguments have a shape. */
export function fitsShape(shape: Shape, args: Arguments): boolean {
  return measureOf(shape)(args) >= 0;
}

export function measureOf(shape: Shape): Measure {
  let measure = compiled.get(shape);
  if (!measure) {
    measure = compile(shape);
    compiled.set(shape, measure);
  }
  return measure;
}

function compile({ subcommand, flag, only, operand, maxOperands, bare, unless }: Shape): Measure {
  const leads = subcommand?.map((pattern) => leadOf(pattern.split(' '))) ?? [leadOf([])];
  const isFlag = flag && optionTest(flag);
  const isAllowed = only && optionTest(only);
  const isOperand = operand && textTest(operand);
  const holds: Test<Arguments> = (args) =>
    args.operands.length <= (maxOperands ?? Infinity) &&
    (!bare || args.operands.length + args.options.length === 0) &&
    (!isFlag || args.options.some(isFlag)) &&
    (!isAllowed || args.options.every(isAllowed)) &&
    (!isOperand || args.operands.some(({ text }) => isOperand(text))) &&
    !unless?.some((exception) => fitsShape(exception, args));

  return (args) => {
    for (const lead of leads) {
      const length = lead(args.operands, 0);
      if (length >= 0) return holds(args) ? length : -1;
    }
    return -1;
  };
}

function textTest(patterns: readonly string[]): Test<string> {
  const choices = patterns.flatMap((pattern) => pattern.split(/(?<!\\)\|/)).map((each) => each.replaceAll('\\|', '|'));
  const exact = new Set(choices);
  const wild = choices.filter((choice) => choice.includes('*'));
  return (text) => exact.has(text) || wild.some((choice) => fitsWildcard(choice, text));
}

function optionTest(patterns: readonly string[]): Test<Option> {
  const isName = textTest(patterns.filter((pattern) => !pattern.includes('=')));
  const valued = patterns.flatMap((pattern) => {
    const equals = pattern.indexOf('=');
    return equals < 0 ? [] : [{ name: pattern.slice(0, equals), fits: textTest([pattern.slice(equals + 1)]) }];
  });
  return ({ name, value }) =>
    isName(name) || (value !== undefined && valued.some((each) => each.name === name && each.fits(value.text)));
}

function leadOf([first, ...others]: readonly string[]): Lead {
  if (first === undefined) return (_, at) => at;
  const rest = leadOf(others);
  if (first === '**') {
    return (operands, from) => {
      for (let at = from; at < operands.length; at++) {
        const end = rest(operands, at);
        if (end >= 0) return end;
      }
      return -1;
    };
  }
  const fits = textTest([first]);
  return (operands, at) => {
    const word = operands[at];
    return word && fits(word.text) ? rest(operands, at + 1) : -1;
  };
}
