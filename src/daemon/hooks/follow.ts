import { LRUCache } from 'lru-cache';
import { withEnding } from '../../claude/hook-input.ts';
import type { Hook } from '../../policy/policy.ts';
import type { Occasion } from '../listener.ts';
import { fire, hasHooks, hooksFor } from './fire.ts';

/** Fires the user's hooks for events that gate nothing. Those for a background command wait until it has ended. */
export function followEvents(): (occasion: Occasion, payload: Buffer) => Promise<void> {
  const waiting = new LRUCache<string, { hooks: Hook[]; payload: Buffer }>({
    maxSize: 4 * 2 ** 20,
    sizeCalculation: ({ payload }) => payload.length,
  });

  async function fireEnded(occasion: Occasion): Promise<void> {
    const { event } = occasion;
    if (event.kind !== 'task-ended') return;
    const fired = event.tasks.map((task) => {
      const key = event.session + task.callId;
      const launch = waiting.get(key);
      waiting.delete(key);
      return launch ? fire(launch.hooks, 'PostToolUse', withEnding(launch.payload, task), occasion) : [];
    });
    // The event is a prompt, which a block would throw away, so the model is told in its place.
    for (const { reply } of (await Promise.all(fired)).flat()) {
      occasion.reply({ ...reply, block: undefined });
      occasion.reply({ toAgent: reply.block });
    }
  }

  return async (occasion, payload) => {
    const { event, policy, verdict } = occasion;
    await fireEnded(occasion);
    if (!hasHooks(policy, event)) return;
    const hooks = hooksFor(policy, event, payload, verdict?.effects ?? []);
    if (event.kind === 'call-ended' && event.outcome.status === 'background' && event.call.action.kind === 'shell') {
      waiting.set(event.session + event.call.id, { hooks, payload: Buffer.from(payload) });
      return;
    }
    for (const { reply } of await fire(hooks, event.name, payload, occasion)) occasion.reply(reply);
  };
}
