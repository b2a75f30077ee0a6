import {
  feedColumns,
  FileRefused,
  foldHeader,
  problem,
  REPORT_SHEET,
  sheetNamed,
  type Cell,
  type FeedSpec,
  type Reading,
  type SheetSpan,
} from '@feedwright/contracts';
import { nameInFile, rulesByPart, type Layout, type PartLayout } from '@feedwright/reading';
import { asksFor, namedSheets } from '../opening/choose-sheets';
import type { OpenedFile, OpenedHead } from '../opening/opened-file';
import { findHeader } from './find-header';
import { rowsBelow, type Header } from './head';
import { foldLoosely, wantedHeaders } from './match-columns';

/** One sheet's header, and where the feed's columns are on that sheet. */
export interface Table {
  header: Header<OpenedHead>;
  layout: Layout;
  absent: string[];
}

const leaveOut = (name: string): string =>
  `If it is not to be read, add '!${name}' to the list in file.sheet.`;

/** Says which sheet a refusal is about. */
export function onThisSheet(error: unknown, name: string): unknown {
  if (!(error instanceof FileRefused)) return error;
  return new FileRefused(
    error.problems.map((found) => ({
      ...found,
      message: `Sheet "${name}": ${found.message.replace(/^The file has/, 'It has')}`,
      hint: found.code === 'column.missing' ? `${found.hint ?? ''} ${leaveOut(name)}`.trim() : found.hint,
    })),
  );
}

/**
 * The header of each sheet that must be read. Passing over a sheet of items would deactivate them, so a sheet is
 * passed over only if it has none of the feed's columns, is not named in full, and was not read last time.
 */
export function headersOfSheets(
  { heads, sheets }: OpenedFile,
  spec: FeedSpec,
  readLastTime: readonly string[],
): Header<OpenedHead>[] {
  const setting = spec.feed.file.sheet;
  const named = sheets.map((name) => ({ name }));
  const present = (names: readonly string[]): string[] =>
    names.flatMap((name) => sheetNamed(named, name)?.name ?? []);
  const before = present(readLastTime).filter((name) => asksFor(setting, name));
  const required = new Set([...before, ...present(namedSheets(setting))]);
  const wanted = new Set(wantedHeaders(spec).flatMap(({ names }) => names));
  const byLetters = wanted.size === 0 || spec.feed.file.headerRow === 0;

  const headers = heads.flatMap((head) => {
    const header = findHeader([head], spec);
    if (!header || head.rows.length === 0) return [];
    const hasColumns = byLetters || header.headers.some((name) => wanted.has(foldLoosely(name)));
    // On a cover sheet, a word that stands alone may happen to be a header's.
    const isTable = header.headers.filter(Boolean).length > 1 || wanted.size < 2 || byLetters;
    return (hasColumns && isTable) || required.has(head.sheet ?? '') ? [header] : [];
  });

  const unread = [...required].filter((name) => !headers.some(({ head }) => head.sheet === name));
  if (unread.length === 0) return headers;
  throw new FileRefused(
    unread.map((name) => {
      const isHidden = !heads.some(({ sheet }) => sheet === name);
      const why = before.includes(name) ? 'was read last time' : 'is one that the feed reads';
      return problem(
        'sheet.unread',
        `The sheet "${name}" ${why}, and ${isHidden ? 'is hidden' : 'has no header'}.`,
        {
          hint: `${isHidden ? 'To read it, name it in full in file.sheet. ' : ''}${leaveOut(name)}`,
        },
      );
    }),
  );
}

/** Several sheets as one table. */
export interface JoinedTables extends Omit<Table, 'header'> {
  /** For each sheet, the joined table's column for each of its own. */
  places: number[][];
}

/** The first sheet's columns keep their places, and those that only later sheets have follow them. */
export function joinTables(spec: FeedSpec, tables: [Table, ...Table[]]): JoinedTables {
  const [{ layout: first }] = tables;
  const headers: string[] = [];
  const columnOf = new Map<string, number>();
  const rules = { ignoreEmpty: new Set<number>(), ignoreMatching: new Map<string, [number, string]>() };

  const places = tables.map(({ header, layout }) => {
    const width = Math.max(layout.headers.length, ...rowsBelow(header).map(({ cells }) => cells.length));
    const own = new Array<number>(width).fill(-1);
    refuseUnlikeParts(spec, first, layout, header.head.sheet ?? '');
    for (const [field, column] of namedColumns(spec, layout)) {
      const known = columnOf.get(field);
      if (column < 0 || known === undefined) continue;
      if (![-1, known].includes(own[column] ?? -1) || ![-1, column].includes(own.indexOf(known)))
        throw onThisSheet(unlikeSheets(field), header.head.sheet ?? '');
      own[column] = known;
    }
    const read = new Set(columnOf.values());
    for (const column of own.keys()) {
      if (own[column] !== -1) continue;
      const name = layout.headers[column] ?? '';
      const same = headers.findIndex(
        (other, at) => foldHeader(other) === foldHeader(name) && !read.has(at) && !own.includes(at),
      );
      own[column] = same >= 0 ? same : headers.push(name) - 1;
    }
    const placeOf = (column: number): number => own[column] ?? column;
    for (const [field, column] of namedColumns(spec, layout)) columnOf.set(field, placeOf(column));
    for (const column of layout.ignoreEmpty) rules.ignoreEmpty.add(placeOf(column));
    for (const [column, pattern] of layout.ignoreMatching)
      rules.ignoreMatching.set(`${placeOf(column)} ${pattern}`, [placeOf(column), pattern]);
    return own;
  });

  const fields = feedColumns(spec).flatMap(([field]) => (columnOf.has(field) ? [field] : []));
  for (const table of tables) refuseClearing(spec, table, fields);
  return {
    layout: {
      ...first,
      headers: first.headers.length > 0 ? headers : [],
      fields,
      columns: fields.map((field) => columnOf.get(field) ?? -1),
      ignoreEmpty: [...rules.ignoreEmpty],
      ignoreMatching: [...rules.ignoreMatching.values()],
    },
    absent: tables[0].absent.filter((field) => !columnOf.has(field)),
    places,
  };
}

