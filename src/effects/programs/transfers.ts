import { basename, resolve } from 'node:path';
import { HOLE, type Word } from '../../shell/word.ts';
import { expandGlob } from '../local/globs.ts';
import type { Step, Touch } from '../step.ts';

interface Transfer extends Touch {
  readonly verb: 'copies' | 'moves' | 'links';
  /** `host:path` is on another machine. */
  readonly remotePaths?: boolean;
}

const MAX_MATCHES = 100;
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
  const arrive = ({ text, glob }: Word) => {
    const landing = intoFolder ? { ...target, text: `${target.text}/${glob ? HOLE : basename(text)}` } : target;
    if (!sent && target.text !== '-') step.file('write', landing, { traits: [ARRIVALS[verb], ...traits] });
  };

  for (const source of sources) {
    if (isRemote(source)) {
      step.network(hostOf(source.text), false);
      step.mark('downloads');
      arrive({ text: source.text.replace(/^[^:]*:/, '') });
      continue;
    }
    if (source.text === '/dev/null' && verb === 'copies' && !sent && !intoFolder) {
      step.file('write', target, { traits: ['empties', ...traits] });
      continue;
    }
    for (const file of matchesOf(step, source)) {
      if (verb === 'links') step.file('read', file, { traits: ['names-only', 'linked', ...traits] });
      else step.file('read', file, { recursive, traits: [sent ? 'sent' : verb === 'moves' ? 'moved' : 'copied'] });
      arrive(file);
    }
    if (verb === 'moves')
      step.file('delete', source, { recursive, traits: target.text === '/dev/null' ? [] : ['moved'] });
  }
  if (sent) step.network(hostOf(target.text), true);
}

/** The files that a glob stands for, so that each can be given its own place to land. */
function matchesOf({ run, scene }: Step, word: Word): Word[] {
  const paths = word.glob && run.cwd && !run.remote ? expandGlob(resolve(run.cwd, word.text), scene.world) : undefined;
  return paths?.length && paths.length <= MAX_MATCHES ? paths.map((text) => ({ text })) : [word];
}

function isFolder({ run, scene, earlier }: Step, { text }: Word): boolean {
  if (text.endsWith('/')) return true;
  const path = resolve(run.cwd ?? '/', text);
  return (
    scene.world.kind(path) === 'folder' ||
    earlier.some((effect) => effect.kind === 'write' && effect.path === path && effect.traits.has('folder'))
  );
}
