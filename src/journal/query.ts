import { basename, resolve } from 'node:path';
import { agentName } from '../core/call.ts';
import type { Decision } from '../core/decision.ts';
import { isWithin } from '../core/paths.ts';
import { fitsWildcard } from '../core/wildcard.ts';
import type { JournalRecord } from './record.ts';

/** What is looked for in the journal. A record has to meet every field that is given. */
export interface Query {
  /** A session's file name. */
  readonly session?: string;
  readonly type?: JournalRecord['type'];
  /** `main`, a type or wildcard, or the start of an agent's id. */
  readonly agent?: string;
  /** Met by a decision that was waived, too. */
  readonly decision?: Decision;
  /** A rule or wildcard. */
  readonly rule?: string;
  /** A project's folder or name. */
  readonly project?: string;
  readonly since?: number;
  /** Plain text in any letter case. */
  readonly grep?: string;
}

const SEARCHED = ['tool', 'subject', 'reason', 'command', 'message', 'path', 'file', 'detail', 'error', 'stderr'];

export function meets(record: JournalRecord, query: Query): boolean {
  const { type, agent, decision, rule, project, since = 0, grep } = query;
  if (record.time < since || (type && record.type !== type)) return false;
  if (agent && !isAgent(record.agent, agent)) return false;
  if (project && !isProject(record.project, project)) return false;
  if (grep && !mentions(record, grep.toLowerCase())) return false;
  if (record.type !== 'call') return !decision && !rule;
  if (decision && record.decision !== decision && record.waived?.decision !== decision) return false;
  return !rule || record.rules.some((match) => fitsWildcard(rule, match.rule));
}

function isAgent(agent: JournalRecord['agent'], wanted: string): boolean {
  if (wanted === 'main') return !agent.id;
  const byId = wanted.length > 3 && !!agent.id?.startsWith(wanted);
  return byId || fitsWildcard(wanted.toLowerCase(), agentName(agent).toLowerCase());
}

/** Whether a project is the one that a user named, by its name or by a folder that holds it. */
export function isProject(project: string, wanted: string): boolean {
  return basename(project) === wanted || isWithin(project, resolve(wanted));
}

function mentions(record: Record<string, unknown>, text: string): boolean {
  return SEARCHED.some((field) => typeof record[field] === 'string' && record[field].toLowerCase().includes(text));
}

/** Bytes that are in the line of every record that meets the query, so that the other lines need not be parsed. */
export function needleOf({ type, decision, rule, project }: Query): string | undefined {
  if (rule) return inJson(rule.split('*').reduce((a, b) => (b.length > a.length ? b : a))) || undefined;
  if (decision) return `ision":"${decision}"`;
  if (type) return `"type":"${type}"`;
  return project && !project.includes('/') && !project.startsWith('.') ? inJson(project) : undefined;
}

/** Like the needle, but in lower case and met in any. */
export function wordOf({ grep, agent = '' }: Query): string {
  const isSpelledOut = !/^(main|subagent)$|\*/i.test(agent);
  return inJson(grep ?? (isSpelledOut ? agent : '')).toLowerCase();
}

/** Text as it stands inside a JSON string. */
export function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
