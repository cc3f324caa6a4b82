import { type Command, Option } from 'commander';
import { roughly } from '../core/duration.ts';
import type { Site } from '../core/locations.ts';
import { lastStop, type StoppedCall } from '../judge/last-stop.ts';
import { grantPass } from '../judge/overrides.ts';
import { addException } from '../policy/exception.ts';
import { paint, printable, printJson } from '../report/terminal.ts';
import { recordOverride } from './override.ts';
import { siteAt } from './site.ts';

export function define(command: Command): void {
  command
    .addOption(new Option('--session', 'for the rest of its session').conflicts('always'))
    .option('--always', 'for good, as the narrowest exception in your policy')
    .option('--json', 'print JSON')
    .action((options: { session?: boolean; always?: boolean; json?: boolean }) => {
      const site = siteAt();
      const stop = lastStop(site);
      if (!stop) throw new Error('no call has been stopped in this project.');
      if (!options.json) show(stop);
      const managed = stop.rules.find(({ layer }) => layer === 'managed');
      if (managed) throw new Error(`${managed.rule} is set by the managed policy, and only its owner can lift it.`);
      const native = stop.rules.find(({ layer }) => layer === 'claude');

      const scope = options.always ? 'always' : options.session ? 'for the session' : 'once';
      if (options.always) exceptForGood(stop, site);
      else grantPass(site.locations, stop.fingerprint, options.session ? stop.session : undefined);
      recordOverride(
        { ...site, project: stop.project },
        'allow',
        `${scope}: ${stop.tool} ${stop.subject}`,
        stop.session,
      );
      if (options.json)
        return printJson({ scope, tool: stop.tool, subject: stop.subject, rules: stop.rules.map(({ rule }) => rule) });
      const done = options.always
        ? `Added the exception ${stop.exception} to ${site.locations.userPolicy}`
        : `Allowed ${scope}`;
      console.log(`\n${printable(done)}. Tell the agent to try again.`);
      if (native)
        console.log(printable(`Claude Code applies ${native.rule} itself too, for as long as it is in its settings.`));
    });
}

function show({ tool, subject, agent, time, rules }: StoppedCall): void {
  console.log(`${paint('bold', `${tool} ${subject}`)}  ${paint('dim', `${agent}, ${roughly(Date.now() - time)} ago`)}`);
  for (const line of new Set(rules.map(({ rule, reason }) => `  ${rule}: ${reason}`))) console.log(printable(line));
}

function exceptForGood({ exception, rules }: StoppedCall, { locations }: Site): void {
  const instead = 'Use `hookgate allow --session`.';
  if (!exception)
    throw new Error(
      `this call cannot be written as a narrow rule: it holds a secret, is too long, or is a search. ${instead}`,
    );
  const fixed = rules.find(
    ({ rule, layer }) => layer === 'hook' || ['hookgate.error', 'policy.broken', '*'].includes(rule),
  );
  if (fixed) throw new Error(`${fixed.rule} is not a rule that takes exceptions. ${instead}`);
  addException(locations.userPolicy, [...new Set(rules.map(({ rule }) => rule))], exception);
}
