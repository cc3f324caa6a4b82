import { flatMap } from '../../core/lists.ts';
import { HOLE, type Word } from '../../shell/word.ts';
import { parseArguments, valuesOf } from '../programs/arguments.ts';
import type { Launch, Step } from '../step.ts';
import type { GitCall } from './call.ts';
import { ownSettings, type Setting, storedSetting } from './settings.ts';

const TRANSPORT = ['--upload-pack', '--receive-pack', '--exec'];
const FILTERS = ['env', 'tree', 'index', 'parent', 'msg', 'commit', 'tag-name'].map((kind) => `--${kind}-filter`);

/** The options whose value git hands to a shell, by subcommand. */
const COMMAND_OPTIONS: ReadonlyMap<string, readonly string[]> = new Map([
  ['rebase', ['-x', '--exec']],
  ['difftool', ['-x', '--extcmd']],
  ['grep', ['-O', '--open-files-in-pager']],
  ['filter-branch', ['--setup', ...FILTERS]],
  ['clone', ['-u', ...TRANSPORT]],
  ...['fetch', 'pull', 'push', 'send-pack', 'ls-remote', 'archive'].map((name) => [name, TRANSPORT] as const),
]);

const COMMAND_VARIABLE =
  /^(GIT_(SSH_COMMAND|SSH|EDITOR|SEQUENCE_EDITOR|PAGER|EXTERNAL_DIFF|ASKPASS|PROXY_COMMAND)|EDITOR|VISUAL|PAGER)$/;
const COMMAND_KEY =
  /^(core\.(pager|editor|sshcommand|fsmonitor|askpass|gitproxy)|sequence\.editor|diff\.external|pager\..*|interactive\.difffilter|(credential|diff|merge|filter|gpg|remote|difftool|mergetool)\.(.*\.)?(helper|command|textconv|driver|clean|smudge|process|program|uploadpack|receivepack|cmd))$/;

/** Follows the commands that the call gives git to run: in variables, settings, options and operands. */
export function runCommands(step: Step, call: GitCall): void {
  const { name, args, run, layout, folder } = call;
  const atRoot: Launch = { cwd: { text: layout?.root ?? folder ?? HOLE }, stdin: null };
  const elsewhere: Launch = { cwd: { text: HOLE }, stdin: null };

  const stored = storedSetting(call);
  const commands = [
    ...flatMap(Object.entries(run.env), ([variable, value]) => (COMMAND_VARIABLE.test(variable) ? [value] : [])),
    ...flatMap([...ownSettings(run), ...(stored ? [stored] : [])], commandIn),
    ...valuesOf(args, ...(COMMAND_OPTIONS.get(name) ?? [])),
    ...flatMap(args.operands, (word) => (word.text.startsWith('ext::') ? [{ text: word.text.slice(5) }] : [])),
  ];
  // These filters work on a scratch copy of each commit.
  const how = name === 'filter-branch' ? elsewhere : atRoot;
  for (const command of commands) if (!/^(cat|true|false|:|)$/.test(command.text)) step.shell(command, how);

  const [verb, ...rest] = args.operands;
  if (name === 'bisect' && verb?.text === 'run') step.start(rest, atRoot);
  if (name === 'for-each-repo') step.start([{ text: 'git' }, ...args.operands], elsewhere);
  if (name === 'submodule' && verb?.text === 'foreach') {
    const [first, ...others] = parseArguments(rest, { optionsFirst: true }).operands;
    if (first && others.length > 0 && !/[\s;|&]/.test(first.text)) step.start([first, ...others], elsewhere);
    else if (first) step.shell(first, elsewhere);
  }
}

function commandIn([key, value]: Setting): Word[] {
  if (!COMMAND_KEY.test(key)) return [];
  const command = value.text.replace(/^!/, '');
  // What a credential helper prints goes to git, and nobody sees it.
  return [{ ...value, text: key.startsWith('credential.') && command ? `{ ${command}\n} >/dev/null` : command }];
}
