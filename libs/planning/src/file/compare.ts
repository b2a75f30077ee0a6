import { setImmediate } from 'node:timers/promises';
import { fetchItems, lineReader, type StoredItem } from '@feedwright/catalog';
import type { Value } from '@feedwright/contracts';
import type { AcceptedSet, LineBatch } from '@feedwright/records';
import { readAhead } from '@feedwright/runtime';
import { inBatches, type PlanContext } from '../proposal';

type Reader = Pick<PlanContext, 'tx' | 'scope'>;

/** Few enough to die young, and to keep the connection fed in between. */
const PAIRS_AT_ONCE = 250;

export interface Pair {
  identity: string;
  row: number;
  /** One for each of the set's fields. */
  wanted: Value[];
  stored: StoredItem;
}

/** Gives records together with their stored items. PostgreSQL looks up one batch while the last is being used. */
export async function* pairRecords(
  { tx, scope }: Reader,
  set: AcceptedSet,
  records: Uint32Array,
): AsyncIterable<Pair[]> {
  async function* lookedUp(): AsyncIterable<LineBatch & { identities: string[]; nextItem(): StoredItem }> {
    for await (const batch of readAhead(set.lines(records))) {
      const identities = Array.from(batch.indexes, (index) => set.identityAt(index));
      yield { ...batch, identities, nextItem: await fetchItems(tx, scope, identities, set.fields) };
    }
  }
  for await (const { indexes, lines, identities, nextItem } of readAhead(lookedUp())) {
    const nextRecord = lineReader(lines);
    for (let first = 0; first < identities.length; first += PAIRS_AT_ONCE) {
      await setImmediate();
      yield identities.slice(first, first + PAIRS_AT_ONCE).map((identity, place) => ({
        identity,
        row: set.rowNumberAt(indexes[first + place] ?? 0),
        wanted: nextRecord(),
        stored: nextItem(),
      }));
    }
  }
}

/** Those of the items that are stored and active. */
export async function* activeItems(
  { tx, scope }: Reader,
  identities: readonly string[],
  fields: readonly string[],
): AsyncIterable<{ identity: string; stored: StoredItem }[]> {
  async function* lookedUp(): AsyncIterable<{ batch: string[]; nextItem(): StoredItem }> {
    for (const batch of inBatches(identities))
      yield { batch, nextItem: await fetchItems(tx, scope, batch, fields) };
  }
  for await (const { batch, nextItem } of readAhead(lookedUp())) {
    await setImmediate();
    yield batch.map((identity) => ({ identity, stored: nextItem() })).filter(({ stored }) => stored.active);
  }
}
