import type { BlobRef } from '@feedwright/contracts';
import { openCache } from './cache';
import { findLayout } from './find-layout';
import { judge } from './judge';
import { readSegment } from './read-segment';
import { sample } from './sample';
import { settle } from './settle';
import type { Workplace } from './workplace';

async function loadCache(previous: BlobRef, { blobs }: Workplace): Promise<void> {
  await openCache(blobs, previous);
}

export const TASKS = { findLayout, loadCache, readSegment, settle, judge, sample };
