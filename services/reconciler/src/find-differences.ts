import {
  activeItems,
  listedParents,
  missingChildren,
  pairRecords,
  suspectsInTable,
  type AcceptedSet,
  type ListedParents,
} from '@feedwright/accepted-set';
import {
  ACTIVE,
  DELETED_TAG,
  isPublished,
  lookUpItems,
  NO_ITEM,
  plannedFields,
  readChanges,
  writtenFields,
  type Change,
  type Plan,
  type Scope,
  type StoredItem,
} from '@feedwright/catalog';
import { deactivates, saysWhatIsOnSale, type Difference, type Value } from '@feedwright/contracts';
import type { Database, Session } from '@feedwright/database';
import { mapAhead } from '@feedwright/runtime';

/** What an import asked for one item. */
interface Expectation {
  key: string[];
  /** Undefined if the import has no say in it. */
  active?: boolean;
  values: [field: string, value: Value][];
}

export interface Check {
  tx: Session;
  scope: Scope;
  plan: Plan;
  helper?: Database;
  parents?: ListedParents;
}

/** Holds every stored row against the file, by key and by value. It does not rely on what the differ found. */
export async function* differencesFromFile(check: Check, set: AcceptedSet): AsyncIterable<Difference[]> {
  const { feed, catalog } = set.spec;
  const { model } = check.scope.table;
  const { records, absent } = await suspectsInTable(check, set);
  const rejected = await rejectedIdentities(check);
  const fields = set.fields
    .map((field, place) => ({ field, place }))
    .filter(({ field }) => !catalog.key.includes(field) && model.indexOf(field) >= 0);

  // What an earlier release made of a row may be past finding out, and today's reading is not what it asked for.
  for await (const pairs of pairRecords(check, set, records, 'skip')) {
    yield pairs.flatMap(({ identity, wanted, stored }) => {
      if (rejected.has(identity)) return [];
      const values = fields
        .map(({ field, place }): [string, Value] => [field, wanted[place] ?? null])
        .filter(([field, value]) => value !== null || feed.columns?.[field]?.onEmpty === 'clear');
      const key = catalog.key.map((_, place) => wanted[place] ?? '');
      const expected = deactivates(set.fields, wanted)
        ? { key, values: [], active: false }
        : { key, values, active: saysWhatIsOnSale(feed) || check.parents !== undefined || undefined };
      return compare(check, expected, stored, {
        behindOverrides: true,
      });
    });
  }

  for await (const items of activeItems(check, (await missingChildren(check, set, { absent })).absent, [])) {
    yield items
      .filter(({ identity, stored }) => !set.withheldIdentities.has(identity) && !stored.notes?.absent)
      .filter(({ identity }) => !rejected.has(identity))
      .map(({ stored }) => ({
        key: model.keyOf(stored.values ?? []),
        presence: feed.missing.delete ? 'should-be-deleted' : 'should-be-inactive',
        fields: [],
      }));
  }
}

const rejectedIdentities = (check: Check): Promise<Set<string>> =>
  identitiesIn(check, 'rejected', ({ kind }) => kind === 'rejected');

/** The items of a part whose children had to be just those of the file. */
export async function parentsListedBy(check: Check, set: AcceptedSet): Promise<ListedParents> {
  const deleted = await identitiesIn(check, DELETED_TAG, (change) => change.deleted !== undefined);
  return listedParents(set, { rejected: await rejectedIdentities(check), deleted });
}

async function identitiesIn(
  { tx, scope, plan }: Check,
  tag: string,
  isWanted: (change: Change) => boolean,
): Promise<Set<string>> {
  const identities = new Set<string>();
  for await (const changes of readChanges(tx, plan, { anyTag: [tag] }))
    for (const { key } of changes.filter(isWanted)) identities.add(scope.table.model.identityOf(key));
  return identities;
}

/** Holds the stored rows against the plan's own lines, for writes that no record stands behind. */
export async function* differencesFromPlan(
  check: Check,
  { onlyDeactivated = false },
): AsyncIterable<Difference[]> {
  const { tx, scope, plan } = check;
  const { model } = scope.table;
  async function differencesIn(all: Change[]): Promise<Difference[]> {
    const changes = all.filter(
      (change) =>
        // An old key may be another item's by now. The arrival shows that the row has moved.
        !change.renamedTo && (onlyDeactivated ? change.kind === 'deactivated' : isPublished(change)),
    );
    const items = await lookUpItems(
      tx,
      scope,
      changes.map(({ key }) => model.identityOf(key)),
      [...new Set(changes.flatMap(({ fields }) => fields.map(({ field }) => field)))],
    );
    return changes.flatMap((change, place) => {
      const { key, kind } = change;
      const values = writtenFields({ fields: plannedFields(change) }).flatMap(
        ({ field, new: value }): [string, Value][] => (model.indexOf(field) < 0 ? [] : [[field, value]]),
      );
      const stored = items[place] ?? NO_ITEM;
      // The scan of a file's active rows has reported this one already.
      if (onlyDeactivated && stored.active) return [];
      // With a higher version, it is a renamed item that has taken the key.
      if (change.deleted)
        return stored.values && stored.version <= change.version
          ? [{ key, presence: 'should-be-deleted', fields: [] }]
          : [];
      return compare(
        check,
        { key, values, active: kind === 'changed' ? undefined : kind !== 'deactivated' },
        stored,
        { behindOverrides: false },
      );
    });
  }
  yield* mapAhead(
    readChanges(tx, plan, { anyTag: onlyDeactivated ? ['missing'] : undefined }),
    differencesIn,
    1,
  );
}

export function compare(
  { scope }: Pick<Check, 'scope'>,
  { key, active, values }: Expectation,
  stored: StoredItem,
  { behindOverrides }: { behindOverrides: boolean },
): Difference[] {
  const { model } = scope.table;
  if (!stored.values && active === false) return [];
  const found = (field: string): Value => {
    const override = behindOverrides ? stored.notes?.overrides?.[field] : undefined;
    return override ? override.supplier : (stored.values?.[model.indexOf(field)] ?? null);
  };
  const fields = values
    .map(([field, expected]) => ({ field, expected, found: found(field) }))
    .filter(({ field, expected, found }) => expected !== found && model.current(field, expected) !== found);
  if (!stored.values) return [{ key, presence: 'row-missing', fields }];
  if (active !== undefined && active !== stored.active)
    return [{ key, presence: active ? 'should-be-active' : 'should-be-inactive', fields }];
  return fields.length > 0 ? [{ key, fields }] : [];
}

/** Takes away what later writes explain. It excuses fields, never a whole item, unless its row was removed. */
export function unexplained(difference: Difference, writtenSince: (field: string) => boolean): Difference[] {
  const presence = writtenSince(ACTIVE) ? undefined : difference.presence;
  if (difference.presence === 'row-missing') return presence ? [difference] : [];
  const fields = difference.fields.filter(({ field }) => !writtenSince(field));
  return (presence ?? fields.length > 0) ? [{ key: difference.key, presence, fields }] : [];
}
