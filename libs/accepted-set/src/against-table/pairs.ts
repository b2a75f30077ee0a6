import { setImmediate } from 'node:timers/promises';
import {
  fetchItems,
  fetchPairs,
  inBatches,
  keepStoredSpellings,
  type Scope,
  type StoredItem,
} from '@feedwright/catalog';
import type { Value } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { mapAhead, readAhead } from '@feedwright/runtime';
import type { AcceptedSet, IfOutdated, LineBatch } from '../accepted-set';

/** The parents, by identity, whose children a file lists in full, even if it lists none. */
export interface ListedParents {
  has(identity: string): boolean;
  identities(): Iterable<string>;
}

/** One supplier's stored items, as one snapshot has them. */
export interface StoredSide {
  tx: Session;
  scope: Scope;
  /** For a child catalog whose parents come in the same file. */
  parents?: ListedParents;
}

/** Few enough to die young, and to keep the connection fed in between. */
const PAIRS_AT_ONCE = 250;
/** One for PostgreSQL to work on, and one that is ready when it is done. */
const LOOKUPS_AHEAD = 2;

export interface Pair {
  identity: string;
  row: number;
  /** One for each of the set's fields. Where it agrees with the stored one, both may be empty. */
  wanted: Value[];
  stored: StoredItem;
}

/** Gives records together with their stored items. PostgreSQL looks up one batch while the last is being used. */
export async function* pairRecords(
  { tx, scope }: StoredSide,
  set: AcceptedSet,
  records: Uint32Array,
  ifOutdated?: IfOutdated,
): AsyncIterable<Pair[]> {
  async function lookUp({ indexes, lines }: LineBatch): Promise<() => Pair[]> {
    const identities: string[] = [];
    for (const index of indexes) identities.push(set.identityAt(index));
    const nextPair = await fetchPairs(tx, scope, { identities, lines }, set.fields);
    let place = 0;
    return () => {
      const pairs: Pair[] = [];
      for (; place < indexes.length && pairs.length < PAIRS_AT_ONCE; place++) {
        const { wanted, stored } = nextPair();
        pairs.push({
          identity: identities[place] ?? '',
          row: set.rowNumberAt(indexes[place] ?? 0),
          wanted,
          stored,
        });
      }
      return pairs;
    };
  }
  for await (const nextPairs of mapAhead(readAhead(set.lines(records, ifOutdated)), lookUp, LOOKUPS_AHEAD)) {
    for (let pairs = nextPairs(); pairs.length > 0; pairs = nextPairs()) {
      await keepStoredSpellings(tx, scope.table, set.fields, pairs);
      yield pairs;
      await setImmediate();
    }
  }
}

/** Those of the items that are stored and active. */
export async function* activeItems(
  { tx, scope }: StoredSide,
  identities: readonly string[],
  fields: readonly string[],
): AsyncIterable<{ identity: string; stored: StoredItem }[]> {
  const lookUp = async (batch: string[]): Promise<[string[], () => StoredItem]> => [
    batch,
    await fetchItems(tx, scope, batch, fields),
  ];
  for await (const [batch, nextItem] of mapAhead(inBatches(identities), lookUp, LOOKUPS_AHEAD)) {
    yield batch.map((identity) => ({ identity, stored: nextItem() })).filter(({ stored }) => stored.active);
    await setImmediate();
  }
}
