import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { columnIndex, type Limits } from '@feedwright/contracts';
import type { Archive } from '../packing/archive';
import { MergeList } from '../workbooks/merge-list';

const NAME = 'mergeCell';
const MERGE =
  /<(?:[\w.-]+:)?mergeCell\s+ref\s*=\s*["']\$?([A-Z]{1,3})\$?(\d{1,9}):\$?([A-Z]{1,3})\$?(\d{1,9})["']/g;
/** More than a merge's tag, which the end of a chunk may cut in two. */
const TAG_BYTES_MAX = 512;

/**
 * A worksheet lists its merges after its rows, which need them. So it is unpacked once beforehand and searched as
 * bytes, which takes a small part of the time that parsing it does.
 */
export async function findMerges(archive: Archive, part: string, limits: Limits): Promise<MergeList> {
  const merges = new MergeList(limits);
  let isUtf16: boolean | undefined;
  let held = '';
  for await (const chunk of archive.read(part)) {
    isUtf16 ??= getBOMEncoding(chunk)?.startsWith('utf-16') ?? false;
    const isPassedOver = !isUtf16 && chunk.length > 2 * TAG_BYTES_MAX && !chunk.includes(NAME);
    const wanted = chunk.toString('latin1', 0, isPassedOver ? TAG_BYTES_MAX : chunk.length);
    // The tags are ASCII, to which UTF-16 only adds zero bytes.
    const text = held + (isUtf16 ? wanted.replaceAll('\0', '') : wanted);
    let end = 0;
    for (const { 0: tag, 1: left = '', 2: top, 3: right = '', 4: bottom, index } of text.matchAll(MERGE)) {
      merges.add({
        top: Number(top),
        left: columnIndex(left),
        bottom: Number(bottom),
        right: columnIndex(right),
      });
      end = index + tag.length;
    }
    held = isPassedOver
      ? chunk.toString('latin1', chunk.length - TAG_BYTES_MAX)
      : text.slice(Math.max(end, text.length - TAG_BYTES_MAX));
  }
  return merges;
}
