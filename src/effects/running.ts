import type { Code, Invocation } from '../shell/context.ts';
import { interpret, type Start } from '../shell/interpret.ts';
import { checkLimit, spend } from '../shell/limits.ts';
import { derive, HOLE, type Input, type Producer, type Word } from '../shell/word.ts';
import { vetCode, withFileText } from './code.ts';
import type { FileEffect, Run, Script } from './effect.ts';
import { absolute, common, type Frame, inside, record, recordFiles, recordUnknown, withLink } from './frame.ts';
import { hostFor, type Launcher, type Reporting } from './host.ts';
import type { Launch, Step } from './step.ts';
import { contentsOf, inputsOf } from './written.ts';

/** What wrappers, shells and script runners can say about what they start, beyond `Launch`. */
export interface Handover extends Launch, Reporting, Pick<Start, 'args' | 'options'> {
  /** The program's exit code and output are those of what it starts. */
  readonly transparent?: boolean;
  /** It also changes nothing that an allow rule cares about. */
  readonly harmless?: boolean;
  readonly script?: Script;
  /** The script as its `$0` spells it. */
  readonly file?: string;
}

/** A step, as the readers of wrappers, shells and scripts see it. */
export interface Running extends Step {
  /** The frame of the run's own effects. */
  readonly frame: Frame;
  /** Whether anything takes in the run's output. */
  readonly isHeard: boolean;
  readonly files: FileEffect[];
  /** The runs whose success this one's implies. */
  succeeded: readonly Producer[];
  output?: readonly Input[];
  inline?: Code;
  start(words: readonly Word[], how?: Handover): void;
  shell(code: Word | Input, how?: Handover): void;
  /** The calling shell itself runs the code. */
  include(code: Input, how?: Handover): void;
}

export function stepFor(run: Run, invocation: Invocation, outer: Frame, launch: Launcher): Running {
  const frame = inside(outer, { chain: run.chain, by: run });
  const { scene, effects, budget } = frame.analysis;

  const enter = ({ via, remote, script, harmless }: Handover): Frame => {
    checkLimit('scripts', frame.depth);
    return inside(withLink(frame, via), {
      depth: frame.depth + 1,
      remote: remote ?? frame.remote,
      scripts: script ? [...frame.scripts, script] : frame.scripts,
      typed: frame.typed && harmless === true,
    });
  };
  const surroundings = ({ cwd, env, stdin = run.stdin, remote }: Handover) => {
    const base = remote ? undefined : run.cwd;
    return {
      cwd: cwd ? absolute(cwd, base) : base,
      env: { ...(!remote && run.env), ...env },
      stdin: stdin ?? undefined,
      captured: run.captured,
    };
  };
  const prepare = (given: Input, how: Handover): Code => {
    const input = withFileText(step, given);
    vetCode(step, input);
    return { input, host: hostFor(enter(how), launch, how), file: how.file };
  };
  const adopt = (succeeded: readonly Producer[], output: readonly Input[] | undefined) => {
    step.succeeded = [...step.succeeded, ...succeeded];
    // A wrapper that starts several commands prints all their outputs, which is left unknown.
    step.output = step.output ? [derive(HOLE, [...step.output, ...(output ?? [])])] : output;
  };

  const step: Running = {
    run,
    scene,
    frame,
    earlier: effects,
    isHeard: invocation.state.printed !== undefined,
    files: [],
    succeeded: [run],
    output: undefined,
    inline: undefined,
    mark(...traits) {
      for (const trait of traits) run.traits.add(trait);
    },
    file(kind, path, how) {
      const files = recordFiles(frame, kind, path, run.cwd, how);
      step.files.push(...files);
      return files;
    },
    network: (host, sends, traits) => record(frame, { kind: 'network', ...common(frame, traits), host, sends }),
    destroy: (traits, more) => void record(frame, { kind: 'destroy', ...common(frame, traits), ...more }),
    push(traits, push) {
      // Each push is weighed against all that came before it.
      spend(budget, effects.length);
      record(frame, { kind: 'push', ...common(frame, traits), ...push });
    },
    unknown: (why, traits) => recordUnknown(frame, why, traits),
    contents: (path) => contentsOf(frame, path, run.cwd),
    prints(...texts) {
      const sources = [...inputsOf(run, step.files, frame), { text: '', from: [run] }];
      step.output = texts.map((text) => derive(text, sources));
    },
    start(words, how = {}) {
      if (words.length === 0) return;
      const { cwd, env, stdin, captured } = surroundings(how);
      const { state, offset } = invocation;
      const ran = launch({ words, env, cwd, stdin, captured, state, offset }, enter(how));
      if (ran.inline) interpret(ran.inline, { cwd, env, stdin, captured, budget });
      if (how.transparent) adopt(ran.succeeded, step.isHeard ? ran.output() : undefined);
    },
    shell(code, how = {}) {
      const { args, options } = how;
      const start = { args, options, parent: invocation.state, budget, ...surroundings(how) };
      const ending = interpret(prepare(code, how), start);
      if (how.transparent) adopt(ending.succeeded, ending.printed);
    },
    include(code, how = {}) {
      step.inline = prepare(code, how);
    },
  };
  return step;
}
