import { HEADS } from '../../core/git-questions.ts';
import { HOLE, NUL, spell } from '../../shell/word.ts';
import { hasOption } from '../programs/arguments.ts';
import type { Step } from '../step.ts';
import type { GitCall } from './call.ts';
import { earlierRuns } from './earlier.ts';
import { foresee } from './foresee.ts';

const NAMES_BRANCH =
  /^(branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref (-q |--quiet )?--short (-q )?HEAD)$/;

/** Says what the commands print that people feed to others: the checkout's root, its branch, and names of its files. */
export function printOutputs(step: Step, call: GitCall): void {
  const { layout, run, name, words, redirected } = call;
  if (!layout || redirected) return;
  if (listsFiles(call)) step.prints(`./${HOLE}${hasOption(call.args, '-z') ? NUL : '\n'}`);
  if (listsAllUntracked(call)) step.mark('lists-untracked');
  if (name === 'rev-parse' && spell(words) === '--show-toplevel') step.prints(`${layout.root}\n`);
  if (!run.captured || !NAMES_BRANCH.test(`${name} ${spell(words)}`)) return;
  const names = branchesOf(step, call, layout).map((ref) => ref?.slice(HEADS.length) ?? HOLE);
  step.prints(...new Set(names.map((branch) => `${branch}\n`)));
}

function listsFiles({ name, args }: GitCall): boolean {
  return name === 'ls-files' || (name === 'diff' && hasOption(args, '--name-only'));
}

function listsAllUntracked({ name, args }: GitCall): boolean {
  return name === 'ls-files' && hasOption(args, '-o', '--others') && args.operands.every(({ text }) => text === '.');
}

function branchesOf(
  step: Step,
  call: GitCall,
  { root, gitDir }: NonNullable<GitCall['layout']>,
): (string | undefined)[] {
  const { world } = step.scene;
  // A repository that keeps its refs in a table has `.invalid` here.
  const inFile = /^ref: (refs\/heads\/[^.].*)/.exec(world.text(`${gitDir}/HEAD`) ?? '')?.[1];
  if (inFile && earlierRuns(step).every(({ traits }) => traits.has('read-only'))) return [inFile];
  const refs = world.ask('refs', root);
  return refs ? foresee(step, call, refs).map(({ branch }) => branch) : [undefined];
}
