import { basename } from 'node:path';
import type { Step } from '../step.ts';

const INTERPRETER = /^(python[\d.]*|php[\d.]*|ruby)$/;
const INIT_SCRIPT = /^\/etc\/(init|rc)\.d\//;
const PROJECT_TOOLS = new Set(['manage.py', 'artisan', 'console', 'rails', 'rake']);

/**
 * A tool that is started through its interpreter (`python manage.py`, `java -jar x-cli.jar`) is also a run of its own,
 * and an init script is the `service` command for it.
 */
export function readLaunched(step: Step): void {
  const { program, words } = step.run;
  if (INIT_SCRIPT.test(words[0]?.text ?? '')) step.start([{ text: 'service' }, { text: program }, ...words.slice(1)]);
  else if (program === 'java') {
    const at = words.findIndex(({ text }) => text === '-jar') + 1;
    const name = basename(words[at]?.text ?? '', '.jar');
    if (at > 0 && name.endsWith('-cli')) step.start([{ text: name }, ...words.slice(at + 1)]);
  } else if (INTERPRETER.test(program)) {
    const at = words.findIndex(({ text }, index) => index > 0 && !text.startsWith('-'));
    const name = basename(words[at]?.text ?? '');
    if (PROJECT_TOOLS.has(name)) step.start([{ text: name }, ...words.slice(at + 1)]);
  }
}
