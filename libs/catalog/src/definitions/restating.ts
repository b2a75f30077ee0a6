import type { Field } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import type { Catalog } from './registry';

const JSON_TYPES: Partial<Record<Field['type'], string>> = {
  integer: 'number',
  boolean: 'boolean',
  list: 'array',
  decimal: 'decimal',
};

/** True if events give the field another name than before, or its values another spelling. */
export function spellsOtherwise(stored: Catalog, { definition }: Catalog, name: string): boolean {
  const [before, now] = [stored.definition.fields[name], definition.fields[name]];
  if (now?.renamedFrom) return true;
  return before !== undefined && now !== undefined && JSON_TYPES[before.type] !== JSON_TYPES[now.type];
}

// A doubt moves the mark, so each supplier's rows are compared by whoever next takes its revision lock.
const MARK_SCOPES = `
  WITH doubted AS (UPDATE feedwright.table_watches SET doubts = doubts + 1 WHERE catalog_id = $1)
  UPDATE feedwright.scopes SET restated_by = $2 WHERE catalog_id = $1`;

/**
 * Subscribers hold each item's values under the old names and types, so every item must be published again. That
 * happens after the commit, with the comparison, so that the table is not locked for it.
 */
export async function restateLater(
  tx: Queryable,
  stored: Catalog,
  catalog: Catalog,
  actor: string,
): Promise<string[]> {
  const fields = catalog.definition.publish.filter((name) => spellsOtherwise(stored, catalog, name));
  if (fields.length === 0 || (await tx.run(MARK_SCOPES, [catalog.id, actor])) === 0) return [];
  return [`Every item is published again, so that subscribers have ${fields.join(', ')} as it is now.`];
}
