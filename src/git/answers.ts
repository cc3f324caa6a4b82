import { realpath } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import type { GitQuestions } from '../core/git-questions.ts';
import type { Site } from '../core/locations.ts';
import type { Answers } from '../core/world.ts';
import { outgoing, uncommitted } from './additions.ts';
import { committedText, describeCheckout, filesInTheWay } from './checkout.ts';
import { commitOf, refsOf, strandedCommits } from './refs.ts';
import { openRepository, type Repository } from './run.ts';
import { readSettings } from './settings.ts';

/** Answers by running git. Each checkout's configuration is read once, so make new answers for each look at the machine. */
export function gitAnswers({ env }: Site): Answers<GitQuestions> {
  const opened = new Map<string, Promise<Repository | undefined>>();
  const inRepository =
    <Args extends unknown[], Answer>(find: (repository: Repository, ...args: Args) => Promise<Answer>) =>
    async (folder: string, ...args: Args) => {
      if (!opened.has(folder)) opened.set(folder, openRepository(folder, env));
      const repository = await opened.get(folder);
      return repository ? find(repository, ...args) : null;
    };
  return {
    checkout: inRepository(describeCheckout),
    async committedText(file) {
      const real = await realpath(file).catch(() => file);
      return inRepository((repository) => committedText(repository, relative(repository.root, real)))(dirname(real));
    },
    gitSettings: (folder) => readSettings(folder, env),
    refs: inRepository(refsOf),
    revision: inRepository(commitOf),
    strandedCommits: inRepository(strandedCommits),
    filesInTheWay: inRepository(async (repository, revision: string) => {
      const commit = await commitOf(repository, revision);
      return commit === null ? null : filesInTheWay(repository, commit);
    }),
    outgoing: inRepository(outgoing),
    uncommitted: inRepository(uncommitted),
  };
}
