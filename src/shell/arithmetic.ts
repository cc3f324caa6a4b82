import { checkLimit, spend } from './limits.ts';
import { assign, elementsOf, type Scope } from './scope.ts';
import { EMPTY, HOLE, isLiteral, SOME_NUMBER, type Word } from './word.ts';

/** Expands text in which quotes protect nothing. */
type ExpandText = (text: string, scope: Scope) => Word;

const NAME = /(?<![\w#])[A-Za-z_]\w*/g;
const ASSIGNED =
  /(?:\+\+|--)\s?([A-Za-z_]\w*)|\b([A-Za-z_]\w*)(?:\[[^[\]]*\])?\s*(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))/g;

/**
 * The value of an arithmetic expression. bash evaluates the text of each variable in it as an expression too, and runs
 * any substitution in a subscript there, so a variable that may hold anything makes the expression unknown.
 */
export function calculate(text: string, scope: Scope, expandText: ExpandText, depth = 0): Word {
  checkLimit('nesting', depth);
  spend(scope.context.budget, 1);
  const expanded = expandText(text, scope);
  if (!isLiteral(expanded) && !expanded.digits)
    scope.context.host.unknown('Arithmetic on unknown text can run commands.');
  const assigned = [...expanded.text.matchAll(ASSIGNED)].map(([, before, after]) => before ?? after ?? '');
  const overwritten = /^\s*(\w+)\s*=[^=]/.exec(expanded.text)?.[1];
  const resolved = expanded.text.replace(NAME, (name, at) => {
    if (name === overwritten && at === expanded.text.indexOf(name)) return name;
    const values = elementsOf(scope, name).map((element) => numberIn(element, scope, expandText, depth));
    return values.length > 1 ? HOLE : (values[0] ?? EMPTY).text || '0';
  });
  for (const name of assigned) assign(scope, name, [SOME_NUMBER]);
  const sum = sumOfProducts(resolved.replace(/\s/g, ''));
  return Number.isSafeInteger(sum) ? { text: String(sum) } : SOME_NUMBER;
}

function numberIn(word: Word, scope: Scope, expandText: ExpandText, depth: number): Word {
  if (/^\d*$/.test(word.text) || (word.digits && word.text === HOLE)) return word;
  return calculate(word.glob ? HOLE : word.text, scope, expandText, depth + 1);
}

/** Only the commonest arithmetic is worked out: whole numbers with `+`, `-` and `*`. */
function sumOfProducts(expression: string): number {
  if (/[^\d+*-]|\*\*|\b0\d|\*[+-]/.test(expression)) return Number.NaN;
  const product = (term: string) => term.split('*').reduce((result, factor) => result * Number(factor), 1);
  return expression.split(/(?=[+-])/).reduce((sum, term) => sum + product(term), 0);
}
