/** Something wrong in a file that the user wrote. */
export interface Problem {
  readonly file: string;
  readonly line?: number;
  /** The cause and, where there is one, the mended form. */
  readonly message: string;
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}${line ? `:${line}` : ''}: ${message}`;
}

/** The text of whatever was thrown. */
export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
