import type { LocalText } from '@feedwright/blobs';
import type { Cell, Reading } from '@feedwright/contracts';
import type { Description, Dialect, RowContext } from '@feedwright/reading';
import type { SheetRow } from '../formats/sheet';
import type { Head, Header } from '../layout/head';
import type { BodyWriter } from './body-writer';

/** A file's rows below the header, as a local text. */
export interface Body {
  text: LocalText;
  start: number;
  firstLine: number | null;
}

/** Is shown each row that holds something, and says how to store it. `isCutOff`: the text ends inside the row. */
export type RowShaper = (
  cells: Cell[],
  rowNumber: number,
  isCutOff?: boolean,
) => { cells: Cell[]; context: RowContext };

export interface OpenedHead extends Head {
  dialect: Dialect;
  /** The head reaches to the end of the file. */
  whole: boolean;
  /** The fault at which the head ends. */
  failure?: Error;
  /** Delimited text: the first few wanted rows beyond the head. */
  further?(isWanted: (cells: Cell[]) => boolean): SheetRow[];
  /** Delimited text: the rows below the given one, where they are. */
  ownBody?(headerRow: number): Body;
  /** Writes out the rows below the given one, and says how many of them are hidden. */
  copyRows(headerRow: number, writer: BodyWriter, shape?: RowShaper): Promise<number>;
}

/** An upload, opened: each way in which it could be read. */
export interface OpenedFile extends AsyncDisposable {
  heads: OpenedHead[];
  sheets: string[];
  /** The encoding that delimited text came in. */
  encoding?: string;
}

export const cellsOf = (rows: readonly { cells: Cell[] }[]): Cell[][] => rows.map(({ cells }) => cells);

export function describe(
  source: OpenedFile & Pick<Reading, 'format' | 'packing'>,
  { head, rowNumber, headers, parts }: Header<OpenedHead>,
): Description {
  return {
    format: source.format,
    packing: source.packing,
    encoding: source.encoding,
    delimiter: head.dialect.kind === 'delimited' ? head.dialect.delimiter : undefined,
    escape: head.dialect.kind === 'delimited' ? head.dialect.escape : undefined,
    sheet: head.sheet,
    ignoredSheets: source.sheets.filter((name) => name !== head.sheet),
    headerRow: head.headers ? undefined : (parts?.firstRow ?? rowNumber),
    headerRows: parts?.rows.length,
    headers,
  };
}
