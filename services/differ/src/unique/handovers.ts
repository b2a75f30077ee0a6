import { ACTIVE, canStandIn, type CatalogTable, type Handovers, type Parking } from '@feedwright/catalog';
import type { Wait } from './collisions';

/** Each round is a statement, so a longer chain is cut by parking one of its items. */
const ROUNDS_MAX = 100;

/**
 * PostgreSQL checks a unique index row by row, so an item must give a value up before another takes it. Givers are
 * written early, each in a round after those that it takes from itself. In a circle none can go first. There, one
 * item is parked: it gets a stand-in value before all rounds, and its real one after them.
 */
export function planHandovers(table: CatalogTable, waits: Wait[]): Handovers | undefined {
  if (waits.length === 0) return undefined;
  const giversOf = new Map<string, string[]>();
  const parkings = new Map<string, (Parking | undefined)[]>();
  for (const wait of waits.filter(({ giver }) => !giver.index.deferrable)) {
    const [taker, giver] = [wait.taker.identity, wait.giver.identity];
    giversOf.set(taker, [...(giversOf.get(taker) ?? []), giver]);
    parkings.set(giver, [...(parkings.get(giver) ?? []), parkingFor(table, wait)]);
  }

  const parked = new Map<string, Parking[]>();
  /** Where it cannot be done, the index refuses the write and the applier names the row. */
  function park(identity: string): void {
    const ways = parkings.get(identity) ?? [];
    if (ways.every((way) => way !== undefined)) parked.set(identity, ways);
  }
  const rounds = new Map<string, number>();
  const entered = new Set<string>();
  for (const start of parkings.keys()) {
    const path = entered.has(start) ? [] : [start];
    for (let identity = path.at(-1); identity !== undefined; identity = path.at(-1)) {
      entered.add(identity);
      const givers = giversOf.get(identity) ?? [];
      const next = givers.find((giver) => !entered.has(giver));
      if (next !== undefined) {
        path.push(next);
        continue;
      }
      // A giver that has no round yet is still on the path, and so closes a circle.
      for (const giver of givers) if (!rounds.has(giver)) park(giver);
      const round =
        1 + Math.max(0, ...givers.map((giver) => (parked.has(giver) ? 0 : (rounds.get(giver) ?? 0))));
      rounds.set(identity, round);
      if (round > ROUNDS_MAX) park(identity);
      path.pop();
    }
  }
  return {
    defers: waits.some(({ giver }) => giver.index.deferrable),
    parked: [...parked],
    rounds: [...rounds].filter(([identity]) => !parked.has(identity)),
  };
}

/** An empty value is the safest stand-in, unless the index counts it or a foreign key would pass it on. */
function parkingFor(table: CatalogTable, { giver: { index, written } }: Wait): Parking | undefined {
  const isPlain = index.parts.every(({ column }) => column !== null);
  const columns = index.fields
    .filter((field) => field !== ACTIVE && written.includes(field))
    .map((field) => table.column(field))
    .filter(({ shape }) => !isPlain || index.parts.some(({ column }) => column === shape.name));
  const emptied = columns.find(
    ({ shape }) => !shape.notNull && !table.shape.cascadingColumns.includes(shape.name),
  );
  if (emptied && isPlain && !index.nullsAreEqual) return { field: emptied.name, empty: true };
  const filled = columns.find(canStandIn);
  return filled && { field: filled.name, empty: false };
}
