import type { Decision, Layer } from '../core/decision.ts';
import type { Effect } from '../effects/effect.ts';

/** A rule that a call matched. */
export interface Match {
  /** A built-in rule's id, or a user's rule as written. */
  readonly rule: string;
  readonly decision: 'log' | 'allow' | 'ask' | 'deny';
  readonly layer: Layer;
  /** What would have happened. */
  readonly reason: string;
  /** What to do in its place. */
  readonly instead?: string;
  readonly effect?: Effect;
}

/** A match of a built-in rule that code raises. The policy gives it its level and applies its exceptions. */
export interface Finding {
  readonly rule: string;
  /** These replace the rule's own wording. */
  readonly reason?: string;
  readonly instead?: string;
  readonly layer?: Layer;
  readonly effect?: Effect;
}

export type Waiver = 'observe' | 'pause' | 'pass';

export interface Verdict {
  readonly decision: Decision;
  /** The rule, what would have happened, the chain and the alternative, in a few lines. */
  readonly reason: string;
  /** Every match, strictest first. */
  readonly matches: readonly Match[];
  readonly effects: readonly Effect[];
  /** A question about git or test runs went unanswered, so the verdict takes the cautious side. */
  readonly unanswered?: boolean;
  /** The decision that was not enforced, because of `mode: observe`, a pause or `hookgate allow`. */
  readonly waived?: { readonly decision: Decision; readonly by: Waiver };
}
