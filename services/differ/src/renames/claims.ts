import type { AcceptedSet } from '@feedwright/accepted-set';
import { inBatches } from '@feedwright/catalog';
import { deactivates, decodeLine, previousOf, type Value } from '@feedwright/contracts';
import type { PlanContext } from '../proposal';
import type { Holder, Renames } from './renames';
import { readWithheldRows, type FileRecord } from './withheld-rows';

/** A record that may be a stored item under a new key. */
export interface Claim {
  key: string[];
  identity: string;
  row: number;
  /** The item that has its key now. */
  holder?: Holder;
  /** Its row is rejected or excluded, so it renames nothing. The item that it means stays as it is. */
  isWithheld: boolean;
}

/** Its `previousKey` is that of a stored item. */
export interface NamedClaim extends Claim {
  previous: string;
  origin: Holder;
  deactivates: boolean;
}

/** Its key is new, and it has a value in the catalog's `identifyBy`. */
export interface ValueClaim extends Claim {
  value: string;
}

export interface Claims {
  named: NamedClaim[];
  byValue: ValueClaim[];
  /** The new keys of withheld rows in which the old key or the identifying value cannot be read. */
  unread: Set<string>;
  /** True if the file has a row for this key, good or bad, other than one that deactivates it. */
  lists(identity: string): boolean;
}

export async function* recordsAt(
  set: AcceptedSet,
  indexes: Uint32Array,
  ifOutdated?: 'skip',
): AsyncIterable<FileRecord[]> {
  for await (const batch of set.lines(indexes, ifOutdated)) {
    const texts = batch.lines.toString().split('\n');
    yield Array.from(batch.indexes, (index, at) => ({
      identity: set.identityAt(index),
      row: set.rowNumberAt(index),
      wanted: decodeLine(texts[at] ?? ''),
    }));
  }
}

/** The ascending indexes of those of these items that the set has. */
export const indexesOf = (set: AcceptedSet, identities: Iterable<string>): Uint32Array =>
  Uint32Array.from(
    new Set(Array.from(identities, (identity) => set.indexOf(identity)).filter((index) => index >= 0)),
  ).sort();

/** A part of the key for which a record names no old value has stayed the same. */
export function previousKeyReader({ fields, spec }: AcceptedSet): (wanted: Value[]) => Value[] {
  const places = spec.catalog.key.map((field) => fields.indexOf(previousOf(field)));
  return (wanted) => places.map((place, part) => wanted[place] ?? wanted[part] ?? null);
}

/** True if the file has a column by which a row can be a stored item under a new key. */
const findsRenames = ({ fields, spec: { catalog } }: AcceptedSet): boolean =>
  [catalog.identifyBy ?? '', ...catalog.key.map(previousOf)].some((field) => fields.includes(field));

/** Looks only at `records`, which are those that may differ from the table, and at the rows that are withheld. */
export async function readClaims(
  context: PlanContext,
  set: AcceptedSet,
  records: Uint32Array,
  renames: Renames,
): Promise<Claims> {
  const { model, definition } = context.scope.table;
  const withdrawn = new Set<string>();
  const claims: Claims = {
    named: [],
    byValue: [],
    unread: new Set(),
    lists: (identity) =>
      (set.indexOf(identity) >= 0 && !withdrawn.has(identity)) || set.withheldIdentities.has(identity),
  };
  const valuePlace = set.fields.indexOf(definition.identifyBy ?? '');
  if (!findsRenames(set)) return claims;

  const previousKeyOf = previousKeyReader(set);
  async function addClaims(batch: FileRecord[], isWithheld: boolean): Promise<void> {
    const open = batch.flatMap(({ identity, row, wanted }) => {
      if (deactivates(set.fields, wanted)) withdrawn.add(identity);
      const [previous, value] = [model.identityOf(previousKeyOf(wanted)), wanted[valuePlace] ?? null];
      if (previous === identity && value === null) return [];
      const key = definition.key.map((_, part) => wanted[part] ?? '');
      return { identity, row, previous, value, key, isWithheld };
    });
    const holders = await renames.holdersOf(open.map(({ identity }) => identity));
    const naming = open.filter(({ identity, previous }) => previous !== identity);
    const origins = (await renames.holdersOf(naming.map(({ previous }) => previous))).values();
    for (const [place, { key, identity, row, previous, value }] of open.entries()) {
      const [holder, origin] = [holders[place], previous === identity ? undefined : origins.next().value];
      if (origin)
        claims.named.push({
          key,
          identity,
          row,
          isWithheld,
          holder,
          previous,
          origin,
          deactivates: withdrawn.has(identity),
        });
      else if (!holder && value !== null) claims.byValue.push({ key, identity, row, isWithheld, value });
    }
  }
  for await (const batch of recordsAt(set, records)) await addClaims(batch, false);

  const withheld = await readWithheldRows(context, set, renames);
  for (const batch of inBatches(withheld.records)) await addClaims(batch, true);
  for (const { identity } of claims.named) withheld.illegible.delete(identity);
  return { ...claims, unread: withheld.illegible };
}
