import type { Reading } from '@feedwright/contracts';
import { unpack, type OpenOptions } from '@feedwright/formats';
import { HEADER_SEARCH_ROWS } from './head';
import type { Source } from './source';
import { openTextSource } from './text-source';
import { openWorkbookSource } from './workbook-source';

/** Opens a file of any format, and reads enough of it to find the header and `records` rows below. */
export async function openSource(
  path: string,
  options: OpenOptions,
  records: number,
): Promise<Source & Pick<Reading, 'format' | 'packing'>> {
  const unpacked = await unpack(path, options);
  const headRows = HEADER_SEARCH_ROWS + records;
  const source = await (unpacked.format === 'csv'
    ? openTextSource(unpacked.path, options, headRows)
    : openWorkbookSource(unpacked, options, headRows));
  return { ...source, format: unpacked.format, packing: unpacked.packing };
}
