import type { Path } from './document.ts';
import type { PolicyLayer } from './layer.ts';
import { mergeRules } from './levels.ts';
import type { Channel, Hook, Policy } from './policy.ts';
import type { PolicyFile } from './schema.ts';

const DEFAULT_LIMITS = { agentDepth: 2, repeatedFailures: 5 };

/** Merges layers, outermost first. No layer loosens the managed one, and an untrusted one loosens nothing. */
export function merge(layers: readonly PolicyLayer[]): Omit<Policy, 'project' | 'addedFolders' | 'degraded'> {
  const managed = layers.find(({ layer, fromClient }) => layer === 'managed' && !fromClient);
  const trusted = layers.filter((layer) => layer.mayLoosen);
  const withheld = new Map(layers.map((layer) => [layer, new Set(layer.mayLoosen ? [] : needingTrust(layer))]));
  const refuse = (layer: PolicyLayer, ...path: Path) => {
    if (layer.mayLoosen) layer.complain(path, `${path.join('.')} has no effect: it would loosen the managed policy.`);
    else withheld.get(layer)?.add(path.join('.'));
  };

  /** The last value that is given, unless it is looser than the value before it and its layer may not loosen that. */
  const last = <Value>(
    path: string,
    pick: (file: PolicyFile) => Value | undefined,
    usual: Value,
    isLooser: (a: Value, b: Value) => boolean,
  ) => {
    let chosen: { value: Value; by?: PolicyLayer } = { value: usual };
    for (const layer of layers) {
      const value = pick(layer.content);
      if (value === undefined) continue;
      const bound = layer.mayLoosen ? (layer === managed ? undefined : managed && pick(managed.content)) : chosen.value;
      if (bound !== undefined && isLooser(value, bound)) refuse(layer, ...path.split('.'));
      else chosen = { value, by: layer };
    }
    return chosen;
  };
  const preferred = <Value>(pick: (file: PolicyFile) => Value | undefined) =>
    trusted.map(({ content }) => pick(content)).findLast((value) => value !== undefined);
  const limit = (name: keyof typeof DEFAULT_LIMITS) =>
    last(
      `limits.${name}`,
      (file) => file.limits?.[name],
      DEFAULT_LIMITS[name],
      (a, b) => a > b,
    ).value;

  const mode = last(
    'mode',
    (file) => file.mode,
    'enforce',
    (a, b) => a === 'observe' && b === 'enforce',
  );
  const lasting = layers.filter((layer) => layer === managed || !layer.mayLoosen);
  // What counts as tested decides whether a managed requirement is met.
  const testers = managed?.content.push?.require?.includes('tests') ? [managed] : trusted;
  for (const layer of trusted) {
    const { tests, export: target } = layer.content;
    if (!testers.includes(layer) && (tests?.commands || tests?.ignore)) refuse(layer, 'tests');
    if (layer.layer === 'project' && target)
      layer.complain(['export'], 'export counts only in the user or managed policy.');
  }
  const hooks: Record<string, Hook[]> = {};
  for (const [event, hook] of trusted.flatMap((layer) => layer.hooks)) hooks[event] = [...(hooks[event] ?? []), hook];
  const channels = preferred((file) => file.notify?.channels) ?? ['desktop'];
  const events = preferred((file) => file.notify?.events) ?? ['tests', 'denied', 'waiting', 'done'];

  const policy = {
    ...mergeRules(layers, (layer, key) => refuse(layer, 'rules', key)),
    mode: mode.value,
    managedMode: managed?.content.mode,
    permissions: layers.flatMap(({ permissions, mayLoosen }) =>
      permissions.filter(({ decision }) => mayLoosen || decision !== 'allow'),
    ),
    agents: layers.flatMap((layer) => layer.agents),
    limits: { agentDepth: limit('agentDepth'), repeatedFailures: limit('repeatedFailures') },
    push: {
      protected: preferred((file) => file.push?.protected),
      alsoProtected: lasting.flatMap(({ content }) => content.push?.protected ?? []),
      require: [...new Set(layers.flatMap(({ content }) => content.push?.require ?? []))],
    },
    tests: {
      commands: testers.flatMap((layer) => layer.testCommands),
      ignore: testers.flatMap(({ content }) => content.tests?.ignore ?? []),
      announce: preferred((file) => file.tests?.announce) ?? 'notable',
    },
    hooks,
    notify: {
      events: [...new Set([...(managed?.content.notify?.events ?? []), ...events])],
      channels: [...new Set([...(managed?.content.notify?.channels ?? []), ...channels])].map(channelOf),
    },
    export: trusted.find(({ layer, content }) => layer !== 'project' && content.export?.otlp)?.content.export ?? {},
    tested: layers.flatMap(({ layer, file, content }) =>
      (content.tested ?? []).map((each) => ({ ...each, layer, file })),
    ),
  };
  for (const [layer, keys] of withheld) {
    if (layer.layer !== 'project' || keys.size === 0 || layer.broken) continue;
    layer.complain(
      [],
      `This file is not trusted as it stands, so these wait: ${[...keys].join(', ')}. Read it, then run: hookgate trust`,
    );
  }
  return { ...policy, problems: layers.flatMap((layer) => layer.problems) };
}

/** The keys of a file that can only loosen, run or send something. */
function needingTrust({ content, permissions }: PolicyLayer): string[] {
  return [
    ...(permissions.some(({ decision }) => decision === 'allow') ? ['allow rules'] : []),
    ...(['hooks', 'tests', 'notify', 'export'] as const).filter((key) => content[key]),
  ];
}

function channelOf(given: NonNullable<NonNullable<PolicyFile['notify']>['channels']>[number]): Channel {
  if (typeof given === 'string') return { kind: given };
  if ('webhook' in given) return { kind: 'webhook', url: given.webhook };
  return 'slack' in given ? { kind: 'slack', url: given.slack } : { kind: 'ntfy', url: given.ntfy };
}
