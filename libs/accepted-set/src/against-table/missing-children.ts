import { childrenOf, inBatches, LineCursor, lookUpItems, readScope, type Scope } from '@feedwright/catalog';
import { deactivates, decodeLine, KEY_SEPARATOR, type Value } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import type { AcceptedSet } from '../accepted-set';
import { activeItems, type ListedParents, type StoredSide } from './pairs';
import { allRecords } from './suspects';

/**
 * The items of one part whose children the same file lists in full: those that it accepts, and those that its plan
 * deletes. A row that is rejected, or that only deactivates its item, says nothing of them.
 */
export async function listedParents(
  set: AcceptedSet,
  { rejected, deleted }: { rejected: { has(identity: string): boolean }; deleted: ReadonlySet<string> },
): Promise<ListedParents> {
  const withdrawn = new Set<number | undefined>();
  for await (const { indexes, lines } of set.spec.feed.action ? set.lines(allRecords(set)) : []) {
    for (const [at, line] of lines.toString().split('\n', indexes.length).entries())
      if (deactivates(set.fields, decodeLine(line))) withdrawn.add(indexes[at]);
  }
  const isListed = (index: number): boolean =>
    index >= 0 && !withdrawn.has(index) && !rejected.has(set.identityAt(index));
  return {
    has: (identity) => deleted.has(identity) || isListed(set.indexOf(identity)),
    *identities() {
      for (let index = 0; index < set.counts.accepted; index++)
        if (isListed(index)) yield set.identityAt(index);
      yield* deleted;
    },
  };
}

export interface MissingChildren {
  /** In place of `Suspects.absent`. */
  absent: string[];
  /** The parents whose children the file lacks, and leaves alone. No later file's difference to this one shows them. */
  spared?: string[];
}

/**
 * A child is missing only if the file speaks of its parent: absence is not deletion, so the children of a missing
 * parent stay. Without `side.parents`, a snapshot speaks of every parent that is on sale, and a partial file of
 * those that it names. A family with a rejected row is left alone.
 */
export async function missingChildren(
  side: StoredSide,
  set: AcceptedSet,
  { absent, spared: sparedBefore = [] }: MissingChildren,
): Promise<MissingChildren> {
  const { tx, scope } = side;
  const { feed } = set.spec;
  const isSnapshot = feed.mode === 'snapshot';
  if (!scope.table.family.parent || !(isSnapshot || feed.missing.delete || side.parents)) return { absent };

  const withheld = await withheldParents(side, set);
  const unlisted = async (parents: Iterable<string>): Promise<string[]> =>
    (
      await childrenOf(
        tx,
        scope,
        [...parents].filter((parent) => !withheld.has(parent)),
      )
    ).flatMap(([identity]) => (set.indexOf(identity) < 0 ? identity : []));
  if (!isSnapshot)
    return {
      absent: (await unlisted(side.parents?.identities() ?? (await namedParents(scope, set)))).sort(),
    };

  const parents = await storedParents(side, absent);
  const candidates = [...new Set([...parents.values(), ...sparedBefore])];
  const open = candidates.filter((parent) => !withheld.has(parent));
  const listed = new Set(
    side.parents ? open.filter((parent) => side.parents?.has(parent)) : await onSale(tx, scope, open),
  );
  const missing = new Set(await unlisted(sparedBefore.filter((parent) => listed.has(parent))));
  for (const [identity, parent] of parents)
    if (listed.has(parent) || set.withheldIdentities.has(identity)) missing.add(identity);
  return { absent: [...missing].sort(), spared: candidates.filter((parent) => !listed.has(parent)) };
}

const parentIdentity = ({ table }: Scope, key: Value | undefined): string =>
  table.family.parent?.model.identityOf([key ?? null]) ?? '';

function parentOfItem(scope: Scope, values: Value[] | null): string {
  const { model, definition } = scope.table;
  return parentIdentity(scope, values?.[model.indexOf(definition.belongsTo ?? '')]);
}

/** For those of the items that are active. */
async function storedParents(side: StoredSide, identities: string[]): Promise<Map<string, string>> {
  const parents = new Map<string, string>();
  for await (const items of activeItems(side, identities, [side.scope.table.definition.belongsTo ?? '']))
    for (const { identity, stored } of items) parents.set(identity, parentOfItem(side.scope, stored.values));
  return parents;
}

async function withheldParents(side: StoredSide, { withheldIdentities }: AcceptedSet): Promise<Set<string>> {
  const { key, belongsTo = '' } = side.scope.table.definition;
  const [identities, place] = [[...withheldIdentities], key.indexOf(belongsTo)];
  if (place < 0) return new Set((await storedParents(side, identities)).values());
  return new Set(
    identities.map((identity) => parentIdentity(side.scope, identity.split(KEY_SEPARATOR)[place])),
  );
}

/** The key of the parent that each of these records names. */
export function parentKeysIn({ fields, spec }: AcceptedSet, lines: Buffer, count: number): Value[] {
  const [cursor, place] = [
    new LineCursor(lines, fields.length),
    fields.indexOf(spec.catalog.belongsTo ?? ''),
  ];
  const keys: Value[] = [];
  while (keys.length < count) {
    cursor.next();
    keys.push(place < 0 ? null : cursor.value(place));
  }
  return keys;
}

async function namedParents(scope: Scope, set: AcceptedSet): Promise<Set<string>> {
  const named = new Set<string>();
  for await (const { indexes, lines } of set.lines(allRecords(set)))
    for (const key of parentKeysIn(set, lines, indexes.length))
      if (key !== null) named.add(parentIdentity(scope, key));
  return named;
}

/** Those of a catalog's parents that are active and not missing, as are all their ancestors. */
async function onSale(tx: Session, { table, supplier }: Scope, identities: string[]): Promise<string[]> {
  if (!table.family.parent || identities.length === 0) return identities;
  const scope = await readScope(tx, table.family.parent, supplier);
  const ownParents = new Map<string, string>();
  for (const batch of inBatches(identities)) {
    for (const [place, { active, notes, values }] of (await lookUpItems(tx, scope, batch)).entries())
      if (active && !notes?.absent) ownParents.set(batch[place] ?? '', parentOfItem(scope, values));
  }
  const above = new Set(await onSale(tx, scope, [...new Set(ownParents.values())]));
  return [...ownParents].flatMap(([identity, parent]) => (above.has(parent) ? identity : []));
}
