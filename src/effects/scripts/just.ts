import { dirname, join } from 'node:path';
import { checkLimit } from '../../shell/limits.ts';
import { HOLE } from '../../shell/word.ts';
import { isShell } from '../code.ts';
import { absolute } from '../frame.ts';
import { hasOption, parseArguments, valuesOf } from '../programs/arguments.ts';
import type { Running } from '../running.ts';
import { linkTo, plainText, runScript, scriptAt } from './files.ts';

interface Recipe {
  readonly line: number;
  readonly parameters: readonly string[];
  readonly dependencies: readonly string[];
  readonly body: string[];
}

interface Justfile {
  readonly variables: Map<string, string>;
  readonly recipes: Map<string, Recipe>;
}

const GRAMMAR = { values: ['-f', '--justfile', '-d', '--working-directory', '--shell', '--color'], optionsFirst: true };
const ONLY_SHOWS = [
  '-l',
  '--list',
  '-n',
  '--dry-run',
  '-s',
  '--show',
  '--summary',
  '--dump',
  '--evaluate',
  '--fmt',
  '-V',
  '--version',
  '-h',
  '--help',
];

/** Follows `just` into its recipes and their dependencies. */
export function readJust(step: Running): void {
  const args = parseArguments(step.run.words.slice(1), GRAMMAR);
  const [given] = valuesOf(args, '-f', '--justfile');
  const file = given ? absolute(given, step.run.cwd) : step.run.cwd && nearestJustfile(step, step.run.cwd);
  const text = file && step.contents({ text: file })?.text;
  if (!file || !text || hasOption(args, ...ONLY_SHOWS)) return;
  const { variables, recipes } = parseJustfile(text);
  const cwd = valuesOf(args, '-d', '--working-directory')[0] ?? { text: dirname(file) };
  const done = new Set<string>();

  const runRecipe = (name: string, values: readonly string[], depth: number) => {
    const recipe = recipes.get(name);
    if (!recipe || done.has(name)) return;
    done.add(name);
    checkLimit('nesting', depth);
    for (const dependency of recipe.dependencies) runRecipe(dependency, [], depth + 1);
    const known = new Map([
      ...variables,
      ...recipe.parameters.map((parameter, at) => bound(parameter, values.slice(at))),
    ]);
    const body = recipe.body.join('\n');
    const script = scriptAt(step, file, text, name, (whole) => parseJustfile(whole).recipes.get(name)?.body.join('\n'));
    for (const code of piecesOf(body.replace(/\{\{([^{}]*)\}\}/g, (_, inner) => known.get(inner.trim()) ?? HOLE))) {
      const how = { cwd, via: `${linkTo(step, file)}:${recipe.line}`, transparent: !/^@?-/.test(code) };
      runScript(step, { text: code.replace(/^[@-]+/, '') }, script, how);
    }
  };

  const words = (args.operands.length > 0 ? args.operands : [{ text: [...recipes.keys()][0] ?? '' }]).map(
    (word) => word.text,
  );
  for (let at = 0; at < words.length; ) {
    const name = words[at++] ?? '';
    const [, variable, value = ''] = /^([\w-]+)=(.*)/s.exec(name) ?? [];
    if (variable) variables.set(variable, value);
    const parameters = recipes.get(name)?.parameters ?? [];
    const end = parameters.some((parameter) => /^[*+]/.test(parameter)) ? words.length : at + parameters.length;
    runRecipe(name, words.slice(at, end), 0);
    at = end;
  }
}

function nearestJustfile(step: Running, folder: string): string | undefined {
  const found = ['justfile', 'Justfile', '.justfile']
    .map((name) => join(folder, name))
    .find((text) => step.contents({ text }));
  return found ?? (folder === '/' ? undefined : nearestJustfile(step, dirname(folder)));
}

function parseJustfile(text: string): Justfile {
  const justfile: Justfile = { variables: new Map(), recipes: new Map() };
  let recipe: Recipe | undefined;
  for (const [at, line] of plainText(text).split('\n').entries()) {
    if (!/^\S/.test(line)) {
      recipe?.body.push(line.trimStart());
      continue;
    }
    const [, variable, , value] = /^(?:export )?([\w-]+) *:= *(["'])([^"']*)\2 *$/.exec(line) ?? [];
    if (variable) justfile.variables.set(variable, value ?? '');
    const [, name, parameters = '', dependencies = ''] = /^@?([\w-]+)( [^:]*)?:(?!=)([^#]*)/.exec(line) ?? [];
    recipe = name
      ? {
          line: at + 1,
          parameters: parameters.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [],
          dependencies: dependencies.match(/[\w-]+/g) ?? [],
          body: [],
        }
      : undefined;
    if (name && recipe) justfile.recipes.set(name, recipe);
  }
  return justfile;
}

/** A parameter's name and value. `+name` and `*name` take all the remaining arguments. */
function bound(parameter: string, values: readonly string[]): [string, string] {
  const [, takesAll, name = '', fallback] = /^([*+])?\$?([\w-]+)(?:=["'](.*)["']$)?/.exec(parameter) ?? [];
  const value = takesAll && values.length > 0 ? values.join(' ') : values[0];
  return [name, value ?? fallback ?? (takesAll ? '' : HOLE)];
}

/** Each line runs in a shell of its own, unless the recipe is a script with a `#!` line. */
function piecesOf(body: string): string[] {
  if (!body.startsWith('#!')) return body.split(/(?<!\\)\n/).filter((line) => line !== '');
  const [shebang = ''] = body.split('\n', 1);
  return shebang.split(/[\s/]/).some(isShell) ? [body] : [];
}
