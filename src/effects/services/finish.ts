import type { Run } from '../effect.ts';
import type { Option } from '../programs/arguments.ts';
import type { Step } from '../step.ts';
import { wipesFromConsole } from './consoles.ts';
import { readHosted } from './hosted.ts';
import { readLaunched } from './launched.ts';
import { readUnlisted } from './unlisted.ts';

const DRY_RUN_FLAGS = new Set([
  '--dry-run',
  '--dry_run',
  '--dryrun',
  '--what-if',
  '--pretend',
  '--preview-only',
  '--help',
  '-help',
]);
const SWITCHED_OFF = /^(f|false|none|no|0)$|\0/i;
const TEST_ENVIRONMENT = /^(RAILS|RACK|MIX)_ENV=test$/;

/** Options that point a client at another server, identity file or plugin, or make it log its own credentials. */
const REDIRECTING = /^--?(endpoint.*|server|host(name)?|api-url|.*proxy|.*token.*-file|token|ca-.*|.*insecure.*)$/;

/** Switches that are known to take no value, so the word after one is the command that it seems to be. */
const PLAIN_SWITCHES = new Set([
  '--no-cli-pager',
  '--no-paginate',
  '--quiet',
  '--json',
  '--all-namespaces',
  '-A',
  '-m',
]);

/**
 * Applies what all clients of services share, after the program's own entry and reader.
 * `listed` says that hookgate has some knowledge of the program.
 */
export function finishService(step: Step, listed: boolean): void {
  const { run } = step;
  if (run.traits.has('help')) return;
  if (!listed) readUnlisted(step);
  else if (run.traits.has('hosted')) readHosted(step);
  readLaunched(step);
  if (run.traits.has('stays-local') && mayBeElsewhere(run)) run.traits.delete('stays-local');
  if (run.traits.has('confirms') && run.stdin) step.mark('unreviewed');
  if (run.traits.has('resets-database') || wipesFromConsole(step)) readReset(step);
  if (!run.traits.has('service') && !run.traits.has('publishes')) return;

  if (run.args.options.some(mayRedirect) || mayHideCommand(run)) step.mark('unsafe');
  const own = step.earlier.slice(step.earlier.lastIndexOf(run)).filter(({ by }) => by === run);
  if (own.some(({ traits }) => traits.has('sent')) && !own.some(({ kind }) => kind === 'network')) {
    // The client's own set-up says where an upload goes, so the client stands for the host.
    step.network(run.program, true, run.traits.has('read-only') ? ['read-only'] : []);
  }
  const losses = own.filter(({ kind }) => kind === 'destroy');
  if (run.traits.has('dry-run') || isDryRun(run)) {
    for (const effect of [run, ...losses]) effect.traits.add('dry-run');
    run.traits.delete('changes-remote');
  } else if (losses.length > 0 || run.traits.has('publishes')) step.mark('changes-remote');
}

/** A framework rebuilds its test database all the time, so nothing in that one is worth keeping. */
function readReset(step: Step): void {
  const { env, words } = step.run;
  const settings = [
    ...Object.entries(env).map(([name, { text }]) => `${name}=${text}`),
    ...words.map(({ text }) => text),
  ];
  if (settings.some((setting) => TEST_ENVIRONMENT.test(setting)) && !('DATABASE_URL' in env)) return;
  step.mark('service');
  step.destroy(['database']);
}

/** `localhost` is the machine that the run, or its container engine, is on. */
function mayBeElsewhere({ remote, env }: Run): boolean {
  return (
    remote !== undefined || Object.keys(env).some((name) => /^(DOCKER|CONTAINER)_(HOST|CONTEXT|CONNECTION)$/.test(name))
  );
}

function isDryRun({ args: { options } }: Run): boolean {
  const isOn = options.some(({ name, value }) => DRY_RUN_FLAGS.has(name) && !SWITCHED_OFF.test(value?.text ?? ''));
  return isOn && !options.some(({ name }) => /^--no-?dry.?run$/.test(name));
}

/** A letter such as `-f` takes a value in one subcommand and none in another, so it may have swallowed an option. */
function mayRedirect({ name, value }: Option): boolean {
  return REDIRECTING.test(name) || /^--?[a-z]/i.test(value?.text ?? '');
}

/** In `kubectl --new-flag get delete pod`, `get` may be the value of a flag that the table does not know. */
function mayHideCommand({ words, args }: Run): boolean {
  const [first, second, third] = args.operands;
  return [first, third && second].some((operand) => {
    const before = operand && words[words.indexOf(operand) - 1]?.text;
    return !!before && !PLAIN_SWITCHES.has(before) && args.options.some(({ name, value }) => name === before && !value);
  });
}
