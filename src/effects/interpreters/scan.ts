import { resolve } from 'node:path';
import { HOLE, type Input, type Word } from '../../shell/word.ts';
import { vetCode } from '../code.ts';
import type { Step } from '../step.ts';
import { reportScriptLosses } from './databases.ts';
import { evaluate } from './evaluate.ts';
import type { Language } from './language.ts';
import { Scope } from './scope.ts';
import type { ScriptState } from './script.ts';
import { tokenize } from './tokens.ts';

const MAX_EVALUATIONS = 50;
const LONG_SCRIPT = 100_000;
const MAX_WORK = 50_000_000;
const MAX_WORK_TO_REPEAT = 1_000_000;
const NOT_HANDWRITTEN = /(?:^|\/)(?:(?:node_modules|site-packages|dist-packages)\/|(?:dist|\.next|\.output)\/.*js$)/;

/** Reports what code does, as far as its text shows. */
export function scanCode(step: Step, language: Language, code: Word | Input, args: readonly Word[]): void {
  vetCode(step, code);
  scan(code.text, { step, language, args, matters: () => true });
}

/** The same for a script file, unless it is installed software or a bundle, or is as it was in the last commit. */
export function scanFile(step: Step, language: Language, path: Word, args: readonly Word[]): void {
  if (/^https?:/.test(path.text)) step.unknown(`The code comes from ${path.text}.`, ['downloaded-code']);
  const code = step.contents(path);
  vetCode(step, code ?? path);
  const file = resolve(step.run.cwd ?? '/', path.text);
  const isWritten = step.earlier.some((effect) => effect.kind === 'write' && effect.path === file);
  if (!code || (NOT_HANDWRITTEN.test(path.text) && !isWritten)) return;
  const { world } = step.scene;
  const committed = () => world.ask('committedText', world.realPath(file));
  let isNew: boolean | undefined;
  const matters = () => {
    isNew ??= committed() !== code.text;
    return isNew;
  };
  // Asking git is quicker than reading a long script, so that waits for the answer.
  const isLong = code.text.length > LONG_SCRIPT;
  if (isLong && committed() === undefined) step.unknown(`Git does not tell whether ${path.text} is new.`, ['unparsed']);
  else if (!isLong || matters()) scan(code.text, { step, language, args, file: path.text, matters });
}

function scan(code: string, origin: Pick<ScriptState, 'step' | 'language' | 'args' | 'file' | 'matters'>): void {
  const { step } = origin;
  let evaluations = 0;
  let work = 0;
  const script: ScriptState = {
    ...origin,
    variables: new Scope(),
    depth: 0,
    bodies: new Map(),
    opened: new Set(),
    databases: { losses: new Set(), opened: [] },
    output: [],
    spend(characters) {
      work += characters;
      if (work > MAX_WORK) throw new RangeError(`it builds over ${MAX_WORK / 1e6} million characters of text`);
    },
    mayRepeat: () => work < MAX_WORK_TO_REPEAT,
    read: (tokens) => evaluate(script, tokens),
    evaluate(text) {
      if (text === HOLE) return;
      if (++evaluations > MAX_EVALUATIONS) throw new RangeError(`it evaluates code over ${MAX_EVALUATIONS} times`);
      script.read(tokenize(text, script.language.syntax));
    },
  };
  try {
    script.evaluate(code);
    script.isUncalled = true;
    for (const read of script.bodies.values()) if (read !== 'read') read();
    reportScriptLosses(script);
    // A download can reach `eval` by ways that are not followed, such as callbacks.
    if (script.evaluatesUnknown && step.run.traits.has('downloads')) vetCode(step, { text: HOLE, from: [step.run] });
    // It may print more than its text shows, hence the hole.
    if (!script.file && script.output.length > 0) step.prints(`${script.output.join('\n')}\n${HOLE}`);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    if (script.matters()) step.unknown(`The code cannot be read: ${error.message}.`, ['unparsed']);
  }
}
