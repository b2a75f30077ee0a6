import {
  columnLetter,
  foldHeader,
  KEY_SEPARATOR,
  Refusal,
  type Cell,
  type Value,
} from '@feedwright/contracts';
import { fullRows, isTotalLabel } from '@feedwright/reading';
import { didYouMean } from '../mistakes';
import { textAt, type Column } from './columns';
import { codeRank, suggests } from './header-words';
import { tryReading } from './try-reading';

type Rows = readonly Cell[][];

const KEY_PARTS_MAX = 4;
/** Longer cells are descriptions, which suppliers reword. */
const KEY_CHARACTERS_MAX = 120;

/** The columns that `--key` names, by header, field name or letter. */
export function namedKey(columns: readonly Column[], names: readonly string[]): Column[] {
  const found = names.map((name) => {
    const column =
      columns.find(({ label }) => foldHeader(label) === foldHeader(name)) ??
      columns.find(({ field, index }) => field === name || columnLetter(index) === name);
    if (column) return column;
    const labels = columns.map(({ label }) => label);
    throw new Refusal('request.invalid', `The file has no column "${name}".${didYouMean(name, labels)}`);
  });
  return [...new Set(found)];
}

/** The column whose header sounds most like a key. */
export function likeliestColumn(columns: readonly Column[]): Column | undefined {
  return columns.toSorted((a, b) => codeRank(b) - codeRank(a))[0];
}

/**
 * Columns that tell all rows apart: a code if one does, else several codes, else any that is no amount. Where the
 * file has an item code with faults, a name never stands in for it: the faults are what a person must hear of.
 */
export function guessKey(columns: readonly Column[], rows: Rows): Column[] | undefined {
  const distinct = (key: Column[]): number => new Set(identities(key, rows)).size;
  const usable = columns
    .filter((column) => !suggests(column, 'money') && !suggests(column, 'quantity'))
    .filter((column) => rows.every((row) => isKeyLike(textAt(row, column))))
    .filter((column) => !keyValues(column, rows).includes(null))
    .filter((column) => rows.length < 2 || distinct([column]) > 1 || suggests(column, 'itemCode'))
    .map((column) => ({ column, rank: keyRank(column, rows) }))
    .sort((a, b) => b.rank - a.rank);
  const above = (least: number): Column[] =>
    usable.filter(({ rank }) => rank > least).map(({ column }) => column);

  const single = (among: Column[]): Column[] | undefined => {
    const column = among.find((candidate) => distinct([candidate]) === rows.length);
    return column && [column];
  };
  const combined = (among: Column[]): Column[] | undefined => {
    const key = among.slice(0, 1);
    while (key.length > 0 && distinct(key) < rows.length) {
      const counts = among.map((column) => distinct([...key, column]));
      const next = among[counts.indexOf(Math.max(...counts))];
      if (!next || key.length === KEY_PARTS_MAX || Math.max(...counts) === distinct(key)) return undefined;
      key.push(next);
    }
    return key.length > 0 ? key.sort((a, b) => a.index - b.index) : undefined;
  };

  const codes = above(RANK.code);
  const byCodes = single(codes) ?? combined(codes);
  const itemCode = columns.find((column) => suggests(column, 'itemCode') && isMostlyFilled(column, rows));
  if (byCodes ?? itemCode)
    return byCodes ?? (itemCode && codes.includes(itemCode) ? combined(above(RANK.name)) : undefined);
  // A small whole number is more often a count than a code, and is unique only by luck.
  const lasting = above(RANK.counter).filter(
    (column) => !rows.every((row) => /^\d{1,3}$/.test(textAt(row, column))),
  );
  const names = lasting.filter((column) => suggests(column, 'name'));
  return (
    single(above(RANK.words)) ??
    single(names) ??
    single(lasting) ??
    combined([...names, ...lasting]) ??
    single(above(-Infinity))
  );
}

/** For a column whose header names no code. Those that do rank from 1 up. */
const RANK = { counter: -3, name: -2, words: -1, code: 0 };

function keyRank(column: Column, rows: Rows): number {
  const texts = rows.map((row) => textAt(row, column));
  // Row numbers tell rows apart, and shift as soon as the supplier adds one.
  const counts = rows.length > 2 && texts.every((text, at) => text === String(at + 1));
  if (counts && !suggests(column, 'itemCode')) return RANK.counter;
  if (codeRank(column) > 0) return codeRank(column);
  if (suggests(column, 'name')) return RANK.name;
  const areCodes = texts.every(
    (text) => /^\S*\d\S*$/.test(text) && !/^\d{1,3}$|^\d+[-/.]\d+[-/.]\d/.test(text),
  );
  return areCodes ? RANK.code : RANK.words;
}

const isMostlyFilled = (column: Column, rows: Rows): boolean =>
  rows.filter((row) => textAt(row, column) !== '').length * 2 > rows.length;

function isKeyLike(text: string): boolean {
  return text !== '' && text.length <= KEY_CHARACTERS_MAX && !/^\p{Sc}|\p{Sc}$|^\d+[.,]\d\d?$/u.test(text);
}

const valuesByRows = new WeakMap<Rows, Map<Column, Value[]>>();

function keyValues(column: Column, rows: Rows): Value[] {
  const known = valuesByRows.get(rows) ?? new Map<Column, Value[]>();
  const read = (): Value[] =>
    tryReading(
      { type: 'text', owner: 'supplier' },
      rows.map((row) => row[column.index] ?? ''),
      { key: true },
    ).values;
  const values = known.get(column) ?? read();
  valuesByRows.set(rows, known.set(column, values));
  return values;
}

/** Null for a row whose key is empty or unreadable. */
function identities(key: readonly Column[], rows: Rows): (string | null)[] {
  const columns = key.map((column) => keyValues(column, rows));
  return rows.map((_, at) => {
    const parts = columns.map((values) => values[at]);
    return parts.includes(null) ? null : parts.join(KEY_SEPARATOR);
  });
}

/** How many rows have no readable key, and how many repeat an earlier row's. */
export function keyFlaws(key: readonly Column[], rows: Rows): { unreadable: number; repeated: number } {
  const readable = identities(key, rows).filter((identity) => identity !== null);
  return { unreadable: rows.length - readable.length, repeated: readable.length - new Set(readable).size };
}

/** The rows that are full, and speak of no total. */
export function plainItems(columns: readonly Column[], rows: Rows): Cell[][] {
  const byTexts = new Map(rows.map((row) => [columns.map((column) => textAt(row, column)), row]));
  return fullRows([...byTexts.keys()])
    .filter((texts) => !isTotalLabel(texts.find(Boolean) ?? ''))
    .map((texts) => byTexts.get(texts) ?? []);
}

/** Every row has it, and no two have the same. */
export function isSoundKey(key: readonly Column[], rows: Rows): boolean {
  const { unreadable, repeated } = keyFlaws(key, rows);
  return unreadable + repeated === 0;
}
