import type { FileSettings } from '@feedwright/contracts';
import type { HttpResponse } from '@feedwright/egress';
import { announcementsOf, announcingHeaders } from './announcements';
import { Page } from './page';
import { formatOf, PAGE_BYTES_MAX, parsePage, START_BYTES, type PageTree } from './page-tree';

/** Passes the content on, and throws at its end if it says that it is only a part of the list. */
export async function* refuseFirstOfMany(
  content: AsyncIterable<Uint8Array>,
  response: HttpResponse,
  file: FileSettings,
): AsyncIterable<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of content) {
    if ((bytes += chunk.length) <= PAGE_BYTES_MAX) chunks.push(chunk);
    else chunks.length = 0;
    yield chunk;
  }
  const tree = chunks.length > 0 && treeOf(chunks, response, file);
  const claim = tree && claimOf(new Page(tree, response, file.records));
  if (!claim) return;
  throw new Error(
    `The answer is only one page of a longer list: ${claim}. Set source.pages to say how the others are reached, or to none if this is all that you want.`,
  );
}

function treeOf(chunks: Uint8Array[], { headers }: HttpResponse, file: FileSettings): PageTree | undefined {
  try {
    const canAnnounce =
      formatOf(Buffer.concat(chunks, START_BYTES), file) !== 'csv' || announcingHeaders(headers).length > 0;
    return canAnnounce ? parsePage(Buffer.concat(chunks), file) : undefined;
  } catch {
    // The parser says better what is wrong with it.
    return undefined;
  }
}

function claimOf(page: Page): string | undefined {
  const { next, hasMore, total, pageCount } = announcementsOf(page);
  const count = page.records?.length ?? Infinity;
  if (next) return `${next.path} leads to a next page`;
  if (hasMore) return `${hasMore.path} is ${hasMore.value}`;
  if (total && Number(total.value) > count) return `${total.path} is ${total.value}, and it holds ${count}`;
  return pageCount && Number(pageCount.value) > 1 ? `${pageCount.path} is ${pageCount.value}` : undefined;
}
