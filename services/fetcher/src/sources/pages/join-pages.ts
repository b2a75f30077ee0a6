import { PAGES_END, PAGES_MARK } from '@feedwright/contracts';
import type { PageTree } from './page-tree';

const LINE_BREAK = /[\r\n]/;

/** One file of all the pages. Lines are joined under one header; documents are kept apart, as they came. */
export async function* joinPages(pages: AsyncIterable<PageTree>): AsyncIterable<Uint8Array> {
  let count = 0;
  let isDocument = false;
  for await (const { format, bytes, header } of pages) {
    const isFirst = count++ === 0;
    isDocument = format === 'json' || format === 'xml';
    if (isDocument) {
      yield Buffer.from(`${isFirst ? `${PAGES_MARK} ${format}` : ''}\n${bytes.length}\n`);
      yield bytes;
      continue;
    }
    const lines = bytes.subarray(isFirst ? 0 : header?.end);
    yield lines;
    if (lines.length > 0 && !LINE_BREAK.test(lines.toString('latin1', lines.length - 1)))
      yield Buffer.from('\n');
  }
  if (isDocument) yield Buffer.from(PAGES_END);
}
