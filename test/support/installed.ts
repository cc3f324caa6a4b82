import { spawn } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll } from 'vitest';
import { shortFolder } from '../../src/daemon/address.ts';
import { stopDaemon } from '../../src/daemon/control.ts';
import { sandbox } from './sandbox.ts';

const states = [];
afterAll(async () => {
  for (const state of states) {
    await stopDaemon(state);
    rmSync(shortFolder(state), { recursive: true, force: true });
  }
});

/** A sandbox with hookgate installed from the built files. Its daemon is stopped when the test file ends. */
export async function installed(options = {}) {
  const box = sandbox(options);
  const { exitCode, stderr } = await box.cli(['install']);
  if (exitCode !== 0) throw new Error(stderr);
  return withEntries(box);
}

/** Adds to a sandbox the means to drive the hook entries in its settings, as Claude Code does. */
export function withEntries(box) {
  const { state } = box.site.locations;
  states.push(state);

  const entry = (event = 'PreToolUse') => {
    const groups = JSON.parse(box.read('~/.claude/settings.json')).hooks[event];
    return groups.flatMap((group) => group.hooks).find(({ command }) => command.startsWith('hookgate=')).command;
  };

  /** Sends any text through an entry. `command` replaces the entry, and the other options go to `spawn`. */
  const sendRaw = async (input, { event = 'PreToolUse', command = entry(event), env = {}, ...options } = {}) => {
    const child = spawn('/bin/sh', ['-c', command], { cwd: box.app, env: { ...box.env, ...env }, ...options });
    child.stdin.on('error', () => {}).end(input);
    const textOf = async (stream) => (await stream.setEncoding('utf8').toArray()).join('');
    const exited = new Promise((resolve) => child.on('exit', resolve));
    const [stdout, stderr, code] = await Promise.all([textOf(child.stdout), textOf(child.stderr), exited]);
    const reply = stdout ? JSON.parse(stdout) : {};
    const { permissionDecision = 'none', permissionDecisionReason, additionalContext } = reply.hookSpecificOutput ?? {};
    return {
      code,
      stdout,
      stderr,
      reply,
      decision: code === 2 ? 'blocked' : permissionDecision,
      reason: permissionDecisionReason ?? reply.reason ?? stderr,
      toUser: reply.systemMessage,
      toAgent: additionalContext,
    };
  };

  return {
    ...box,
    state,
    entry,
    sendRaw,
    /** Sends one event, given as for `payload`, through its installed entry. */
    send: (given, more = {}, options = {}) => {
      const payload = box.payload(given, more);
      return sendRaw(JSON.stringify(payload), { event: payload.hook_event_name, ...options });
    },
    /** The records in the session's journal file. */
    records: (session = box.session) => {
      const file = join(state, 'journal', `${session}.jsonl`);
      const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
      return lines.map((line) => JSON.parse(line));
    },
    pid: () => Number(readFileSync(join(state, 'daemon.pid'), 'utf8')),
    stop: () => stopDaemon(state),
  };
}

/** Waits for something that happens after a reply has gone, and gives it. */
export async function eventually(look) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(25)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`this never happened: ${look}`);
}
