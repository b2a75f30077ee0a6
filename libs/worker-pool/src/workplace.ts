import type { BlobStore } from '@feedwright/blobs';
import type { Limits } from '@feedwright/contracts';

/** What every task in a worker has at hand. */
export interface Workplace {
  blobs: BlobStore;
  limits: Limits;
}
