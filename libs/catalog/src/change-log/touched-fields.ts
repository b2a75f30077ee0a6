import type { Queryable } from '@feedwright/database';
import type { ItemModel } from '../items/item-model';
import { ACTIVE, altersItem, restates, type Change } from './change';
import { readChanges, type Changeset } from './changesets';
import { byTableTag } from './chunk-draft';
import type { Run } from './runs';

/** Stands for an item's count of absences. */
export const ABSENT = '_absent';
/** Stands for an item's key, in the lines of a rename. */
export const KEY = '_key';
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

  /** Adds where a plan left items other than its file has them: it skipped a field, or the table wrote one. */
  async addDepartures(db: Queryable, plan: Changeset): Promise<this> {
    const anyTag = ['skipped', 'setAside', ...[...plan.layout.fields, ACTIVE].map(byTableTag)];
    for await (const changes of readChanges(db, plan, { anyTag })) {
      for (const { key, fields, byTable = [] } of changes) {
        const skipped = fields.filter(({ effect }) => effect === 'skipped').map(({ field }) => field);
        if (skipped.length + byTable.length > 0) this.addNames(key, [...skipped, ...byTable]);
      }
    }
    return this;
  }

  add(change: Change): void {
    // A rename leaves each of its two keys with another item, or with none.
    const isWhole = change.kind === 'added' || (change.renamed ?? change.renamedTo);
    if (altersItem(change) && !restates(change))
      this.addNames(change.key, isWhole ? [EVERYTHING] : touchedBy(change));
  }

  private addNames(key: string[], more: string[]): void {
    const identity = this.model.identityOf(key);
    const names = [...new Set([...(this.byItem.get(identity) ?? []), ...more])];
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

/** The fields that a change writes, also behind an override, with `ACTIVE`, `ABSENT` and `KEY`. */
export function touchedBy({ kind, fields, notes, renamed, renamedTo }: Change): string[] {
  const names = fields
    .filter(({ effect, override }) => effect === 'written' || effect === 'shadowed' || override)
    .map(({ field }) => field);
  if (kind === 'added' || kind === 'deactivated' || kind === 'reactivated') names.push(ACTIVE);
  if (notes?.[0]?.absent !== notes?.[1]?.absent) names.push(ABSENT);
  if (renamed ?? renamedTo) names.push(KEY);
  return names;
}
