import type { Session } from '@feedwright/database';
import type { Change } from '../change-log/change';
import { recordChanges } from '../change-log/record-changes';
import { readItemStates, saveItemStates } from '../items/item-states';
import type { Scope } from '../items/scopes';
import type { Comparison } from './comparison';

const TAKE_REQUEST = `
  UPDATE feedwright.scopes SET restated_by = NULL FROM feedwright.scopes old
  WHERE scopes.id = $1 AND old.id = $1 AND old.restated_by IS NOT NULL RETURNING old.restated_by AS actor`;

/**
 * Publishes each of the compared items again, if a new definition has asked for that. Gives the new revision.
 * An inactive item is deactivated once more, since a subscriber that never had it would take a change to mean it is on sale.
 */
export async function restateIfWanted(
  tx: Session,
  scope: Scope,
  comparison: Comparison,
): Promise<number | undefined> {
  const request = await tx.first<{ actor: string }>(TAKE_REQUEST, [scope.id]);
  if (!request) return undefined;
  const { model } = scope.table;
  const by = { actor: request.actor, at: new Date().toISOString(), source: 'definition' } as const;
  async function* changes(): AsyncIterable<Change[]> {
    for await (const rows of comparison.images()) {
      const states = await readItemStates(tx, scope, [...rows.keys()]);
      const batch = [...rows].map(([identity, { active, values }]): Change => {
        const { version = 1 + scope.versionOffset, notes } = states.get(identity) ?? {};
        return {
          key: model.keyOf(values),
          kind: active && !notes?.inactive ? 'changed' : 'deactivated',
          row: null,
          version: version + 1,
          fields: [],
          published: model.publishedIndexes.map((index) => values[index] ?? null),
          by,
        };
      });
      await saveItemStates(tx, scope, batch);
      yield batch;
    }
  }
  return recordChanges(tx, scope, changes());
}
