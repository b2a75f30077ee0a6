import type { Field } from '@feedwright/contracts';
import { digitsOf, lengthOf, type ColumnShape } from './inspect';
import { fitList } from './list-column';

export const INTEGER_BITS: Record<string, number> = { smallint: 16, integer: 32, bigint: 64 };
const UUID = '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$';

/**
 * Narrows a field to what its column stores unchanged, so that a value that PostgreSQL would cut, round
 * or refuse is found with the file's other problems. Gives nothing if the two do not go together.
 */
export function fitField(field: Field, column: ColumnShape): Field | undefined {
  const isString = column.category === 'S';
  switch (field.type) {
    case 'text': {
      if (column.type === 'uuid') return { ...field, pattern: UUID };
      const length = lengthOf(column);
      if (!isString) return undefined;
      return length === undefined
        ? field
        : { ...field, maxLength: Math.min(length, field.maxLength ?? length) };
    }
    case 'enum':
      return isString || field.values.every((value) => column.labels.includes(value)) ? field : undefined;
    case 'gtin':
      return isString ? field : undefined;
    case 'reference':
      return isString || column.type in INTEGER_BITS || column.type === 'uuid' ? field : undefined;
    case 'integer': {
      const bits = INTEGER_BITS[column.type];
      if (bits === undefined) return column.type === 'numeric' ? withinDigits(field, column, 0) : undefined;
      return bits === 64 ? field : within(field, String(-(2 ** (bits - 1))), String(2 ** (bits - 1) - 1));
    }
    case 'decimal': {
      if (column.type !== 'numeric') return undefined;
      const digits = digitsOf(column);
      if (!digits) return field;
      const scale = Math.min(digits.scale, field.scale ?? digits.scale);
      return withinDigits({ ...field, scale }, column, scale);
    }
    case 'boolean':
    case 'date':
      return column.type === field.type ? field : undefined;
    case 'list':
      return fitList(field, column, fitField);
    case 'timestamp':
      return column.type.startsWith('timestamp') ? field : undefined;
  }
}

const IS_UUID = new RegExp(UUID);

/** False for text that is not how the column's type prints any of its values. */
export function canHold({ type, category, labels }: ColumnShape, text: string): boolean {
  const bits = INTEGER_BITS[type];
  if (bits) return /^(0|-?[1-9]\d{0,18})$/.test(text) && BigInt.asIntN(bits, BigInt(text)) === BigInt(text);
  if (type === 'numeric') return /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text);
  if (type === 'uuid') return IS_UUID.test(text);
  return category !== 'E' || labels.includes(text);
}

type NumericField = Extract<Field, { type: 'integer' | 'decimal' }>;

function withinDigits(field: NumericField, column: ColumnShape, scale: number): Field {
  const digits = digitsOf(column);
  if (!digits) return field;
  const largest =
    ('9'.repeat(Math.max(0, digits.precision - digits.scale)) || '0') +
    (scale ? `.${'9'.repeat(scale)}` : '');
  // Every integer that a field can hold fits such a column.
  if (field.type === 'integer' && !Number.isSafeInteger(Number(largest))) return field;
  return within(field, `-${largest}`, largest);
}

function within(field: NumericField, lowest: string, highest: string): Field {
  const { min = lowest, max = highest } = field;
  return {
    ...field,
    min: Number(min) > Number(lowest) ? min : lowest,
    max: Number(max) < Number(highest) ? max : highest,
  };
}
