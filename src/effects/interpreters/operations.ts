import { HOLE, isKnown, type Word } from '../../shell/word.ts';
import { vetCode } from '../code.ts';
import type { FileEffect } from '../effect.ts';
import { readRequest } from '../services/http/request.ts';
import type { Launch, Touch } from '../step.ts';
import { GIVENS, joinPaths } from './computations.ts';
import type { Operation } from './language.ts';
import type { Invocation, ScriptState } from './script.ts';
import { anyOf, combine, literal, madeFrom, opaque, outputOf, roundsOf, textOf, UNKNOWN, type Value } from './value.ts';

const URL = /^(?:https?|ftp):\/\//;
const URL_WITH_HOST = /^\w+:\/\/\w/;
const METHOD_IN_NAME = /\.(post|put|patch|delete)(?:_form)?$/;
const FILE_MODE = /^(?:[rwaxbt+]{1,4}|\+?(?:<|>>?))(?::.*)?$/;
const STANDARD_INPUT = new Set(['0', '/dev/stdin', 'php://stdin']);

function isSet(value: Value | undefined): boolean {
  return value !== undefined && !/^(?:false|none|null|nil|undefined|0)$/i.test(value.name ?? '');
}

function folderFrom({ cwd }: ScriptState, folder: Value): string {
  return textOf(cwd && !textOf(folder).startsWith(HOLE) ? joinPaths([literal(cwd), folder]) : folder);
}

function launchOf({ script, options, line }: Invocation): Launch {
  const folder = options.get('cwd') ?? options.get('chdir');
  const cwd = folder ? folderFrom(script, folder) : script.cwd;
  const input = options.get('input') ?? (script.connected ? outputOf([script.step.run]) : undefined);
  return {
    via: script.file && `${script.file}:${line}`,
    cwd: cwd === undefined ? undefined : { text: cwd },
    stdin: input && { text: textOf(input), from: input.from },
  };
}

/** Starts a process for each round, and gives its output. */
function launch(call: Invocation, values: readonly Value[], how: 'shell' | 'start'): Value {
  const { step } = call.script;
  if (!call.script.matters()) return UNKNOWN;
  const before = step.earlier.length;
  for (const round of roundsOf(values)) {
    const words = round.slice(0, round.findLastIndex(({ text }) => text !== '') + 1);
    if (!words[0] || (words[0].text === HOLE && !words[0].from))
      step.unknown('The code works out a command as it runs.');
    else if (how === 'shell') step.shell({ ...words[0], glob: false }, launchOf(call));
    else step.start(words, launchOf(call));
  }
  const from = step.earlier.slice(before).filter((effect) => effect.kind === 'run');
  // What they print may be what the interpreter prints.
  step.mark(...['downloads', 'decodes'].filter((trait) => from.some(({ traits }) => traits.has(trait))));
  return outputOf(from);
}

/** One string is a command line. A list, or several strings, are a program and its arguments. */
function start(call: Invocation, args = call.args): Value {
  const first = call.options.get('args') ?? call.options.get('cmd');
  const given = first ? [...args, first] : args;
  const words = given.flatMap((arg) => arg.items ?? [arg]);
  const isLine = (given.length === 1 && !given[0]?.items) || isSet(call.options.get('shell'));
  return isLine ? launch(call, [combine(words, (texts) => texts.join(' '))], 'shell') : launch(call, words, 'start');
}

function touch({ script, line }: Invocation, kind: FileEffect['kind'], path: Value = UNKNOWN, how?: Touch): Value {
  const { step, cwd } = script;
  if (textOf(path) === HOLE && kind === 'read') return madeFrom([path]);
  if (!script.matters()) return UNKNOWN;
  for (const word of roundsOf([
    cwd && !textOf(path).startsWith(HOLE) ? joinPaths([literal(cwd), path]) : path,
  ]).flat()) {
    if (kind !== 'read' && word.text.startsWith(HOLE))
      step.unknown(`The code works out what to ${kind} as it runs.`, ['changes-files']);
    else for (const effect of step.file(kind, word, how)) effect.detail ??= script.file && `At ${script.file}:${line}.`;
  }
  const written =
    kind === 'read' && isKnown({ text: textOf(path) }) ? step.contents({ text: textOf(path) }) : undefined;
  return outputOf(written?.from);
}

function read(call: Invocation, path = call.args[0]): Value {
  if (STANDARD_INPUT.has(path?.name ?? textOf(path))) return GIVENS.input(call.script);
  return URL.test(textOf(path)) ? request(call) : touch(call, 'read', path);
}

function openAs(call: Invocation, mode: string, path: Value | undefined): Value {
  if (/^(?:a|\+?>>|r.?\+|\+<)/.test(mode)) return touch(call, 'write', path, { traits: ['in-place'] });
  return /^(?:w|x|\+?>)/.test(mode) ? touch(call, 'write', path) : read(call, path);
}

/** `open(path, mode)`, and Perl's `open(handle, mode, path)` and `open(handle, ">path")`. */
function open(call: Invocation): Value {
  const { args, options, script } = call;
  if (!script.language.syntax.opensHandles) {
    const mode = textOf(options.get('mode') ?? args[1]);
    return openAs(call, FILE_MODE.test(mode) ? mode : 'r', args[0]);
  }
  const [, how = UNKNOWN, ...rest] = args;
  const text = textOf(how).trim();
  if (rest.length > 0) return text.includes('|') ? start(call, rest) : openAs(call, text, rest[0]);
  const bare = combine([how], ([each = '']) =>
    each
      .trim()
      .replace(/^[+<>|]+|\|$/g, '')
      .trim(),
  );
  return text.startsWith('|') || text.endsWith('|') ? start(call, [bare]) : openAs(call, text, bare);
}

