import type { Context } from './context.ts';
import { expandQuoted, expandWhole, expandWord } from './expand.ts';
import { assign, inSubshell, lookUp, type Scope, workingFolder } from './scope.ts';
import { bind, descriptorName, mapOutcome, type Outcome, print, settle } from './state.ts';
import { heredocParts, type Redirection } from './syntax.ts';
import { concat, EMPTY, type Input, type Word } from './word.ts';

type Sink = (content: Input) => void;

interface Streams {
  stdin: Input | undefined;
  captured: boolean | undefined;
  /** Takes the output, if that does not go where it would without the redirects. */
  stdout?: Sink;
}

/** Opens a command's redirects, has it run, and sends its output where they say. */
export function withRedirects(
  redirects: readonly Redirection[],
  scope: Scope,
  run: (context: Context) => Outcome,
): Outcome {
  const { context } = scope;
  if (redirects.length === 0 && !scope.readers) return run(context);
  const streams: Streams = { stdin: context.stdin, captured: context.captured };
  for (const redirect of redirects) open(redirect, streams, scope);
  const inner = { ...context, stdin: streams.stdin, captured: streams.captured };
  if (!streams.stdout && !scope.readers) return run(inner);

  const before = scope.state;
  scope.state = { ...before, printed: [EMPTY] };
  const outcome = run(inner);
  const texts = settle(outcome)?.printed ?? [EMPTY];
  const output = concat(texts, '\n');
  streams.stdout?.(output);
  for (const reader of scope.readers ?? []) inSubshell(reader, before, { ...context, stdin: output });
  return mapOutcome(outcome, (after) => {
    const restored = { ...after, printed: before.printed };
    return streams.stdout ? restored : print(restored, texts);
  });
}

function open(redirect: Redirection, streams: Streams, scope: Scope): void {
  const { host } = scope.context;
  const { descriptor, operator } = redirect;
  const number =
    descriptor && (descriptor.type === 'FileDescriptor' ? descriptor.value : allocate(descriptor.name, scope));
  const receive = (input: Input) => {
    if (number) host.pipe(input, number);
    else streams.stdin = input;
  };
  if (redirect.type === 'HereDoc') {
    if (!redirect.closing) host.unparsed('A here-document is not closed.');
    const body = expandQuoted(heredocParts(redirect), scope);
    receive(operator === '<<-' ? { ...body, text: body.text.replace(/^\t+/gm, '') } : body);
    return;
  }
  if (!redirect.target) {
    host.unparsed('A redirect has no target.');
    return;
  }
  if (redirect.type === 'HereString') {
    receive(concat([expandWhole(redirect.target, scope), { text: '\n' }]));
    return;
  }

  const place = { cwd: workingFolder(scope), offset: redirect.pos };
  for (const word of expandWord(redirect.target, scope)) {
    const path = operator.endsWith('&') ? duplicated(word) : word;
    if (operator.startsWith('<')) receive(host.read(path, place));
    if (!operator.includes('>')) continue;
    const opened = path.text.startsWith('/dev/fd/')
      ? (lookUp(scope, path.text)?.definition as Sink | undefined)
      : undefined;
    const write = opened ?? host.write(path, place, operator.endsWith('>>') || operator === '<>');
    if (number !== undefined && number > 2) keepOpen(number, write, scope);
    if (operator === '<>' || (number ?? 1) !== 1 || /^\/dev\/(stdout|fd\/1)$/.test(path.text)) continue;
    streams.stdout = write;
    streams.captured = path.text === '/dev/null';
  }
}

/** `{name}> file` has the shell choose a descriptor, from 10 up. */
function allocate(name: string, scope: Scope): number {
  const number = 10 + (scope.state.names.size % 50);
  assign(scope, name, [{ text: String(number) }]);
  return number;
}

/** Later commands may write to the descriptor, and so to the file or the `>(…)` behind it. */
function keepOpen(number: number, write: Sink, scope: Scope): void {
  const { readers = [], state, context } = scope;
  const definition: Sink = (content) => {
    write(content);
    for (const reader of readers) inSubshell(reader, state, { ...context, stdin: content });
  };
  scope.state = bind(state, descriptorName(number), [{ words: [], definition }]);
}

/** `>&2` and `<&3` name a descriptor, and `>&-` closes one. Any other word there is a file. */
function duplicated(word: Word): Word {
  if (word.text === '-') return { text: '/dev/null' };
  return /^\d+-?$/.test(word.text) ? { text: descriptorName(Number.parseInt(word.text, 10)) } : word;
}
