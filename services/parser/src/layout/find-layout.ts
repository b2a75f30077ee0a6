import { isDeepStrictEqual } from 'node:util';
import type { ParsedFile } from '@feedwright/accepted-set';
import { readJson, TextFile, type LocalText } from '@feedwright/blobs';
import {
  FileRefused,
  namesManySheets,
  pathOfAnyMember,
  splitEachHeader,
  type BlobRef,
  type Cell,
  type Correction,
  type FeedSpec,
  type Reading,
} from '@feedwright/contracts';
import {
  columnName,
  columnsRead,
  CONSTANT,
  Corrections,
  createRecordReader,
  HEADING,
  ignoreReasons,
  interpretParts,
  nameInFile,
  rulesByPart,
  type Description,
  type Layout,
  type Rules,
} from '@feedwright/reading';
import type { Interpretation } from '@feedwright/values';
import { counted } from '@feedwright/words';
import type { Workplace } from '@feedwright/worker-pool';
import { checkContextIsThere, checkCorrectedRows } from '../context/checks';
import { headingFinder } from '../context/headings';
import { columnUses, needsContext } from '../context/track-context';
import type { SheetRow } from '../formats/sheet';
import { openFile } from '../opening/open-file';
import { cellsOf, describe, type OpenedFile, type OpenedHead } from '../opening/opened-file';
import { EarlyCuts, type TextRange } from '../segments/early-cuts';
import { bytesToParse, guessSplitPoints } from '../segments/split';
import { findHeader, headerRowsHint, noHeader } from './find-header';
import { rowsBefore, rowsBelow, type Header } from './head';
import { headersOfSheets, joinTables, ofManySheets, onThisSheet, type Table } from './many-sheets';
import { listHeaders } from './list-headers';
import { matchColumns, spelledHeaders } from './match-columns';
import { rowShape, usualWidth } from './row-shape';
import { statedCurrencies } from './stated-currencies';
import { writeBody } from './write-body';

/** The first records show the shape of a row, and usually how numbers and dates are written. */
const HEAD_RECORDS = 100;
const LIGHT_BYTES_MAX = 10 * 2 ** 20;

export interface LayoutTask {
  spec: FeedSpec;
  upload: LocalText;
  scratchFolder: string;
  corrections?: BlobRef;
  /** How the feed's last file was read. */
  earlier?: Pick<Rules, 'layout' | 'interpretation'>;
  /** Its records can be built on. */
  inherits?: boolean;
  /** The sheets that were read of it, under whatever definition. */
  lastSheets?: string[];
}

export interface FoundLayout extends Pick<ParsedFile, 'reading' | 'top'> {
  rules: Rules;
  /** The rules are those of the earlier file, so what its rows meant still holds. */
  asEarlier: boolean;
  /** The local text that has the rows: the upload, or a file in the scratch folder. */
  text: LocalText;
  splitPoints: number[];
  /** One worker reads it before a second has started and warmed up. */
  isLight: boolean;
  firstRow: number;
  firstLine: number | null;
}

/** Rows of a workbook that can be read while the later ones are still being written out. */
export interface EarlySegment extends Pick<FoundLayout, 'rules' | 'asEarlier'>, TextRange {}

