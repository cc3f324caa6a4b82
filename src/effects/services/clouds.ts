import { fromHome } from '../../core/paths.ts';
import type { Word } from '../../shell/word.ts';
import type { Run } from '../effect.ts';
import { hasOption, valuesOf } from '../programs/arguments.ts';
import { readFromTable } from '../programs/table.ts';
import type { Step } from '../step.ts';
import { intentOf } from './verbs.ts';

const LOOKS =
  /^(list|show|describe|exists|summarize|search|wait|read|tail|log|ls|du|get|version|(list|show|describe|search)-[\w-]+)$/;
/** Other commands that start with `get-` write a file or print a credential. */
const PLAIN_GETS =
  /^get-(value|iam-policy|ancestors.*|health|instance-view|upgrades|versions|server-config|serial-port-output)$/;
/** Other checks start a pod or pull an image to see whether it works. */
const PLAIN_CHECKS =
  /^check-(name.*|.*(availability|compatibility|upgradability|membership|status)|upgrade|iam-policy|ip-address)$/;
/** Services whose query language can only read. Elsewhere a `query` may run any SQL or call a webhook. */
const PLAIN_QUERIES = /^(asset|graph|monitor|costmanagement)$/;
const DESTROYS = /^(delete|destroy|purge|rm)(-[\w-]+)?$/;

/** Groups that only touch the CLI's own set-up. */
const LOCAL_GROUPS =
  /^(config|configure|auth|login|logout|init|components|extension|bicep|cache|account|topic|info|help|version)$/;

/** Commands that may print keys or connection strings among other things. The table names those that always do. */
const SENSITIVE =
  /secret|credential|password|token|connection-string|appsettings|publishing|(^|-)keys?$|(^|-)sas(-|$)|-url$/;

/** Groups of gcloud that are not plural nouns. Any other word before a verb may itself be a verb. */
const GCLOUD_GROUP = /[^s]s$|^(config|auth|storage|app|logging|asset|project-info|repo|history|web)$/;

const AWS_SWITCH = /^--(debug|(no|include|with|enable|use|force|return|dry)-.*)$/;
const AWS_LIST =
  /-(id|name|arn|key|type|value|owner|cluster|service|task|instance|statistic|dimension|metric)s$|^--(filters|group-by)$/;
const OWN_ENDPOINT = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?\/?$/;

/** `aws` takes the value of any parameter from a file when it is spelled `file://path`, and may save its answer to one. */
export function readAws(step: Step): void {
  const { words, args } = step.run;
  if (isEmulated(step.run)) step.mark('stays-local');
  else readFromTable(step, { program: 'aws account', words, args });
  if (/^(get|describe)-/.test(args.operands[1]?.text ?? '')) {
    for (const file of outfilesOf(step.run)) {
      // A stream is no file: what goes to /dev/stdout is shown, whatever it holds.
      if (step.file('write', file, { traits: ['downloaded'] }).length === 0) step.mark('unsafe', 'downloads');
    }
  }
  words.forEach((word, at) => {
    const path = /^(?:--[\w-]+=)?fileb?:\/\/(.*)/s.exec(word.text)?.[1];
    if (path === undefined) return;
    const isKey = /^--(private-key|certificate|secret-string|secret-binary)/.test(words[at - 1]?.text ?? '');
    const text = fromHome(path, step.scene.locations.home);
    step.file('read', { ...word, text }, { traits: [isKey ? 'used' : 'sent'] });
    if (isKey || path.includes('$')) step.mark('unsafe');
  });
}

/** Whether all that a run can change is in an emulator on this machine, as `awslocal` has for its usual endpoint. */
function isEmulated({ program, words, args, env, remote }: Run): boolean {
  const isUsual = program === 'awslocal' && !Object.keys(env).some((name) => /ENDPOINT|LOCALSTACK_HOST/.test(name));
  const endpoint = valuesOf(args, '--endpoint-url').at(-1);
  const prunesFiles = hasOption(args, '--delete') && !args.operands.at(-1)?.text.startsWith('s3://');
  // A word that may become several could bring another endpoint.
  if (remote || prunesFiles || words.some(({ splits }) => splits)) return false;
  return endpoint ? OWN_ENDPOINT.test(endpoint.text) : isUsual;
}

/** The words after an operation that belong to no option. All else that `aws` takes has a name, so they are files to write. */
function outfilesOf({ words, args }: Run): Word[] {
  let wanted = 0;
  return words.slice(words.indexOf(args.operands[1] as Word) + 1).filter(({ text }) => {
    if (!text.startsWith('--')) return wanted-- <= 0;
    wanted = text.includes('=') || AWS_SWITCH.test(text) ? 0 : AWS_LIST.test(text) ? Infinity : 1;
    return false;
  });
}

/** `az GROUP… VERB --options`: the verb is the last word before the options. */
export function readAzure(step: Step): void {
  const { words, args } = step.run;
  const start = words.indexOf(args.operands[0] as Word);
  const end = words.findIndex(({ text }, at) => at > start && text.startsWith('-'));
  const path = start < 0 ? [] : words.slice(start, end < 0 ? undefined : end).map(({ text }) => text);
  const verb = path.pop() ?? '';
  // az replaces any `@file` with the file's content.
  if (words.some(({ text }) => /(^|=)@/.test(text))) step.mark('unsafe');
  const listsNames = path[0] === 'keyvault' && (verb.startsWith('list') || path[1] === 'key');
  if (!listsNames && [...path, verb].some((word) => SENSITIVE.test(word))) step.mark('unsafe');
  if (path.length > 0 && path[0] !== 'rest') readVerb(step, path, verb);
}

/** `gcloud GROUP… VERB NAMES…`: the verb is the first one after the service's name. */
export function readGcloud(step: Step): void {
  const path = step.run.args.operands.map(({ text }) => text);
  if (path[0] === 'alpha' || path[0] === 'beta') path.shift();
  const isVerb = (word: string) => LOOKS.test(word) || (word !== 'logs' && intentOf(word.split('-')[0] ?? ''));
  const at = path.findIndex((word, index) => index > 0 && isVerb(word));
  const groups = at < 0 ? path : path.slice(0, at);
  if (at >= 0 && !GCLOUD_GROUP.test(groups.at(-1) ?? '')) step.mark('unsafe');
  if (at >= 0) readVerb(step, groups, path[at] ?? '');
}

function readVerb(step: Step, groups: readonly string[], verb: string): void {
  const isPlainQuery = verb === 'query' && PLAIN_QUERIES.test(groups[0] ?? '');
  if (LOOKS.test(verb) || PLAIN_GETS.test(verb) || PLAIN_CHECKS.test(verb) || isPlainQuery) step.mark('read-only');
  else if (
    (LOCAL_GROUPS.test(groups[0] ?? '') && groups[1] !== 'management-group') ||
    hasOption(step.run.args, '-h', '--help')
  )
    return;
  else if (DESTROYS.test(verb)) step.destroy(['cloud']);
  else if (intentOf(verb) !== 'looks' && !verb.startsWith('download')) step.mark('changes-remote');
}
