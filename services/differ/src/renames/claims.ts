import type { AcceptedSet } from '@feedwright/accepted-set';
import { deactivates, decodeLine, previousOf, type Value } from '@feedwright/contracts';
import type { PlanContext } from '../proposal';
import type { Holder, Renames } from './renames';

/** A record that may be a stored item under a new key. */
export interface Claim {
  key: string[];
  identity: string;
  row: number;
  /** The item that has its key now. */
  holder?: Holder;
}

/** Its `previousKey` is that of a stored item. */
export interface NamedClaim extends Claim {
  previous: string;
  origin: Holder;
}

/** Its key is new, and it has a value in the catalog's `identifyBy`. */
export interface ValueClaim extends Claim {
  value: string;
}

export interface Claims {
  named: NamedClaim[];
  byValue: ValueClaim[];
  /** True if the file has a row for this key, good or bad, other than one that deactivates it. */
  lists(identity: string): boolean;
}

export async function* recordsAt(
  set: AcceptedSet,
  indexes: Uint32Array,
  ifOutdated?: 'skip',
): AsyncIterable<{ identity: string; row: number; wanted: Value[] }[]> {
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
export const findsRenames = ({ fields, spec: { catalog } }: AcceptedSet): boolean =>
  [catalog.identifyBy ?? '', ...catalog.key.map(previousOf)].some((field) => fields.includes(field));

/** Looks only at `records`, which are those that may differ from the table. */
export async function readClaims(
  { scope }: PlanContext,
  set: AcceptedSet,
  records: Uint32Array,
  renames: Renames,
): Promise<Claims> {
  const { model, definition } = scope.table;
  const withdrawn = new Set<string>();
  const claims: Claims = {
    named: [],
    byValue: [],
    lists: (identity) =>
      (set.indexOf(identity) >= 0 && !withdrawn.has(identity)) || set.withheldIdentities.has(identity),
  };
  const valuePlace = set.fields.indexOf(definition.identifyBy ?? '');
  if (!findsRenames(set)) return claims;

  const previousKeyOf = previousKeyReader(set);
  for await (const batch of recordsAt(set, records)) {
    const open = batch.flatMap(({ identity, row, wanted }) => {
      if (deactivates(set.fields, wanted)) withdrawn.add(identity);
      const [previous, value] = [model.identityOf(previousKeyOf(wanted)), wanted[valuePlace] ?? null];
      if (withdrawn.has(identity) || (previous === identity && value === null)) return [];
      return { identity, row, previous, value, key: definition.key.map((_, part) => wanted[part] ?? '') };
    });
    const holders = await renames.holdersOf(open.map(({ identity }) => identity));
    const naming = open.filter(({ identity, previous }) => previous !== identity);
    const origins = (await renames.holdersOf(naming.map(({ previous }) => previous))).values();
    for (const [place, { previous, value, ...claim }] of open.entries()) {
      const [holder, origin] = [
        holders[place],
        previous === claim.identity ? undefined : origins.next().value,
      ];
      if (origin) claims.named.push({ ...claim, holder, previous, origin });
      else if (!holder && value !== null) claims.byValue.push({ ...claim, value });
    }
  }
  return claims;
}
