import { readChanges, TouchedFields, type Change, type ItemModel, type Run } from '@feedwright/catalog';
import type { Queryable } from '@feedwright/database';

/** What was written to items since some moment, under whichever key. Each is named by the key that it had then. */
export class LaterWrites {
  private readonly touched: TouchedFields;
  /** The first key of the item that has each identity now. Null if it had none then. */
  private readonly firstKeys = new Map<string, string[] | null>();
  /** The same for items between their exit and their arrival. */
  private readonly arriving = new Map<string, string[] | null>();
  private readonly presentKeys = new Map<string, string[]>();

  constructor(private readonly model: ItemModel) {
    this.touched = new TouchedFields(model);
  }

  async addRuns(db: Queryable, runs: readonly Run[]): Promise<this> {
    for (const run of runs)
      for await (const changes of readChanges(db, run, run)) changes.forEach((change) => this.add(change));
    return this;
  }

  has(key: string[], field: string): boolean {
    return this.touched.has(this.model.identityOf(key), field);
  }

  presentKey(key: string[]): string[] {
    return this.presentKeys.get(this.model.identityOf(key)) ?? key;
  }

  private add(change: Change): void {
    const { key, renamed, renamedTo } = change;
    const identity = this.model.identityOf(key);
    // An item that had this key then, and was deleted since, must not be taken for the one that comes to it.
    if (renamed && !this.presentKeys.has(identity) && !this.firstKeys.has(identity)) this.touched.add(change);
    if (renamed) this.firstKeys.set(identity, this.arriving.get(identity) ?? null);
    const known = this.firstKeys.get(identity);
    const first = known === undefined ? key : known;
    if (renamedTo) {
      this.arriving.set(this.model.identityOf(renamedTo), first);
      this.firstKeys.set(identity, null);
    } else if (first) {
      if (renamed) this.presentKeys.set(this.model.identityOf(first), key);
      // A reference that follows a rename still means the same item.
      const fields = change.fields.filter(({ follows }) => !follows);
      this.touched.add({ ...change, key: first, fields, renamed: known ? undefined : renamed });
    }
  }
}
