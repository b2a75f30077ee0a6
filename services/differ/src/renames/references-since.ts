import {
  keyAfter,
  loadCatalog,
  openTable,
  readScope,
  referencesTo,
  renamingRunsFrom,
  type Change,
  type NewKeys,
} from '@feedwright/catalog';
import { referredCatalogs } from '@feedwright/contracts';
import type { PlanContext } from '../proposal';
import { LaterWrites } from './later-writes';

/** The renames in one catalog, from just before an import and from just after it. */
interface Renamed {
  catalog: string;
  before: LaterWrites;
  after: LaterWrites;
}

/** An import's lines refer to items by the keys that those had then, which other items may have by now. */
export class ReferencesSince {
  /** By the field that refers to the catalog. */
  private readonly renamed = new Map<string, Renamed>();

  private constructor(private readonly keyFields: string[]) {}

  static async read({ tx, scope }: PlanContext, importId: string): Promise<ReferencesSince> {
    const { definition, catalog: own } = scope.table;
    const since = new ReferencesSince(definition.key);
    for (const catalog of new Set([own.name, ...referredCatalogs(definition)])) {
      const fields = referencesTo(definition, catalog);
      if (fields.length === 0) continue;
      const table = await openTable(tx, await loadCatalog(tx, own.tenant, catalog));
      const runs = await renamingRunsFrom(tx, importId, (await readScope(tx, table, scope.supplier)).id);
      if (runs.length === 0) continue;
      const later = runs.filter((run) => run.importId !== importId);
      const before = await new LaterWrites(table.model).addRuns(tx, runs);
      const after = await new LaterWrites(table.model).addRuns(tx, later);
      for (const field of fields) since.renamed.set(field, { catalog, before, after });
    }
    return since;
  }

  /** The line with each reference as it is once the `planned` renames are made too. */
  update(line: Change, planned: readonly NewKeys[]): Change {
    if (this.renamed.size === 0) return line;
    const now = (field: string, key: string, since: 'before' | 'after' = 'before'): string => {
      const renamed = this.renamed.get(field);
      if (!renamed) return key;
      const [present = key] = renamed[since].presentKey([key]);
      const newKeys = planned.find(({ catalog }) => catalog === renamed.catalog);
      return newKeys ? keyAfter(newKeys, present) : present;
    };
    const { key, fields, deleted } = line;
    // Only a deleted item has not followed by itself.
    if (deleted) {
      return {
        ...line,
        key: key.map((part, place) => now(this.keyFields[place] ?? '', part)),
        deleted: Object.fromEntries(Object.entries(deleted).map(([field, old]) => [field, now(field, old)])),
      };
    }
    return {
      ...line,
      fields: fields.map((write) => ({
        ...write,
        old: write.old && now(write.field, write.old),
        new: write.new && now(write.field, write.new, 'after'),
      })),
    };
  }
}
