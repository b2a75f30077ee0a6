import {
  columnLetter,
  foldHeader,
  KEY_SEPARATOR,
  Refusal,
  type Cell,
  type Value,
} from '@feedwright/contracts';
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

/** Columns that tell all rows apart: a code if one does, else several codes, else any that is no amount. */
export function guessKey(columns: readonly Column[], rows: Rows): Column[] | undefined {
  const usable = columns
    .filter((column) => !suggests(column, 'money') && !suggests(column, 'quantity'))
    .filter((column) => rows.every((row) => isKeyLike(textAt(row, column))))
    .filter((column) => !keyValues(column, rows).includes(null))
    .toSorted((a, b) => codeRank(b) - codeRank(a));
  const distinct = (key: Column[]): number => new Set(identities(key, rows)).size;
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
  const codes = usable.filter((column) => codeRank(column) > 0);
  const hasItemCode = codes.some((column) => suggests(column, 'itemCode'));
  return (
    single(codes) ??
    combined(codes) ??
    (hasItemCode ? combined(usable) : undefined) ??
    single(usable) ??
    combined(usable)
  );
}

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
