import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cellText, DEFAULT_LIMITS, FileRefused, type FileSettings, type Limits } from '@feedwright/contracts';
import { openWorkbook } from '@feedwright/parser/formats/open-workbook';
import { unpack } from '@feedwright/parser/formats/packing/unpack';
import type { Format, SheetRow } from '@feedwright/parser/formats/sheet';

interface Reading {
  settings?: FileSettings;
  limits?: Partial<Limits>;
  /** The headers that a feed would ask for. */
  wanted?: string[];
  /** Another format's reader, in place of the one that the content calls for. */
  as?: Format;
}

/** Reads a file's content to the end. Delimited text is only named, and has no sheets here. */
export async function readWorkbook(
  content: Uint8Array | string,
  { settings = {}, limits, wanted, as }: Reading = {},
) {
  const scratchFolder = await mkdtemp(join(tmpdir(), 'feedwright-formats-'));
  const options = {
    settings,
    limits: { ...DEFAULT_LIMITS, ...limits },
    scratchFolder,
    wantedHeaders: wanted,
  };
  let workbook;
  try {
    await writeFile(join(scratchFolder, 'file'), content);
    const unpacked = await unpack(join(scratchFolder, 'file'), options);
    workbook =
      unpacked.format === 'csv'
        ? undefined
        : await openWorkbook({ ...unpacked, format: as ?? unpacked.format }, options);
    const sheets = [];
    for (const sheet of workbook?.sheets ?? []) {
      const rows: SheetRow[] = [];
      for await (const batch of sheet.rows()) rows.push(...batch);
      sheets.push({ name: sheet.name, hidden: sheet.hidden, headers: sheet.headers, rows });
    }
    return { format: unpacked.format, packing: unpacked.packing, sheets };
  } finally {
    await workbook?.close();
    await rm(scratchFolder, { recursive: true });
  }
}

export async function readCells(...file: Parameters<typeof readWorkbook>) {
  return (await readWorkbook(...file)).sheets[0]!.rows.map(({ cells }) => cells);
}

/** The records of an XML or JSON document, each as its non-empty texts by header. */
export async function readRecords(...file: Parameters<typeof readWorkbook>) {
  const { headers, rows } = (await readWorkbook(...file)).sheets[0]!;
  return rows.map(({ cells }) =>
    Object.fromEntries(
      cells.flatMap((cell, index) => (cell === '' ? [] : [[headers![index], cellText(cell)]])),
    ),
  );
}

export async function refusalOf(...file: Parameters<typeof readWorkbook>) {
  try {
    await readWorkbook(...file);
  } catch (error) {
    if (error instanceof FileRefused) return error.problems[0]!;
    throw error;
  }
  throw new Error('The file was read, and should have been refused.');
}
