import type { Queryable } from '@feedwright/database';
import type { ItemModel } from '../items/item-model';
import { ACTIVE, altersItem, type Change } from './change';
import { readChanges } from './changesets';
import type { Run } from './runs';

/** Stands for an item's count of absences. */
export const ABSENT = '_absent';
const EVERYTHING = '*';

/** Which fields of which items were written, also behind an override. */
export class TouchedFields {
  private readonly byItem = new Map<string, readonly string[]>();
  // Most items share one of a few lists, which keeps a million of them small.
  private readonly lists = new Map<string, readonly string[]>();

  constructor(private readonly model: ItemModel) {}

  async addRuns(db: Queryable, runs: readonly Run[]): Promise<this> {
    for (const run of runs)
      for await (const changes of readChanges(db, run, run)) changes.forEach((change) => this.add(change));
    return this;
  }

  add(change: Change): void {
    if (!altersItem(change)) return;
    const identity = this.model.identityOf(change.key);
    const names = [...new Set([...(this.byItem.get(identity) ?? []), ...namesIn(change)])];
    const label = names.join();
    if (!this.lists.has(label)) this.lists.set(label, names);
    this.byItem.set(identity, this.lists.get(label) ?? names);
  }

  has(identity: string, field: string): boolean {
    const names = this.byItem.get(identity);
    return names !== undefined && (names.includes(field) || names.includes(EVERYTHING));
  }

  identities(): Iterable<string> {
    return this.byItem.keys();
  }
}

function namesIn({ kind, fields, notes }: Change): string[] {
  if (kind === 'added') return [EVERYTHING];
  const names = fields
    .filter(({ effect, override }) => effect === 'written' || effect === 'shadowed' || override)
    .map(({ field }) => field);
  if (kind === 'deactivated' || kind === 'reactivated') names.push(ACTIVE);
  if (notes?.[0]?.absent !== notes?.[1]?.absent) names.push(ABSENT);
  return names;
}
