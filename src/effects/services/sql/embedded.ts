import { resolve } from 'node:path';
import { isKnown } from '../../../shell/word.ts';
import { hasOption } from '../../programs/arguments.ts';
import type { Step } from '../../step.ts';
import { reportLosses, sqlOf } from './clients.ts';
import { isQuery } from './statements.ts';
import { DIALECTS } from './tokens.ts';

const CLIENT = {
  dialect: DIALECTS.sqlite,
  textFlags: ['-cmd', '-c', '-s'],
  fileFlags: ['-init', '-f'],
  operandsFrom: 1,
};

const LOOKING_COMMAND =
  /^\.(tables|schema|fullschema|indexes|indices|databases|dbinfo|dump|headers?|mode|width|timer|quit)\b/;
const DISPLAY_FLAG =
  /^--?(readonly|safe|bail|batch|(no)?header|box|column|csv|html|json|line|list|markdown|table|tabs|separator|newline|nullvalue|cmd)$/;

/** The shell's own SQL functions that reach other files or run programs. Quoting the name does not hide one. */
const REACHES_OUT = /readfile|writefile|load_extension|fsdir|zipfile|sqlar|fts3_tokenizer|\bedit\b/i;

/** SQLite and DuckDB, whose database is a file. One in memory or in a temp folder holds nothing to lose. */
export function readEmbedded(step: Step): void {
  const { args, program, words, stdin, cwd } = step.run;
  const sql = sqlOf(step, CLIENT);
  const [database] = args.operands;
  const looks = sql.statements.every(isQuery) && sql.commands.every((command) => LOOKING_COMMAND.test(command));
  const isFile = database !== undefined && database.text !== '' && database.text !== ':memory:';

  if (isFile && !looks && !hasOption(args, '-readonly', '--readonly')) {
    const files = step.file('write', database, { traits: ['in-place'] });
    if (!files.every(({ traits }) => traits.has('temp'))) reportLosses(step, sql);
  } else if (isFile) step.file('read', database);

  // Opening a file that is not there creates it, and DuckDB's queries read any path or URL.
  const exists = !isFile || (cwd !== undefined && step.scene.world.kind(resolve(cwd, database.text)) === 'file');
  const isPlain = [...words, ...(stdin ? [stdin] : [])].every((each) => isKnown(each) && !REACHES_OUT.test(each.text));
  const onlyDisplays = args.options.every(({ name }) => DISPLAY_FLAG.test(name));
  if (program === 'sqlite3' && looks && exists && isPlain && onlyDisplays && !stdin?.file) step.mark('read-only');
}
