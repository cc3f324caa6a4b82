import { createHash } from 'node:crypto';
import { script, styles } from '../generated/report.ts';
import type { Item } from '../journal/search.ts';
import type { Summary } from '../journal/summary-schema.ts';
import type { PageCall, PageData, PageTests, SessionData } from './page-data.ts';

export function sessionData(summary: Summary, items: readonly Item[]): SessionData {
  const calls: PageCall[] = [];
  const tests: PageTests[] = [];
  for (const item of items.toSorted((a, b) => a.time - b.time)) {
    const agent = item.agent.id ?? '';
    if (item.type === 'call') {
      const { version, type, seq, session, project, prev, transcript, spool, ...shown } = item;
      calls.push({ ...shown, agent });
    } else if (item.type === 'tests') {
      const { time, callId, command, status, passed, failed, failing } = item;
      tests.push({ time, callId, command, status, passed, failed, failing, agent });
    }
  }
  return { summary, calls, tests };
}

/** One file that needs no other. Recorded text is only ever data for its script, and its policy forbids any request. */
export function htmlPage(data: PageData): string {
  const digest = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src ${digest(script)}; style-src ${digest(styles)}">
<title>hookgate</title>
<link rel="icon" href="data:,">
<style>${styles}</style>
<body>
<noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