/** Every column that is read, under a name that is the same on each sheet. */
function namedColumns(spec: FeedSpec, layout: Layout): [name: string, column: number][] {
  return rulesByPart({ spec, layout }).flatMap((part) => {
    const { fields, columns, each = [] } = part.layout;
    return [...columns, ...each].map((column, at): [string, number] => [
      nameInFile(part, fields[at] ?? `each ${at - fields.length + 1}`),
      column,
    ]);
  });
}

/** On a sheet without a part's columns, its items would seem to have been dropped. */
function refuseUnlikeParts(spec: FeedSpec, first: Layout, layout: Layout, sheet: string): void {
  const contents = ({ fields, absent }: PartLayout): string => JSON.stringify([fields, absent]);
  const firsts = first.parts?.map(contents);
  const unlike = spec.parts?.[layout.parts?.findIndex((part, at) => contents(part) !== firsts?.[at]) ?? -1];
  if (!unlike) return;
  const message = `Sheet "${sheet}" and the first sheet do not have the same columns for ${unlike.feed.catalog}.`;
  throw new FileRefused([problem('column.missing', message, { hint: 'Give all sheets these columns.' })]);
}

const unlikeSheets = (field: string): FileRefused =>
  new FileRefused([
    problem('column.ambiguous', `${field} shares a column with another field on some sheets only.`, {
      field,
      hint: 'Give these sheets the same columns, or a feed each.',
    }),
  ]);

/** A column that only some sheets have is empty on the others, and an absent column must clear nothing. */
function refuseClearing({ feed }: FeedSpec, { header, absent }: Table, fields: string[]): void {
  const field = absent.find((name) => fields.includes(name) && feed.columns?.[name]?.onEmpty === 'clear');
  if (field === undefined) return;
  const message = `Sheet "${header.head.sheet}" lacks the column for ${field} that other sheets have, so it would be emptied for every item there.`;
  throw new FileRefused([
    problem('column.missing', message, {
      field,
      hint: 'Add the column to that sheet, or use onEmpty: keep.',
    }),
  ]);
}

/** Cells beyond the sheet's header and first rows are read by no feed, and are left out. */
export function rearranged(cells: readonly Cell[], places: readonly number[]): Cell[] {
  const joined: Cell[] = [];
  places.forEach((place, column) => {
    const cell = cells[column] ?? '';
    if (cell === '') return;
    while (joined.length < place) joined.push('');
    joined[place] = cell;
  });
  return joined;
}

/** Names the sheets that were read and those that were not, and what sets one apart from the others. */
export function ofManySheets(
  reading: Reading,
  sheets: SheetSpan[],
  tables: readonly Table[],
  all: readonly string[],
  readLastTime: readonly string[],
): Reading {
  const lacking = tables.flatMap(({ header, absent }) => {
    const fields = absent.filter((field) => !reading.absentColumns.includes(field));
    return fields.length > 0
      ? [`The sheet "${header.head.sheet}" has no column for ${fields.join(', ')}`]
      : [];
  });
  const named = all.map((name) => ({ name }));
  const gone = [...all, ...readLastTime].includes(REPORT_SHEET)
    ? []
    : readLastTime.filter((name) => !sheetNamed(named, name));
  const sharesRow = tables.every(({ header }) => header.rowNumber === tables[0]?.header.rowNumber);
  return {
    ...reading,
    sheet: undefined,
    sheets,
    headerRow: sharesRow ? reading.headerRow : undefined,
    ignoredSheets: all.filter((name) => !sheets.some((sheet) => sheet.name === name)),
    notes: [
      ...reading.notes,
      ...lacking,
      ...gone.map((name) => `The last file's sheet "${name}" is not in this one`),
    ],
  };
}
