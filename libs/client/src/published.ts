// The package's `feedwright/client`. It names its types, because the contracts' values are not part of it.
export type {
  AnswerOf,
  Correction,
  Counts,
  Defined,
  Definition,
  DefinitionOutcome,
  DefinitionVersion,
  HistoryEntry,
  HoldName,
  ImportEntryView,
  ImportEvent,
  ImportProgress,
  ImportStatus,
  ImportView,
  InputOf,
  ItemEvent,
  ItemEventData,
  ItemView,
  OfferOrigin,
  Override,
  Page,
  PlannedChange,
  Problem,
  RouteKey,
  TracedEntry,
  PublishedEvent,
  RecordedEvent,
} from '@feedwright/contracts';
export * from './body';
export * from './client';
export * from './transport';
