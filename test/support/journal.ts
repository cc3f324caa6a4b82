import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { fileNameOf, sessionFiles } from '../../src/journal/files.ts';
import { openJournal } from '../../src/journal/journal.ts';

const folders = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), 'hg-')));
  return folders.at(-1);
}

/** The entry of a Bash call. */
export function call(callId, subject = 'ls', more = {}) {
  return { type: 'call', callId, tool: 'Bash', subject, decision: 'none', rules: [], ...more };
}

/** The fields of a call that a built-in rule stopped. */
export function stoppedBy(rule, decision) {
  return { decision, rules: [{ rule, decision, layer: 'built-in' }] };
}

export function ended(callId, status = 'succeeded', more = {}) {
  return { type: 'call-ended', callId, status, ms: 10, ...more };
}

/** A session's journal. `add` writes entries as a daemon that then stops would; an entry may name its `agent`. */
export function recorded({ state = join(scratchFolder(), 'state'), session = randomUUID(), ...more } = {}) {
  const origin = { session, project: '/home/dev/app', agent: {}, ...more };
  const name = fileNameOf(session);
  const files = sessionFiles(state, name);
  const lines = () => readFileSync(files.journal, 'utf8').split('\n').slice(0, -1);
  return {
    state,
    session,
    origin,
    name,
    files,
    lines,
    records: () => lines().map((line) => JSON.parse(line)),
    add(...entries) {
      const journal = openJournal(state);
      for (const { agent = {}, ...entry } of entries) journal.append({ ...origin, agent }, entry);
      journal.close();
      if (journal.failure) throw new Error(journal.failure);
      return this;
    },
  };
}
