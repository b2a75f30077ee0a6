import type { AcceptedSet } from '@feedwright/accepted-set';
import { inBatches } from '@feedwright/catalog';
import { previousOf, type Value } from '@feedwright/contracts';
import type { PlanContext } from '../proposal';
import type { Renames } from './renames';

export interface FileRecord {
  identity: string;
  row: number;
  wanted: Value[];
}

export interface WithheldRows {
  /** With null for each value that cannot be read. */
  records: FileRecord[];
  /** The new keys of which the old key or the identifying value cannot be read. */
  illegible: Set<string>;
}

/** The rejected and excluded rows that may be renames, as far as they can be read. */
export async function readWithheldRows(
  { parents }: PlanContext,
  set: AcceptedSet,
  renames: Renames,
): Promise<WithheldRows> {
  const { key, identifyBy = '', belongsTo = '' } = set.spec.catalog;
  // A child whose key holds its parent's can only be one of that family, which stays as it is anyway.
  if (parents && key.includes(belongsTo)) return { records: [], illegible: new Set() };

  const newKeys = await keysWithoutItem(renames, set.withheldIdentities);
  const previous = key.map(previousOf).filter((field) => set.fields.includes(field));
  const telling = [...previous, identifyBy].map((field) => set.fields.indexOf(field)).filter((at) => at >= 0);
  // Only `previousKey` can take a key that another item has.
  const toRead = previous.length > 0 ? set.withheldIdentities : newKeys;
  const records: FileRecord[] = [];
  const isLegible = new Map<string, boolean>();
  for await (const batch of toRead.size > 0 ? set.withheldRecords(toRead) : []) {
    for (const { identity, row, values } of batch) {
      const hasAll = telling.every((place) => values[place] !== undefined);
      isLegible.set(identity, hasAll && isLegible.get(identity) !== false);
      if (values.length > 0) records.push({ identity, row, wanted: values.map((value) => value ?? null) });
    }
  }
  return { records, illegible: new Set([...newKeys].filter((identity) => !isLegible.get(identity))) };
}

async function keysWithoutItem(renames: Renames, identities: ReadonlySet<string>): Promise<Set<string>> {
  const free = new Set<string>();
  for (const some of inBatches([...identities])) {
    const holders = await renames.holdersOf(some);
    for (const [place, identity] of some.entries()) if (!holders[place]) free.add(identity);
  }
  return free;
}
