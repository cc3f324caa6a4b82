import { isShell } from '../effects/code.ts';
import type { Effect, Run } from '../effects/effect.ts';
import { interpreterReaders } from '../effects/interpreters/readers.ts';
import { fitsShape } from '../effects/programs/shape.ts';
import { programNamed } from '../effects/programs/table.ts';
import { wrappers } from '../generated/wrappers.ts';

/** Programs that run code or commands, beside those that hookgate has a reader or a wrapper's entry for. */
const OTHER_RUNNERS = new Set(
  `awk gawk mawk nawk sed gsed bc java swift dart cmake xargs gxargs parallel find gfind eval source . script crontab
  sqlite duckdb psql usql mysql mariadb mycli mysqlsh clickhouse clickhouse-client snowsql cqlsh trino cypher-shell sqlcmd
  mongo mongosh redis-cli valkey-cli keydb-cli vi vim nvim view ex ed emacs ansible ansible-playbook`.split(/\s+/),
);
/** Subcommands with which a toolchain becomes an interpreter or a wrapper. */
const RUNNING_SUBCOMMAND =
  /^(?:run|runner|exec|eval|tinker|x|dlx|tool|repl|shell|console|script|fsi|generate)(?:[:-]|[A-Z]|$)/;
/** Arguments that hand a toolchain a compiled program, a script, or a command to run its work through. */
const RUNNING_ARGUMENT =
  /\.(?:dll|exe|jar|wasm|csx|fsx|kts)$|^--?[\w-]*(?:exec|eval|shell|runner|tool|wrapper|plugin)\b|runner=/i;

/**
 * Whether a run may be an interpreter or a wrapper, as any program may that hookgate does not know. What starts a
 * package script or a recipe is neither: those are the project's own, and were judged with it.
 */
export function mayRunOtherCode(run: Run, effects: readonly Effect[]): boolean {
  if (isRunner(run) || run.words.some(({ text }) => RUNNING_ARGUMENT.test(text))) return true;
  const started = effects.filter((effect) => effect.kind === 'run' && effect.by === run);
  if (started.length > 0) return started.some(({ scripts }) => scripts.length === 0);
  return !programNamed(run.program) || run.args.operands.slice(0, 2).some(({ text }) => RUNNING_SUBCOMMAND.test(text));
}

function isRunner({ program, traits, args }: Run): boolean {
  const unversioned = program.replace(/[\d.]+$/, '') || program;
  return (
    traits.has('unsafe') ||
    isShell(program) ||
    OTHER_RUNNERS.has(unversioned) ||
    Object.hasOwn(interpreterReaders, unversioned) ||
    wrappers.some((wrapper) => wrapper.program.includes(program) && fitsShape({ subcommand: wrapper.subcommand }, args))
  );
}