/** The method is in the call's name or its options, or else follows from whether there is a body. */
function request({ script, name, args, options }: Invocation): Value {
  const { step } = script;
  if (!script.matters()) return UNKNOWN;
  const [url = UNKNOWN, second] = args;
  const named = METHOD_IN_NAME.exec(name)?.[1];
  const given = ['body', 'data', 'json', 'files'].flatMap((option) => options.get(option) ?? []);
  const body = second && (named?.startsWith('p') || /urlopen|Request/.test(name)) ? [second] : given;
  const method = (named ?? options.get('method')?.texts[0] ?? (body.length > 0 ? 'post' : 'get')).toUpperCase();
  if (URL_WITH_HOST.test(textOf(url)))
    readRequest(step, { method, url: { text: textOf(url) }, body: body.map((part) => ({ text: textOf(part) })) });
  else {
    step.network(HOLE, body.length > 0 || method.startsWith('P'));
    step.mark('downloads', ...(method === 'GET' ? [] : ['changes-remote']));
  }
  return outputOf([step.run]);
}

/** Copying and moving mean what they do in the shell, down to a destination that is a folder. */
function transfer(call: Invocation, ...command: string[]): Value {
  const paths = call.args.slice(0, 2).flatMap((arg) => arg.items ?? [arg]);
  if (paths.length > 1 && paths.every((path) => !textOf(path).startsWith(HOLE)))
    return launch(call, [...command.map(literal), ...paths], 'start');
  touch(call, 'read', paths[0]);
  return touch(call, 'write', call.args[1]);
}

function eachPath(args: readonly Value[]): Value {
  return anyOf(args.flatMap((arg) => arg.items ?? [arg]));
}

export const OPERATIONS: Record<Operation, (call: Invocation) => Value> = {
  shell: (call) => launch(call, call.args.slice(0, 1), 'shell'),
  start: (call) => start(call),
  startNamed: (call) => {
    const [program = UNKNOWN, , ...rest] = call.args.flatMap((arg) => arg.items ?? [arg]);
    return launch(call, [program, ...rest], 'start');
  },
  evaluate: ({ script, args, name }) => {
    const value = name === 'Function' ? args.at(-1) : args[0];
    // Perl's `eval { … }` only catches errors.
    if (!value) return UNKNOWN;
    const code: Word = { text: textOf(value), from: value.from };
    if (!code.from) script.evaluatesUnknown ||= !isKnown(code);
    else if (script.matters()) vetCode(script.step, code);
    script.evaluate(code.text);
    return UNKNOWN;
  },
  open,
  read: (call) => read(call),
  write: (call) => touch(call, 'write', call.args[0]),
  append: (call) => touch(call, 'write', call.args[0], { traits: ['in-place'] }),
  readLines: (call) => {
    const files = eachPath([call.args[0] ?? call.options.get('files') ?? UNKNOWN]);
    return openAs(call, isSet(call.options.get('inplace')) ? 'a' : 'r', files);
  },
  delete: (call) => touch(call, 'delete', call.args[0], { recursive: isSet(call.options.get('recursive')) }),
  deleteAll: (call) => touch(call, 'delete', eachPath(call.args)),
  deleteTree: (call) =>
    touch(call, 'delete', eachPath(call.name.startsWith('shutil') ? call.args.slice(0, 1) : call.args), {
      recursive: true,
    }),
  copy: (call) => (URL.test(textOf(call.args[0])) ? OPERATIONS.save(call) : transfer(call, 'cp', '-R', '--')),
  move: (call) => transfer(call, 'mv', '--'),
  chdir: ({ script, args: [folder = UNKNOWN] }) => {
    script.cwd = folderFrom(script, folder);
    return UNKNOWN;
  },
  request,
  module: (call) => {
    const [name = UNKNOWN] = call.args;
    if (textOf(name).endsWith('.json')) touch(call, 'read', joinPaths([GIVENS.scriptFolder(call.script), name]));
    return opaque(textOf(name));
  },
  save: (call) => {
    request(call);
    return touch(call, 'write', call.args[1]);
  },
  connect: ({ script, args }) => {
    if (!script.matters()) return UNKNOWN;
    const host = args.flatMap((arg) => arg.items ?? [arg]).find((arg) => !textOf(arg).includes(HOLE));
    script.step.network(textOf(host), true);
    script.step.mark('downloads');
    script.connected = true;
    return outputOf([script.step.run]);
  },
  print: ({ script, args }) => {
    if (args.some(({ name = '' }) => script.language.meanings.get(name) === 'environment'))
      script.step.mark('prints-environment');
    if (args.some(({ isSecret }) => isSecret) && script.matters()) script.step.mark('prints-credentials');
    script.output.push(args.map(textOf).join(' '));
    return UNKNOWN;
  },
  decode: ({ script, args, name }) => {
    if (name === 'Buffer.from' && !/^(?:base64|hex)/.test(textOf(args[1]))) return args[0] ?? UNKNOWN;
    script.step.mark('decodes');
    return outputOf([script.step.run]);
  },
};
