import type { Counts } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { groupsOf } from '../change-log/change';
import { readChanges } from '../change-log/changesets';
import { MARKED_TAG } from '../change-log/chunk-draft';
import { runsOfImport } from '../change-log/runs';

export type WrittenCounts = Required<
  Pick<Counts, 'added' | 'changed' | 'reactivated' | 'renamed' | 'missing' | 'deactivated' | 'deleted'>
>;

const SCOPE = `
  SELECT scopes.id FROM feedwright.scopes JOIN feedwright.catalogs ON catalogs.id = catalog_id
  WHERE (tenant, name, supplier) = ($1, $2, $3)`;

/** What an import has committed to one catalog, under all its plans. It reads the lines, so ask seldom. */
export async function countCommitted(
  db: Queryable,
  { id, tenant, catalog, supplier }: Record<'id' | 'tenant' | 'catalog' | 'supplier', string>,
): Promise<WrittenCounts> {
  const counts = { added: 0, changed: 0, reactivated: 0, renamed: 0, missing: 0, deactivated: 0, deleted: 0 };
  const scope = await db.first<{ id: number }>(SCOPE, [tenant, catalog, supplier]);
  for (const run of await runsOfImport(db, id, scope?.id ?? 0)) {
    // Chunks without this tag hold only new items, and need not be read.
    counts.added += run.endSeq - run.firstSeq;
    for await (const changes of readChanges(db, run, { ...run, anyTag: [MARKED_TAG] })) {
      counts.added -= changes.length;
      for (const change of changes) {
        const groups = groupsOf(change);
        for (const group of ['added', 'reactivated', 'renamed', 'missing'] as const)
          if (groups.includes(group)) counts[group] += 1;
        if (change.kind === 'changed' && groups.includes('changed')) counts.changed += 1;
        if (change.kind === 'deactivated' && groups.includes('missing'))
          counts[change.deleted ? 'deleted' : 'deactivated'] += 1;
      }
    }
  }
  return counts;
}
