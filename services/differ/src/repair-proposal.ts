import {
  ACTIVE,
  inBatches,
  runsOfImport,
  runsSince,
  TouchedFields,
  type Change,
  type ItemEdit,
} from '@feedwright/catalog';
import type { Difference } from '@feedwright/contracts';
import { editItems } from './edit-items';
import type { PlanContext, Proposal } from './proposal';

/** Writes what the reconciler expected, unless someone has written there since the import. */
export async function proposeRepair(
  context: PlanContext,
  importId: string,
  differences: Difference[],
): Promise<Proposal> {
  const { tx, scope } = context;
  const { model } = scope.table;
  const last = (await runsOfImport(tx, importId, scope.id)).at(-1);
  const touched = await new TouchedFields(model).addRuns(
    tx,
    last ? await runsSince(tx, scope.id, last.revision, last.id) : [],
  );

  function repair(edit: ItemEdit, { key, presence, fields }: Difference): Change | undefined {
    const writtenSince = (field: string): boolean => touched.has(model.identityOf(key), field);
    if (!edit.stored.values && (presence !== 'row-missing' || writtenSince(ACTIVE))) {
      return { key, kind: 'unchanged', row: null, version: edit.stored.version, fields: [], published: [] };
    }
    for (const { field, expected } of fields) {
      if (model.indexOf(field) < 0) continue;
      if (writtenSince(field)) edit.skip(field, edit.valueOf(field), expected);
      else edit.supply(field, model.current(field, expected));
    }
    if (!presence || writtenSince(ACTIVE)) return undefined;
    if (presence === 'should-be-deleted') edit.delete();
    else edit.setActive(presence !== 'should-be-inactive');
    return undefined;
  }

  return {
    basis: scope.table.basis,
    strict: true,
    checks: ['Compared with the stored items, and with every write since the import.'],
    async *changes() {
      for (const batch of inBatches(differences)) yield await editItems(context, batch, repair);
    },
  };
}
