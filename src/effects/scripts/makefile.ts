import { type Budget, CHARACTERS_PER_STEP, checkLimit, spend } from '../../shell/limits.ts';
import { HOLE } from '../../shell/word.ts';

export interface Rule {
  readonly file: string;
  /** The whole text of that file. */
  readonly source: string;
  readonly prerequisites: readonly string[];
  readonly recipe: { readonly text: string; readonly line: number }[];
}

/** A Makefile and those that it includes, as far as they have been read. */
export interface Makefile {
  /** Values as written. They are expanded where they are used. */
  readonly variables: Map<string, string>;
  /** Variables from the command line, which assignments in the file do not change. */
  readonly overrides: ReadonlyMap<string, string>;
  readonly rules: Map<string, Rule[]>;
  readonly budget: Budget;
  read(file: string): string | undefined;
  /** Hears of each `$(shell …)`. */
  shell(code: string): void;
}

const ASSIGNMENT = /^(?:(?:export|override)\s+)?([^\s:=?+!#]+)\s*(:{1,3}|[?+!]?)=\s*(.*)$/s;
const CONDITIONAL = /^(else\s+)?(ifn?eq|ifn?def)\b\s*(.*)$/s;

/** Reads a file's variables and rules. Both sides of a condition count unless it is certain which one holds. */
export function readMakefile(make: Makefile, file: string, depth = 0): void {
  checkLimit('scripts', depth);
  const source = make.read(file) ?? '';
  const lines = source.split('\n');
  const conditions: (boolean | undefined)[] = [];
  let recipe: Rule['recipe'] | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = at + 1;
    let raw = lines[at] ?? '';
    while (lines[at]?.endsWith('\\') && at + 1 < lines.length) raw += `\n${lines[++at]}`;
    const isActive = !conditions.includes(false);
    if (recipe && raw.startsWith('\t')) {
      if (isActive) recipe.push({ text: raw.slice(1), line });
      continue;
    }
    const text = raw
      .replaceAll('\\\n', ' ')
      .replace(/(?<!\\)#.*/s, '')
      .trim();
    if (text === '' || followCondition(make, text, conditions)) continue;
    if (/^define\s/.test(text)) {
      const start = at + 1;
      while (at < lines.length && lines[at]?.trim() !== 'endef') at++;
      if (isActive) make.variables.set(text.split(/[\s:=]+/)[1] ?? '', lines.slice(start, at).join('\n'));
    } else if (isActive && /^[-s]?include\s/.test(text)) {
      for (const name of wordsOf(expand(make, text)).slice(1)) readMakefile(make, name, depth + 1);
    } else if (isActive) {
      recipe = assign(make, text) ? undefined : addRule(make, text, { file, source }, line);
    }
  }
}

function followCondition(make: Makefile, text: string, conditions: (boolean | undefined)[]): boolean {
  const [, otherwise, kind, test = ''] = CONDITIONAL.exec(text) ?? [];
  if (!kind && text !== 'else' && text !== 'endif') return false;
  const before = kind && !otherwise ? false : conditions.pop();
  const [left, right] =
    /^\(([^,\0]*),([^,\0]*)\)$/.exec(kind?.endsWith('eq') ? expand(make, test) : '')?.slice(1) ?? [];
  const known = left !== undefined && !`${left}${right}`.includes('${');
  const holds = kind ? (known ? (left.trim() === right?.trim()) === (kind === 'ifeq') : undefined) : true;
  // After `else if`, it is no longer tracked whether an earlier branch was taken.
  if (text !== 'endif')
    checkLimit('nesting', conditions.push(otherwise || before === undefined ? undefined : !before && holds));
  return true;
}

function assign(make: Makefile, text: string): boolean {
  const [, name, operator, value = ''] = ASSIGNMENT.exec(text) ?? [];
  if (name === undefined) return false;
  const before = make.variables.get(name);
  if (operator === '!') make.shell(expand(make, value));
  if (operator === '?' && before !== undefined) return true;
  const written = operator?.startsWith(':') ? expand(make, value).replaceAll('$', '$$$$') : value;
  make.variables.set(name, operator === '!' ? HOLE : operator === '+' && before ? `${before} ${value}` : written);
  return true;
}

function addRule(
  make: Makefile,
  text: string,
  origin: Pick<Rule, 'file' | 'source'>,
  line: number,
): Rule['recipe'] | undefined {
  const [head = '', ...inline] = text.split(';');
  const expanded = expand(make, head);
  const colon = expanded.indexOf(':');
  if (colon < 0) return undefined;
  const rest = expanded.slice(colon + 1).replace(/^:/, '');
  if (assign(make, rest.trim())) return undefined;
  const recipe = inline.length > 0 ? [{ text: inline.join(';').trim(), line }] : [];
  const rule = { ...origin, prerequisites: wordsOf(rest).filter((name) => name !== '|'), recipe };
  for (const target of wordsOf(expanded.slice(0, colon))) {
    if (!make.rules.get(target)?.push(rule)) make.rules.set(target, [rule]);
  }
  return recipe;
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** Expands make's variables. One that is not set is left for the shell, since it may come from the environment. */
export function expand(
  make: Makefile,
  text: string,
  locals: ReadonlyMap<string, string> = new Map(),
  depth = 0,
): string {
  checkLimit('nesting', depth);
  let result = '';
  let at = 0;
  for (let dollar = text.indexOf('$'); dollar >= 0; dollar = text.indexOf('$', at)) {
    const end = endOfReference(text, dollar);
    const name = end === dollar + 2 ? text.charAt(dollar + 1) : text.slice(dollar + 2, end - 1);
    const value = name === '$' ? '$' : reference(make, expand(make, name, locals, depth + 1), locals, depth + 1);
    spend(make.budget, 0.1 + value.length / CHARACTERS_PER_STEP);
    result += text.slice(at, dollar) + value;
    at = end;
  }
  return result + text.slice(at);
}

function endOfReference(text: string, dollar: number): number {
  const open = text[dollar + 1];
  if (open !== '(' && open !== '{') return dollar + 2;
  const close = open === '(' ? ')' : '}';
  let at = dollar + 2;
  for (let depth = 1; depth > 0 && at < text.length; at++)
    depth += Number(text[at] === open) - Number(text[at] === close);
  return at;
}

function reference(make: Makefile, name: string, locals: ReadonlyMap<string, string>, depth: number): string {
  const given = locals.get(name);
  if (given !== undefined) return given;
  const value = make.overrides.get(name) ?? make.variables.get(name);
  if (value !== undefined) return expand(make, value, locals, depth);
  const [, called, rest = ''] = /^([a-z]+)\s(.*)/s.exec(name) ?? [];
  if (called === 'shell') make.shell(rest);
  if (called === 'shell' && rest.trim() === 'pwd') return reference(make, 'CURDIR', locals, depth);
  if (called === 'wildcard' || called === 'strip') return rest.trim();
  if (called === 'call') {
    const args = rest.split(',');
    return reference(
      make,
      args[0]?.trim() ?? '',
      new Map([...locals, ...args.map((arg, at) => [`${at}`, arg] as const)]),
      depth + 1,
    );
  }
  return /^[A-Za-z_]\w*$/.test(name) ? `\${${name}}` : HOLE;
}
