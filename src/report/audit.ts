import { type Audit, type Counts, type Finding, noCounts } from '../journal/audit.ts';
import { rowOf } from '../journal/tally.ts';
import { clip, dim, figure, headings, roomBeside, section, table } from './columns.ts';
import { type Cell, outcomeCell, paint } from './terminal.ts';
import { callText, counted, projectName, shortId } from './wording.ts';

const SHOWN = 20;
const COUNTS = 'Calls#, Ask#, Deny#, Secrets read#, Prompts saved#';

/** An audit for a person. Unless `all` is set, each list is cut to its gravest or latest rows. */
export function showAudit(audit: Audit, all: boolean): string {
  const { denied, asked, secretsRead, promptsSaved, findings, changes, brokenLines } = audit;
  const block = <Row>(title: string, rows: readonly Row[], cellsOf: (row: Row) => Cell[], heading?: string) => {
    const shown = all ? rows : rows.slice(0, SHOWN);
    const more = rows.length - shown.length;
    const body = shown.length > 0 ? table(shown.map(cellsOf), heading ? headings(heading) : undefined) : '';
    return section(title, body + (more > 0 ? `\n${paint('dim', `… and ${more} more; --all lists them`)}` : ''));
  };
  const stopped = ['deny', 'ask'].flatMap((wanted) => findings.filter(({ decision }) => decision === wanted).reverse());
  const secrets = findings.flatMap((finding) => finding.secrets.map((file) => ({ ...finding, file })));
  const marked = [...findings, ...(changes ?? [])].some(({ dependsOnState }) => dependsOnState);

  return [
    ...block(
      'By session',
      audit.bySession.filter(({ toolCalls }) => toolCalls > 0).reverse(),
      (session) => [
        { text: shortId(session.id), style: 'cyan' },
        session.started?.slice(0, 10) ?? '',
        clip(projectName(session.project ?? ''), 30),
        ...figures(session),
      ],
      `Session, Date, Project, ${COUNTS}`,
    ),
    ...block('By agent', byAgent(audit), (agent) => [agent.type, ...figures(agent)], `Agent, ${COUNTS}`),
    ...block('Would have been stopped', stopped, (finding) => [outcomeCell(finding.decision), ...cellsOf(finding)]),
    ...block('Secrets read', secrets, ({ file, session, agent, dependsOnState }) => [
      file + (dependsOnState ? '*' : ''),
      dim(shortId(session)),
      agent,
    ]),
    ...block('The draft would change', changes ?? [], (change) => [
      { ...outcomeCell(change.decision), text: `${change.before} → ${change.decision}` },
      ...cellsOf(change),
    ]),
    [
      paint('bold', `${counted(audit.toolCalls, 'call')} in ${counted(audit.sessions, 'session')}.`) +
        ` ${denied} would have been denied and ${asked} asked about, ${secretsRead} read a secret,` +
        ` and up to ${counted(promptsSaved, 'prompt')} would have been saved.`,
      changes && `The draft decides ${counted(changes.length, 'call')} differently from today's policy.`,
      marked && paint('dim', '* Depends on git or on files as they were then, so it may have passed at the time.'),
      brokenLines > 0 && `${counted(brokenLines, 'broken line')} could not be read.`,
    ]
      .filter(Boolean)
      .join('\n'),
  ].join('\n\n');
}

function cellsOf({ session, agent, rules, tool, subject, dependsOnState }: Finding): Cell[] {
  const call = clip(callText({ tool, subject }), roomBeside(70));
  return [clip(rules[0] ?? '', 32) + (dependsOnState ? '*' : ''), dim(shortId(session)), agent, call];
}

function figures({ toolCalls, asked, denied, secretsRead, promptsSaved }: Counts): Cell[] {
  return [
    figure(toolCalls),
    figure(asked, 'yellow'),
    figure(denied, 'red'),
    figure(secretsRead, 'red'),
    figure(promptsSaved, 'green'),
  ];
}

function byAgent({ bySession }: Audit) {
  const totals: (Counts & { type: string })[] = [];
  for (const agent of bySession.flatMap(({ agents }) => agents)) {
    const total = rowOf(totals, ({ type }) => type === agent.type, { type: agent.type, ...noCounts() });
    for (const key of Object.keys(noCounts()) as (keyof Counts)[]) total[key] += agent[key];
  }
  return totals.sort((a, b) => b.toolCalls - a.toolCalls);
}
