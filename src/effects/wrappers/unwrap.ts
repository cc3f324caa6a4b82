import { concat, EMPTY, HOLE, isLiteral, type Word } from '../../shell/word.ts';
import { type Arguments, hasOption, type Option, parseArguments, valuesOf } from '../programs/arguments.ts';
import { programNamed } from '../programs/table.ts';
import type { Handover, Running } from '../running.ts';
import type { Wrapper } from './schema.ts';

/** A wrapper's own options and operands, and the words that it passes on. */
interface Unwrapped extends Arguments {
  readonly command: readonly Word[];
}

/** A reader for a program with these entries. */
export function wrapperReader(entries: readonly Wrapper[]): (step: Running) => void {
  return (step) => {
    for (const wrapper of entries) {
      for (const subcommand of wrapper.subcommand ?? ['']) {
        const found = unwrap(wrapper, subcommand ? subcommand.split(' ') : [], step.run.words.slice(1));
        if (found) return apply(step, wrapper, found);
      }
    }
  };
}

const optionsWithValues = new WeakMap<Wrapper, string[]>();

function valuedOptions(wrapper: Wrapper): string[] {
  const { values, code, entry, folder, env, writes } = wrapper;
  const all =
    optionsWithValues.get(wrapper) ?? [values, code, entry, folder, env, writes].flatMap((each) => each ?? []);
  optionsWithValues.set(wrapper, all);
  return all;
}

function unwrap(wrapper: Wrapper, subcommand: readonly string[], words: readonly Word[]): Unwrapped | undefined {
  const values = valuedOptions(wrapper);
  const grammar = { values, optionsFirst: true, fullNames: wrapper.switches && [...values, ...wrapper.switches] };
  const mark = words.findIndex(({ text }) => wrapper.after && (text === '--' || wrapper.after.includes(text)));
  const own = mark < 0 ? words : words.slice(0, mark);
  const skip = mark >= 0 || (wrapper.after && wrapper.skip === undefined) ? own.length : (wrapper.skip ?? 0);
  const options: Option[] = [];
  const operands: Word[] = [];
  let rest = own;
  for (let taken = 0; ; taken++) {
    const args = parseArguments(rest, grammar);
    options.push(...args.options);
    rest = args.operands;
    const [word] = rest;
    if (taken < subcommand.length && word?.text !== subcommand[taken]) return undefined;
    if (!word || taken >= subcommand.length + Math.min(skip, 20)) break;
    if (taken >= subcommand.length) operands.push(word);
    rest = rest.slice(1);
  }
  return { options, operands, command: mark < 0 ? rest : words.slice(mark + 1) };
}

function apply(step: Running, wrapper: Wrapper, found: Unwrapped): void {
  const given = (names: readonly string[] = []) => valuesOf(found, ...names);
  const traits = wrapper.is ?? [];
  const isPlain = isUnderstood(wrapper, found) && !hasOption(found, ...(wrapper.renames ?? []));
  step.mark(
    ...traits.flatMap((trait) =>
      trait === 'harmless' || trait === 'read-only' ? (isPlain ? 'read-only' : []) : trait,
    ),
  );
  for (const path of given(wrapper.writes)) step.file('write', path);
  if (hasOption(found, '--help', '--version', ...(wrapper.unless ?? []))) return;

  const assigned = wrapper.assignments ? found.command.findIndex(({ text }) => !/^([^=/]+=|--?$)/.test(text)) : 0;
  const settings = [...given(wrapper.env), ...found.command.slice(0, assigned < 0 ? undefined : assigned)];
  const command = [...given(wrapper.entry), ...(assigned < 0 ? [] : found.command.slice(assigned))];
  const { detaches } = wrapper;
  const how: Handover = {
    cwd: given(wrapper.folder).at(-1),
    env: Object.fromEntries(settings.flatMap(settingOf)),
    remote: wrapper.remote ? (found.operands[0]?.text ?? step.run.program).replaceAll(HOLE, '…') : undefined,
    transparent: detaches !== true && !hasOption(found, ...(detaches ?? [])),
    harmless: isPlain && traits.includes('harmless'),
  };

  const lines = given(wrapper.code);
  for (const line of lines) step.shell(line, how);
  if (lines.length > 0) return;
  const isLine = hasOption(found, ...(wrapper.lineWith ?? []));
  const takes = isLine ? 'line' : hasOption(found, ...(wrapper.programWith ?? [])) ? undefined : wrapper.takes;
  const [first] = command;
  if (first && takes !== 'nothing') {
    passOn(step, wrapper.opensShell && first.text.startsWith('-') ? [{ text: 'sh' }, ...command] : command, takes, how);
  } else if (wrapper.opensShell && step.run.stdin) step.shell(step.run.stdin, { ...how, stdin: null });
}

function passOn(step: Running, command: readonly Word[], takes: Wrapper['takes'], how: Handover): void {
  const [first = EMPTY, ...args] = command;
  if (takes === 'lines' || (takes === 'program-or-line' && args.length === 0)) {
    for (const line of command) step.shell(line, how);
  } else if (takes === 'keys') {
    const typed = command.map((key) => (/^(Enter|C-[a-z])$/.test(key.text) ? { text: '\n' } : key));
    step.shell(concat(typed, ' '), { ...how, lenient: true });
  } else if (takes === 'line') step.shell(concat(command, ' '), how);
  else if (takes === 'package') step.start([...programOf(first), ...args.slice(args[0]?.text === '--' ? 1 : 0)], how);
  else step.start(command, how);
}

/** An option that is not listed, or a word that is not known, may change which word is the command. */
function isUnderstood(wrapper: Wrapper, { options, operands }: Arguments): boolean {
  const isListed = ({ name, value }: Option) =>
    (/^-\d$/.test(name) ||
      [valuedOptions(wrapper), wrapper.switches, wrapper.unless].some((names) => names?.includes(name))) &&
    (!value || isLiteral(value));
  return options.every(isListed) && operands.every(isLiteral);
}

function settingOf(word: Word): [string, Word][] {
  const equals = word.text.indexOf('=');
  return equals > 0 ? [[word.text.slice(0, equals), { ...word, text: word.text.slice(equals + 1) }]] : [];
}

/** `@scope/tool@5` runs `tool`, `@vendor/cli` and `vendor-cli` run `vendor`, and `task.py` runs in Python. */
function programOf(word: Word): Word[] {
  if (word.text.endsWith('.py')) return [{ text: 'python' }, word];
  const [, scope, name] = /^(?:npm:|nixpkgs#)?(?:@([\w.-]+)\/)?([\w.-]+)(?:$|@|==|\[)/.exec(word.text) ?? [];
  if (!name) return [word];
  if (programNamed(name)) return [{ text: name }];
  return [{ text: scope && name === 'cli' ? scope : name.replace(/-(cli|tools|code)$/, '') }];
}
