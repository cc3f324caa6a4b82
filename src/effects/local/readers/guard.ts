import { hasOption, valuesOf } from '../../programs/arguments.ts';
import type { Step } from '../../step.ts';

const ENTRY_POINT = /(^|\/)(hookgate(\.js)?|hookgate\/src\/cli\/main\.ts)$/;

/** `node dist/hookgate.js trust` is `hookgate trust`. */
export function readHookgateScript(step: Step): void {
  const { words } = step.run;
  const at = words.findIndex(({ text }) => ENTRY_POINT.test(text));
  if (at > 0) step.start([{ text: 'hookgate' }, ...words.slice(at + 1)]);
}

/** Marks a nested Claude Code `unhooked` if it would not load the user's hooks. */
export function readClaude(step: Step): void {
  const { args, env } = step.run;
  const { home, claude } = step.scene.locations;
  const settings = valuesOf(args, '--settings').map((word) => (word.text.includes('{') ? word : step.contents(word)));
  const isUnhooked =
    hasOption(args, '--bare', '--safe-mode') ||
    valuesOf(args, '--setting-sources').some(({ text }) => !text.split(',').includes('user')) ||
    settings.some((each) => /"disableAllHooks"\s*:\s*true/.test(each?.text ?? '')) ||
    (env.CLAUDE_CONFIG_DIR?.text ?? claude) !== claude ||
    (env.HOME?.text ?? home) !== home ||
    env.CLAUDE_CODE_SIMPLE !== undefined;
  if (isUnhooked) step.mark('unhooked');
}
