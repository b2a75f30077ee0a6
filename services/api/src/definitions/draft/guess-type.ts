import { cellText, type Cell, type Field, type FileSettings } from '@feedwright/contracts';
import type { ColumnReading } from '@feedwright/values';
import type { Column } from './columns';
import { codeRank, suggests } from './header-words';
import { tryReading } from './try-reading';

export interface TypeGuess {
  /** Absent for a column that cannot be read even as text. */
  field?: { type: Field['type']; scale?: number };
  emptyValues?: string[];
  comment?: string;
  proved?: ColumnReading;
  /** The setting for lack of which the column stays text. */
  needs?: 'decimal' | 'dateOrder';
}

type PlainType = Exclude<Field['type'], 'enum' | 'reference'>;

const PLACEHOLDER = /^(n\/a|n\.a\.|null|[-–—]+)$/i;
/** A leading zero or plus, more digits than an amount has, or a part number such as 12E3. */
const CODE = /^(0\d|\+|\d{12,}$|\d+e\d+$)/i;
/** Dates pass through here too, and 01.02.2027 is no code. */
const DATE_LIKE = /^\d+[-/. ]\w+[-/. ]\d/;
const FIRST_CELLS = 20;

const textOf = (cell: Cell): string => cellText(cell).trim();
const isError = (cell: Cell): boolean => typeof cell === 'object' && cell.type === 'error';

/** The narrowest type that reads every cell and loses nothing. */
export function guessType(column: Column, allCells: readonly Cell[], file: FileSettings): TypeGuess {
  const cells = [...new Set(allCells)].filter((cell) => isError(cell) || textOf(cell) !== '');
  const isGap = (cell: Cell): boolean => isError(cell) || PLACEHOLDER.test(textOf(cell));
  const emptyValues = distinctTexts(cells.filter(isGap));
  const texts = cells.filter((cell) => !isGap(cell)).map(textOf);
  if (texts.length === 0) return { comment: 'No values to go by.', ...asText(cells) };

  for (const type of likelyTypes(column, texts)) {
    const attempt = (some: readonly Cell[]): ReturnType<typeof tryReading> =>
      tryReading({ type, owner: 'supplier' }, some, { rules: { emptyValues }, file });
    const isFault = ({ code }: { code: string }): boolean => !code.startsWith('cell.ambiguous_');
    // Most types fail on the first cells, and a wide file has many columns to try.
    if (attempt(cells.slice(0, FIRST_CELLS)).problems.some(isFault)) continue;
    const { problems, values, proved } = attempt(cells);
    if (problems.some(isFault)) continue;
    if (!problems[0]) {
      const field = type === 'decimal' ? numberField(column, texts, values, proved) : { type };
      return { field, emptyValues, proved };
    }
    const needs = type === 'decimal' ? 'decimal' : 'dateOrder';
    const comment = `${problems[0].message} Kept as text; to use type: ${type}, set file.${needs}.`;
    return { ...asText(cells), comment, needs };
  }
  return asText(cells);
}

function likelyTypes(column: Column, texts: readonly string[]): PlainType[] {
  if (suggests(column, 'gtin')) return ['gtin'];
  if (codeRank(column) > 0 || texts.some((text) => CODE.test(text) && !DATE_LIKE.test(text))) return [];
  // Without a price in the header, TOP10 is a name and not ten Tongan paʻanga.
  const mayBeNumber = suggests(column, 'money') || !texts.some((text) => /\p{L}{2}|^\(|-$/u.test(text));
  // 0 and 1 may be counts, and F or T alone may be anything.
  const mayBeBoolean = texts.some((text) => /^(y|\p{L}{2,})$/iu.test(text));
  return [
    ...(mayBeBoolean ? (['boolean'] as const) : []),
    ...(mayBeNumber ? (['decimal'] as const) : []),
    'date',
    'timestamp',
  ];
}

function numberField(
  column: Column,
  texts: readonly string[],
  values: readonly (string | null)[],
  proved: ColumnReading,
): TypeGuess['field'] {
  const decimals = values.reduce((most, value) => Math.max(most, value?.split('.')[1]?.length ?? 0), 0);
  // A price list that happens to hold round prices today will not tomorrow.
  if (suggests(column, 'money') || proved.currency)
    return { type: 'decimal', ...(decimals <= 2 && { scale: 2 }) };
  const whole = decimals === 0 && !texts.some((text) => /[.,]\d\d?$/.test(text));
  return {
    type: whole && values.every((value) => Number.isSafeInteger(Number(value))) ? 'integer' : 'decimal',
  };
}

function asText(cells: readonly Cell[]): TypeGuess {
  const emptyValues = distinctTexts(cells.filter(isError));
  const [problem] = tryReading({ type: 'text', owner: 'supplier' }, cells, {
    rules: { emptyValues },
  }).problems;
  return problem
    ? { comment: `${problem.message} ${problem.hint}` }
    : { field: { type: 'text' }, emptyValues };
}

function distinctTexts(cells: readonly Cell[]): string[] | undefined {
  const texts = [...new Set(cells.map(textOf))].filter(Boolean);
  return texts.length > 0 ? texts : undefined;
}
