const STRICTNESS = ['none', 'allow', 'ask', 'deny'] as const;

/** `none` is no opinion: the client's own permission flow goes on. */
export type Decision = (typeof STRICTNESS)[number];

/** Whichever of two decisions binds more. */
export function stricter(a: Decision, b: Decision): Decision {
  return STRICTNESS.indexOf(b) > STRICTNESS.indexOf(a) ? b : a;
}

/** Whether a decision holds the call back. */
export function stops(decision: string): decision is 'ask' | 'deny' {
  return decision === 'ask' || decision === 'deny';
}

/** Where a rule comes from. `agent` is an agent's definition, and `hook` one of the user's own hooks. */
export type Layer = 'built-in' | 'managed' | 'user' | 'project' | 'claude' | 'agent' | 'hook';
