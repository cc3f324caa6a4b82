import { BUILTINS } from './builtins.ts';
import { callFunction, restore, runAlias, runInline } from './calls.ts';
import type { Context } from './context.ts';
import { doubt } from './doubts.ts';
import { expandWord } from './expand.ts';
import { spendOn } from './limits.ts';
import { withRedirects } from './redirects.ts';
import { assign, eachWay, lookUp, type Scope, workingFolder } from './scope.ts';
import {
  aliasName,
  bind,
  descriptorName,
  either,
  functionName,
  mapOutcome,
  mergeOutcomes,
  type Outcome,
  print,
  type State,
  succeed,
  valuesOf,
  withSuccesses,
} from './state.ts';
import { type Command, hasStrayBracket, parseWords, type WordNode } from './syntax.ts';
import { amend, assignedWords, declare, environmentOf } from './variables.ts';
import { concat, type Input, isKnown, type Word } from './word.ts';

const DECLARATIONS = new Set(['declare', 'typeset', 'local', 'export', 'readonly']);
const PREFIXES = new Set(['command', 'builtin', 'noglob', 'nocorrect']);

interface Expanded {
  readonly node: Command;
  readonly words: readonly Word[];
  /** The elements of each argument that is an assignment. */
  readonly assigned: ReadonlyMap<Word, readonly Word[]>;
}

/** A simple command: assignments, words and redirects. */
export function evaluateCommand(node: Command, state: State, context: Context): Outcome {
  if (hasStrayBracket(node, context.source.text)) context.host.unparsed(`Unexpected ( after ${node.name?.text}.`);
  return eachWay(state, context, (scope) => {
    const asAlias = node.name && aliasName(node.name.text);
    const alias = asAlias && !context.calls.includes(asAlias) && lookUp(scope, asAlias);
    if (alias) return runAlias(node, concat(alias.words), scope);
    const command = expandCommand(node, scope);
    const before = scope.state;
    const names = assignPrefixes(node, scope, command.words.length > 0);
    if (command.words.length === 0) {
      if (names.length > 0 && node.redirects.length > 0) doubt(context, 'zsh assigns only if the redirect works.');
      return withRedirects(node.redirects, scope, (inner) => afterAssignments(scope, inner));
    }
    const outcome = withRedirects(node.redirects, scope, (inner) => dispatch(command, scope, inner));
    if (names.length === 0) return outcome;
    const hidden = new Map(names.map((name) => [name, valuesOf(before, name)]));
    return mapOutcome(outcome, (after) => restore(after, hidden));
  });
}

function expandCommand(node: Command, scope: Scope): Expanded {
  const words = node.name ? expandWord(node.name, scope) : [];
  const assigned = new Map<Word, readonly Word[]>();
  for (const argument of node.args) {
    if (argument.type === 'Word') {
      for (const word of expandWord(argument, scope)) words.push(word);
    } else if (argument.value.type === 'Word' && argument.value.parts?.some(({ type }) => type === 'BraceExpansion')) {
      // With braces it is no longer an assignment to bash, and expands like any other word.
      for (const word of parseWords(argument.text) ?? [argument.value]) words.push(...expandWord(word, scope));
    } else {
      const elements = assignedWords(argument, scope);
      const word = concat([{ text: `${argument.name}=` }, concat(elements, ' ')]);
      if (argument.value.type === 'ArrayValue' || argument.index) assigned.set(word, elements);
      words.push(word);
    }
  }
  return { node, words, assigned };
}

function assignPrefixes(node: Command, scope: Scope, forProgram: boolean): string[] {
  const names: string[] = [];
  for (const prefix of node.prefix) {
    if (prefix.type !== 'Assignment') continue;
    assign(scope, prefix.name, assignedWords(prefix, scope));
    if (forProgram) amend(scope, prefix.name, { exported: true });
    names.push(prefix.name);
  }
  return names;
}

/** With no program, the exit code is that of the last substitution, and `$(< file)` prints the file. */
function afterAssignments({ state: before, substituted, context }: Scope, { stdin }: Context): Outcome {
  const state = stdin && stdin !== context.stdin ? print(before, [stdin]) : before;
  if (!substituted) return { ok: state };
  return {
    ok: substituted.ok && withSuccesses(state, substituted.ok.succeeded),
    failed: substituted.failed && state,
  };
}

function dispatch({ node, words: given, assigned }: Expanded, scope: Scope, context: Context): Outcome {
  const definition = lookUp(scope, functionName(given[0]?.text ?? ''))?.definition;
  if (definition) return callFunction(definition, given, scope.state, context);

  const words = withoutBuiltinPrefix(given);
  const name = words[0]?.text ?? '';
  if (name === 'exec' && words.length === 1 && context.stdin) keepInput(scope, context.stdin);
  const { captured } = context;
  const stdin = context.stdin ?? lookUp(scope, descriptorName(0))?.words[0];
  if (stdin?.text && isKnown(stdin)) noteReading(stdin, words, context);
  if (words !== given && /^(cd|pushd|popd)$/.test(name)) doubt(context, `Shells differ on ${given[0]?.text} ${name}.`);
  const cwd = workingFolder(scope);
  const ran = context.host.run({
    words,
    env: environmentOf(scope.state),
    cwd,
    stdin,
    captured,
    state: scope.state,
    offset: node.pos,
  });
  if (ran.inline) return runInline(ran.inline, words, scope.state, context);
  if (scope.state.printed) scope.state = print(scope.state, ran.output());
  for (const text of scope.state.printed ?? []) spendOn(context.budget, text);
  if (DECLARATIONS.has(name)) {
    declare(words, scope, assigned);
    return { ok: scope.state };
  }
  const { ok, failed } =
    BUILTINS.get(name)?.({ args: words.slice(1), nodes: node.args.filter(isWordNode), stdin }, scope) ??
    either(scope.state);
  const outcome = { ok: ok && succeed(ok, ran.succeeded), failed: ran.isReliable ? undefined : failed };
  if (name !== 'exec' || words.length === 1) return outcome;
  context.exit.outcome = mergeOutcomes(context.exit.outcome, outcome);
  return {};
}

function isWordNode(argument: Command['args'][number]): argument is WordNode {
  return argument.type === 'Word';
}

const offered = new WeakSet<Input>();

/** Known input is handed whole to every command, though an earlier one may have used it up. */
function noteReading(stdin: Input, words: readonly Word[], context: Context): void {
  const name = words[0]?.text ?? '';
  const isCat = name === 'cat' && (words.length === 1 || words.some(({ text }) => text === '-'));
  const passesOn = isCat || /^(mapfile|readarray|tee|tr|rev|xargs)$/.test(name) || (name === 'read' && !context.tested);
  if (passesOn && offered.has(stdin)) doubt(context, `It is not known how much input is left for ${name}.`);
  offered.add(stdin);
}

/** `exec < file` gives all later commands that input. */
function keepInput(scope: Scope, stdin: Input): void {
  scope.state = bind(scope.state, descriptorName(0), [{ words: [stdin] }]);
}

/** `command cd` and `builtin cd` change this shell just as `cd` does. */
function withoutBuiltinPrefix(words: readonly Word[]): readonly Word[] {
  let at = 0;
  while (PREFIXES.has(words[at]?.text ?? '')) {
    const next = /^-[p-]$/.test(words[at + 1]?.text ?? '') ? at + 2 : at + 1;
    if (words[next]?.text.startsWith('-') ?? true) break;
    at = next;
  }
  return at > 0 ? words.slice(at) : words;
}
