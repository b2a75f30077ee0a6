import {
  altersItem,
  isSameKey,
  ItemEdit,
  readChanges,
  renamedItselfFrom,
  type Change,
  type NewKeys,
  type Run,
} from '@feedwright/catalog';
import type { PlanContext } from '../proposal';
import type { LaterWrites } from './later-writes';
import type { ReferencesSince } from './references-since';
import { Renames, type Wish } from './renames';

/** Gives an import's renamed items their old keys back, each unless it has been renamed since. */
export class RenamesBack {
  /** The import's lines for the items that get another key or follow one, by their identity now. */
  private readonly lines = new Map<string, Change>();
  /** Its deletions under keys that come free. */
  private readonly deletions = new Map<string, Change>();
  private planned: NewKeys[] = [];

  private constructor(
    private readonly context: PlanContext,
    private readonly later: LaterWrites,
    private readonly references: ReferencesSince,
    readonly renames: Renames,
  ) {}

  static async find(
    context: PlanContext,
    runs: Run[],
    later: LaterWrites,
    references: ReferencesSince,
  ): Promise<RenamesBack> {
    const { tx, scope } = context;
    const back = new RenamesBack(context, later, references, await Renames.open(context));
    const wishes = new Map<string, Wish>();
    for (const run of runs) {
      for await (const changes of readChanges(tx, run, { ...run, anyTag: ['renamed'] }))
        for (const wish of changes.flatMap((change) => back.wishFor(change) ?? []))
          wishes.set(scope.table.model.identityOf(wish.to), wish);
    }
    await back.renames.grant([...new Map(Array.from(wishes.values(), (wish) => [wish.from, wish])).values()]);
    back.planned = [...(context.renamedEarlier ?? []), back.renames.newKeys];
    for (const run of back.renames.shifts.size > 0 ? runs : []) {
      for await (const changes of readChanges(tx, run, run))
        for (const change of back
          .updated(changes)
          .filter((line) => altersItem(line) && !line.renamedTo && back.covers(line)))
          (change.deleted ? back.deletions : back.lines).set(back.identityOf(change), change);
    }
    return back;
  }

  /** The import's lines, with their references as this undo leaves them. The other methods take these. */
  updated(lines: Change[]): Change[] {
    return lines.map((line) => this.references.update(line, this.planned));
  }

  /** The key under which a line's item is stored now. */
  keyOf({ key, deleted }: Change): string[] {
    return deleted ? key : this.later.presentKey(key);
  }

  /** True for a line that `changes` takes back. */
  covers(change: Change): boolean {
    const { shifts } = this.renames;
    return change.renamedTo !== undefined || (shifts.size > 0 && shifts.has(this.identityOf(change)));
  }

  async *changes(undo: (edit: ItemEdit, change: Change) => Change | undefined): AsyncIterable<Change[]> {
    const { model } = this.context.scope.table;
    yield* this.renames.lines((slots) =>
      slots.map(({ key, stored, shift }) => {
        const line = shift
          ? this.lines.get(model.identityOf(shift.from))
          : this.deletions.get(model.identityOf(key));
        const edit = new ItemEdit(model, stored, key);
        return line && (undo(edit, line) ?? edit.finish(null));
      }),
    );
    yield [...this.renames.refused.values()];
  }

  private identityOf(change: Change): string {
    return this.context.scope.table.model.identityOf(this.keyOf(change));
  }

  /** Only the parts of the key that the import changed itself. The others follow their own items back. */
  private wishFor(change: Change): Wish | undefined {
    const old = renamedItselfFrom(change);
    if (!old) return undefined;
    const [from, present] = [this.identityOf(change), this.keyOf(change)];
    const isOwn = (part: number): boolean => old[part] !== change.key[part];
    if (present.some((value, part) => isOwn(part) && value !== change.key[part])) return undefined;
    const followed = this.renames.shifts.get(from)?.via ?? present;
    const to = followed.map((value, part) => (isOwn(part) ? (old[part] ?? '') : value));
    return isSameKey(to, followed) ? undefined : { from, to, row: null, back: true };
  }
}
