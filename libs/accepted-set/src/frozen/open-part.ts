import type { BlobStore } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';
import type { AcceptedSet } from '../accepted-set';
import { openAcceptedSet } from './open-accepted-set';

/** A file's records for one catalog, if it had any say there. They are loaded, so a lost blob shows at once. */
export async function openPart(
  blobs: BlobStore,
  accepted: BlobRef,
  catalog: string,
): Promise<AcceptedSet | undefined> {
  const own = await openAcceptedSet(blobs, accepted);
  const part = [own, ...own.parts].find(({ spec, absent }) => spec.feed.catalog === catalog && !absent);
  part?.expect();
  return part;
}
