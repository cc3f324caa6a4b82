import { basename, resolve } from 'node:path';
import type { Word } from '../../shell/word.ts';
import type { Step, Touch } from '../step.ts';

export interface Transfer extends Touch {
  readonly verb: 'copies' | 'moves' | 'links';
  /** `host:path` is on another machine. */
  readonly remotePaths?: boolean;
}

const ARRIVALS = { copies: 'copy', moves: 'move', links: 'link' };

/** The host in a URL, `user@host:path` or `host:port`. */
export function hostOf(address: string): string {
  const authority = address.replace(/^[a-z][\w+.-]*:\/\//i, '').split('/', 1)[0] ?? '';
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  return host.startsWith('[') ? host.slice(1, host.indexOf(']')) : (host.split(':', 1)[0] ?? '');
}

/** Whether a word has the form `host:path` or `scheme://host/path`. */
export function isRemotePath({ text }: Word): boolean {
  return /^[^/:]+:/.test(text);
}

/** Says that files are copied, moved or linked. Each write comes right after the read of what it gets. */
export function transfer(step: Step, sources: readonly Word[], target: Word, how: Transfer): void {
  const { verb, recursive, traits = [] } = how;
  const isRemote = (word: Word) => how.remotePaths === true && isRemotePath(word);
  const sent = isRemote(target);
  const intoFolder = !sent && (sources.length > 1 || isFolder(step, target));

  for (const source of sources) {
    const name = basename(isRemote(source) ? source.text.replace(/^[^:]*:/, '') : source.text);
    const landing = intoFolder
      ? { ...target, text: `${target.text}/${name}`, glob: target.glob || source.glob }
      : target;
    if (isRemote(source)) {
      step.network(hostOf(source.text), false);
      step.mark('downloads');
    } else if (verb === 'links') step.file('read', source, { traits: ['names-only', 'linked', ...traits] });
    else step.file('read', source, { recursive, traits: [sent ? 'sent' : verb === 'moves' ? 'moved' : 'copied'] });
    if (!sent && target.text !== '-') {
      step.file('write', landing, { traits: [ARRIVALS[verb], ...traits] });
    }
    if (verb === 'moves' && !isRemote(source)) step.file('delete', source, { recursive, traits: ['moved'] });
  }
  if (sent) step.network(hostOf(target.text), true);
}

function isFolder({ run, scene, earlier }: Step, { text }: Word): boolean {
  if (text.endsWith('/')) return true;
  const path = resolve(run.cwd ?? '/', text);
  return (
    scene.world.kind(path) === 'folder' ||
    earlier.some((effect) => effect.kind === 'write' && effect.path === path && effect.traits.has('folder'))
  );
}
