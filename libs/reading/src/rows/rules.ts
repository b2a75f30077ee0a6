import type { BlobRef, FeedSpec } from '@feedwright/contracts';
import type { Interpretation } from '@feedwright/values';
import type { Layout } from './layout';

/** All that decides what a row's bytes mean. */
export interface Rules {
  spec: FeedSpec;
  layout: Layout;
  interpretation: Interpretation;
  corrections?: BlobRef;
}