/** Finds the feed's columns in a file, and cuts the rows below them into segments. */
export async function findLayout(
  task: LayoutTask,
  { blobs, limits }: Workplace,
  announce: (segment: EarlySegment) => void,
): Promise<FoundLayout> {
  const { spec, scratchFolder, corrections, earlier, lastSheets = [] } = task;
  const options = {
    settings: spec.feed.file,
    limits,
    scratchFolder,
    wantedHeaders: spelledHeaders(spec),
    lists: listHeaders(spec),
  };
  await using source = await openFile(task.upload, options, HEAD_RECORDS);
  const readsMany =
    namesManySheets(spec.feed.file.sheet) &&
    source.heads.some(({ sheet, headers }) => sheet !== undefined && !headers);
  const tables = findTables(source, spec, readsMany ? lastSheets : undefined);
  const [{ header }] = tables;
  const { absent, places, ...joined } = readsMany
    ? joinTables(spec, tables)
    : { ...tables[0], places: undefined };
  const layout = readsMany || needsContext(joined.layout) ? withContext(joined.layout) : joined.layout;

  const fixes = corrections ? await readJson<Correction[]>(blobs, corrections) : [];
  // This refuses a correction of a field that the file lacks, before any row is read.
  new Corrections(fixes, { spec, layout });
  const records = firstRecords(spec, header);
  // Where each sheet starts changes no row's meaning.
  const asEarlier =
    earlier !== undefined &&
    isDeepStrictEqual(asStored({ ...earlier.layout, sheets: undefined }), asStored(layout));
  const interpretation = asEarlier ? earlier.interpretation : likelyInterpretation(spec, layout, records);
  const rules: Rules = { spec, layout, interpretation, corrections };

  const cuts = new EarlyCuts((range) => announce({ rules, asEarlier, ...range }));
  const { text, start, firstLine, hiddenRows, sheets } = await writeBody(
    { spec, tables, layout, places, corrections: fixes, scratchFolder, limits },
    (path, bytes) => cuts.grown(path, bytes),
  );
  checkCorrectedRows(fixes, sheets, header.head.sheet);
  using file = new TextFile(text);
  const width = usualWidth(cellsOf(records), header.headers.length) + (layout.dialect.hasContext ? 1 : 0);
  const hasCache = asEarlier && !corrections && task.inherits === true;
  const reading = {
    ...withHiddenRows(readingOf(describe(source, header), rules, absent), hiddenRows),
    currencies: statedCurrencies(spec, tables[0].layout, cellsOf(records)),
  };
  return {
    rules: { ...rules, layout: { ...layout, sheets } },
    asEarlier,
    reading: sheets ? ofManySheets(reading, sheets, tables, source.sheets, lastSheets) : reading,
    top: rowsBefore(header.head, header.rowNumber + 1),
    text,
    splitPoints:
      cuts.finish(text.path, file.size) ?? guessSplitPoints(file, layout.dialect, { start, width, hasCache }),
    isLight: bytesToParse(file, hasCache) < LIGHT_BYTES_MAX,
    firstRow: header.rowNumber + 1,
    firstLine,
  };
}

const asStored = (layout: Layout): unknown => JSON.parse(JSON.stringify(layout));

/** Text that is written out with its context is written as UTF-8. */
function withContext({ dialect, ...layout }: Layout): Layout {
  const written = dialect.kind === 'delimited' ? { ...dialect, encoding: 'utf-8' } : dialect;
  return { ...layout, dialect: { ...written, hasContext: true } };
}

/** The one table that has the feed's columns or, given `lastSheets`, that of each sheet. */
function findTables(source: OpenedFile, spec: FeedSpec, lastSheets?: string[]): [Table, ...Table[]] {
  const tableOf = (header: Header<OpenedHead>, heads: OpenedHead[]): Table => {
    try {
      const table = { header, ...layOut(spec, header, firstRecords(spec, header), heads) };
      checkContextIsThere(table);
      return table;
    } catch (error) {
      throw lastSheets ? onThisSheet(error, header.head.sheet ?? '') : error;
    }
  };
  const [first, ...others] = lastSheets ? headersOfSheets(source, spec, lastSheets) : [];
  if (first) return [tableOf(first, [first.head]), ...others.map((header) => tableOf(header, [header.head]))];
  const header = findHeader(source.heads, spec);
  if (!header) throw noHeader(source.heads, spec.feed.file.headerRow);
  return [tableOf(header, source.heads)];
}

