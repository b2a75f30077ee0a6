import { lookUpItems, NO_ITEM, type StoredItem } from '@feedwright/catalog';
import { decodeLine, type Value } from '@feedwright/contracts';
import type { AcceptedSet } from '@feedwright/records';
import { readAhead } from '@feedwright/runtime';
import { inBatches, type PlanContext } from '../proposal';

type Reader = Pick<PlanContext, 'tx' | 'scope'>;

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
  async function* lookedUp(): AsyncIterable<{
    indexes: Uint32Array;
    lines: Buffer;
    identities: string[];
    items: StoredItem[];
  }> {
    for await (const { indexes, lines } of readAhead(set.lines(records))) {
      const identities = Array.from(indexes, (index) => set.identityAt(index));
      yield { indexes, lines, identities, items: await lookUpItems(tx, scope, identities, set.fields) };
    }
  }
  for await (const { indexes, lines, identities, items } of readAhead(lookedUp())) {
    const texts = lines.toString().split('\n');
    yield identities.map((identity, place) => ({
      identity,
      row: set.rowNumberAt(indexes[place] ?? 0),
      wanted: decodeLine(texts[place] ?? ''),
      stored: items[place] ?? NO_ITEM,
    }));
  }
}

/** Those of the items that are stored and active. */
export async function* activeItems(
  { tx, scope }: Reader,
  identities: readonly string[],
  fields: readonly string[],
): AsyncIterable<{ identity: string; stored: StoredItem }[]> {
  for (const batch of inBatches(identities)) {
    const items = await lookUpItems(tx, scope, batch, fields);
    yield batch
      .map((identity, place) => ({ identity, stored: items[place] ?? NO_ITEM }))
      .filter(({ stored }) => stored.active);
  }
}
