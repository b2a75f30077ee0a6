import {
  identitiesWithNotes,
  inBatches,
  lookupKeysIn,
  type Change,
  type ItemEdit,
} from '@feedwright/catalog';
import { KEY_SEPARATOR, type OverrideRequest } from '@feedwright/contracts';
import { readLiteral } from '@feedwright/values';
import { keyInWords } from '@feedwright/words';
import { editItems } from './edit-items';
import { rejection, type PlanContext, type Proposal } from './proposal';

export function proposeOverride(
  context: PlanContext,
  request: Exclude<OverrideRequest, { action: 'rename' }>,
): Proposal {
  const { tx, scope } = context;

  let storedKey: string | undefined;

  function apply(edit: ItemEdit, { key }: { key: string[] }): Change | undefined {
    const item = { key, row: null };
    if (!edit.stored.values)
      return rejection(item, 'item.unknown', `${scope.supplier} has no item ${keyInWords(key)}.`);
    if (request.action === 'set')
      return set(context, edit, item, { ...request, value: storedKey ?? request.value });
    for (const [field, { supplier, original }] of Object.entries(edit.stored.notes?.overrides ?? {})) {
      if ((request.field ?? field) !== field) continue;
      if (request.action === 'keep') edit.override(field, edit.valueOf(field));
      else if (!request.onlySupplierChanged || supplier !== original) edit.clearOverride(field);
    }
    return undefined;
  }

  return {
    basis: scope.table.basis,
    // One item that must keep its override does not stop the clearing of all the others.
    strict: request.key !== undefined,
    checks: ['Compared with the stored items.'],
    async *changes() {
      storedKey = await storedKeyFor(context, request);
      const keys = request.key
        ? [request.key]
        : (await identitiesWithNotes(tx, scope, 'overrides')).map((identity) =>
            identity.split(KEY_SEPARATOR),
          );
      for (const batch of inBatches(keys))
        yield await editItems(
          context,
          batch.map((key) => ({ key })),
          apply,
        );
    },
  };
}

/** The lookup table's own spelling of the value, so that setting `ACME` where there is `Acme` changes nothing. */
async function storedKeyFor(
  { tx, scope }: PlanContext,
  request: OverrideRequest,
): Promise<string | undefined> {
  if (request.action !== 'set' || request.value === null) return undefined;
  const { lookup } = scope.table.columns.find(({ name }) => name === request.field) ?? {};
  const matches = lookup?.creates ? (await lookupKeysIn(tx, lookup)).matching(request.value) : [];
  return matches.length === 1 ? matches[0] : undefined;
}

function set(
  { scope }: PlanContext,
  edit: ItemEdit,
  item: Pick<Change, 'key' | 'row'>,
  { field, value }: Extract<OverrideRequest, { action: 'set' }>,
): Change | undefined {
  const rules = scope.table.definition.fields[field];
  if (!rules || rules.owner === 'supplier') {
    return rejection(
      item,
      'override.not_shared',
      `The supplier owns ${field}, so its next file would undo this.`,
      {
        field,
        hint: `Give ${field} "owner: shared" in the catalog.`,
      },
    );
  }
  // The real column may hold less than the definition allows.
  const read = readLiteral(rules, value, { unstorable: scope.table.unstorable });
  if ('problem' in read)
    return rejection(item, read.problem.code, read.problem.message, { field, hint: read.problem.hint });
  edit.override(field, read.value);
  return undefined;
}
