import { Refusal } from '@feedwright/contracts';
import { sqlStateOf, type Session } from '@feedwright/database';
import {
  fieldsToWrite,
  findFollowers,
  followSql,
  holdsId,
  recordShifts,
  shiftsOf,
  unlogged,
  withoutOwnItems,
  type Follower,
} from '../applying/followers';
import type { Change } from '../change-log/change';
import { arrivalOf, exitOf, shifted, shiftOf, type Shift } from '../change-log/renames';
import type { ItemModel } from '../items/item-model';
import { renameOnReviewList } from '../review/follow-renames';
import { readItemStates, storedItemOf, type ItemState } from '../items/item-states';
import { inBatches } from '../items/look-up';
import { lockScopeRow, readScope, type Scope } from '../items/scopes';
import type { CatalogTable } from '../table/open-table';
import { pendingTransactions, readNetWrites, type NetWrite, type RowImage } from './net-writes';
import { changesOfWrite } from './outside-changes';

/** Bad data, a constraint, a missing right, or a trigger's RAISE. */
const REFUSED = /^(22|23|42|44|P0)/;

/** The renames that plain SQL has made among some logged writes. */
export class OutsideRenames {
  /** Items between their exit and their arrival, by the identity that they left, each with its first key. */
  private readonly leaving = new Map<string, { shift: Shift; first: string[] }>();
  /** The first key and the present one of each renamed item, by its present identity. */
  private readonly renamed = new Map<string, [first: string[], present: string[]]>();

  private readonly model: ItemModel;

  constructor(private readonly scope: Scope) {
    this.model = scope.table.model;
  }

  get hasAny(): boolean {
    return this.renamed.size > 0;
  }

  /** Takes each write in turn. `state` is that of its identity. */
  changesOf(write: NetWrite, state: ItemState | undefined): Change[] {
    const { identity, before, after, counterpart } = write;
    if (counterpart)
      return [
        {
          ...(before
            ? this.exit(write, before, counterpart, state)
            : this.arrival(write, counterpart, state)),
          by: write.by,
        },
      ];
    if (!after) this.renamed.delete(identity);
    return changesOfWrite(this.scope, write, state);
  }

  /** Lets children and references follow. Call it once the renames are history. `lock` takes in a catalog's own writes. */
  async follow(
    tx: Session,
    scope: Scope,
    lock: (table: CatalogTable, supplier: string) => Promise<Scope>,
  ): Promise<void> {
    const { identityOf } = this.model;
    const moved = [...this.renamed].filter(([identity, [first]]) => identityOf(first) !== identity);
    const newKeys = new Map(moved.map(([, [first, present]]) => [identityOf(first), present[0] ?? '']));
    const oldKeys = new Map(moved.map(([identity, [first]]) => [identity, first[0] ?? '']));

    const moves = new Map(moved.map(([, [first, present]]) => [identityOf(first), present]));
    await unlessRefused(tx, () => renameOnReviewList(tx, scope, moves));

    // A child's own log already speaks of its parent's new key, and so must be read after this.
    const lockOnly = async (table: CatalogTable, supplier: string): Promise<Scope> =>
      supplier === scope.supplier
        ? { ...(await lockScopeRow(tx, table.catalog, supplier)), table, supplier }
        : readScope(tx, table, supplier);
    await unlessRefused(tx, async () => {
      for (const follower of await findFollowers(tx, scope, oldKeys, lockOnly))
        await recordChildren(tx, follower);
    });
    // Where another item has taken the old key, a reference to it may have been written for that one.
    await unlessRefused(tx, async () => {
      for (const follower of await findFollowers(tx, scope, await withoutOwnItems(tx, scope, newKeys), lock))
        await unlessRefused(tx, () => writeReferences(tx, follower));
    });
  }

  private exit({ identity }: NetWrite, row: RowImage, next: RowImage, state: ItemState | undefined): Change {
    const { model } = this;
    const stored = storedItemOf(this.scope, row, state);
    const shift = { ...shiftOf(model, stored), to: model.keyOf(next.values) };
    this.leaving.set(identity, { shift, first: this.renamed.get(identity)?.[0] ?? shift.from });
    this.renamed.delete(identity);
    return exitOf(model, shift);
  }

  private arrival(write: NetWrite, former: RowImage, state: ItemState | undefined): Change {
    const { model } = this;
    const identity = model.identityOf(model.keyOf(former.values));
    const left = this.leaving.get(identity);
    if (!left) throw new Error('The log has the arrival of a renamed row before its exit.');
    const { shift, first } = left;
    this.leaving.delete(identity);
    this.renamed.set(write.identity, [first, shift.to]);
    const before = { ...former, values: shifted(model, shift).values ?? [] };
    const [edit] = changesOfWrite(this.scope, { ...write, before }, { ...shift.stored, identity });
    return arrivalOf(model, shift, state?.version ?? 0, edit);
  }
}

/** Children that hold their parent's id have followed by themselves. The follower's keys lead back to what they were. */
async function recordChildren(tx: Session, follower: Follower): Promise<void> {
  const { scope } = follower;
  const { model } = scope.table;
  const fields = follower.fields.filter((field) => holdsId(follower, field));
  const shifts = new Map<string, Shift>();
  // History does not know a child that its own log has yet to add, or to give its key.
  const untold = new Set<string>();
  for await (const writes of readNetWrites(
    tx,
    scope,
    fields.length > 0 ? await pendingTransactions(tx, scope) : [],
  ))
    for (const { identity, before } of writes) if (!before) untold.add(identity);
  for (const some of inBatches([...(await shiftsOf(tx, { ...follower, fields })).values()])) {
    const states = await readItemStates(
      tx,
      scope,
      some.map(({ to }) => model.identityOf(to)),
    );
    for (const back of some.filter(({ from }) => !untold.has(model.identityOf(from)))) {
      const identity = model.identityOf(back.to);
      const { values } = shifted(model, back);
      const active = !model.hasActiveColumn || back.stored.active;
      const stored = storedItemOf(scope, values && { values, active }, states.get(identity));
      const follows = back.follows.map((write) => ({ ...write, old: write.new, new: write.old }));
      shifts.set(identity, { stored, from: back.to, via: back.from, to: back.from, follows });
    }
  }
  await recordShifts(tx, follower, shifts);
}

/** What a foreign key has updated is in that table's own log. */
async function writeReferences(tx: Session, wanted: Follower): Promise<void> {
  const follower = { ...wanted, fields: await fieldsToWrite(tx, wanted) };
  const shifts = await shiftsOf(tx, follower);
  if (shifts.size === 0) return;
  const values: unknown[] = [];
  const sql = followSql(
    follower,
    follower.fields,
    follower.newKeys.keys,
    (value) => `$${values.push(value)}`,
  );
  await unlogged(tx, [follower.scope.table], async () => void (await tx.run(sql, values)));
  await recordShifts(tx, follower, shifts);
}

/** The rename itself has happened. A table that cannot follow it must not keep the log from being read for ever. */
async function unlessRefused(tx: Session, work: () => Promise<void>): Promise<void> {
  await tx.run('SAVEPOINT unfollowed');
  await work().catch(async (error: unknown) => {
    if (!(error instanceof Refusal) && !REFUSED.test(sqlStateOf(error) ?? '')) throw error;
    await tx.run('ROLLBACK TO unfollowed');
  });
  await tx.run('RELEASE unfollowed');
}
