import { fault, quote, type FieldOf, type Parser } from './parser';

const YES = ['true', 't', 'yes', 'y', '1', 'ja', 'oui', 'si', 'sí', 'sì', 'да', 'wahr', 'vrai', 'истина'];
const NO = ['false', 'f', 'no', 'n', '0', 'nein', 'nee', 'non', 'нет', 'falsch', 'faux', 'ложь'];
const BOOLEANS = new Map([
  ...YES.map((word) => [word, 'true'] as const),
  ...NO.map((word) => [word, 'false'] as const),
]);

export const foldCase = (text: string): string => text.normalize('NFC').toLowerCase();

export const parseBoolean: Parser = (text) =>
  BOOLEANS.get(text) ??
  BOOLEANS.get(foldCase(text)) ??
  fault(
    'cell.not_a_boolean',
    `${quote(text)} is neither a yes nor a no.`,
    "Write true or false, or translate it with the column's map.",
  );

const LISTED_VALUES_MAX = 12;

export function enumParser({ values }: FieldOf<'enum'>): Parser {
  const exact = new Set(values);
  // Where two values differ only in case, as mW and MW do, only the exact spelling counts.
  const folded = new Map<string, string | undefined>();
  for (const value of exact) folded.set(foldCase(value), folded.has(foldCase(value)) ? undefined : value);
  const list =
    values.slice(0, LISTED_VALUES_MAX).join(', ') + (values.length > LISTED_VALUES_MAX ? ', …' : '');

  return (text) =>
    (exact.has(text) ? text : folded.get(foldCase(text))) ??
    fault(
      'cell.not_in_list',
      `${quote(text)} is not one of ${list}.`,
      "Use one of these, or translate it with the column's map.",
    );
}
