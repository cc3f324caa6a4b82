import { type Context, nested } from './context.ts';
import { doubt } from './doubts.ts';
import { expandQuoted, expandWhole, expandWord } from './expand.ts';
import { assign, inSubshell, lookUp, type Scope, workingFolder } from './scope.ts';
import { bind, descriptorName, mapOutcome, merge, type Outcome, print, settle, withPrinted } from './state.ts';
import { heredocParts, type Redirection } from './syntax.ts';
import { concat, EMPTY, type Input, UNKNOWN, type Word } from './word.ts';

type Sink = (content: Input) => void;

const OUTPUT = /^\/dev\/(stdout|fd\/1)$/;
/** What is written to one of these, as in `> >(cat)`, may come back as output. */
const LEADS_ANYWHERE = /^\/(proc\/|dev\/fd\/(?!2$))/;

interface Streams {
  stdin: Input | undefined;
  captured: boolean | undefined;
  /** Takes the output, if that does not go where it would without the redirects. */
  stdout?: Sink;
  /** Error messages, or whatever goes to another descriptor, join the output. */
  joined?: boolean;
  /** A file or a descriptor may not be there, and then the command does not run. */
  mayFail?: boolean;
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
  const before = scope.state;
  const ran = withStreams(streams, scope, run);
  const outcome = streams.joined ? mapOutcome(ran, (after) => print(after, [EMPTY, UNKNOWN])) : ran;
  const matters = streams.mayFail && !context.host.inScript && outcome.ok?.names !== before.names;
  return matters ? { ok: outcome.ok, failed: merge(outcome.failed, before) } : outcome;
}

function withStreams(streams: Streams, scope: Scope, run: (context: Context) => Outcome): Outcome {
  const { context, state: before } = scope;
  const inner = nested(context, { stdin: streams.stdin, captured: streams.captured });
  if (!streams.stdout && !scope.readers) return run(inner);

  scope.state = withPrinted(before, [EMPTY]);
  const outcome = run(inner);
  const texts = settle(outcome)?.printed ?? [EMPTY];
  const output = concat(texts, '\n');
  streams.stdout?.(output);
  for (const reader of scope.readers ?? []) inSubshell(reader, before, nested(context, { stdin: output }));
  return mapOutcome(outcome, (after) => {
    const restored = withPrinted(after, before.printed);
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
    if (operator.startsWith('<') && number) doubt(scope.context, `/dev/fd/${number} could be opened for writing.`);
    const isFile = operator.startsWith('<') && !path.text.startsWith('/dev/');
    if (isFile || (operator.endsWith('&') && !/^[012-]$/.test(word.text))) streams.mayFail = true;
    if ((number ?? 1) !== 1 && OUTPUT.test(path.text) && !streams.stdout) streams.joined = true;
    if (!operator.includes('>')) continue;
    const opened = path.text.startsWith('/dev/fd/')
      ? (lookUp(scope, path.text)?.definition as Sink | undefined)
      : undefined;
    const write = opened ?? host.write(path, place, operator.endsWith('>>') || operator === '<>');
    if (number !== undefined && number > 2) keepOpen(number, write, scope);
    if (operator === '<>' || (number ?? 1) !== 1 || OUTPUT.test(path.text)) continue;
    if (LEADS_ANYWHERE.test(path.text)) streams.joined = true;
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
    for (const reader of readers) inSubshell(reader, state, nested(context, { stdin: content }));
  };
  scope.state = bind(state, descriptorName(number), [{ words: [], definition }]);
}

/** `>&2` and `<&3` name a descriptor, and `>&-` closes one. Any other word there is a file. */
function duplicated(word: Word): Word {
  if (word.text === '-') return { text: '/dev/null' };
  return /^\d+-?$/.test(word.text) ? { text: descriptorName(Number.parseInt(word.text, 10)) } : word;
}
