const operators: Record<string, [precedence: number, apply: (left: number, right: number) => number]> = {
  '||': [1, (left, right) => Number(left !== 0 || right !== 0)],
  '&&': [2, (left, right) => Number(left !== 0 && right !== 0)],
  '==': [3, (left, right) => Number(left === right)],
  '!=': [3, (left, right) => Number(left !== right)],
  '<': [4, (left, right) => Number(left < right)],
  '>': [4, (left, right) => Number(left > right)],
  '<=': [4, (left, right) => Number(left <= right)],
  '>=': [4, (left, right) => Number(left >= right)],
  '<<': [5, (left, right) => left * 2 ** right],
  '>>': [5, (left, right) => Math.floor(left / 2 ** right)],
  '+': [6, (left, right) => left + right],
  '-': [6, (left, right) => left - right],
  '*': [7, (left, right) => left * right],
  '/': [7, (left, right) => Math.trunc(left / right)],
  '%': [7, (left, right) => left % right],
};

/** The value of an expression of C++ integer literals. Undefined for anything else. */
export function calculate(expression: string): number | undefined {
  const tokens = expression.match(/<<|>>|&&|\|\||[=!<>]=|[\w']+|\S/g)?.reverse() ?? [];
  const operand = (): number => {
    const token = tokens.pop() ?? '';
    if (token === '-') return -operand();
    if (token === '!') {
      const value = operand();
      return Number.isNaN(value) ? NaN : Number(value === 0);
    }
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
      const right = above(precedence);
      value = Number.isFinite(value + right) ? apply(value, right) : NaN;
    }
  };
  const value = tokens.length < 1000 ? above(0) : NaN;
  return tokens.length === 0 && Number.isSafeInteger(value) ? value : undefined;
}
