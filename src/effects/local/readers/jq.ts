import type { Word } from '../../../shell/word.ts';
import { hasOption, parseArguments, valuesOf } from '../../programs/arguments.ts';
import { programNamed } from '../../programs/table.ts';
import type { Step } from '../../step.ts';
import { showVariable } from '../secrets.ts';

const NAMED_TEXT = new Set(['--arg', '--argjson']);
const NAMED_FILE = new Set(['--slurpfile', '--rawfile', '--argfile']);
const ENVIRONMENT = /(?:\$\s{0,99}ENV|(?<![\w.$"]|[a-z]-)(?:str)?env(?:subst)?)\b(?!\s*:)(?:[.(](\w+))?/g;
const OPENS_FILES = /(?<![\w.$"-])(?:import|include|load\w*|str_?load|eval|system)\s*["(]/;

/** jq and yq only print, unless the filter reaches for the environment or for other files. */
export function readJq(step: Step): void {
  const { words, program } = step.run;
  const plain: Word[] = [];
  for (let at = 1; at < words.length; at++) {
    const word = words[at] as Word;
    const file = NAMED_FILE.has(word.text) && words[at + 2];
    if (file) step.file('read', file);
    if (file || NAMED_TEXT.has(word.text)) at += 2;
    else plain.push(word);
  }
  const args = parseArguments(plain, programNamed(program));
  const isYq = program === 'yq';
  const operands = args.operands.slice(isYq && /^(e|ea|eval|eval-all)$/.test(args.operands[0]?.text ?? '') ? 1 : 0);
  const given = valuesOf(args, '--expression')[0];
  const fromFile = hasOption(args, '-f', '--from-file');
  // yq takes its first operand for a file if there is one of that name.
  const startsWithFile =
    isYq &&
    operands[0] !== undefined &&
    (/^[^\s.]|^\.\.?\//.test(operands[0].text) || step.contents(operands[0]) !== undefined);
  const filter = (given ?? operands[0])?.text ?? '';
  const valuesFrom = plain.findIndex(({ text }) => text === '--args' || text === '--jsonargs');
  const values = new Set(valuesFrom < 0 ? [] : plain.slice(valuesFrom));
  const files = operands.slice(given || fromFile || startsWithFile ? 0 : 1).filter((word) => !values.has(word));
  const inPlace = hasOption(args, '-i', '--inplace', '--in-place');

  for (const file of files.filter(({ text }) => text !== '-')) {
    if (inPlace) step.file('write', file, { traits: ['in-place'] });
    else step.file('read', file);
  }
  for (const [, name] of filter.matchAll(ENVIRONMENT)) showVariable(step, name);
  const splits = isYq && hasOption(args, '-s', '--split-exp', '--split-exp-file');
  if (!fromFile && !splits && !OPENS_FILES.test(filter)) step.mark('read-only');
}
