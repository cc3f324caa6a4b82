import { EMPTY } from '../../shell/word.ts';
import type { Running } from '../running.ts';

const HELPER_VARIABLE = /^(\w*PAGER|\w*EDITOR|VISUAL|BROWSER|LESSOPEN|LESSCLOSE|RSYNC_RSH|PROMPT_COMMAND)$/;

/** Variables whose value is a command that a program may start. Those of git are left to its own reader. */
export function readHelperVariables(step: Running): void {
  const helpers = Object.entries(step.run.env).filter(
    ([name, { text }]) => HELPER_VARIABLE.test(name) && /\S\s/.test(text),
  );
  if (step.run.program === 'git') return;
  const env = Object.fromEntries(helpers.map(([name]) => [name, EMPTY]));
  for (const [name, word] of helpers) {
    step.shell({ ...word, text: word.text.replace(/^\|+-?/, '') }, { env, stdin: null, via: name, lenient: true });
  }
}

/** Some of ssh's settings are commands: most for this machine, and one for the other. */
export function readSshSettings(step: Running): void {
  const { words, program } = step.run;
  for (const word of words) {
    const [, setting = '', text] = /^(?:-\w*o)?(Proxy|Local|KnownHosts|Remote)Command[= ]+(.+)/is.exec(word.text) ?? [];
    if (text) step.shell({ ...word, text }, { stdin: null, remote: /remote/i.test(setting) ? program : undefined });
  }
}

/** vim runs `!command` and `system('command')` among the commands that it is given. */
export function readEditorCommands(step: Running): void {
  const { words } = step.run;
  const commands = words.filter(
    ({ text }, at) => text.startsWith('+') || /^(-\w*c|--cmd)$/.test(words[at - 1]?.text ?? ''),
  );
  for (const word of commands) {
    const text =
      /^\+?:?(?:sil(?:ent)?!? )?!(.+)/s.exec(word.text)?.[1] ?? /system\((["'])([^"']+)\1/.exec(word.text)?.[2];
    if (text) step.shell({ ...word, text }, { stdin: null, lenient: true });
  }
}

const SHELL_CALL =
  /(?:\b(?:os\.execute|io\.popen|system|shell|os:cmd|os\.cmd|run)\(|\b(?:shell-command(?:-to-string)?|do shell script) )\s*(?<quote>["'`])(?<text>.+?)\k<quote>/g;
const SHELL_LINE = /(?:^|[;[]) *(?:!|(?:shell|exec|spawn) )(?<text>[^\n;\]]+)/gm;

/** In languages that are not read, the usual calls that hand a literal command to a shell are still found. */
export function readShellCalls(step: Running): void {
  const { words, stdin, program } = step.run;
  const pattern = /^(tclsh|expect|gdb|ed)$/.test(program) ? SHELL_LINE : SHELL_CALL;
  for (const code of [...words.slice(1), stdin ?? EMPTY]) {
    for (const { groups } of code.text.matchAll(pattern)) {
      step.shell({ text: groups?.text ?? '' }, { stdin: null, lenient: true });
    }
  }
}
