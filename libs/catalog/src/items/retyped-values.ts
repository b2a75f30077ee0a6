import type { Field } from '@feedwright/contracts';
import { readLiteral } from '@feedwright/values';

/** How many digits a created table has before the decimal point. */
export const WHOLE_DIGITS = 24;
const PLAIN_NUMBER = new RegExp(`^-?(0|[1-9]\\d{0,${WHOLE_DIGITS - 1}})(\\.\\d+)?$`);

const WITH_DECIMAL_COMMA = /^-?(\d+|[1-9]\d{0,2}(\.\d{3})+),\d+$/;

/** Such as 1,150 and 1.150, whose mark may also stand between thousands. */
export const mayBeThousands = (value: string): boolean => /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(value);

/** A text such as 6,95 or 1.234,50, which can only be one number. */
export const hasDecimalComma = (value: string): boolean =>
  WITH_DECIMAL_COMMA.test(value) && !mayBeThousands(value);

const withPoint = (value: string): string =>
  hasDecimalComma(value) ? value.replaceAll('.', '').replace(',', '.') : value;

/** A number with a point, and as many zeros at its end as the field writes. It never rounds. */
export function withScaleOf(field: Field, stored: string): string {
  if (field.type !== 'decimal' && field.type !== 'integer') return stored;
  const value = withPoint(stored);
  if (!/^-?[\d.]+$/.test(value)) return value;
  const [whole = '', fraction = ''] = value.split('.');
  const decimals = fraction.replace(/0+$/, '').padEnd(field.type === 'decimal' ? (field.scale ?? 0) : 0, '0');
  return decimals ? `${whole}.${decimals}` : whole;
}

/**
 * Whether a value that was stored under another type is the same value under this one. `007` is no integer, since it
 * would lose its zeros. Limits such as `max` and `pattern` are not asked: they only ever apply to new values.
 */
export function keepsValue(field: Field, value: string): boolean {
  const scaled = withScaleOf(field, value);
  switch (field.type) {
    case 'text':
      return true;
    case 'decimal':
      return (
        PLAIN_NUMBER.test(withPoint(value)) &&
        (scaled.split('.')[1] ?? '').length <= (field.scale ?? Infinity)
      );
    case 'integer':
      return (
        PLAIN_NUMBER.test(withPoint(value)) && !scaled.includes('.') && Number.isSafeInteger(Number(scaled))
      );
    case 'enum':
      return field.values.includes(value);
    case 'list':
    case 'reference':
      return false;
    default: {
      const read = readLiteral({ type: field.type, owner: field.owner }, value);
      return 'value' in read && read.value === value;
    }
  }
}
