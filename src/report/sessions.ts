import { roughly } from '../core/duration.ts';
import type { Overview } from '../journal/sessions.ts';
import { clip, figure, headings, table } from './columns.ts';
import type { Cell } from './terminal.ts';
import { compact, projectName, shortId, stamp, testResult } from './wording.ts';

export function showSessions(sessions: readonly Overview[]): string {
  const rows = sessions.map((session): Cell[] => {
    const { passed, failed } = session.tests;
    return [
      { text: shortId(session.id), style: 'cyan' },
      stamp(session.started).slice(0, 16),
      figure(roughly(session.ended - session.started)),
      clip(projectName(session.project), 30),
      figure(session.toolCalls),
      figure(session.asked, 'yellow'),
      figure(session.denied, 'red'),
      figure(session.agents.length),
      figure(session.totalTokens ? compact(session.totalTokens) : 0),
      passed + failed > 0 ? { text: testResult({ status: 'passed', passed, failed }) } : '',
    ];
  });
  return table(
    rows,
    headings('Session, Started, Length#, Project, Calls#, Asked#, Denied#, Agents#, Tokens#, Test runs'),
  );
}