/** Ignored rows may be of another kind and length, so they show nothing about the records. */
function firstRecords(spec: FeedSpec, header: Header<OpenedHead>): SheetRow[] {
  const { head, headers, parts } = header;
  const rows = rowsBelow(header);
  const { absent, ...found } = matchColumns(spec, headers, Infinity);
  const layout = {
    ...found,
    dialect: head.dialect,
    headers,
    headerParts: parts?.rows,
  };
  const reasonToIgnore = ignoreReasons(layout);
  const findHeading = columnsRead(layout).includes(HEADING)
    ? headingFinder(layout, columnUses(spec, layout))
    : () => -1;
  const isRecord = (cells: Cell[]): boolean => reasonToIgnore(cells) === undefined && findHeading(cells) < 0;
  const records = rows.filter(({ cells }) => isRecord(cells));
  // Without a header, only a record can tell how long a row should be.
  return records.length > 0 || headers.length > 0 ? records : (head.further?.(isRecord) ?? []);
}

function layOut(
  spec: FeedSpec,
  header: Header<OpenedHead>,
  records: SheetRow[],
  heads: OpenedHead[],
): { layout: Layout; absent: string[] } {
  const {
    head: { dialect, failure },
    rowNumber,
    headers,
    parts,
  } = header;
  const rows = cellsOf(records);
  const width = [...rows, ...cellsOf(rowsBelow(header))].reduce(
    (most, { length }) => Math.max(most, length),
    headers.length,
  );
  const { problems, absent, ...found } = matchColumns(spec, headers, width);
  if (problems.length > 0) {
    // With no column found, the header may lie beyond whatever cut the head short.
    if (failure && found.columns.every((column) => column < 0)) throw failure;
    const row = parts?.firstRow ?? (rowNumber || null);
    const better = headerRowsHint(spec, heads);
    throw new FileRefused(problems.map((unmatched) => ({ ...unmatched, row, ...better })));
  }
  const shape = dialect.kind === 'delimited' ? rowShape(headers, columnsRead(found), rows) : undefined;
  return { layout: { dialect, headers, headerParts: parts?.rows, ...found, shape }, absent };
}

/** Only a start: the validator settles it from every row, and has rows read again if it was wrong. */
function likelyInterpretation(spec: FeedSpec, layout: Layout, records: SheetRow[]): Interpretation {
  const readRecord = createRecordReader({ spec, layout, interpretation: {} });
  const rows = records.flatMap(({ cells, rowNumber }) => {
    const outcome = readRecord(cells, rowNumber);
    if (outcome.kind !== 'records') return [];
    return [
      outcome.parts.map((own) => own.map(({ evidence }) => ({ evidence, rows: 1, firstRow: rowNumber }))),
    ];
  });
  return interpretParts(rulesByPart({ spec, layout }), (place) => rows.flatMap((row) => row[place] ?? []))
    .interpretation;
}

/** Real lists keep all their products in collapsed groups, so hidden rows are read, and the preview says so. */
function withHiddenRows(reading: Reading, hiddenRows = 0): Reading {
  if (hiddenRows === 0) return reading;
  const note = `${counted(hiddenRows, 'hidden row')} of the sheet, read like the others`;
  return { ...reading, hiddenRows, notes: [...reading.notes, note] };
}

function readingOf(description: Description, rules: Rules, absentColumns: string[]): Reading {
  const { headers, shape, fills = [] } = rules.layout;
  const columns = columnsRead(rules.layout);
  const spare = shape && headers[shape.least];
  const readInEach = new Set(headers.filter(splitEachHeader).map(pathOfAnyMember));
  const places = rulesByPart(rules).flatMap((part) =>
    part.layout.fields.flatMap((field, index): [string, number][] => {
      const column = part.layout.columns[index] ?? CONSTANT;
      return column === CONSTANT ? [] : [[nameInFile(part, field), column]];
    }),
  );
  return {
    ...description,
    headers,
    columns: Object.fromEntries(places.map(([field, column]) => [field, columnName(headers, column)])),
    places: Object.fromEntries(places.filter(([, column]) => column >= 0)),
    ignoredColumns: headers.filter(
      (header, column) =>
        header !== '' &&
        !columns.includes(column) &&
        !readInEach.has(pathOfAnyMember(header)) &&
        !fills.some(({ within }) => within === column),
    ),
    absentColumns,
    notes: spare ? [`The rows end before the last header, "${spare}", which is not read`] : [],
  };
}
