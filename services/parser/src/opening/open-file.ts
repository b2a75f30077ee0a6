import type { Reading } from '@feedwright/contracts';
import { unpack } from '../formats/packing/unpack';
import type { OpenOptions } from '../formats/sheet';
import { HEADER_SEARCH_ROWS } from '../layout/head';
import { openSheets } from './open-sheets';
import { openDelimitedText } from './open-text';
import type { OpenedFile } from './opened-file';

/** Opens a file of any format, and reads enough of it to find the header and `records` rows below. */
export async function openFile(
  path: string,
  options: OpenOptions,
  records: number,
): Promise<OpenedFile & Pick<Reading, 'format' | 'packing'>> {
  const unpacked = await unpack(path, options);
  const headRows = HEADER_SEARCH_ROWS + records;
  const source = await (unpacked.format === 'csv'
    ? openDelimitedText(unpacked.path, options, headRows)
    : openSheets(unpacked, options, headRows));
  return { ...source, format: unpacked.format, packing: unpacked.packing };
}
