import { isWithin } from '../core/paths.ts';
import type { Host, Invocation, Place, Ran } from '../shell/context.ts';
import { concat, EMPTY, HOLE, type Input, spell, type Word } from '../shell/word.ts';
import { comesFromOpenShell, REMOTE_SHELL } from './code.ts';
import type { Effect } from './effect.ts';
import { inheritedVariable, isExported } from './environment.ts';
import { absolute, common, type Frame, record, recordFiles, recordUnknown, withLink } from './frame.ts';
import { fileKey, rememberWrite, writtenText } from './written.ts';

/** Works out what one command does. */
export type Launcher = (invocation: Invocation, frame: Frame) => Ran;

/** How the commands of one piece of shell code are reported. */
export interface Reporting {
  /** The link in the chain for a position in the code, such as `ship.sh:4`. */
  readonly linkAt?: (offset: number) => string;
  /** The code is not for bash, so a syntax error may be ours. */
  readonly lenient?: boolean;
}

const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]*)/;
/** Above the descriptors that people name, as in bash. */
const FIRST_PIPE = 63;

/** Turns what a shell would do into effects. */
export function hostFor(frame: Frame, launch: Launcher, { linkAt, lenient }: Reporting = {}): Host {
  const { scene, written, effects } = frame.analysis;
  const at = ({ offset }: Place) => withLink(frame, linkAt?.(offset));
  const script = frame.scripts.at(-1);
  return {
    inScript: script !== undefined,
    variable: (name) => inheritedVariable(name, frame),
    isExported: (name) => isExported(name, scene),
    isFolder: (path) =>
      frame.remote !== undefined ||
      scene.world.kind(path) === 'folder' ||
      effects.some((effect) => makesFolder(effect, path)) ||
      written.has(fileKey(frame, `${path}/${HOLE}`)),
    run: (invocation) => launch(invocation, at(invocation)),
    read: (path, place) => read(path, place, at(place)),
    write: (path, place, appends) => write(path, place, appends, at(place)),
    pipe(content, descriptor = FIRST_PIPE + written.size) {
      const path = `/dev/fd/${descriptor}`;
      rememberWrite(frame, fileKey(frame, path), content, false);
      return path;
    },
    unknown: (why, traits) => recordUnknown(frame, why, traits),
    // A script on disk may be for another shell or a template, and whoever runs it did not mistype it.
    unparsed: (why) => recordUnknown(frame, why, lenient || script ? [] : ['unparsed']),
  };
}

function makesFolder(effect: Effect, path: string): boolean {
  if (effect.kind === 'write') return effect.by !== undefined && isWithin(effect.path, path);
  if (effect.kind !== 'run' || effect.program !== 'git') return false;
  const { operands } = effect.args;
  const named = (word: Word) => absolute({ text: word.text.replace(/^.*:.*\/|\.git$/g, '') }, effect.cwd);
  return (
    /^(clone|init|worktree)$/.test(operands[0]?.text ?? '') &&
    operands.some((word) => word.text.length < 300 && named(word) === path)
  );
}

function read(path: Word, { cwd }: Place, frame: Frame): Input {
  if (path.text === '/dev/null') return EMPTY;
  const host = SOCKET.exec(path.text)?.[1];
  if (host === undefined) recordFiles(withLink(frame, `< ${spell([path])}`), 'read', path, cwd);
  else record(frame, { kind: 'network', ...common(frame), host, sends: false });
  const input = writtenText(frame, path, cwd);
  return path.text.startsWith('/dev/fd/')
    ? input
    : { ...input, file: host === undefined ? absolute(path, cwd) : path.text };
}

function write(path: Word, { cwd }: Place, appends: boolean, outer: Frame): (content: Input) => void {
  if (/^\/dev\/(null|fd\/[12])$/.test(path.text)) return () => {};
  const frame = withLink(outer, `${appends ? '>>' : '>'} ${spell([path])}`);
  const host = SOCKET.exec(path.text)?.[1];
  if (host !== undefined) {
    const network = record(frame, { kind: 'network', ...common(frame), host, sends: true, content: EMPTY as Input });
    return (content) => {
      network.content = content;
      if (comesFromOpenShell(content)) recordUnknown(frame, REMOTE_SHELL, ['downloaded-code']);
    };
  }
  const files = recordFiles(frame, 'write', path, cwd, { traits: appends ? ['in-place'] : [] });
  let continues = appends;
  return (content) => {
    for (const file of files) file.content = file.content ? concat([file.content, content]) : content;
    rememberWrite(frame, fileKey(frame, path.text, cwd), content, continues);
    continues = true;
  };
}
