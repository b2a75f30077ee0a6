import type { CatalogDefinition, ColumnRules, FeedDefinition } from '@feedwright/client';

/** What the Columns step settles. */
export interface Mapping {
  catalog: CatalogDefinition;
  columns: Record<string, ColumnRules>;
  operation: FeedDefinition['operation'];
  /** What has to be resolved before going on. */
  obstacles: string[];
}
