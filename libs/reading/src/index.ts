export { type Description, type FileRow, type FileSample, type NestedList } from './file-sample';
export { loadProblems, ProblemList } from './report/problem-list';
export { readProblems, readReport } from './report/read-report';
export { reportRefusal, type Rejected } from './report/refusal';
export { writeReport, type StoredReport } from './report/report-writer';
export { Corrections, loadCorrections, misplacedCorrection } from './rows/corrections';
export { EACH_SOURCE, fileColumns } from './rows/file-columns';
export { hiddenKeyFinder } from './rows/hidden-keys';
export { ignoreReasons, REPEATED_HEADER, repeatsHeader } from './rows/ignore-rows';
export { interpretParts, problemInFile } from './rows/interpret-parts';
export { keySources, sourcesOf } from './rows/key-sources';
export {
  cellAt,
  columnName,
  columnsRead,
  CONSTANT,
  HEADING,
  SHEET,
  type Fill,
  type Layout,
  type PartLayout,
  type RowShape,
} from './rows/layout';
export { MARKS, type Mark } from './rows/marks';
export { mergedItemChecker } from './rows/merged-values';
export { hasExtraCells } from './rows/misshapen-rows';
export { fullRows, isTotalLabel, mayBeNoItem, nonItemFinder, type NonItem } from './rows/non-items';
export { createPartReader, type RecordOutcome } from './rows/part-reader';
export { nameInFile, ofPart, rulesByPart, type PartRules } from './rows/parts';
export { recordKinds } from './rows/record-kinds';
export { createRecordReader, type RowOutcome } from './rows/record-reader';
export { type Rules } from './rows/rules';
export { parseRows, spellCells, type Delimited, type Dialect } from './text/dialect';
export { decoderFor, encodingOf, hidesLineBreaks, knownEncoding, transcode } from './text/encoding';
export { pickRows, type Stretch } from './text/pick-rows';
export { placeInFile, refusalInFile, type Place } from './text/place';
export { type Known, type RowCache } from './text/recognise';
export { spellContext, type RowContext } from './text/row-context';
export { scanRows, type RowVisitor } from './text/scan';
