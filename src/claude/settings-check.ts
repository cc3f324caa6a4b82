import { getNodeValue, type Node } from 'jsonc-parser';
import type { Problem } from '../core/problem.ts';
import { didYouMean, nearest } from '../core/suggestion.ts';
import { lineAt, nodeAt, readJson } from './json-text.ts';
import { whyNeverFires } from './matchers.ts';
import { eventsIn, itemsOf } from './settings-edits.ts';
import { commonKeysSchema, EVENTS, flatSchema, groupSchema, PERMISSION_MODES } from './settings-schema.ts';

export interface SettingsProblem extends Problem {
  /** With this in the file, hookgate's entries in it would not run. */
  readonly fatal: boolean;
  /** For an entry that means something as an entry of a policy: where it is, and that entry. */
  readonly movable?: { readonly event: string; readonly index: number; readonly entry: PolicyHook };
}

type PolicyHook = { matcher?: string; hook: string; timeout?: number };
type Finding = Omit<SettingsProblem, 'file' | 'line'> & { readonly path: readonly PropertyKey[] };

const RULE_LISTS = ['allow', 'ask', 'deny'];
const DROPPED = 'Claude Code can drop the whole file over this, and hookgate with it';

/** What keeps hookgate, or one of the user's own hooks, from running from a settings file. */
export function checkSettings(file: string, text: string): SettingsProblem[] {
  if (text.trim() === '') return [];
  const { root, error } = readJson(text);
  if (error) {
    const message = `this is not valid JSON: ${error.cause}. Claude Code ignores the whole file`;
    return [{ file, line: lineAt(text, error.offset), message, fatal: true }];
  }
  return findingsIn(root).map(({ path, ...finding }) => {
    const node = path.map((_, cut) => nodeAt(root, path.slice(0, path.length - cut))).find(Boolean);
    return { file, line: lineAt(text, node?.offset ?? 0), ...finding };
  });
}

/** Whether settings switch all hooks off. */
export function disablesHooks(text: string): boolean {
  return nodeAt(readJson(text).root, ['disableAllHooks'])?.value === true;
}

function findingsIn(root: Node | undefined): Finding[] {
  if (root?.type !== 'object') return [{ path: [], message: 'the settings must be one JSON object', fatal: true }];
  const findings = eventsIn(root).flatMap((event) => checkEvent(event, nodeAt(root, ['hooks', event])));
  if ((nodeAt(root, ['hooks'])?.type ?? 'object') !== 'object') {
    findings.push({ path: ['hooks'], message: '"hooks" must be an object with a list for each event', fatal: true });
  }
  if (nodeAt(root, ['disableAllHooks'])?.value === true) {
    const message = '"disableAllHooks" switches off every hook, and hookgate with them: remove it';
    findings.push({ path: ['disableAllHooks'], message, fatal: true });
  }
  const settings = getNodeValue(root);
  return [
    ...findings,
    ...checkCommonKeys(settings),
    ...checkSpelling(settings, [], ['permissions', 'hooks']),
    ...checkSpelling(settings.permissions, ['permissions'], RULE_LISTS),
    ...RULE_LISTS.filter((key) => key in settings).map((key) => ({
      path: [key],
      message: `"${key}" is ignored here: put it inside "permissions"`,
      fatal: false,
    })),
  ];
}

/** The client ignores a key that it lacks, so a slip in one of these drops rules or hooks in silence. */
function checkSpelling(object: unknown, path: string[], guarding: readonly string[]): Finding[] {
  return Object.keys(Object(object)).flatMap((key) => {
    const meant = nearest(key, guarding);
    // A longer name that starts alike may be a newer client's.
    if (!meant || meant === key || key.length > meant.length + 2) return [];
    return [{ path: [...path, key], message: `"${key}" is ignored. Did you mean "${meant}"?`, fatal: false }];
  });
}

function checkCommonKeys(settings: unknown): Finding[] {
  const { data, error } = commonKeysSchema.safeParse(settings);
  const mode = data?.permissions?.defaultMode;
  if (mode !== undefined && !PERMISSION_MODES.includes(mode)) {
    const meant = didYouMean(mode, PERMISSION_MODES);
    const message = `"${mode}" is not a permission mode that hookgate knows. ${DROPPED}.${meant}`;
    // One that is like no other may be a newer client's.
    return [{ path: ['permissions', 'defaultMode'], message, fatal: meant !== '' }];
  }
  return (error?.issues ?? []).map(({ path, message }) => ({
    path,
    message: `"${path.join('.')}" is wrong (${message}). ${DROPPED}`,
    fatal: true,
  }));
}

function checkEvent(event: string, list: Node | undefined): Finding[] {
  const path = ['hooks', event];
  if (!EVENTS.has(event)) {
    const message = `"${event}" is not an event, so its hooks never run.${didYouMean(event, [...EVENTS])}`;
    return [{ path, message, fatal: false }];
  }
  if (list?.type !== 'array') return [{ path, message: `"${event}" must be a list: put it in [ ]`, fatal: true }];
  return itemsOf(list).flatMap((node, index) => checkGroup(event, index, getNodeValue(node)));
}

function checkGroup(event: string, index: number, value: unknown): Finding[] {
  const path = ['hooks', event, index];
  const group = groupSchema.safeParse(value);
  if (group.success) {
    const commands = group.data.hooks.flatMap((hook) => ('command' in hook ? hook.command : []));
    const message = whyNeverFires(event, group.data.matcher ?? '', commands);
    return message ? [{ path: [...path, 'matcher'], message, fatal: false }] : [];
  }
  const flat = flatSchema.safeParse(value).data;
  const hook = flat?.hook ?? flat?.command;
  if (hook) {
    const matcher = flat?.matcher === '*' ? undefined : flat?.matcher || undefined;
    const entry = { ...(matcher && { matcher }), hook, ...(flat?.timeout && { timeout: flat.timeout }) };
    const message =
      `this ${event} entry has no "hooks" list. ${DROPPED}. \`hookgate install --migrate\` moves it into the policy, ` +
      `where it works as written:\n  hooks: { ${event}: [${JSON.stringify(entry)}] }`;
    return [{ path, message, fatal: true, movable: { event, index, entry } }];
  }
  return group.error.issues.map((issue) => {
    const given = issue.path.reduce<unknown>((inner, step) => Object(inner)[step], value);
    const key = String(issue.path.findLast((step) => typeof step === 'string') ?? event);
    const mended = key === 'timeout' && Number(given) > 0 ? `: write "timeout": ${Number(given)}` : '';
    const message = `"${key}" in this ${event} entry is wrong (${issue.message})${mended}. ${DROPPED}`;
    return { path: [...path, ...issue.path], message, fatal: true };
  });
}
