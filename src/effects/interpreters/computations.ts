import { dirname, join } from 'node:path';
import { HOLE } from '../../shell/word.ts';
import { isSecretVariable } from '../local/secrets.ts';
import type { Computation, Given } from './language.ts';
import type { Invocation, ScriptState } from './script.ts';
import { anyOf, combine, listOf, literal, madeFrom, opaque, outputOf, textOf, UNKNOWN, type Value } from './value.ts';

const PLACEHOLDER = /\{(\w*)\}|%[sd]/g;

/** Joins paths as Python and `path.resolve` do: an absolute part starts anew. */
export function joinPaths(parts: readonly Value[]): Value {
  return combine(parts, (texts) => {
    const start = texts.findLastIndex((text) => text.startsWith('/'));
    return texts.slice(Math.max(start, 0)).join('/') || '.';
  });
}

/** Fills the `{}`, `{name}` and `%s` of a template. */
export function format([template = UNKNOWN, ...args]: readonly Value[], named?: Invocation['options']): Value {
  let next = 0;
  const fillers = [...textOf(template).matchAll(PLACEHOLDER)].map(
    ([, key]) => (key ? (named?.get(key) ?? args[Number(key)]) : args[next++]) ?? UNKNOWN,
  );
  return combine([template, ...fillers], ([text = '', ...rest]) => {
    let at = 0;
    return text.replace(PLACEHOLDER, () => rest[at++] ?? HOLE);
  });
}

/** A variable of the environment: one that the command sets, or one that names a folder. */
export function environmentVariable({ step }: ScriptState, name: string): Value {
  const { run, scene } = step;
  const set = Object.hasOwn(run.env, name) ? run.env[name] : undefined;
  if (set) return { texts: [set.text], from: set.from };
  if (name === 'HOME') return literal(scene.locations.home);
  if (name === 'CLAUDE_PROJECT_DIR') return literal(scene.project);
  if (name === 'TMPDIR') return literal(scene.env.TMPDIR || '/tmp');
  if (isSecretVariable(name)) return { ...UNKNOWN, isSecret: true };
  return name === 'PWD' ? literal(run.cwd ?? HOLE) : UNKNOWN;
}

function workingFolder({ step, cwd = '.' }: ScriptState): Value {
  return literal(cwd.startsWith('/') ? cwd : join(step.run.cwd ?? HOLE, cwd));
}

function scriptFile({ step, file }: ScriptState): Value {
  return file ? joinPaths([literal(step.run.cwd ?? HOLE), literal(file)]) : UNKNOWN;
}

function temporary(script: ScriptState): Value {
  return joinPaths([environmentVariable(script, 'TMPDIR'), literal('temporary')]);
}

function parentOf(path: Value = UNKNOWN): Value {
  return combine([path], ([text = '']) => (text.endsWith(HOLE) ? HOLE : dirname(text)));
}

export const GIVENS: Record<Given, (script: ScriptState) => Value> = {
  environment: () => UNKNOWN,
  arguments: ({ args, file, language }) => {
    const skipped = file ? language.firstArgument : Math.min(language.firstArgument, 1);
    const given = args.map(({ text, glob, from }) => ({ texts: [text], glob, from }));
    return listOf([...Array<Value>(skipped).fill(UNKNOWN), ...given]);
  },
  input: ({ step }) => outputOf(step.run.stdin?.from),
  script: scriptFile,
  scriptFolder: (script) => (script.file ? parentOf(scriptFile(script)) : workingFolder(script)),
};

export const COMPUTATIONS: Record<Computation, (call: Invocation) => Value> = {
  same: ({ args }) => args[0] ?? UNKNOWN,
  join: ({ args, name }) => (/^(?:path|File)\./.test(name) ? combine(args, (all) => all.join('/')) : joinPaths(args)),
  resolve: ({ args, script }) => joinPaths(textOf(args[0]).startsWith(HOLE) ? args : [workingFolder(script), ...args]),
  parent: ({ args }) => parentOf(args[0]),
  home: ({ script }) => environmentVariable(script, 'HOME'),
  cwd: ({ script }) => workingFolder(script),
  temp: ({ script }) => ({ ...temporary(script), fields: new Map([['name', temporary(script)]]) }),
  openTemp: ({ script }) => listOf([UNKNOWN, temporary(script)]),
  expand: ({ args: [path = UNKNOWN, base], script }) => {
    const home = textOf(environmentVariable(script, 'HOME'));
    const expanded = combine([path], ([text = '']) => text.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, () => home));
    return base ? joinPaths([base, expanded]) : expanded;
  },
  variable: ({ args: [name, fallback], script }) => {
    const value = environmentVariable(script, textOf(name));
    return value === UNKNOWN && fallback ? fallback : value;
  },
  glob: ({ args, name }) => ({
    ...(name.startsWith('.') ? joinPaths(args) : anyOf(args[0]?.items ?? args.slice(0, 1))),
    glob: true,
  }),
  list: ({ args: [folder = literal('.')] }) => ({ ...joinPaths([folder, literal('*')]), glob: true }),
  names: () => ({ ...literal('*'), glob: true }),
  walk: ({ args: [folder = UNKNOWN] }) => listOf([listOf([combine([folder], ([text]) => `${text}/${HOLE}`)])]),
  shift: ({ args: [list], script }) => (list ?? script.variables.get('@_'))?.items?.shift() ?? UNKNOWN,
  extend: ({ args: [list, ...more] }) => {
    for (const item of more.flatMap((arg) => arg.items ?? [arg])) list?.items?.push(item);
    return UNKNOWN;
  },
  split: ({ args: [text = UNKNOWN, separator], name }) => {
    if (name === 'shlex.split') return text;
    const pieces = textOf(text)
      .trim()
      .split(separator ? textOf(separator) : /\s+/, 100);
    return textOf(text).includes(HOLE) ? madeFrom([text]) : listOf(pieces.map(literal));
  },
  joinWith: ({ args }) => {
    const items = args.find((arg) => arg.items)?.items;
    const separator = args.find((arg) => !arg.items) ?? literal('');
    return items
      ? combine([separator, ...items.slice(0, 100)], ([glue, ...texts]) => texts.join(glue))
      : madeFrom(args);
  },
  format: ({ args, options }) => format(args, options),
  attribute: ({ args: [owner, key] }) => opaque(`${owner?.name}.${textOf(key)}`),
};
