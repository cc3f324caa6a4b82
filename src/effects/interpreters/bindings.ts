import { memberOf, named } from './calls.ts';
import type { ScriptState } from './script.ts';
import type { Token } from './tokens.ts';
import { outputOf, type Value } from './value.ts';

const MAX_OPENED = 20;

/** Splits tokens at their commas. */
export function clausesOf(tokens: readonly Token[]): Token[][] {
  const clauses: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === ',') clauses.push([]);
    else if (token.text !== ';') clauses.at(-1)?.push(token);
  }
  return clauses;
}

function spelled(tokens: readonly Token[]): string {
  return tokens.map((token) => ('parts' in token ? token.parts[0] : token.text)).join('');
}

/** `name`, `name as alias` or `name: alias`. */
function aliasOf(clause: readonly Token[]): { name: string; alias?: string } {
  const at = clause.findIndex(({ text }) => text === 'as' || text === ':');
  return at < 0 ? { name: spelled(clause) } : { name: spelled(clause.slice(0, at)), alias: clause[at + 1]?.text };
}

/** Gives a value to a name, or its parts to the names of `{ a, b: c }` or `[a, b]`. */
export function bind(script: ScriptState, target: Token, value: Value): void {
  if (target.kind !== 'group') script.variables.set(target.text, value);
  else
    for (const [index, clause] of clausesOf(target.tokens).entries()) {
      const { name, alias = name } = aliasOf(clause);
      const part = target.text === '{' ? memberOf(script, value, name).member : value.items?.[index];
      script.variables.set(alias, part ?? outputOf(value.from));
    }
}

/** Reads one statement that starts with `import` or `from`, in Python's form or JavaScript's. */
export function bindImports(script: ScriptState, statement: readonly Token[]): void {
  const from = statement.findIndex(({ text }) => text === 'from');
  const keyword = statement.findIndex(({ text }) => text === 'import');
  if (keyword < 0) return;
  if (from > keyword) {
    const module = named(script, spelled(statement.slice(from + 1, from + 2)));
    for (const clause of clausesOf(statement.slice(keyword + 1, from))) {
      const target = clause.at(-1);
      if (target) bind(script, target, module);
    }
    return;
  }
  const module = from < 0 ? '' : spelled(statement.slice(from + 1, keyword));
  const names = statement.slice(keyword + 1).flatMap((token) => (token.kind === 'group' ? token.tokens : [token]));
  for (const { name, alias } of clausesOf(names).map(aliasOf)) {
    if (name === '*' && script.opened.size < MAX_OPENED) script.opened.add(module);
    else if (module || alias) script.variables.set(alias ?? name, named(script, module ? `${module}.${name}` : name));
  }
}
