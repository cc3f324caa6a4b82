import type { Readable } from 'node:stream';

// What a relay and the daemon say to each other; scripts/relay.pl speaks it too.
// A request is the line `EVENT CONTEXT_BYTES PAYLOAD_BYTES TRIES SILENT_AT`, then the context and the payload.
// The answer is any number of heartbeats, `>`, the text, `0` for a reply or `1` for a refusal, and a NUL.

export const HEARTBEAT = '.';
/** How long a daemon may say nothing before it is taken for hung. */
export const SILENCE_MS = 2000;
export const MAX_PAYLOAD_BYTES = 32 * 1024 * 1024;
/** In place of an event's name, this asks the daemon for its process id. */
export const PING = 'ping';

export interface Request {
  /** The event that the hook entry was installed for. */
  readonly event: string;
  /** The package's folder, the socket, the entry's fixed variables, an empty field and the client's environment. */
  readonly context: string;
  /** Missing when it is past the limit. */
  readonly payload?: Buffer;
  /** How many processes got this request before, and may have recorded it. */
  readonly tries: number;
  /** When the relay gave up on a silent daemon, in seconds since the epoch, or 0. */
  readonly silentAt: number;
}

export interface Answer {
  /** The text goes to standard error, and the hook exits with 2. */
  readonly refused: boolean;
  readonly text: string;
}

export function encodeRequest({ event, context, payload, tries, silentAt }: Request): Buffer {
  const body = payload ?? Buffer.alloc(MAX_PAYLOAD_BYTES + 1);
  const header = [event, Buffer.byteLength(context), body.length, tries, silentAt].join(' ');
  return Buffer.concat([Buffer.from(`${header}\n${context}`), body]);
}

/** Returns a function to feed with chunks, which gives the request once it is whole. The first chunk holds the header. */
export function requestReader(): (chunk: Buffer) => Request | undefined {
  const chunks: Buffer[] = [];
  let header: string[] | undefined;
  let received = 0;
  return (chunk) => {
    const start = header ? 0 : chunk.indexOf('\n') + 1;
    header ??= chunk.toString('latin1', 0, start - 1).split(' ');
    const contextBytes = Number(header[1]);
    const payloadBytes = Number(header[2]);
    const fits = payloadBytes <= MAX_PAYLOAD_BYTES;
    if (fits || received < contextBytes) chunks.push(chunk.subarray(start));
    received += chunk.length - start;
    if (received !== contextBytes + payloadBytes) return undefined;
    const body = chunks.length === 1 ? chunk.subarray(start) : Buffer.concat(chunks);
    chunks.length = 0;
    return {
      event: header[0] ?? '',
      context: body.toString('utf8', 0, contextBytes),
      payload: fits ? body.subarray(contextBytes) : undefined,
      tries: Number(header[3]),
      silentAt: Number(header[4]),
    };
  };
}

export function encodeAnswer({ refused, text }: Answer): string {
  return `>${text.replaceAll('\0', '')}${refused ? 1 : 0}\0`;
}

/** Waits for an answer. `closed` and `silent` are the two ways in which none comes. */
export function readAnswer(from: Readable, patienceMs: number): Promise<Answer | 'closed' | 'silent'> {
  return new Promise((resolve) => {
    // Input that waited while this process had no CPU is read before the immediate runs.
    const timer = setTimeout(() => {
      const before = received.length;
      setImmediate(() => received.length === before && resolve('silent'));
    }, patienceMs);
    const finish = (result: Answer | 'closed') => {
      clearTimeout(timer);
      resolve(result);
    };
    let received = '';
    from.setEncoding('utf8').on('data', (text: string) => {
      timer.refresh();
      received += text;
      if (!text.endsWith('\0')) return;
      finish({ refused: received.at(-2) === '1', text: received.slice(received.indexOf('>') + 1, -2) });
    });
    from.on('error', () => finish('closed')).on('close', () => finish('closed'));
  });
}
