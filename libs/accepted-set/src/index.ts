export { type AcceptedSet } from './accepted-set';
export { activeItems, pairRecords } from './against-table/pairs';
export {
  allRecords,
  collectSuspects,
  ROWS_PER_LOOKUP,
  suspectsInTable,
  type Suspects,
} from './against-table/suspects';
export { linesOf } from './frozen/merged-lines';
export { OutdatedReading } from './frozen/check-lines';
export { hasEveryRowOf } from './frozen/has-every-row';
export { openAcceptedSet } from './frozen/open-accepted-set';
export { readLines } from './frozen/read-lines';
export { openPart } from './frozen/open-part';
export { recordsInQuestion, type InQuestion } from './frozen/in-question';
export { openCache } from './segments/cache';
export { readSegment } from './segments/read-segment';
export { partsOfFile, type FilePart } from './store/file-parts';
export { FileRecords } from './store/file-records';
export { heritageOf, joinPacks } from './store/heritage';
export {
  CHECKPOINT_ROWS,
  FILTERED_REASON,
  type FrozenSet,
  type ParsedFile,
  type PartContent,
  type PartVerdict,
  type Segment,
  type SegmentContent,
} from './store/manifest';
export { loadMerges, MERGED_DIGEST, MERGED_WORDS, mergeValues, saveMerges, SIGNATURE } from './store/merges';
export {
  ASIDE,
  BAD,
  DIGEST,
  FILTERED,
  GOOD,
  KEY_HASH,
  LINE,
  PARENT_HASH,
  RecordTable,
  ROW,
} from './store/record-table';
export * from './against-table/missing-children';
export type { ListedParents } from './against-table/pairs';
