import { relative, resolve } from 'node:path';
import { describeAddedText } from '../../core/added-text.ts';
import type { Addition, Staging } from '../../core/git-questions.ts';
import { someOf } from '../../core/lists.ts';
import { isWithin } from '../../core/paths.ts';
import { isKnown } from '../../shell/word.ts';
import { namedTraits } from '../local/names.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import type { Scene } from '../scene.ts';
import type { Step } from '../step.ts';
import { type GitCall, operandsOf } from './call.ts';
import { earlierCalls } from './earlier.ts';
import { pathspecWord } from './pathspecs.ts';

/** A key that is kept here was made for a test. A real service's token is still a leak. */
const FIXTURES = /(^|\/)(tests?|__tests__|spec|fixtures?|__fixtures__|testdata)\//;
/** Frameworks have these committed for the settings that are no secret, so their name alone says nothing. */
const SHARED_SETTINGS = /(^|\/)\.env\.(?!.*local)[^/]+$/;

/** Names the secrets among some additions, without their values. */
export function describeSecrets(additions: readonly Addition[], { locations }: Scene): string | undefined {
  const found = additions.flatMap(({ name, commit, isNew, secret, token }) => {
    const where = commit ? `commit ${commit.slice(0, 7)}` : 'not committed yet';
    const isFixture = FIXTURES.test(name);
    if (token && !(isFixture && token === 'private key')) return [`${token} in ${name || 'the message'} (${where})`];
    const named = namedTraits(name, locations.home);
    const isSecret = named.has('secret')
      ? secret !== undefined || (isNew && !SHARED_SETTINGS.test(name))
      : secret !== undefined && named.has(secret === 'likely' ? 'secret-if-filled' : 'for-keys');
    return isSecret && !isFixture ? [`${name} (${where})`] : [];
  });
  return found.length > 0 ? `Secret: ${someOf(found)}.` : undefined;
}

/** The revisions whose commits an earlier part of the command brings into the branch. */
export function mergedRevisions(step: Step, call: GitCall): string[] {
  return earlierCalls(step, call).flatMap((earlier) => {
    const takesRevisions = /^(merge|rebase|cherry-pick|reset|checkout|switch|branch|tag|update-ref)$/.test(
      earlier.name,
    );
    const start = /^(branch|tag|update-ref)$/.test(earlier.name) ? 1 : 0;
    const isVisit = /^(checkout|switch)$/.test(earlier.name) && earlier.args.options.length === 0;
    return takesRevisions && !isVisit
      ? operandsOf(earlier)
          .slice(start)
          .map((name) => name.replace(/^.*\.\./, ''))
      : [];
  });
}

/** What the commits that the command itself makes would add. Nothing is given if git could not tell. */
export function comingAdditions(step: Step, call: GitCall): readonly Addition[] | null | undefined {
  const root = call.layout?.root;
  const earlier = earlierCalls(step, call).filter(({ layout }) => layout?.root === root);
  const lastCommit = earlier.findLastIndex(({ name }) => name === 'commit');
  if (!root || lastCommit < 0) return [];
  const staging = stagingOf(step, earlier.slice(0, lastCommit + 1), root);
  const onDisk = step.scene.world.ask('uncommitted', root, staging);
  const messages = earlier.flatMap(({ args, run }) => [
    ...valuesOf(args, '-m', '--message'),
    run.stdin ?? { text: '' },
  ]);
  const inMessages = messages.map(({ text }) => ({ name: '', isNew: false, ...describeAddedText(text) }));
  return onDisk && [...onDisk, ...inMessages, ...writtenEarlier(step, staging, root)];
}

function stagingOf({ scene }: Step, calls: readonly GitCall[], root: string): Staging {
  const staging = { tracked: [] as string[], untracked: [] as string[], ignored: [] as string[] };
  for (const call of calls) {
    const has = (...names: string[]) => hasOption(call.args, ...names);
    const adds = call.name === 'add' || call.name === 'stage';
    if (!adds && call.name !== 'commit') continue;
    const named = call.args.operands
      .flatMap((word) => pathspecWord(call, word) ?? [])
      .map((word) => (isKnown(word) ? scene.world.realPath(resolve(call.run.cwd ?? root, word.text)) : root))
      .filter((path) => isWithin(path, root));
    const takesAll = has('-a', '-A', '--all', '--pathspec-from-file') || (adds && has('-u', '--update'));
    const paths = named.length === 0 && takesAll ? [root] : named;
    staging.tracked.push(...paths);
    if (adds && !has('-u', '--update')) staging[has('-f', '--force') ? 'ignored' : 'untracked'].push(...paths);
  }
  return staging;
}

/** Files that the command writes before it stages them. Whether git ignores one is not known, so its name is no sign. */
function writtenEarlier(step: Step, { tracked }: Staging, root: string): Addition[] {
  return step.earlier.flatMap((effect) => {
    if (effect.kind !== 'write' || !tracked.some((path) => isWithin(effect.real, path))) return [];
    const isNamed = tracked.includes(effect.real);
    if (effect.traits.has('secret') && !isNamed) return [];
    const text = step.contents({ text: effect.path })?.text ?? '';
    return [{ name: relative(root, effect.real), isNew: isNamed, ...describeAddedText(text) }];
  });
}
