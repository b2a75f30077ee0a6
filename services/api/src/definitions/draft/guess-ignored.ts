import type { Cell } from '@feedwright/contracts';
import { isTotalLabel, nonItemFinder, type NonItem } from '@feedwright/reading';
import { textAt, type Column } from './columns';
import { suggests } from './header-words';

type Rows = readonly Cell[][];

export interface Ignored {
  /** The rows that are no items, by what they look like. */
  found: Map<NonItem, Cell[][]>;
  /** Those of them that no rule tells from the items. */
  unruled: Cell[][];
  empty: Column[];
  matching: Map<Column, string>;
}

const LISTED_COLUMNS_MAX = 8;
const ALTERNATIVES_MAX = 15;
/** A footnote is known by its start. */
const QUOTED_CHARACTERS_MAX = 60;
const MONEY = /\p{Sc}|^\d+[.,]\d\d?$/u;

/** Totals, headings and second headers, and the `ignoreRows` that leaves out these rows and no item. */
export function guessIgnored(
  columns: readonly Column[],
  rows: Rows,
  key: Column,
  filledDown: readonly Column[] = [],
): Ignored {
  const texts = rows.map((row) => columns.map((column) => textAt(row, column)));
  const amounts = columns.flatMap((column, at) =>
    suggests(column, 'money') || texts.some((row) => MONEY.test(row[at] ?? '')) ? [at] : [],
  );
  const lookOf = nonItemFinder(texts, columns.indexOf(key), amounts);
  const looks = texts.map(lookOf);
  const like = (look: NonItem | undefined): Cell[][] => rows.filter((_, at) => looks[at] === look);
  const found = new Map((['heading', 'total', 'label'] as const).map((look) => [look, like(look)]));
  const items = like(undefined);
  if (items.length === 0) return { found: new Map(), unruled: [], empty: [], matching: new Map() };

  const empty = emptyColumns(
    columns.filter((column) => !filledDown.includes(column)),
    like('heading'),
    items,
  );
  const left = [...like('total'), ...like('label'), ...(empty.length > 0 ? [] : like('heading'))];
  const labelColumn = (row: Cell[]): Column | undefined =>
    [key, ...columns].find((column) => /\p{L}/u.test(textAt(row, column)));

  const ignored: Ignored = { found, unruled: [], empty, matching: new Map() };
  const totals = new Set(like('total'));
  for (const column of new Set(left.flatMap((row) => labelColumn(row) ?? []))) {
    const ofItems = items.map((row) => textAt(row, column));
    const holdsCodes = !ofItems.some((text) => /\s/.test(text));
    const labelled = left.filter((row) => labelColumn(row) === column);
    const patterns = new Set(
      labelled.map((row) => patternFor(textAt(row, column), holdsCodes && totals.has(row))),
    );
    const pattern = patterns.size > 1 ? `^(${[...patterns].join('|')})$` : `^${[...patterns].join()}$`;
    const matcher = patterns.size <= ALTERNATIVES_MAX ? new RegExp(pattern) : undefined;
    if (matcher && !ofItems.some((text) => matcher.test(text))) ignored.matching.set(column, pattern);
    else ignored.unruled.push(...labelled);
  }
  return ignored;
}

/** The columns whose emptiness marks the headings, if no item lacks them all too. */
function emptyColumns(columns: readonly Column[], headings: Rows, items: Rows): Column[] {
  if (headings.length === 0) return [];
  const filledIn = (column: Column, rows: Rows): number =>
    rows.filter((row) => textAt(row, column) !== '').length;
  const empty = columns
    .filter((column) => filledIn(column, headings) === 0)
    .map((column) => ({ column, filled: filledIn(column, items) }))
    .filter(({ filled }) => filled > 0)
    .sort((a, b) => b.filled - a.filled)
    .slice(0, LISTED_COLUMNS_MAX)
    .map(({ column }) => column);
  const hitsItem = items.some((row) => empty.every((column) => textAt(row, column) === ''));
  return empty.length >= 2 && !hitsItem ? empty : [];
}

/** Among codes, `Total Fruit` also stands for the totals of groups that are yet to come. */
function patternFor(label: string, isTotalAmongCodes: boolean): string {
  const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const words = label.split(' ');
  const [first = '', last = ''] = [words[0], words.at(-1)];
  if (isTotalAmongCodes && words.length > 1)
    return isTotalLabel(first)
      ? `${escaped(first)} .*`
      : isTotalLabel(last)
        ? `.* ${escaped(last)}`
        : escaped(label);
  const start = [...label].slice(0, QUOTED_CHARACTERS_MAX).join('');
  return start === label ? escaped(label) : `${escaped(start)}[\\s\\S]*`;
}
