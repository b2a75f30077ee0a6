const SCIENTIFIC = /^(-?)(\d+)(?:\.(\d+))?e([-+]?\d+)$/i;
/** Past the range of a double. It keeps `1e999999999` from becoming a gigabyte of zeros. */
const EXPONENT_MAX = 400;

/** The same number with no exponent and every digit kept, or undefined when it is absurdly large or small. */
export function withoutExponent(number: string): string | undefined {
  const match = SCIENTIFIC.exec(number);
  if (!match) return number;
  const [, sign = '', whole = '', fraction = '', exponent] = match;
  if (Math.abs(Number(exponent)) > EXPONENT_MAX) return undefined;
  const digits = whole + fraction;
  const point = whole.length + Number(exponent);
  if (point <= 0) return `${sign}0.${'0'.repeat(-point)}${digits}`;
  const before = digits.slice(0, point).padEnd(point, '0');
  return sign + before.replace(/^0+(?=\d)/, '') + (point < digits.length ? `.${digits.slice(point)}` : '');
}
