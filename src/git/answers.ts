import { realpath } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import type { GitQuestions } from '../core/git-questions.ts';
import type { Site } from '../core/locations.ts';
import type { Answers } from '../core/world.ts';
import { committedText, describeCheckout } from './checkout.ts';
import { openRepository, type Repository } from './run.ts';

/** Answers by running git. */
export function gitAnswers({ env }: Site): Answers<GitQuestions> {
  const inRepository = async <Answer>(path: string, find: (repository: Repository) => Promise<Answer>) => {
    const repository = await openRepository(path, env);
    return repository ? find(repository) : null;
  };
  return {
    checkout: (folder) => inRepository(folder, describeCheckout),
    async committedText(file) {
      const real = await realpath(file).catch(() => file);
      return inRepository(dirname(real), (repository) => committedText(repository, relative(repository.root, real)));
    },
  };
}
