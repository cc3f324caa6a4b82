import type { Input } from '../../shell/word.ts';

// UNBUILT: goes when effect.ts has these fields.
declare module '../effect.ts' {
  interface Run {
    readonly captured?: boolean;
  }
  interface FileEffect {
    readonly content?: Input;
  }
  interface Network {
    readonly content?: Input;
  }
}
