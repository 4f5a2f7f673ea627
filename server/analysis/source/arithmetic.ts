const operators: Record<string, [precedence: number, apply: (left: number, right: number) => number]> = {
  '<<': [1, (left, right) => left * 2 ** right],
  '>>': [1, (left, right) => Math.floor(left / 2 ** right)],
  '+': [2, (left, right) => left + right],
  '-': [2, (left, right) => left - right],
  '*': [3, (left, right) => left * right],
  '/': [3, (left, right) => Math.trunc(left / right)],
  '%': [3, (left, right) => left % right],
};

/** The value of an expression of C++ integer literals. Undefined for anything else. */
export function calculate(expression: string): number | undefined {
  const tokens = expression.match(/<<|>>|[\w']+|\S/g)?.reverse() ?? [];
  const operand = (): number => {
    const token = tokens.pop() ?? '';
    if (token === '-') return -operand();
    if (token === '(') {
      const value = above(0);
      return tokens.pop() === ')' ? value : NaN;
    }
    const digits = /^(0x[\da-f]+|0b[01]+|\d+)[ul]*$/i.exec(token.replaceAll("'", ''))?.[1];
    return Number(digits?.replace(/^0(?=\d)/, '0o'));
  };
  const above = (floor: number): number => {
    let value = operand();
    for (;;) {
      const token = tokens.at(-1) ?? '';
      const [precedence = 0, apply] = (Object.hasOwn(operators, token) && operators[token]) || [];
      if (!apply || precedence <= floor) return value;
      tokens.pop();
      value = apply(value, above(precedence));
    }
  };
  const value = tokens.length < 1000 ? above(0) : NaN;
  return tokens.length === 0 && Number.isSafeInteger(value) ? value : undefined;
}
