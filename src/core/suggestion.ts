import { closest, distance } from 'fastest-levenshtein';

/** The known name that a misspelt one most likely stands for, if any is near. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const lower = known.map((each) => each.toLowerCase());
  const wanted = name.toLowerCase();
  const best = lower.length > 0 ? closest(wanted, lower) : undefined;
  const isNear = best !== undefined && distance(wanted, best) <= Math.max(2, name.length / 3);
  return isNear ? known[lower.indexOf(best)] : undefined;
}

/** ` Did you mean "x"?`, or nothing if no known name is near. */
export function didYouMean(name: string, known: readonly string[]): string {
  const meant = nearest(name, known);
  return meant ? ` Did you mean "${meant}"?` : '';
}
