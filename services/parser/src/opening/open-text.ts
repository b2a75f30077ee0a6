import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { asWholeFile, TextFile, type LocalText } from '@feedwright/blobs';
import { FileRefused, isBlank, type Cell } from '@feedwright/contracts';
import {
  decoderFor,
  encodingOf,
  hidesLineBreaks,
  refusalInFile,
  scanRows,
  spellContext,
  transcode,
  type Delimited,
  type RowVisitor,
} from '@feedwright/reading';
import type { OpenOptions, SheetRow } from '../formats/sheet';
import type { BodyWriter } from './body-writer';
import type { Body, OpenedFile, OpenedHead, RowShaper } from './opened-file';

const DELIMITERS = [',', ';', '\t', '|'];
const SNIFF_BYTES = 2 ** 16;
const STEP_BYTES = 2 ** 14;
const COPY_BYTES = 2 ** 19;
/** Once it has a few rows, a head of very long ones stops at this average. */
const HEAD_BYTES_PER_ROW = 2 ** 13;
const HEAD_ROWS_MIN = 20;
/** Excel obeys this first line and does not show it, so it is a line but not a row. */
const SEP_LINE = /^"?sep=([^\r\n])"?[,;\t ]*(\r\n|\n|\r)/i;

export async function openDelimitedText(
  upload: LocalText,
  options: OpenOptions,
  headRows: number,
): Promise<OpenedFile> {
  const { text, start, encoding, encodingNow } = await lineByLine(upload, options);
  using file = new TextFile(text);
  const sniffed = file.read(start, start + SNIFF_BYTES).toString('latin1');
  const [sepLine = '', declared] = SEP_LINE.exec(sniffed) ?? [];
  const top = { text, start: start + sepLine.length, firstLine: sepLine ? 2 : 1 };

  const { delimiter = declared, quote = '"', escape } = options.settings;
  const present = DELIMITERS.filter((candidate) => sniffed.includes(candidate));
  const delimiters = delimiter ? [delimiter.replace('\\t', '\t')] : present.length > 0 ? present : [','];
  const heads = delimiters.map((delimiter) =>
    readHead(
      file,
      {
        kind: 'delimited',
        encoding: encodingNow,
        delimiter,
        quote,
        escape: escape === quote ? undefined : escape,
      },
      top,
      options,
      headRows,
    ),
  );
  return {
    heads,
    sheets: [],
    encoding,
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}

/** The text in a form whose lines can be found without decoding it. */
async function lineByLine(
  text: LocalText,
  { settings, scratchFolder }: OpenOptions,
): Promise<{ text: LocalText; start: number; encoding: string; encodingNow: string }> {
  using file = new TextFile(text);
  const { encoding, markBytes } = encodingOf(file.read(0, 3), settings.encoding);
  if (!hidesLineBreaks(encoding)) return { text, start: markBytes, encoding, encodingNow: encoding };
  const transcoded = join(scratchFolder, 'transcoded');
  await transcode(await asWholeFile(text, scratchFolder), encoding, transcoded);
  return { text: { path: transcoded }, start: 0, encoding, encodingNow: 'utf-8' };
}

function readHead(
  file: TextFile,
  dialect: Delimited,
  top: Body & { firstLine: number },
  { settings: { headerRow = 0 }, limits }: OpenOptions,
  headRows: number,
): OpenedHead {
  const rows: SheetRow[] = [];
  const lastLines = new Map<number, { offset: number; length: number; line: number }>();
  let [offset, row, line, rowsBelow] = [top.start, 1, top.firstLine, 0];
  const visitor: RowVisitor = {
    parsed(cells, at, source, lines) {
      if (cells.every(isBlank)) return;
      const rowNumber = row + at.row;
      rows.push({ rowNumber, cells });
      lastLines.set(rowNumber, { offset: at.offset, length: source.length, line: line + at.line + lines });
      if (rowNumber > headerRow) rowsBelow++;
    },
  };

  function ownBody(rowNumber: number): Body & { firstLine: number } {
    const header = lastLines.get(rowNumber);
    if (!header) return top;
    using reopened = new TextFile(top.text);
    const end = header.offset + header.length;
    const breakBytes = reopened.read(end, end + 2).toString('latin1') === '\r\n' ? 2 : 1;
    return { text: top.text, start: Math.min(file.size, end + breakBytes), firstLine: header.line };
  }

  function further(isWanted: (cells: Cell[]) => boolean): SheetRow[] {
    using reopened = new TextFile(top.text);
    const found: SheetRow[] = [];
    let [from, firstRow] = [offset, row];
    const visitor: RowVisitor = {
      parsed(cells, at) {
        if (!cells.every(isBlank) && isWanted(cells)) found.push({ rowNumber: firstRow + at.row, cells });
      },
    };
    try {
      while (found.length < HEAD_ROWS_MIN && from < reopened.size && firstRow <= limits.rows) {
        const after = scanRows({ file: reopened, dialect, limits, visitor }, from, from + SNIFF_BYTES);
        [from, firstRow] = [after.offset, firstRow + after.row];
      }
    } catch (error) {
      // Reading the body meets the same fault, and knows its line.
      if (!(error instanceof FileRefused)) throw error;
    }
    return found;
  }

  /** Each row keeps its own text, so that its shape and its lines are judged as in any other file. */
  async function copyRows(headerRow: number, writer: BodyWriter, shape?: RowShaper): Promise<number> {
    using reopened = new TextFile(top.text);
    const decoder = decoderFor(dialect.encoding, { fatal: false });
    let { start, firstLine } = ownBody(headerRow);
    let firstRow = headerRow + 1;
    const visitor: RowVisitor = {
      parsed(cells, at, source) {
        const rowNumber = firstRow + at.row;
        const isCutOff = at.offset + source.length === reopened.size;
        const context = cells.every(isBlank) ? undefined : shape?.(cells, rowNumber, isCutOff).context;
        const text = dialect.encoding === 'utf-8' ? source.toString() : decoder.decode(source);
        writer.add(rowNumber, `${spellContext(context ?? {})}${dialect.delimiter}${text}\n`);
      },
    };
    while (start < reopened.size) {
      try {
        const after = scanRows({ file: reopened, dialect, limits, visitor }, start, start + COPY_BYTES);
        [start, firstRow, firstLine] = [after.offset, firstRow + after.row, firstLine + after.line];
      } catch (error) {
        const isOfScan = error instanceof FileRefused && error.problems.some(({ line }) => line !== null);
        throw isOfScan ? refusalInFile(error, firstRow, firstLine) : error;
      }
      // Lets the news of finished segments go out.
      await setImmediate();
    }
    return 0;
  }

  const head = { dialect, rows, ownBody, copyRows, further };
  try {
    while (
      offset < file.size &&
      rowsBelow < (offset < headRows * HEAD_BYTES_PER_ROW ? headRows : HEAD_ROWS_MIN)
    ) {
      if (row > limits.rows) break;
      const after = scanRows({ file, dialect, limits, visitor }, offset, offset + STEP_BYTES);
      [offset, row, line] = [after.offset, row + after.row, line + after.line];
    }
    return { ...head, whole: offset >= file.size };
  } catch (error) {
    // The delimiter may be the wrong one. If it is right, reading the body meets the same fault.
    if (!(error instanceof FileRefused)) throw error;
    return { ...head, whole: false, failure: refusalInFile(error, row, line) };
  }
}
