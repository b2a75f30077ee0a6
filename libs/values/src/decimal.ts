import type { ColumnRules } from '@feedwright/contracts';

/** An exact number. `whole` has no leading zeros but may be `0`; `fraction` has no trailing zeros. */
export interface Decimal {
  negative: boolean;
  whole: string;
  fraction: string;
}

export type Rounding = Exclude<ColumnRules['round'], false | undefined>;

const ZERO = 48;

export function decimalOf(negative: boolean, whole: string, fraction: string, exponent = 0): Decimal {
  if (exponent !== 0) {
    const point = whole.length + exponent;
    const digits = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');
    return decimalOf(negative, digits.slice(0, Math.max(0, point)), digits.slice(Math.max(0, point)));
  }
  let start = 0;
  while (whole.charCodeAt(start) === ZERO) start++;
  let end = fraction.length;
  while (end > 0 && fraction.charCodeAt(end - 1) === ZERO) end--;
  return {
    negative: negative && (start < whole.length || end > 0),
    whole: whole.slice(start) || '0',
    fraction: fraction.slice(0, end),
  };
}

/** From plain digits such as `-12.50`. */
export function parseDecimal(text: string): Decimal {
  const negative = text.startsWith('-');
  const point = text.indexOf('.');
  if (point < 0) return decimalOf(negative, text.slice(Number(negative)), '');
  return decimalOf(negative, text.slice(Number(negative), point), text.slice(point + 1));
}

export function formatDecimal({ negative, whole, fraction }: Decimal, scale = 0): string {
  const decimals = fraction.padEnd(scale, '0');
  return (negative ? '-' : '') + (decimals ? `${whole}.${decimals}` : whole);
}

/** Plain digits times a power of ten. */
export function movePoint(digits: string, places: number): string {
  const { negative, whole, fraction } = parseDecimal(digits);
  return formatDecimal(decimalOf(negative, whole, fraction, places));
}

/** For a number with more than `scale` decimals. Up is away from zero. */
export function roundDecimal({ negative, whole, fraction }: Decimal, scale: number, mode: Rounding): Decimal {
  const kept = BigInt(whole + fraction.slice(0, scale));
  const dropped = fraction.slice(scale);
  const staysEven = mode === 'half-even' && dropped === '5' && kept % 2n === 0n;
  const up = mode === 'up' || (mode !== 'down' && dropped >= '5' && !staysEven);
  return decimalOf(negative, String(up ? kept + 1n : kept), '', -scale);
}

/** Compares plain digits exactly, whatever their scales. */
export function compareDecimals(a: string, b: string): number {
  // Rounding to a float can make two numbers equal, but never swaps them.
  const difference = Number(a) - Number(b);
  if (difference) return Math.sign(difference);
  if (a === b) return 0;
  const [left, right] = [parseDecimal(a), parseDecimal(b)];
  const scale = Math.max(left.fraction.length, right.fraction.length);
  const units = (decimal: Decimal): bigint => BigInt(formatDecimal(decimal, scale).replace('.', ''));
  return Math.sign(Number(units(left) - units(right)));
}
