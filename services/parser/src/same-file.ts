import type { FrozenSet, ParsedFile, PartContent, Segment } from '@feedwright/accepted-set';
import { unlessUnreadable, type Shelf } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';

/** The reading of an earlier file with the very same bytes, under names that belong to this import. */
export async function reuseReading(shelf: Shelf, upload: BlobRef, earlier: FrozenSet): Promise<ParsedFile> {
  const { counts, contentHash, ignored, dropped, merges, withheld, verdicts, numbering, joined, ...file } =
    earlier;
  const copyVerified = (kind: string, ref: BlobRef): Promise<BlobRef> =>
    shelf.blobs.withText(ref, () => shelf.copy(kind, ref));
  const copyContent = async <Content extends PartContent>(segment: Content): Promise<Content> => ({
    ...segment,
    table: await copyVerified('table', segment.table),
    known: segment.known && { ...segment.known, runs: await copyVerified('runs', segment.known.runs) },
    problems: segment.problems && (await copyVerified('problems', segment.problems)),
    values: segment.values && (await unlessUnreadable(shelf.copy('values', segment.values))),
  });
  const copySegment = async (segment: Segment): Promise<Segment> => ({
    ...(await copyContent(segment)),
    parts: segment.parts && (await Promise.all(segment.parts.map(copyContent))),
  });

  const { inherited } = file;
  if (inherited) await shelf.joinChain(inherited.chain);
  for (const { table } of inherited?.packs.flat() ?? [])
    await shelf.blobs.withFile(table, async () => undefined);

  const textIsUpload = file.text.bytes === upload.bytes && file.text.checksum === upload.checksum;
  const [text, segments] = await Promise.all([
    textIsUpload ? upload : copyVerified('text', file.text),
    Promise.all(file.segments.map(copySegment)),
  ]);
  const passed =
    dropped || verdicts || counts.rejected > 0 ? undefined : { counts, contentHash, ignored, numbering };
  return { ...file, text, segments, passed };
}
