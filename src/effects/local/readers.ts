import { byProgram } from '../by-program.ts';
import type { Reader } from '../step.ts';
import { readAwk } from './readers/awk.ts';
import { readFd } from './readers/fd.ts';
import { readFind } from './readers/find.ts';
import { readFtp } from './readers/ftp.ts';
import { readClaude, readHookgateScript } from './readers/guard.ts';
import { readJq } from './readers/jq.ts';
import { readMounts } from './readers/mounts.ts';
import { readSed } from './readers/sed.ts';
import { readSignals } from './readers/signals.ts';
import { readSocat } from './readers/socat.ts';
import { readTar } from './readers/tar.ts';

/** The programs of this machine whose arguments a table cannot describe. */
export const localReaders = byProgram<Reader>({
  'awk gawk mawk nawk': readAwk,
  'claude claude-code': readClaude,
  'docker podman nerdctl finch docker-compose podman-compose': readMounts,
  'fd fdfind': readFd,
  'find gfind': readFind,
  'jq gojq jaq yq': readJq,
  'kill pkill killall': readSignals,
  'node bun tsx': readHookgateScript,
  'sed gsed': readSed,
  'sftp ftp lftp smbclient': readFtp,
  socat: readSocat,
  'tar gtar bsdtar': readTar,
});
