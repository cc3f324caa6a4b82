import { isDeepStrictEqual } from 'node:util';
import { isMap, isSeq, parseDocument } from 'yaml';
import type { SettingsProblem } from '../../claude/settings-check.ts';
import { removeAt } from '../../claude/settings-edits.ts';
import { readExactly, replaceFile } from './settings-file.ts';

type Movable = NonNullable<SettingsProblem['movable']>;

/** Adds entries to a policy, keeping its comments, and gives the settings without them. Repeating it adds nothing. */
export function migrate(settings: string, entries: readonly Movable[], policyFile: string): string {
  const policy = parseDocument(readExactly(policyFile));
  const [error] = policy.errors;
  if (error) throw new Error(`${policyFile} has to be mended first: ${error.message}`);
  for (const { event, entry } of entries) {
    if (policy.get('hooks') == null) policy.set('hooks', policy.createNode({}));
    const hooks = policy.get('hooks');
    if (isMap(hooks) && hooks.get(event) == null) hooks.set(event, policy.createNode([]));
    const list = policy.getIn(['hooks', event]);
    if (!isSeq(list)) throw new Error(`${policyFile} has to be mended first: hooks.${event} is not a list`);
    if (!list.toJSON().some((other) => isDeepStrictEqual(other, entry))) list.add(policy.createNode(entry));
  }
  replaceFile(policyFile, policy.toString({ lineWidth: 0 }));
  return entries.reduceRight((text, { event, index }) => removeAt(text, ['hooks', event, index]), settings);
}
