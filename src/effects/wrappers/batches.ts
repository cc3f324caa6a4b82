import { quote } from '../../core/quote.ts';
import { checkLimit } from '../../shell/limits.ts';
import { unescaped } from '../../shell/printing.ts';
import { concat, derive, HOLE, type Input, isKnown, isLiteral, NUL, UNKNOWN, type Word } from '../../shell/word.ts';
import { type Arguments, hasOption, parseArguments, valuesOf } from '../programs/arguments.ts';
import type { Running } from '../running.ts';
import { writtenText } from '../written.ts';

const XARGS_VALUES =
  '-a -d -E -I -J -L -n -P -R -S -s --arg-file --delimiter --max-args --max-procs --max-chars --process-slot-var'.split(
    ' ',
  );
const XARGS = {
  values: XARGS_VALUES,
  attached: ['-i', '-l', '-e'],
  fullNames: [
    ...XARGS_VALUES,
    '--null',
    '--replace',
    '--max-lines',
    '--no-run-if-empty',
    '--verbose',
    '--interactive',
    '--open-tty',
  ],
  optionsFirst: true,
};

const PARALLEL = {
  values:
    `-a -d -I -j -P -n -N -L -S -C --arg-file --delimiter --jobs --max-procs --max-args --sshlogin --colsep --delay --timeout
    --retries --joblog --results --halt --tagstring --workdir --wd --env --tmpdir --block --load --memfree --nice --header`.split(
      /\s+/,
    ),
  optionsFirst: true,
};

/** `xargs` runs its command with the items of its input: each in place of a marker, or in groups at the end. */
export function readXargs(step: Running): void {
  const args = parseArguments(step.run.words.slice(1), XARGS);
  const command = args.operands.length > 0 ? args.operands : [{ text: 'echo' }];
  const isPlain = args.options.every(
    ({ name, value }) =>
      /^(-[0dILnPrtxi]|--(null|no-run|max|verb|repl|delim).*)$/.test(name) && isLiteral(value ?? { text: '' }),
  );
  // Of several ways to group the items, which one wins depends on their order and on the make of xargs.
  const groupings = args.options.filter(({ name }) => /^(-[IiLn]|--(repl|max-[al]).*)$/.test(name));
  const isAgreed = groupings.filter(({ name, value }) => name !== '-n' || value?.text !== '1').length <= 1;
  if (isPlain && isAgreed) step.mark('read-only');
  const marker =
    valuesOf(args, '-I', '-J', '-i', '--replace').at(-1)?.text || (hasOption(args, '-i', '--replace') && '{}');
  const items = itemsOf(inputOf(step, args), args, marker !== false);
  const how = { stdin: null, transparent: marker === false && !hasOption(args, '-r', '--no-run-if-empty') };
  if (marker) {
    for (const item of items)
      step.start(
        command.map((word) => replaced(word, marker, item)),
        how,
      );
    return;
  }
  const size = Number(valuesOf(args, '-n', '--max-args').at(-1)?.text) || items.length || 1;
  if (hasOption(args, '-L', '-l', '--max-lines') && items.length > 1)
    step.unknown('It is not known how xargs groups its items.');
  for (let at = 0; at === 0 || at < items.length; at += Math.max(size, 1))
    step.start([...command, ...items.slice(at, at + size)], how);
}

/** GNU `parallel` hands a line to a shell for each combination of its inputs. */
export function readParallel(step: Running): void {
  const args = parseArguments(step.run.words.slice(1), PARALLEL);
  const groups: Word[][] = [[]];
  let fromFiles = false;
  for (const word of args.operands) {
    if (/^::::?\+?$/.test(word.text)) {
      groups.push([]);
      fromFiles = word.text.startsWith('::::');
    } else groups.at(-1)?.push(...(fromFiles ? itemsOf(fileInput(step, word), args, true) : [word]));
  }
  const [command = [], ...lists] = groups;
  if (lists.length === 0) lists.push(itemsOf(inputOf(step, args), args, true));
  checkLimit(
    'expansion',
    lists.reduce((count, list) => count * list.length, 1),
  );
  const rows = lists.reduce<Word[][]>((made, list) => made.flatMap((row) => list.map((item) => [...row, item])), [[]]);

  const quotes = hasOption(args, '-q', '--quote');
  const marker = valuesOf(args, '-I').at(-1)?.text || '{}';
  const template = command.map(({ text }) => text.replaceAll(marker, '{}'));
  const remote = valuesOf(args, '-S', '--sshlogin').at(-1)?.text;
  const how = { stdin: null, lenient: true, remote, cwd: valuesOf(args, '--workdir', '--wd').at(-1) };
  if (hasOption(args, '--dry-run', '--dryrun')) return;
  for (const row of rows.length > 0 ? rows : [[]]) {
    const line = command.length === 0 ? concat(row, ' ').text : filledIn(template, row, quotes);
    step.shell(derive(line, [...command, ...row]), how);
    // Without -q the words lose their quoting, which those who write `parallel sh -c '…'` do not intend.
    if (!quotes && template.slice(1).some((text) => /^-[a-z]*[ce]$|\s/.test(text))) {
      step.shell(derive(filledIn(template, row, true), [...command, ...row]), how);
    }
  }
}

const PLACEHOLDER = /\{(\d*)([./#%]{0,2}|=[^{}]*=)\}/g;

function filledIn(template: readonly string[], row: readonly Word[], quotes: boolean): string {
  const spelled = (word: Word) => (quotes || word.glob ? word.text : quote(word.text));
  const words = template.map((text) =>
    text.replace(PLACEHOLDER, (_, position, change) => {
      if (change) return HOLE;
      return (position ? row.slice(position - 1, Number(position)) : row).map(spelled).join(' ');
    }),
  );
  const appended = template.some((text) => text.search(PLACEHOLDER) >= 0) ? [] : row.map(spelled);
  return [...words, ...appended].map((text) => (quotes ? quote(text) : text)).join(' ');
}

function inputOf(step: Running, args: Arguments): Input {
  const [file] = valuesOf(args, '-a', '--arg-file');
  return file ? fileInput(step, file) : (step.run.stdin ?? UNKNOWN);
}

function fileInput(step: Running, file: Word): Input {
  step.file('read', file);
  return writtenText(step.frame, file, step.run.cwd);
}

function itemsOf(input: Input, args: Arguments, byLine: boolean): Word[] {
  const given = valuesOf(args, '-d', '--delimiter').at(-1)?.text;
  const delimiter = hasOption(args, '-0', '--null') ? NUL : given && unescaped(given);
  // A program whose output is only partly known is described line by line, whatever ends its items.
  const exact = delimiter && isKnown(input) ? input.text.split(delimiter) : undefined;
  const pattern = byLine || delimiter ? /[^\s\uffff][^\n\uffff]*/g : /(?:"[^"\n]*"|'[^'\n]*'|\\.|[^\s"'\\])+/gs;
  const texts =
    exact ?? (input.text.match(pattern) ?? []).map((text) => text.replace(/"([^"]*)"|'([^']*)'|\\(.)/gs, '$1$2$3'));
  checkLimit('expansion', texts.length);
  return texts
    .filter((text) => text !== '')
    .map((text) => ({
      ...derive(text, [input]),
      ...(text.includes(HOLE) && { splits: true, filled: true }),
    }));
}

function replaced(word: Word, marker: string, item: Word): Word {
  if (!word.text.includes(marker)) return word;
  return { ...concat([word, { ...item, splits: undefined }]), text: word.text.replaceAll(marker, () => item.text) };
}
