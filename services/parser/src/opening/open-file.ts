import { asWholeFile, type LocalText } from '@feedwright/blobs';
import type { Reading } from '@feedwright/contracts';
import { isPlainText, unpack } from '../formats/packing/unpack';
import type { OpenOptions } from '../formats/sheet';
import { HEADER_SEARCH_ROWS } from '../layout/head';
import { openSheets } from './open-sheets';
import { openDelimitedText } from './open-text';
import type { OpenedFile } from './opened-file';

/** Opens a file of any format, and reads enough of it to find the header and `records` rows below. */
export async function openFile(
  upload: LocalText,
  options: OpenOptions,
  records: number,
): Promise<OpenedFile & Pick<Reading, 'format' | 'packing'>> {
  const headRows = HEADER_SEARCH_ROWS + records;
  // Only such text can be read where it is stored, even as a difference.
  if (isPlainText(upload, options))
    return { ...(await openDelimitedText(upload, options, headRows)), format: 'csv' };
  const unpacked = await unpack(await asWholeFile(upload, options.scratchFolder), options);
  const source = await (unpacked.format === 'csv'
    ? openDelimitedText({ path: unpacked.path }, options, headRows)
    : openSheets(unpacked, options, headRows));
  return { ...source, format: unpacked.format, packing: unpacked.packing };
}
