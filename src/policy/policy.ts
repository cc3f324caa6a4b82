import type { Layer } from '../core/decision.ts';
import type { Problem } from '../core/problem.ts';
import type { Pattern } from './pattern.ts';
import type { Match } from './verdict.ts';

/** Where a setting was written. */
export interface Source {
  readonly layer: Layer;
  readonly file: string;
}

/** An allow, ask or deny rule. */
export interface Permission extends Source {
  readonly decision: 'allow' | 'ask' | 'deny';
  readonly pattern: Pattern;
  readonly reason?: string;
  /** The key under `agents:` that it stands in, if it does. */
  readonly agent?: string;
  /** It comes from Claude Code's settings, and so stops at a committed script. */
  readonly fromClient?: boolean;
}

/** The limits of one key under `agents:`. Its allow, ask and deny rules are among the permissions. */
export interface AgentSection extends Source {
  /** An agent type or wildcard; `main` is the main agent and `*` every subagent. */
  readonly agent: string;
  /** False for a project file that is not trusted: the section may then only tighten. */
  readonly mayLoosen: boolean;
  readonly access?: 'read-only' | 'no-edit' | 'full';
  readonly only?: readonly Pattern[];
  readonly mustInclude?: readonly string[];
}

export type Level = 'off' | 'log' | 'ask' | 'deny';

/** A built-in rule as the layers have set it. */
export interface RuleSetting {
  readonly level: Level;
  readonly layer: Layer;
  readonly except: readonly Pattern[];
}

/** One entry under `hooks:`. */
export interface Hook extends Source {
  /** On events that carry a call, the entry fires if any of these matches. None means always. */
  readonly matchers: readonly Pattern[];
  readonly agent?: string;
  /** In seconds. */
  readonly timeout?: number;
  readonly hook?: string;
  readonly notify?: string;
  readonly tell?: string;
}

export type NoticeEvent = 'tests' | 'denied' | 'waiting' | 'done' | 'subagent';
export type Channel = { kind: 'desktop' | 'terminal' } | { kind: 'webhook' | 'slack' | 'ntfy'; url: string };

/** A case under `tested:`. */
export interface Tested extends Source {
  readonly run: string;
  readonly agent?: string;
  readonly expect: 'allow' | 'ask' | 'deny' | 'none';
}

/** All layers, merged for one project. The same object comes back until one of its files changes. */
export interface Policy {
  readonly project: string;
  readonly mode: 'enforce' | 'observe';
  /** The mode that the managed policy sets, if it does. */
  readonly managedMode?: 'enforce' | 'observe';
  readonly permissions: readonly Permission[];
  /** The exceptions to ask and deny rules, by the rule's text. */
  readonly exceptions: ReadonlyMap<string, readonly Pattern[]>;
  /** Outermost layer first. */
  readonly agents: readonly AgentSection[];
  readonly limits: { readonly agentDepth: number; readonly repeatedFailures: number };
  /** Every built-in rule, by id. */
  readonly rules: ReadonlyMap<string, RuleSetting>;
  readonly push: {
    readonly protected?: readonly string[];
    readonly alsoProtected: readonly string[];
    readonly require: readonly ('tests' | 'clean-tree')[];
  };
  readonly tests: {
    readonly commands: readonly Pattern[];
    readonly ignore: readonly string[];
    readonly announce: 'notable' | 'all';
  };
  /** By the client's name for the event. */
  readonly hooks: Readonly<Record<string, readonly Hook[]>>;
  readonly notify: { readonly events: readonly NoticeEvent[]; readonly channels: readonly Channel[] };
  readonly export: { readonly otlp?: string };
  readonly addedFolders: readonly string[];
  readonly tested: readonly Tested[];
  /** What is wrong in the files, and what an untrusted file asks for in vain. */
  readonly problems: readonly Problem[];
  /** A file is broken and has no good version: nothing is approved, and calls that are not read-only get this match. */
  readonly degraded?: Match;
  /** The policy with the allow rules of Claude Code's local settings, for when that file did not come with the repository. */
  readonly personal?: { readonly file: string; readonly policy: Policy };
}
