import * as z from 'zod';
import { chunksOf } from '../core/lines.ts';

/** What reading has come across so far. */
export interface Progress {
  bytes: number;
  brokenLines: number;
}

const text = z.string().nullish();
const TYPES = ['user', 'assistant', 'permission-mode'] as const;
const lineSchema = z.compile(
  z.object({
    type: z.enum(TYPES),
    uuid: text,
    parentUuid: text,
    isSidechain: z.boolean().nullish(),
    cwd: text,
    timestamp: text,
    permissionMode: text,
    message: z.object({ content: z.unknown() }).optional(),
  }),
);
type Line = z.infer<typeof lineSchema>;

/** What marks a tool's output. Nothing that is wanted follows it in its line, so the search goes on at the next. */
const RESULT = '"tool_result"';
/** A quote inside a string is escaped, so these match only a line's own keys and values. */
const WANTED = new RegExp(`"tool_use"(?<!"stop_reason":"tool_use")|"permissionMode"|${RESULT}`, 'g');
const WANTED_WITH_SIDECHAINS = new RegExp(`${WANTED.source}|"isSidechain": ?true`, 'g');
/** Small enough for the text of a chunk to be a short-lived object, which is much cheaper to make. */
const VIEW_BYTES = 1 << 16;
const SHORT_LINE = 200;
const decoder = new TextDecoder();

/**
 * The lines of a transcript that tell of a call, a permission mode or the start of the conversation, and with
 * `sidechains` those of subagents. Most of a transcript is tool output, so a long line that tells none of this is not
 * parsed: it counts as broken only if it does not open and close as an object.
 */
export function* linesIn(file: string, progress: Progress, sidechains: boolean): Generator<Line> {
  const wanted = sidechains ? WANTED_WITH_SIDECHAINS : WANTED;
  let begun = false;
  for (const { bytes } of chunksOf(file, 0, VIEW_BYTES)) {
    // One character for each byte, so offsets into it are offsets into the bytes.
    const view = bytes.toString('latin1');
    let next = -1;
    for (let start = 0, end = 0; start < view.length; start = end) {
      end = view.indexOf('\n', start) + 1 || view.length;
      if (next < start) {
        wanted.lastIndex = start;
        next = wanted.exec(view)?.index ?? view.length;
      }
      const looksWhole = end - start > SHORT_LINE && view.startsWith('{"', start) && view.startsWith('}\n', end - 2);
      if (begun && (next >= end || view.startsWith(RESULT, next)) && looksWhole) continue;
      const line = parseLine(bytes.subarray(start, end), progress);
      if (line?.message) begun = true;
      if (line) yield line;
    }
    progress.bytes += bytes.length;
  }
}

function parseLine(bytes: Buffer, progress: Progress): Line | undefined {
  const source = decoder.decode(bytes);
  try {
    const json = JSON.parse(source);
    return TYPES.includes(json?.type) ? lineSchema.safeParse(json).data : undefined;
  } catch {
    if (source.trim() !== '') progress.brokenLines++;
    return undefined;
  }
}
