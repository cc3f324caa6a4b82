import type { Value } from './value.ts';

/** The variables of a script, or of one call of a function. */
export class Scope {
  readonly #values = new Map<string, Value>();
  /** What the `return` statements gave. */
  readonly returned: Value[] = [];

  constructor(private readonly outer?: Scope) {}

  get(name: string): Value | undefined {
    return this.#values.get(name) ?? this.outer?.get(name);
  }

  set(name: string, value: Value): void {
    this.#values.set(name, value);
  }

  /** Sets the variable where it was declared, or else for the whole script. */
  assign(name: string, value: Value): void {
    if (this.outer && !this.#values.has(name)) this.outer.assign(name, value);
    else this.set(name, value);
  }
}
