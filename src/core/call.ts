/** Who makes a call. The main agent has no `id`, and has a `type` only when it was started as a named agent. */
export interface Agent {
  readonly id?: string;
  readonly type?: string;
}

export type PermissionMode = 'default' | 'accept-edits' | 'plan' | 'auto' | 'dont-ask' | 'bypass';

/** What a tool call sets out to do, in terms that no one client owns. Paths are as the client gave them. */
export type Action =
  | { readonly kind: 'shell'; readonly command: string; readonly background?: boolean }
  | { readonly kind: 'powershell'; readonly command: string }
  | { readonly kind: 'read'; readonly path: string }
  | { readonly kind: 'search'; readonly path: string; readonly glob?: string; readonly showsContent: boolean }
  | { readonly kind: 'write'; readonly path: string; readonly content: string }
  | { readonly kind: 'edit'; readonly path: string; readonly edits: readonly Replacement[] }
  | { readonly kind: 'fetch'; readonly url: string }
  | { readonly kind: 'spawn'; readonly type: string }
  | { readonly kind: 'other' };

export interface Replacement {
  readonly before: string;
  readonly after: string;
  readonly everywhere?: boolean;
}

/** One tool call. `tool` and `input` are the names that users write in rules. */
export interface Call {
  readonly id?: string;
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  readonly action: Action;
  readonly agent: Agent;
  readonly cwd: string;
  readonly mode: PermissionMode;
}

/** The name that people know an agent by. */
export function agentName(agent: Agent): string {
  return agent.type ?? (agent.id ? 'subagent' : 'main');
}

/** The command, path, address or agent type that a call is about. Empty for a tool that has none. */
export function subjectOf({ action }: Call): string {
  if ('command' in action) return action.command;
  if ('path' in action) return action.path;
  if ('url' in action) return action.url;
  return action.kind === 'spawn' ? action.type : '';
}
