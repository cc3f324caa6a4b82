import { posix } from 'node:path';
import { elementsOf, lookUp, type Scope, workingFolder } from './scope.ts';
import { bind, FOLDER, type Outcome } from './state.ts';
import { HOLE, isLiteral, UNKNOWN, type Word } from './word.ts';

const LONGEST_PATH = 512;
const STACK = 'folder stack';

/** `cd`. It may fail unless the folder is known to be there, and then the commands after it run where they were. */
export function changeFolder(args: readonly Word[], scope: Scope): Outcome {
  const operands = args.filter(({ text }) => !/^-([LPe@]+|-)$/.test(text));
  // To zsh, `cd old new` edits the current path and `cd +1` picks from the stack.
  const operand = operands.length > 1 || /^[-+]\d+$/.test(operands[0]?.text ?? '') ? UNKNOWN : operands[0];
  const target = operand && operand.text !== '-' ? operand : elementsOf(scope, operand ? 'OLDPWD' : 'HOME')[0];
  const from = workingFolder(scope);
  const searched = lookUp(scope, 'CDPATH') !== undefined && !/^[./]/.test(target?.text ?? '');
  const known = target && isLiteral(target) && !searched && (from !== undefined || target.text.startsWith('/'));
  const to =
    known && (from?.length ?? 0) + target.text.length < LONGEST_PATH
      ? posix.resolve(from ?? '/', target.text)
      : undefined;
  const failed = scope.state;
  scope.state = bind(scope.state, 'OLDPWD', [{ words: [{ text: from ?? HOLE }] }]);
  const ok = bind(scope.state, FOLDER, [{ words: [{ text: to ?? HOLE }] }]);
  if (!to || !target) return { ok };
  const passed = foldersLeft(target.text).map((folder) => posix.resolve(from ?? '/', folder));
  return [to, ...passed].every((folder) => scope.context.host.isFolder(folder)) ? { ok } : { ok, failed };
}

/** `a/../b` leads nowhere unless `a` is there too. */
function foldersLeft(path: string): string[] {
  return [...path.matchAll(/\/\.\.(?=\/|$)/g)].map(({ index }) => path.slice(0, index));
}

export function pushFolder(args: readonly Word[], scope: Scope): Outcome {
  const stack = [...(lookUp(scope, STACK)?.words ?? []), { text: workingFolder(scope) ?? HOLE }];
  const rotates = args.length === 0 || args.some(({ text }) => /^[-+](\d|n)/.test(text));
  const { ok, failed } = changeFolder(rotates ? [UNKNOWN] : args, scope);
  return { ok: ok && bind(ok, STACK, [{ words: stack }]), failed };
}

export function popFolder(args: readonly Word[], scope: Scope): Outcome {
  const stack = lookUp(scope, STACK)?.words ?? [];
  const top = stack.at(-1);
  if (!top) return { failed: scope.state };
  const popped = bind(scope.state, STACK, [{ words: stack.slice(0, -1) }]);
  return { ok: bind(popped, FOLDER, [{ words: [args.length > 0 ? UNKNOWN : top] }]) };
}
