import type { Reader } from '../step.ts';
import { readAwk } from './readers/awk.ts';
import { readClaude, readHookgateScript } from './readers/clients.ts';
import { readFd } from './readers/fd.ts';
import { readFind } from './readers/find.ts';
import { readFtp } from './readers/ftp.ts';
import { readJq } from './readers/jq.ts';
import { readMounts } from './readers/mounts.ts';
import { readSed } from './readers/sed.ts';
import { readSocat } from './readers/socat.ts';
import { readTar } from './readers/tar.ts';

const READERS: [programs: string, reader: Reader][] = [
  ['awk gawk mawk nawk', readAwk],
  ['claude claude-code', readClaude],
  ['docker podman nerdctl finch docker-compose podman-compose', readMounts],
  ['fd fdfind', readFd],
  ['find gfind', readFind],
  ['jq gojq jaq yq', readJq],
  ['node bun tsx', readHookgateScript],
  ['sed gsed', readSed],
  ['sftp ftp lftp smbclient', readFtp],
  ['socat', readSocat],
  ['tar gtar bsdtar', readTar],
];

export const localReaders: Record<string, Reader> = Object.fromEntries(
  READERS.flatMap(([programs, reader]) => programs.split(' ').map((program) => [program, reader])),
);
