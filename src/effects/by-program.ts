/** A table by program, from one whose keys may name several programs with spaces between them. */
export function byProgram<Value>(table: Readonly<Record<string, Value>>): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(table).flatMap(([names, value]) => names.split(' ').map((name) => [name, value])),
  );
}
