export { changedOffers, readRevisions, type Revisions } from './changed-offers';
export { mergeAll, mergeChanges, type Merged } from './merge';
export { mergedFile, specOfFile } from './merged-file';
export { compileOffers, withOfferInputs } from './offer-rules';
export { inMergeSnapshot, type Merging } from './open-merge';
export { findMerge, type MergeRecord } from './merge-record';
