const comparison = /('[^']*'|[\w.$%]+(?:\([\w.]*\))?)\s*(==|!=)\s*('[^']*'|[\w.$%]+(?:\([\w.]*\))?)/g;

/** Evaluates an MSBuild condition made of comparisons. A function such as `Exists` counts as false. */
export function holds(condition: string, expand: (text: string) => string): boolean {
  if (!condition.trim()) return true;
  const operand = (text: string): string => expand(text.replace(/^'|'$/g, '')).toLowerCase();
  let reduced = condition
    .replace(comparison, (_, left: string, operator: string, right: string) =>
      String((operand(left) === operand(right)) === (operator === '==')),
    )
    .replace(/\w+\s*\(\s*'[^']*'\s*\)/g, 'false');
  const group = /\(([^()]*)\)/g;
  for (let depth = 0; depth < 32 && reduced.includes('('); depth++) {
    reduced = reduced.replace(group, (_, inner: string) => ` ${isTrue(inner)} `);
  }
  return isTrue(reduced);
}

function isTrue(expression: string): boolean {
  const isTrueTerm = (term: string): boolean => /^(true|!\s*false)$/i.test(term.trim());
  return expression.split(/\bor\b/i).some((alternative) => alternative.split(/\band\b/i).every(isTrueTerm));
}
