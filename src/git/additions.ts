import { lstat, readFile } from 'node:fs/promises';
import { setImmediate as otherCalls } from 'node:timers/promises';
import { describeAddedText } from '../core/added-text.ts';
import type { Addition, Outgoing, Staging } from '../core/git-questions.ts';
import { fields, OUTPUT_LIMIT } from './process.ts';
import type { Repository } from './run.ts';
import { onDisk, readable } from './status.ts';

// Spelled out in full, so that no setting or attribute changes the form or hides a file.
const PATCH = [
  '--patch',
  '--unified=0',
  '--text',
  '--find-renames',
  '--no-color',
  '--dst-prefix=b/',
  '--src-prefix=a/',
];

/** The daemon answers other calls after scanning this much. */
const PIECE = 2 ** 16;
/** More than the longest token. */
const OVERLAP = 2500;

/** The commits that no remote-tracking ref of a remote reaches, and all that each of them adds. */
export async function outgoing(repository: Repository, tips: readonly string[], remote: string): Promise<Outgoing> {
  const log = await repository.bytes(
    ['log', ...PATCH, '--root', '--cc', '--format=%x01%H%n%w(0,1,1)%B', '--stdin', '--not', `--remotes=${remote}/*`],
    tips.map((tip) => `${tip}\n`).join(''),
  );
  const commits: string[] = [];
  const additions: Addition[] = [];
  for (const entry of `\n${log.toString('latin1')}`.split('\n\x01').slice(1)) {
    const commit = entry.slice(0, entry.indexOf('\n'));
    commits.push(commit);
    for await (const addition of additionsIn(entry)) additions.push({ ...addition, commit });
  }
  return { commits, additions };
}

/** What a commit would add to HEAD after some paths have been staged. */
export async function uncommitted(
  repository: Repository,
  { tracked, untracked, ignored }: Staging,
): Promise<Addition[]> {
  const within = (paths: readonly string[], ...args: string[]) =>
    paths.length > 0 ? repository.bytes([...args, '--', ...paths]).then((output) => output.toString('latin1')) : '';
  const [staged, unstaged, ...listings] = await Promise.all([
    within(['.'], 'diff', '--cached', ...PATCH),
    within(tracked, 'diff-files', ...PATCH),
    within(untracked, 'ls-files', '-z', '--others', '--exclude-standard'),
    within(ignored, 'ls-files', '-z', '--others'),
  ]);
  const additions: Addition[] = [];
  for await (const addition of additionsIn(`\n${staged}\n${unstaged}`)) additions.push(addition);

  let bytes = 0;
  for (const name of new Set(listings.flatMap(fields))) {
    const path = onDisk(repository.root, name);
    const found = await lstat(path);
    if (!found.isFile() || found.size === 0) continue;
    bytes += found.size;
    if (bytes > OUTPUT_LIMIT) throw new Error('the new files are too large to scan');
    additions.push({ name: readable(name), isNew: true, ...(await describeInPieces(await readFile(path, 'latin1'))) });
  }
  return additions;
}

/** Reads a patch, in which what comes before the first file is the commit's message. */
async function* additionsIn(patch: string): AsyncGenerator<Addition> {
  const [message = '', ...files] = patch.split('\ndiff --');
  const inMessage = describeAddedText(message);
  if (inMessage.token) yield { name: '', isNew: false, ...inMessage };

  for (const file of files) {
    const header = /\n\+\+\+ "?b\/([^\n\t]*)/.exec(file);
    if (!header) continue;
    const lines = file.slice(header.index + header[0].length).split('\n');
    const added = lines.flatMap((line) => (line[0] === '+' ? [line.slice(1)] : [])).join('\n');
    const name = readable(header[1] ?? '').replace(/"$/, '');
    if (added)
      yield {
        name,
        isNew: file.slice(0, header.index).includes('\nnew file mode'),
        ...(await describeInPieces(added)),
      };
  }
}

async function describeInPieces(text: string): Promise<ReturnType<typeof describeAddedText>> {
  let secret: Addition['secret'];
  for (let at = 0; at < text.length; at += PIECE) {
    await otherCalls();
    const piece = describeAddedText(text.slice(at, at + PIECE + OVERLAP));
    if (piece.token) return piece;
    if (secret !== 'likely') secret = piece.secret ?? secret;
  }
  return { secret };
}
