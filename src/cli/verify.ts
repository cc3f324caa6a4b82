import type { Command } from 'commander';
import { locate } from '../core/locations.ts';
import { everSeen } from '../journal/files.ts';
import { takeInSpool } from '../journal/intake.ts';
import { findSession } from '../journal/sessions.ts';
import { type Verification, verify } from '../journal/verify.ts';
import { paint, printable, printJson } from '../report/terminal.ts';
import { counted } from '../report/wording.ts';
import { NOTHING_RECORDED } from './journal-options.ts';

export function define(command: Command): void {
  command
    .argument('[id]', 'only one session: its id, the start of one, or `last`')
    .option('--json', 'print JSON')
    .action(async (id: string | undefined, { json }: { json?: boolean }) => {
      const { state } = locate(process.env);
      await takeInSpool(state);
      const all = everSeen(state);
      const names = id ? [await findSession(state, id, id === 'last' ? undefined : all)] : all;
      const sessions = names.map((name) => verify(state, name));
      const ok = sessions.every(({ fault }) => !fault);
      if (json) printJson({ ok, sessions });
      else if (sessions.length === 0) console.log(NOTHING_RECORDED);
      else console.log([...sessions.flatMap(remarksOn), verdictOn(sessions)].join('\n'));
      if (!ok) process.exitCode = 1;
    });
}

function remarksOn({ file, torn, fault }: Verification): string[] {
  const place = (line?: number) => printable(line ? `${file}:${line}` : file);
  return [
    ...torn.map((line) => `${place(line)}: ${paint('yellow', 'torn line')}, left by a crash or a full disk`),
    ...(fault ? [`${place(fault.line)}: ${paint('red', fault.message)}`] : []),
  ];
}

function verdictOn(sessions: readonly Verification[]): string {
  const broken = sessions.filter(({ fault }) => fault).length;
  const records = sessions.reduce((sum, { records }) => sum + records, 0);
  const checked = `${counted(records, 'record')} in ${counted(sessions.length, 'session')}`;
  return `${checked}: ${broken > 0 ? paint('red', `${counted(broken, 'chain')} broken`) : paint('green', 'every chain is whole')}.`;
}
