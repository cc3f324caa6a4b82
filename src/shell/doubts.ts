// Code is read as bash reads it when all goes well. Where that may be wrong, a typed command must not be approved.
import type { Context } from './context.ts';
import type { WordPart } from './syntax.ts';

/** Assigning to one of these changes what a name runs or where `cd` goes, or has the shell write a file. */
const SHELL_SETTING =
  /^(HIST[A-Z]+|(READ)?NULLCMD|EXECIGNORE|POSIXLY_CORRECT|DIRSTACK|PWD|TMPPREFIX|STTY|cdpath|dirstack|argv|options|commands|functions|[gs]?aliases|nameddirs|mapfile|module_path)$/;

const ZSH_FLAG = /(?<!\\)\$[~=^][~=^]?[\w{]/;
const ZSH_SUFFIX = /^([[\d]|:[aAcefFghlPqQrsStuwW&])/;

/** Reports something as unknown, unless it is in a script, which names its own shell and is never approved unread. */
export function doubt({ host }: Context, why: string): void {
  if (!host.inScript) host.unknown(why);
}

export function doubtAssignment(name: string, context: Context): void {
  if (SHELL_SETTING.test(name)) doubt(context, `${name} changes how the shell works.`);
}

/** Claude Code may be using zsh, where `$file:r`, `$list[1]`, `$10`, `$~pattern` and `=program` are all expansions. */
export function doubtZshExpansions(parts: readonly WordPart[], context: Context): void {
  const found = parts.find(
    ({ type, text }, at) =>
      (type === 'Literal' && (ZSH_FLAG.test(text) || (at === 0 && /^=\w+$/.test(text)))) ||
      (parts[at - 1]?.type === 'SimpleExpansion' && ZSH_SUFFIX.test(text)),
  );
  if (found) doubt(context, 'A word means something else to zsh.');
}
