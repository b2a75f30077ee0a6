import { cellText, type Cell, type Field, type FileSettings } from '@feedwright/contracts';
import { removeGuard, type ColumnReading } from '@feedwright/values';
import type { Column } from './columns';
import { codeRank, suggests } from './header-words';
import { tryReading, type Trial } from './try-reading';

export interface TypeGuess {
  /** Absent for a column that cannot be read even as text. */
  field?: { type: Field['type']; scale?: number };
  emptyValues?: string[];
  percent?: 'points';
  comment?: string;
  /** Its header or a currency says that it is a price, or only its two decimals do. */
  price?: 'named' | 'likely';
  proved?: ColumnReading;
  /** The setting for lack of which the column stays text. */
  needs?: 'decimal' | 'dateOrder';
}

type PlainType = Exclude<Field['type'], 'enum' | 'reference' | 'list'>;

const PLACEHOLDER = /^(n\/a|n\.a\.|null|[-–—]+)$/i;
/** A leading zero or plus, more digits than an amount has, or a part number such as 12E3. */
const CODE = /^(0\d|\+|\d{12,}$|\d+e\d+$)/i;
/** Dates pass through here too, and 01.02.2027 is no code. */
const DATE_LIKE = /^\d+[-/. ]\w+[-/. ]\d/;
const FIRST_CELLS = 20;
/** More different words than this are no stand-ins for a missing number. */
const STAND_INS_MAX = 8;
/** The share of its cells that must be numbers for a column to be one of numbers, despite the others. */
const NUMBERS_MIN = { price: 0.5, quantity: 0.7, other: 0.9 };
const CURRENCY_AFTER_CENTS = /(?<=[.,]\d\d) ?[A-Z]{3}$/;
const TWO_DECIMALS = /[.,]\d\d$/;

const isPercent = (cell: Cell): boolean =>
  typeof cell === 'object' && cell.type === 'number'
    ? cell.percent !== undefined
    : /[%％]/.test(cellText(cell));
/** A number format that puts text before the digits or marks between them, as in Z-815 or 12.345.67. */
const SHOWN_AS_CODE = /^[^-\d].*\d|\d-\d|\d\.\d+\.\d/;
const SHOWN_UNIT = /(?<=\d) ?\p{L}\D*$/u;

const shownNumber = (cell: Cell): string | undefined =>
  typeof cell === 'object' && cell.type === 'number' ? cell.shown : undefined;
const textOf = (cell: Cell): string =>
  shownNumber(cell)?.replace(SHOWN_UNIT, '') ?? removeGuard(cellText(cell)).trim();
const isError = (cell: Cell): boolean => typeof cell === 'object' && cell.type === 'error';

/** The narrowest type that reads every cell and loses nothing. A price is a number even if a few cells are not. */
export function guessType(column: Column, allCells: readonly Cell[], file: FileSettings): TypeGuess {
  const filled = allCells.filter((cell) => isError(cell) || textOf(cell) !== '');
  const cells = [...new Set(filled)];
  const standIns = standInsOf(column, filled);
  const isGap = (cell: Cell): boolean =>
    isError(cell) || PLACEHOLDER.test(textOf(cell)) || standIns.includes(textOf(cell));
  const emptyValues = distinctTexts(cells.filter(isGap));
  const texts = cells.filter((cell) => !isGap(cell)).map(textOf);
  const isPrice = suggests(column, 'money');
  if (texts.length === 0) {
    const typed = isPrice
      ? { field: { type: 'decimal', scale: 2 } as const, emptyValues, price: 'named' as const }
      : asText(cells);
    return { comment: 'No values to go by.', ...typed };
  }

  if (!isPrice && cells.some((cell) => SHOWN_AS_CODE.test(shownNumber(cell) ?? ''))) return asText(cells);

  const percent = cells.some(isPercent) ? 'points' : undefined;
  let doubt: string | undefined;
  for (const type of likelyTypes(column, texts)) {
    const attempt = (some: readonly Cell[]): Trial =>
      tryReading({ type, owner: 'supplier' }, some, { rules: { emptyValues, percent }, file });
    const isFault = ({ code }: { code: string }): boolean => !code.startsWith('cell.ambiguous_');
    const isExpected = type === 'gtin' || (type === 'decimal' && isPrice);
    // Most types fail on the first cells, and a wide file has many columns to try.
    if (!isExpected && attempt(cells.slice(0, FIRST_CELLS)).problems.some(isFault)) continue;
    const { problems, values, proved } = attempt(cells);
    const faults = problems.filter(isFault);
    const [problem] = faults.length > 0 ? faults : problems;
    if (faults.length > 0 && !(isPrice && isExpected && faults.length < texts.length * NUMBERS_MIN.price)) {
      if (isExpected) doubt = `${problem?.message} Kept as text, so nothing checks it; type: ${type} would.`;
      continue;
    }
    const needs = problem && faults.length === 0 ? (type === 'decimal' ? 'decimal' : 'dateOrder') : undefined;
    if (problem && !isExpected) {
      const comment = `${problem.message} Kept as text; to use type: ${type}, set file.${needs}.`;
      return { ...asText(cells), comment, needs };
    }
    const comment = problem
      ? `The file cannot be imported as it stands: ${problem.message} ${problem.hint ?? ''}`.trim()
      : standInsComment(standIns);
    if (type !== 'decimal') return { field: { type }, emptyValues, proved, comment };
    if (percent) {
      const hasPlain = cells.some((cell) => !isPercent(cell) && !isGap(cell));
      const stored = `19% is stored as 19; percent: fraction would store 0.19.${hasPlain ? ' Cells with no percent sign are stored as they are: check them.' : ''}`;
      return {
        field: { type },
        emptyValues,
        percent,
        proved,
        needs,
        comment: [comment, stored].filter(Boolean).join(' '),
      };
    }
    const hasCents = !suggests(column, 'quantity') && texts.every((text) => TWO_DECIMALS.test(text));
    const price = isPrice || proved.currency ? 'named' : hasCents ? 'likely' : undefined;
    const field = numberField(column, texts, values, proved);
    // An unsettled 1,234 may turn out to have three decimals.
    return { field: needs ? { type } : field, emptyValues, proved, comment, needs, price };
  }
  return { comment: doubt, ...asText(cells) };
}

/** The few words, such as `Call`, in a column that is otherwise numbers. No barcode is written as 0. */
function standInsOf(column: Column, cells: readonly Cell[]): string[] {
  const texts = cells
    .filter((cell) => !isError(cell))
    .map(textOf)
    .filter((text) => !PLACEHOLDER.test(text));
  if (suggests(column, 'gtin')) return texts.includes('0') ? ['0'] : [];
  const words = texts.filter((text) => !/\d/.test(text));
  const least =
    NUMBERS_MIN[suggests(column, 'money') ? 'price' : suggests(column, 'quantity') ? 'quantity' : 'other'];
  const distinct = [...new Set(words)];
  return words.length <= texts.length * (1 - least) && distinct.length <= STAND_INS_MAX ? distinct : [];
}

function standInsComment(standIns: readonly string[]): string | undefined {
  if (standIns.length === 0) return undefined;
  const listed = standIns.map((text) => `"${text}"`).join(', ');
  return `emptyValues reads ${listed} as an empty cell. If that stands for a value, use map.`;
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
