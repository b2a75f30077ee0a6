export * from './applying/applied-files';
export * from './applying/committed-counts';
export * from './applying/part-scopes';
export { RowsRefused } from './applying/read-back';
export * from './applying/receipts';
export { canStandIn } from './applying/stand-ins';
export { RowsMoved } from './applying/rows-moved';
export * from './applying/write-parts';
export {
  ACTIVE,
  altersItem,
  decodeChange,
  groupsOf,
  isPublished,
  lineFormatOf,
  plannedFields,
  restates,
  shownEffect,
  storedKeyOf,
  withoutNewValues,
  writtenFields,
  type Change,
  type LineFormat,
} from './change-log/change';
export { ChangesetWriter, type NewItems } from './change-log/changeset-writer';
export {
  deleteUnusedChangesets,
  loadParts,
  loadPlan,
  readChanges,
  type Handovers,
  type Parking,
  type Plan,
  type PlannedBatch,
  type PlanParts,
  type PlanRecord,
} from './change-log/changesets';
export { DELETED_TAG } from './change-log/chunk-draft';
export * from './change-log/departures';
export * from './change-log/family-batches';
export * from './change-log/family-preview';
export * from './change-log/find-changes';
export * from './change-log/history';
export * from './change-log/item-events';
export { deleteOldKeeps } from './change-log/kept-values';
export { mayAlter } from './change-log/key-index';
export { moveOf } from './change-log/moves';
export * from './change-log/plan-lists';
export { plannedChangeOf, readPlanDetails, readPlanProblems } from './change-log/preview';
export * from './change-log/renames';
export {
  catalogsWritten,
  isPlanOutdated,
  renamingRunsFrom,
  runsOfImport,
  runsSince,
  type Run,
} from './change-log/runs';
export * from './change-log/touched-fields';
export * from './change-log/whole-details';
export * from './definitions/delete-catalog';
export * from './definitions/feeds';
export * from './definitions/holdings';
export { releaseCatalog } from './definitions/install-trigger';
export * from './definitions/lookups';
export * from './definitions/registry';
export * from './definitions/save-catalog';
export * from './items/children';
export { addFollowing, afterRenames, keyAfter, referencesTo, type NewKeys } from './items/following';
export * from './items/item-edit';
export * from './items/item-model';
export { identitiesWithNotes, readItemStates } from './items/item-states';
export { LineCursor } from './items/line-cursor';
export * from './items/look-up';
export { keepsValue } from './items/retyped-values';
export * from './items/scan-rows';
export * from './items/list-overrides';
export * from './items/read-items';
export * from './items/scopes';
export { identitiesLabelled } from './items/search';
export * from './lookups/lookup-keys';
export * from './lookups/stored-spelling';
export * from './outside/catch-up';
export { checkCapture } from './outside/find-gap';
export { pendingTransactions, readNetWrites } from './outside/net-writes';
export { changesOfWrite } from './outside/outside-changes';
export { pageOf, readCursor } from './page';
export * from './review/keep-review-list';
export * from './review/review-list';
export { bindingOf } from './table/binding';
export { keyIndexes } from './table/check-table';
export type { FieldColumn, Lookup } from './table/field-column';
export { lengthOf, type ColumnShape } from './table/inspect';
export * from './table/foreign-keys';
export { openTable, sha256Of, type CatalogTable } from './table/open-table';
export * from './table/rehearsal-table';
export * from './table/snapshot';
export * from './table/unique-indexes';
export { continuesCapture } from './outside/watch';
export { NextVersion, reserveCatalog } from './switching/next-version';
export { CannotSwitch, choosePublishing, FIRST_LOAD_ITEMS_MIN, inPlace } from './switching/publishing';
