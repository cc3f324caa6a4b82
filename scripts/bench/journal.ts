import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BenchHome, BIN, inHome } from './bench-home.ts';
import { faster, inMs, interleave, percentile, type Row, run, within } from './measure.ts';
import { writeSession } from './sessions.ts';
import { writeTranscripts } from './transcripts.ts';

const SESSIONS = 2000;
const RECORDS = 1_000_000;
const TRANSCRIPT_BYTES = 1e9;
const MOST_MEGABYTES = 200;

/** The commands that read the journal, and `audit`. */
export async function journalRows(commands: readonly string[]): Promise<Row[]> {
  return [...(await inHome({}, readingRows)), ...(await inHome({}, (home) => auditRows(home, commands)))];
}

async function readingRows({ site, cli, bareNode }: BenchHome): Promise<Row[]> {
  let records = 0;
  let id = '';
  for (let seed = 0; seed < SESSIONS; seed++) {
    const start = Date.now() - (SESSIONS - seed + 2) * 3_600_000;
    // A call makes two records, and a few make three.
    const session = writeSession(site.locations.state, { seed, start, calls: Math.ceil(RECORDS / SESSIONS / 2.05) });
    records += session.records;
    id = session.id;
  }
  const once = await interleave(1, {
    derive: () => cli(['sessions']),
    verify: () => cli(['verify']),
    suggest: () => cli(['suggest']),
  });
  const times = await interleave(7, {
    node: bareNode,
    sessions: () => cli(['sessions']),
    show: () => cli(['show', id.slice(0, 8)]),
    denials: () => cli(['log', '--decision', 'deny']),
    report: () => cli(['report', 'last']),
  });
  const row = (name: string, measured: number[], most?: number): Row => ({
    ...within(name, percentile(measured), "node -e ''", percentile(times.node)),
    ...(most && { target: `≤ ${inMs(most)}`, holds: percentile(measured) <= most }),
  });
  return [
    row(`sessions, with ${SESSIONS} sessions and ${records.toLocaleString('en')} records`, times.sessions, 300),
    row('show', times.show, 300),
    row('log --decision deny', times.denials, 1000),
    row('report on one session', times.report),
    row('sessions, deriving every summary anew', once.derive),
    row('verify', once.verify),
    row('suggest', once.suggest),
  ];
}

async function auditRows({ site, options, here }: BenchHome, commands: readonly string[]): Promise<Row[]> {
  const { claude, home } = site.locations;
  const { files, calls } = writeTranscripts(
    join(claude, 'projects/app'),
    TRANSCRIPT_BYTES,
    site.project,
    commands.map(here),
  );
  const [probe, peak] = [join(home, 'probe.cjs'), join(home, 'peak')];
  const notePeak = `require('fs').writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(probe, `process.on('exit', () => ${notePeak});`);
  const times = await interleave(3, {
    async audit() {
      const { toolCalls } = JSON.parse(await run(process.execPath, ['-r', probe, BIN, 'audit', '--json'], options));
      if (toolCalls !== calls) throw new Error(`audit found ${toolCalls} of ${calls} calls`);
    },
    jq: () => run('jq', ['-c', '.type', ...files], { ...options, stdio: ['ignore', 'ignore', 'pipe'] }),
  });
  const megabytes = Math.round((Number(readFileSync(peak, 'utf8')) * 1024) / 1e6);
  return [
    faster(
      `audit of 1 GB, with ${calls.toLocaleString('en')} calls`,
      percentile(times.audit),
      'jq -c .type',
      percentile(times.jq),
      2,
    ),
    {
      name: 'its memory',
      measured: `${megabytes} MB`,
      target: `< ${MOST_MEGABYTES} MB`,
      holds: megabytes < MOST_MEGABYTES,
    },
  ];
}
