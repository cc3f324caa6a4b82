import { namedTraits } from '../local/names.ts';
import type { Step } from '../step.ts';
import { commandWordsOf, intentOfCommand } from './hosted.ts';
import { intentOf, partsOf } from './verbs.ts';

const INSTALLED = /^([^/]*$|\/(usr|opt|s?bin)\/)/;

/** What a service keeps for its users, unlike the packages, files and settings that local tools remove. */
const HOLDINGS =
  /^(account|app|backup|bucket|cluster|collection|credential|database|db|deployment|domain|index|instance|key|mailbox|namespace|org|pool|project|queue|record|repo|secret|server|snapshot|stream|table|tenant|token|topic|user|vault|vm|volume|webhook|zone)(e?s)?$/;
const TIDIES = /^(clean|uninstall|down)$/;
const INSISTS = /^--(force|confirm|no-?confirm|no-prompt)$/;
const DESTROYING_OPTION =
  /^--((destroy|wipe|erase|nuke|purge|drop|delete)(-(all|data|everything).*)?|remove-all.*|.*i-really.*)$/;
const DESTROYING_NAME = /[a-z_-](delete|destroy|purge)$/;
const DROPS_DATA = /^\s*(DROP (DATABASE|SCHEMA|TABLE)|TRUNCATE TABLE)( IF EXISTS)? \S+( CASCADE)?\s*(;|$)/i;
const LOOKING_OPTION = /^--(list|info|status|show|dry-run|help)$/;

/** A program that hookgate does not know is judged by its words, and only where they leave little doubt. */
export function readUnlisted(step: Step): void {
  const { words, args, program, stdin } = step.run;
  if ((words.length < 2 && !stdin) || !INSTALLED.test(words[0]?.text ?? '')) return;
  const command = commandWordsOf(step.run).map(unfused);
  const intent = intentOfCommand(command);
  const has = (option: RegExp) => args.options.some(({ name }) => option.test(name));
  showSecrets(step);
  if (intent === 'looks' || has(LOOKING_OPTION)) return;

  if (words.some(({ text }) => namesDisk(text))) step.mark('names-disk');
  if ([...words, stdin].some((each) => each && DROPS_DATA.test(each.text))) step.destroy(['database']);
  const isLoss = DESTROYING_NAME.test(program) || (intent === 'discards' && discardsData(command, has(INSISTS)));
  if (intent !== 'destroys' && !isLoss && !has(DESTROYING_OPTION)) return;
  step.mark('service');
  step.destroy(['hosted']);
}

/** `deletetable` is `table-delete`. */
function unfused(word: string): string {
  const [, verb, noun = ''] = /^(delete|del|destroy|drop|remove|rm|erase|clear|purge)(\w+)$/.exec(word) ?? [];
  return HOLDINGS.test(noun) ? `${noun}-${verb}` : word;
}

/** `buckets rm` and `clear-queue` lose data. In `remove table` the noun may as well be the name of a package. */
function discardsData(command: readonly string[], insists: boolean): boolean {
  const parts = command.slice(0, command.findIndex(intentOf) + 1).flatMap(partsOf);
  if (parts.some((part) => TIDIES.test(part))) return false;
  return insists || parts.some((part) => HOLDINGS.test(part));
}

function namesDisk(text: string): boolean {
  return text.includes('/dev/') && namedTraits(text.slice(text.indexOf('=') + 1), '/').has('disk');
}

/** A key of the home that follows an option is being used. As a plain operand it is what the program works on. */
function showSecrets(step: Step): void {
  const { home } = step.scene.locations;
  step.run.words.forEach((word, at, words) => {
    if (!word.text.startsWith(`${home}/.`) || at === 0 || words[at - 1]?.text.startsWith('-')) return;
    if (namedTraits(word.text, home).has('secret')) step.file('read', word);
  });
}
