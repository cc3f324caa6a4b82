import { HOLE, type Input, type Word } from '../../../shell/word.ts';
import { protects, USUAL_DEFAULTS } from '../../git/protection.ts';
import type { Step } from '../../step.ts';

/** A branch itself, in GitHub's API and in GitLab's. */
const BRANCH = /\/(?:repos\/.+?\/git\/refs\/heads|projects\/[^/]+\/repository\/branches(?=\/[^/]+$))\/([^?#]+)/;
const FORCES = /\bforce\W{1,9}true/i;
const MAY_FORCE = /\bforce\W{0,9}\0|^\0$/;

/** Moving or deleting a branch through a forge's API is a push by other means, so the same rules apply. */
export function readBranchChange(step: Step, method: string, url: Word, body: readonly Input[]): void {
  const branch = BRANCH.exec(url.text.slice(0, 1000))?.[1]?.replace(/%2f/gi, '/');
  if (branch === undefined) return;
  const isProtected = protects(branch, USUAL_DEFAULTS, step.scene);
  const isKept = isProtected || USUAL_DEFAULTS.includes(branch);
  const says = (pattern: RegExp) => [url, ...body].some(({ text }) => pattern.test(text));

  const traits = isProtected ? ['protected'] : [];
  if (method === 'DELETE') traits.push('deleting', ...(isKept ? ['deletes-protected'] : []));
  else if (says(FORCES)) traits.push('forced', ...(isKept ? ['forces-protected'] : []));
  else if (says(MAY_FORCE)) traits.push('forced');
  if (branch.includes(HOLE)) traits.push('unknown-destination');
  const detail = `${method === 'DELETE' ? 'Deletes' : 'Moves'} ${branch.replaceAll(HOLE, '…')} through the API.`;
  step.push(traits, { tips: [], pending: false, detail });
}
