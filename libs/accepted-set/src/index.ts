export { type AcceptedSet } from './accepted-set';
export { activeItems, pairRecords } from './against-table/pairs';
export {
  allRecords,
  collectSuspects,
  ROWS_PER_LOOKUP,
  suspectsInTable,
  type Suspects,
} from './against-table/suspects';
export { openAcceptedSet } from './frozen/open-accepted-set';
export { openCache } from './segments/cache';
export { readSegment } from './segments/read-segment';
export { sharedHasher } from './store/hash';
export {
  CHECKPOINT_ROWS,
  type FrozenSet,
  type ParsedFile,
  type Segment,
  type SegmentContent,
} from './store/manifest';
export { indexRecords } from './store/record-index';
export {
  ASIDE,
  BAD,
  DIGEST,
  FILTERED,
  GOOD,
  KEY_HASH,
  LINE,
  loadRecordTable,
  RecordTable,
  ROW,
} from './store/record-table';
