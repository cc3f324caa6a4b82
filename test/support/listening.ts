import { parseEvent } from '../../src/claude/payload.ts';
import { judge } from '../../src/judge/judge.ts';
import { loadPolicy } from '../../src/policy/load.ts';

/** Feeds hook payloads from a sandbox to one listener in this process, and keeps what it records and announces. */
export function listening(box, listener) {
  const notices = [];
  const records = [];
  const send = async (given, more = {}) => {
    const event = parseEvent(box.payload(given, more));
    const { site } = box;
    const policy = loadPolicy(site);
    const verdict = event.call && (await judge(event.call, { site, policy }));
    await listener({
      event,
      site,
      policy,
      verdict,
      isBlocked: () => false,
      notify: (notice) => notices.push(notice),
      record: (entry) => records.push(entry),
    });
  };
  return { send, notices, records };
}
