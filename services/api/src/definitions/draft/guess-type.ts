import type { Cell, Field, FileSettings, Problem } from '@feedwright/contracts';
import type { ColumnReading } from '@feedwright/values';
import {
  distinctTexts,
  isError,
  NUMBERS_MIN,
  shownNumber,
  sortCells,
  type ColumnCells,
} from './column-cells';
import type { Column, DraftedField } from './columns';
import { guessNumber, isPercent, type NumberGuess } from './guess-number';
import { codeRank, suggests } from './header-words';
import { tryReading, type Trial } from './try-reading';

export interface TypeGuess extends Omit<NumberGuess, 'field'> {
  /** Absent for a column that cannot be read even as text. */
  field?: DraftedField;
  emptyValues?: string[];
  proved?: ColumnReading;
  /** The setting for lack of which the column stays text. */
  needs?: 'decimal' | 'dateOrder';
}

type PlainType = Exclude<Field['type'], 'enum' | 'reference' | 'list'>;

/** A leading zero or plus, more digits than an amount has, or a part number such as 12E3. */
const CODE = /^(0\d|\+|\d{12,}$|\d+e\d+$)/i;
/** Dates pass through here too, and 01.02.2027 is no code. */
const DATE_LIKE = /^\d+[-/. ]\w+[-/. ]\d/;
/** A number format that puts text before the digits or marks between them, as in Z-815 or 12.345.67. */
const SHOWN_AS_CODE = /^[^-\d].*\d|\d-\d|\d\.\d+\.\d/;
const CURRENCY_AFTER_CENTS = /(?<=[.,]\d\d) ?[A-Z]{3}$/;
const FIRST_CELLS = 20;

/** Any other problem is one that a setting would settle. */
const isFault = ({ code }: Problem): boolean => !code.startsWith('cell.ambiguous_');

/** The header itself speaks for this type. */
const isExpected = (column: Column, type: PlainType): boolean =>
  type === 'gtin' || (type === 'decimal' && suggests(column, 'money'));

/** The narrowest type that reads every cell and loses nothing. A price is a number even if a few cells are not. */
export function guessType(column: Column, allCells: readonly Cell[], file: FileSettings): TypeGuess {
  const sorted = sortCells(column, allCells);
  const { cells, texts, emptyValues } = sorted;
  const isPrice = suggests(column, 'money');
  if (texts.length === 0) {
    const price: TypeGuess = { field: { type: 'decimal', scale: 2 }, emptyValues, price: 'named' };
    return { comment: 'No values to go by.', ...(isPrice ? price : asText(cells)) };
  }
  if (!isPrice && cells.some((cell) => SHOWN_AS_CODE.test(shownNumber(cell) ?? ''))) return asText(cells);

  const rules = { emptyValues, percent: cells.some(isPercent) ? ('points' as const) : undefined };
  let keptAsText: Pick<TypeGuess, 'comment' | 'doubt'> = {};
  for (const type of likelyTypes(column, texts)) {
    const attempt = (some: readonly Cell[]): Trial =>
      tryReading({ type, owner: 'supplier' }, some, { rules, file });
    const expected = isExpected(column, type);
    // Most types fail on the first cells, and a wide file has many columns to try.
    if (!expected && attempt(cells.slice(0, FIRST_CELLS)).problems.some(isFault)) continue;
    const trial = attempt(cells);
    const faults = trial.problems.filter(isFault);
    const isMostlyRead = isPrice && expected && faults.length < texts.length * NUMBERS_MIN.price;
    if (faults.length === 0 || isMostlyRead) return asType(column, type, sorted, trial);
    const unchecked = `${faults[0]?.message} Kept as text, so nothing checks it`;
    if (expected) keptAsText = { comment: `${unchecked}; type: ${type} would.`, doubt: `${unchecked}.` };
  }
  return { ...keptAsText, ...asText(cells) };
}

function asType(column: Column, type: PlainType, sorted: ColumnCells, trial: Trial): TypeGuess {
  const { cells, emptyValues, standIns } = sorted;
  const { problems, proved } = trial;
  const problem = problems.find(isFault) ?? problems[0];
  const needs = problem && !isFault(problem) ? (type === 'decimal' ? 'decimal' : 'dateOrder') : undefined;
  if (problem && !isExpected(column, type)) {
    const comment = `${problem.message} Kept as text; to use type: ${type}, set file.${needs}.`;
    return { ...asText(cells), comment, needs };
  }
  const stopped = problem && `The file cannot be imported as it stands: ${problem.message}`;
  const listed = standIns.map((text) => `"${text}"`).join(', ');
  const comment = stopped
    ? `${stopped} ${problem.hint ?? ''}`.trim()
    : listed && `emptyValues reads ${listed} as an empty cell. If that stands for a value, use map.`;
  const doubt = stopped ?? (listed && `${listed} counts as an empty cell.`);
  if (type !== 'decimal') return { field: { type }, emptyValues, proved, comment, doubt };
  const number = guessNumber(column, sorted, trial);
  return {
    ...number,
    // An unsettled 1,234 may turn out to have three decimals.
    field: needs ? { type } : number.field,
    emptyValues,
    proved,
    needs,
    comment: [comment, number.comment].filter(Boolean).join(' '),
    doubt: [doubt, number.doubt].filter(Boolean).join(' '),
  };
}

function asText(cells: readonly Cell[]): TypeGuess {
  const emptyValues = distinctTexts(cells.filter(isError));
  const [problem] = tryReading({ type: 'text', owner: 'supplier' }, cells, {
    rules: { emptyValues },
  }).problems;
  return problem
    ? { comment: `${problem.message} ${problem.hint}`, doubt: problem.message }
    : { field: { type: 'text' }, emptyValues };
}

function likelyTypes(column: Column, texts: readonly string[]): PlainType[] {
  if (suggests(column, 'gtin')) return ['gtin'];
  if (suggests(column, 'money')) return ['decimal', 'boolean', 'date'];
  if (codeRank(column) > 0 || texts.some((text) => CODE.test(text) && !DATE_LIKE.test(text))) return [];
  // Without a price in the header, TOP10 is a name and not ten Tongan paʻanga.
  const mayBeNumber = !texts.some((text) => /\p{L}{2}|^\(|-$/u.test(text.replace(CURRENCY_AFTER_CENTS, '')));
  // 0 and 1 may be counts, and F or T alone may be anything.
  const mayBeBoolean = texts.some((text) => /^(y|\p{L}{2,})$/iu.test(text));
  return [
    ...(mayBeBoolean ? (['boolean'] as const) : []),
    ...(mayBeNumber ? (['decimal'] as const) : []),
    'date',
    'timestamp',
  ];
}
