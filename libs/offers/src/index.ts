export { changedOffers, readRevisions, type Revisions } from './changed-offers';
export { expectedProducts, type ExpectedProduct } from './expected-products';
export { mergeAll, mergeChanges, type Merged } from './merge';
export * from './merge-record';
export { mergedFile, specOfFile, winnerInRow } from './merged-file';
export * from './offer-origins';
export { compileOffers, withOfferInputs } from './offer-rules';
export { inMergeSnapshot, type Merging } from './open-merge';
export * from './show-offers';
