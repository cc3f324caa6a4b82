import { fileUnder } from '../../core/lists.ts';
import { quote } from '../../core/quote.ts';
import { wrappers } from '../../generated/wrappers.ts';
import { derive } from '../../shell/word.ts';
import { byProgram } from '../by-program.ts';
import { BOURNE_SHELLS, comesFromOpenShell, OTHER_SHELLS, REMOTE_SHELL } from '../code.ts';
import type { Running } from '../running.ts';
import { readParallel, readXargs } from './batches.ts';
import { readEditorCommands, readShellCalls, readSshSettings } from './embedded.ts';
import type { Wrapper } from './schema.ts';
import { readShell } from './shells.ts';
import { wrapperReader } from './unwrap.ts';

type WrapperReader = (step: Running) => void;

const entries = new Map<string, Wrapper[]>();
for (const wrapper of wrappers) {
  for (const name of wrapper.program) fileUnder(entries, name, wrapper);
}
const fromEntries = Object.fromEntries([...entries].map(([name, own]) => [name, wrapperReader(own)]));

/** Programs that run a command which is given in their arguments or their input. */
export const wrapperReaders = byProgram<WrapperReader>({
  ...fromEntries,
  [[...BOURNE_SHELLS, ...OTHER_SHELLS].join(' ')]: readShell,
  'ssh scp sftp sshfs': withEntries(readSshSettings),
  'vi vim nvim view ex': readEditorCommands,
  'lua luajit R Rscript julia tclsh expect osascript groovy elixir erl emacs ed gdb': withEntries(readShellCalls),
  'nc ncat netcat telnet socat openssl': readConnection,
  'xargs gxargs': readXargs,
  parallel: readParallel,
  'env genv': readEnv,
  'python pypy py': readPythonModule,
});

/** `env -S` splits its value into more arguments, and with no command `env` prints the environment. */
function readEnv(step: Running): void {
  const { words } = step.run;
  const start = words.findIndex(
    ({ text }, at) => at > 0 && !text.startsWith('-') && !/^-[uCP]$/.test(words[at - 1]?.text ?? ''),
  );
  const at = words.slice(0, start < 0 ? undefined : start).findIndex(({ text }) => SPLIT_STRING.test(text));
  if (at > 0) {
    const [attached = '', ...rest] = words
      .slice(at)
      .map(({ text }, index) => (index ? text : text.replace(SPLIT_STRING, '')));
    const value = attached || (rest.shift() ?? '');
    step.shell(derive(['env', value.replaceAll('\\_', ' '), ...rest.map(quote)].join(' '), words), {
      transparent: true,
    });
    return;
  }
  const before = step.earlier.length;
  fromEntries.env?.(step);
  if (step.earlier.length > before) return;
  step.run.traits.delete('read-only');
  step.mark('prints-environment');
}

const SPLIT_STRING = /^(-[iv0]*S|--s[a-z-]*=?)/;

/** `sh -i < pipe | nc host port > pipe` lets the other end type the commands. */
function readConnection({ run, unknown }: Running): void {
  if (run.stdin && comesFromOpenShell(run.stdin)) unknown(REMOTE_SHELL, ['downloaded-code']);
}

/** A reader that also applies the program's entries, if it has any. */
function withEntries(read: WrapperReader): WrapperReader {
  return (step) => {
    read(step);
    fromEntries[step.run.program]?.(step);
  };
}

/** `python -m pip install` is `pip install`. */
function readPythonModule(step: Running): void {
  const { words } = step.run;
  for (const [at, { text }] of words.entries()) {
    if (at === 0 || /^-[WX]$/.test(words[at - 1]?.text ?? '')) continue;
    const attached = /^-[bBdEiIOPqsSuvx]*m(.*)/.exec(text)?.[1];
    if (attached !== undefined)
      step.start([...(attached ? [{ text: attached }] : []), ...words.slice(at + 1)], { transparent: true });
    if (attached !== undefined || !text.startsWith('-') || /^-\w*c/.test(text)) return;
  }
}
