import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { probePayload } from '../../claude/hook-input.ts';
import { parseEvent } from '../../claude/payload.ts';
import { statOf } from '../../core/file-cache.ts';
import type { Site } from '../../core/locations.ts';
import { causeOf } from '../../core/problem.ts';
import { faultLog, makePrivate } from '../../daemon/address.ts';
import { startDaemon } from '../../daemon/control.ts';
import { judge } from '../../judge/judge.ts';
import { loadPolicy } from '../../policy/load.ts';
import { contextAt, thisInstallation } from '../setup/installation.ts';
import { installedGate, probe } from '../setup/probe.ts';
import { type Finding, note, ok, problem } from './finding.ts';

const SAMPLE = 'git push --force origin main';
const DAY_MS = 24 * 60 * 60 * 1000;

/** Sends a call through the installed entry, and compares the answer with the policy's. */
export async function examineEntry(site: Site): Promise<Finding[]> {
  const entry = installedGate(site);
  const event = parseEvent(probePayload(SAMPLE, site.project));
  if (!entry || event.kind !== 'call') return [note('there is no entry to send a call through')];
  const { decision: expected } = await judge(event.call, { site, policy: loadPolicy(site) });
  const { decision = 'none' } = await probe(entry, SAMPLE, site);
  const answer = `\`${SAMPLE}\` came back as ${decision}`;
  return [
    decision === expected
      ? ok(answer)
      : problem(`${answer}, but the policy says ${expected}: run \`hookgate install\``),
    ...(thisInstallation(site).perl
      ? []
      : [note('there is no perl, so each call starts Node and is ten times slower')]),
  ];
}

export async function examineDaemon(site: Site): Promise<Finding[]> {
  if (!installedGate(site)) return [note('it starts with the first call')];
  const log = faultLog(site.locations.state);
  const hasFaults = Date.now() - (statOf(log)?.mtimeMs ?? 0) < DAY_MS;
  return [
    ok(`running (pid ${await startDaemon(contextAt(site))})`),
    ...(hasFaults ? [note(`it met an error in the last day: see ${log}`)] : []),
  ];
}

export function examineState({ locations: { state } }: Site): Finding[] {
  const trial = join(state, `doctor-${process.pid}`);
  try {
    makePrivate(state);
    writeFileSync(trial, 'trial', { mode: 0o600 });
    return [ok(`kept in ${state}`)];
  } catch (error) {
    return [problem(`nothing can be recorded: ${causeOf(error)}`)];
  } finally {
    if (statOf(trial)) rmSync(trial);
  }
}
