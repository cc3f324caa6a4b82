import { HOLE, type Word } from '../shell/word.ts';
import type { Frame } from './frame.ts';
import type { Scene } from './scene.ts';

/** These name places, and no secret. The value of any other variable stays a hole. */
const PLACES = /^(TMPDIR|CLAUDE_CONFIG_DIR|XDG_(CONFIG|STATE|DATA|CACHE)_HOME|XDG_RUNTIME_DIR)$/;

/** The shell sets these itself. */
const ALWAYS_SET = /^(0|USER|LOGNAME|HOSTNAME|PATH|OSTYPE|BASH_VERSION)$/;

/** These steer programs, and a user's profile often exports them, so a plain assignment is enough to change them. */
const STEERING =
  /^(PATH|f?path|GLOBIGNORE|HOME|ENV|BASH_\w+|(LD|DYLD|GIT|XDG|AWS|DOCKER|NODE|PYTHON|KUBE|LESS)\w*|\w*(PAGER|EDITOR|_PROXY|_proxy))$/;

/** These only change how output looks, or choose among what the user has already set up. */
const HARMLESS =
  /^(LANG|LANGUAGE|LC_\w+|TZ|TERM|COLUMNS|LINES|CI|DEBUG|IFS|\w*COLORS?|CLICOLOR_FORCE|NODE_ENV|RAILS_ENV|RUST_LOG|RUST_BACKTRACE|PYTHONUNBUFFERED|PYTHONDONTWRITEBYTECODE|CGO_ENABLED|GOOS|GOARCH|GIT_OPTIONAL_LOCKS|GIT_TERMINAL_PROMPT|AWS_(PROFILE|REGION|DEFAULT_REGION)|CLOUDSDK_CORE_PROJECT|TF_WORKSPACE|GH_REPO)$/;

/** A variable as Claude Code's shell has it. That shell also loads the user's profile, so none is certain to be unset. */
export function inheritedVariable(name: string, { analysis: { scene }, remote }: Frame): Word {
  if (name === 'HOME') return { text: scene.locations.home };
  // Which shell it is does not matter, since all are read the same way.
  if (name === 'SHELL' || name === 'BASH') return { text: '/bin/sh' };
  const value = remote ? undefined : name === 'CLAUDE_PROJECT_DIR' ? scene.project : scene.env[name];
  if (value && (name === 'CLAUDE_PROJECT_DIR' || PLACES.test(name))) return { text: value };
  return { text: HOLE, variables: [name], ...((value || ALWAYS_SET.test(name)) && { filled: true }) };
}

export function isExported(name: string, { env }: Scene): boolean {
  return Object.hasOwn(env, name) || (STEERING.test(name) && name !== 'BASH_SOURCE');
}

/** Whether any of these variables could change what a program runs, reads or talks to. */
export function steersPrograms(env: Readonly<Record<string, Word>>): boolean {
  for (const name in env) {
    if (!HARMLESS.test(name) && !(name.endsWith('PAGER') && /^(cat)?$/.test(env[name]?.text ?? ''))) return true;
  }
  return false;
}
