import { EMPTY_LIST, cellText, memberOf, type Field, type ListField } from '@feedwright/contracts';
import { enumParser, parseBoolean } from './choices';
import { parseGtin } from './codes';
import { compareValues } from './compare-values';
import { dateParser, timestampParser } from './dates';
import { readList } from './lists';
import { numberParser } from './numbers';
import { fault, quote, type FieldOf, type Notation, type Parser } from './parser';
import { parseKeyText, textParser } from './text';

export const AS_TYPED: Notation = { literal: true, note: () => undefined };

export function fieldParser(field: Field, notation: Notation): Parser {
  switch (field.type) {
    case 'text':
      return textParser(field, notation.key);
    case 'reference':
      return parseKeyText;
    case 'enum':
      return enumParser(field);
    case 'boolean':
      return parseBoolean;
    case 'gtin':
      return parseGtin;
    case 'integer':
    case 'decimal':
      return withBounds(field, numberParser(field, notation));
    case 'date':
      return withBounds(field, dateParser(notation));
    case 'timestamp':
      return withBounds(field, timestampParser(notation));
    case 'list':
      return typedListParser(field, notation);
  }
}

/** A person types a list as a JSON array, or with commas. */
function typedListParser(field: ListField, notation: Notation): Parser {
  const parse = fieldParser(memberOf(field), notation);
  const empty = field.required
    ? fault('cell.required', 'The list must have a member.', 'Give it one.')
    : EMPTY_LIST;
  return (text) => readList(field, text, ',', (member) => parse(cellText(member).trim(), member)) ?? empty;
}

type BoundedField = FieldOf<'integer' | 'decimal' | 'date' | 'timestamp'>;

/** The field as which a `min` or `max` is read. A bound may be finer or larger than any value. */
export function boundField({ type, owner }: BoundedField): BoundedField {
  return { type: type === 'integer' ? 'decimal' : type, owner };
}

function withBounds(field: BoundedField, parse: Parser): Parser {
  const [min, max] = [field.min, field.max].map((text) => {
    const bound = text === undefined ? undefined : fieldParser(boundField(field), AS_TYPED)(text, text);
    if (typeof bound === 'object') throw new Error(`A field has an invalid bound: ${bound.message}`);
    return bound;
  });
  if (min === undefined && max === undefined) return parse;

  return (text, cell) => {
    const value = parse(text, cell);
    if (typeof value !== 'string') return value;
    if (min !== undefined && compareValues(field, value, min) < 0) {
      return fault(
        'cell.out_of_range',
        `${quote(text)} is below the minimum of ${min}.`,
        'Correct the value.',
      );
    }
    if (max !== undefined && compareValues(field, value, max) > 0) {
      return fault(
        'cell.out_of_range',
        `${quote(text)} is above the maximum of ${max}.`,
        'Correct the value.',
      );
    }
    return value;
  };
}
