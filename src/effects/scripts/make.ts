import { join, resolve } from 'node:path';
import { fitsWildcard } from '../../core/wildcard.ts';
import { checkLimit } from '../../shell/limits.ts';
import { HOLE, type Word } from '../../shell/word.ts';
import { codeIn, vetCode } from '../code.ts';
import { absolute } from '../frame.ts';
import { hasOption, parseArguments, valuesOf } from '../programs/arguments.ts';
import type { Running } from '../running.ts';
import { linkTo, plainText, runScript, scriptAt, withinLimits } from './files.ts';
import { expand, type Makefile, type Rule, readMakefile } from './makefile.ts';

const GRAMMAR = {
  values: ['-C', '-f', '-I', '-o', '-W', '-E', '--directory', '--file', '--makefile', '--include-dir', '--eval'],
  attached: ['-j', '-l', '-O'],
};
const USUAL_NAMES = ['GNUmakefile', 'makefile', 'Makefile'];

/** Follows `make` into the recipes of its goals and their prerequisites, as if all were out of date. */
export function readMake(step: Running): void {
  const args = parseArguments(step.run.words.slice(1), GRAMMAR);
  const folder = valuesOf(args, '-C', '--directory').reduce((from, word) => absolute(word, from), step.run.cwd);
  if (folder === undefined || hasOption(args, '-v', '--version', '-h', '--help')) return;
  const [given] = valuesOf(args, '-f', '--file', '--makefile');
  const name = given?.text ?? USUAL_NAMES.find((each) => step.contents({ text: join(folder, each) }));
  const textOf = (file: string) => {
    const path = { text: resolve(folder, file) };
    const code = file === '-' || file === '/dev/stdin' ? step.run.stdin : codeIn(step, path);
    if (code) vetCode(step, code);
    return plainText(code?.text ?? '');
  };
  const text = name === undefined ? undefined : textOf(name);
  if (name === undefined || text === undefined) return;

  const settings = args.operands.flatMap(({ text: word }) => {
    const [, variable, value = ''] = /^(\w+)[:+]?=(.*)/s.exec(word) ?? [];
    return variable ? [[variable, value] as const] : [];
  });
  const whole = scriptAt(step, resolve(folder, name), text);
  const make: Makefile = {
    variables: new Map(Object.entries({ MAKE: 'make', RM: 'rm -f', CC: 'cc', CXX: 'g++', CURDIR: folder })),
    overrides: new Map(settings),
    rules: new Map(),
    budget: step.frame.analysis.budget,
    read: textOf,
    shell: (code) =>
      runScript(
        step,
        { text: code },
        { ...whole, entry: code },
        { cwd: { text: folder }, via: name, transparent: false },
      ),
  };
  withinLimits(step, whole, () => {
    readMakefile(make, name);
    const goals = args.operands.map((word) => word.text).filter((word) => !/=|^\d+$/.test(word));
    const isDry = hasOption(args, '-n', '--dry-run', '--just-print', '--recon', '-q', '--question');
    const build = {
      step,
      make,
      cwd: { text: folder },
      isDry,
      ignores: hasOption(args, '-i', '--ignore-errors'),
      done: new Set<string>(),
    };
    for (const goal of goals.length > 0 ? goals : defaultGoal(make)) buildTarget(build, goal, 0);
  });
}

interface Build {
  readonly step: Running;
  readonly make: Makefile;
  readonly cwd: Word;
  readonly isDry: boolean;
  /** A failing line does not fail the build. */
  readonly ignores: boolean;
  readonly done: Set<string>;
}

function defaultGoal(make: Makefile): string[] {
  const chosen =
    make.variables.get('.DEFAULT_GOAL') ?? [...make.rules.keys()].find((target) => !/^\.[^/]|%/.test(target));
  return chosen ? [expand(make, chosen)] : [];
}

function buildTarget(build: Build, target: string, depth: number): void {
  const { make, done } = build;
  if (done.has(target)) return;
  done.add(target);
  checkLimit('nesting', depth);
  const pattern = make.rules.has(target)
    ? target
    : [...make.rules.keys()].find((each) => each.includes('%') && fitsWildcard(each.replace('%', '*'), target));
  const [before = '', after = ''] = pattern?.split('%') ?? [];
  const stem = target.slice(before.length, target.length - after.length);
  const rules = make.rules.get(pattern ?? '') ?? [];
  const prerequisites = rules.flatMap((rule) => rule.prerequisites.map((name) => name.replace('%', stem)));
  // A pattern rule's prerequisites could fit the same pattern without end.
  for (const name of prerequisites) if (pattern === target || make.rules.has(name)) buildTarget(build, name, depth + 1);
  const all = prerequisites.join(' ');
  const automatic = new Map(
    Object.entries({ '@': target, '<': prerequisites[0] ?? '', '^': all, '?': all, '*': stem || HOLE }),
  );
  for (const rule of rules) runRecipe(build, target, rule, automatic);
}

function runRecipe(
  { step, make, cwd, isDry, ignores }: Build,
  target: string,
  rule: Rule,
  automatic: Map<string, string>,
): void {
  const file = resolve(cwd.text, rule.file);
  const body = rule.recipe.map(({ text }) => text).join('\n\t');
  // A recipe is unchanged if its own lines and all assignments are, since it may use any of those.
  const essence = (whole: string) =>
    whole.includes(body) ? (whole.match(/^[^\t#\n][^=\n]*=.*/gm)?.join('\n') ?? '') : whole;
  const script = scriptAt(step, file, rule.source, target, essence);
  const lines = make.rules.has('.ONESHELL') ? [{ text: body, line: rule.recipe[0]?.line ?? 1 }] : rule.recipe;
  for (const { text, line } of lines) {
    const expanded = expand(make, text, automatic);
    const [marks = ''] = /^[\s@+-]*/.exec(expanded) ?? [];
    if (isDry && !marks.includes('+')) continue;
    const code = expanded.slice(marks.length).replace(/^[ \t]*@/gm, '');
    const how = { cwd, via: `${linkTo(step, file)}:${line}`, transparent: !ignores && !marks.includes('-') };
    runScript(step, { text: code }, script, how);
  }
}
