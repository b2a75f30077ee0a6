import { openCache, readSegment } from '@feedwright/accepted-set';
import type { BlobRef } from '@feedwright/contracts';
import type { Job, Workplace } from '@feedwright/worker-pool';
import { findLayout } from './layout/find-layout';
import { sample } from './layout/sample';

async function loadCache(previous: BlobRef, { blobs }: Workplace): Promise<void> {
  await openCache(blobs, previous);
}

/** What the parser runs in worker processes. */
export const PARSER_TASKS = { findLayout, loadCache, readSegment, sample };
export type ParserJob = Job<typeof PARSER_TASKS>;
