import { basename, resolve } from 'node:path';
import { HOLE, type Word } from '../../shell/word.ts';
import { hasOption } from '../programs/arguments.ts';
import { hostOf } from '../programs/transfers.ts';
import type { Step } from '../step.ts';
import { fromFolder, type GitCall } from './call.ts';
import { isOnDisk, pathspecWord } from './pathspecs.ts';
import { showFiles } from './shown.ts';

const CONTACTS = new Set(['clone', 'fetch', 'pull', 'push', 'ls-remote']);

/** Says which files a call shows, stages or rewrites by name, and which hosts it is pointed at. */
export function touchFiles(step: Step, call: GitCall): void {
  const { name, args, folder } = call;
  const checkout = step.file('read', { text: folder ?? HOLE }, { traits: ['names-only', 'checkout'] });
  if (showFiles(step, call) === 'any') for (const { traits } of checkout) traits.add('any-tracked');
  if (name === 'add' || name === 'stage') stageFiles(step, call);
  else if (call.run.traits.has('edits')) rewriteFiles(step, call);

  const address = CONTACTS.has(name) && args.operands[0]?.text;
  if (address && /^[\w+]+:\/\/|^[^/@]+@[^/:]+:/.test(address)) step.network(hostOf(address), name === 'push');
}

function stageFiles(step: Step, call: GitCall): void {
  if (call.run.traits.has('read-only')) return;
  for (const word of call.args.operands) {
    const path = pathspecWord(call, word);
    // Without --force, a wildcard passes over what is ignored.
    if (!path || (path.glob && !hasOption(call.args, '-f', '--force'))) continue;
    const staged = step.file('read', path, { traits: ['names-only'] });
    if (staged.some(({ traits }) => traits.has('secret'))) step.mark('stages-secret');
  }
}

/** These writes are for the rules about places. What they would lose is for git's own rules to judge. */
function rewriteFiles(step: Step, call: GitCall): void {
  const { name, args } = call;
  const write = (word: Word | undefined) => word && step.file('write', word, { traits: ['in-place', 'by-tool'] });
  const removed = name === 'rm' ? args.operands : name === 'mv' ? args.operands.slice(0, -1) : [];
  for (const word of removed.flatMap((each) => pathspecWord(call, each) ?? [])) {
    // Only tracked files go, and the repository that holds them stays.
    for (const { traits } of step.file('delete', word, { recursive: true, traits: ['by-tool'] })) {
      for (const trait of ['whole-project', 'repository']) traits.delete(trait);
    }
  }
  if (name === 'mv' || name === 'restore' || name === 'checkout') {
    const isPath = (word: Word, at: number) =>
      name !== 'checkout' || at >= (args.beforeDashes ?? 1) || isOnDisk(call, word, step.scene.world);
    for (const word of args.operands.filter(isPath)) write(pathspecWord(call, word));
  }
  const [source, target] = args.operands;
  if (
    name === 'mv' &&
    source &&
    target &&
    step.scene.world.kind(resolve(call.folder ?? '/', target.text)) === 'folder'
  ) {
    write(fromFolder(call, { text: `${target.text}/${basename(source.text)}` }));
  }
  if (name === 'apply' || name === 'am') {
    const patches = source ? args.operands.map((word) => step.contents(fromFolder(call, word))) : [call.run.stdin];
    const names = patches.flatMap((patch) => [...(patch?.text.matchAll(/^(?:\+\+\+ b|--- a)\/([^\t\r\n]+)/gm) ?? [])]);
    for (const path of new Set(names.map(([, path]) => path))) write(pathspecWord(call, { text: `:/${path}` }));
  }
}
