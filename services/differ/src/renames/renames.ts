import {
  addFollowing,
  arrivalOf,
  changesKey,
  exitOf,
  inBatches,
  isSameKey,
  ItemEdit,
  lookUpItems,
  NO_ITEM,
  shifted,
  shiftOf,
  type Change,
  type ItemModel,
  type NewKeys,
  type Shift,
  type StoredItem,
} from '@feedwright/catalog';
import { KEY_SEPARATOR } from '@feedwright/contracts';
import { mapAhead } from '@feedwright/runtime';
import { keyInWords } from '@feedwright/words';
import { noSetbacks, rejection, type PlanContext, type Setbacks } from '../proposal';
import { checkRoomFor } from './check-room';

/** The stored item with the identity `from` is to have the key `to`. */
export interface Wish {
  from: string;
  to: string[];
  row: number | null;
  back?: true;
}

/** The stored item that has a key, once references have followed the renames of earlier parts. */
export interface Holder {
  identity: string;
  active: boolean;
}

/** A key that renames give to an item, or leave free. */
export interface Slot {
  key: string[];
  /** As the renames alone leave it. */
  stored: StoredItem;
  /** Nothing for a free key. */
  shift?: Shift;
}

const PIECE_ITEMS_MIN = 1_000;

/**
 * The renames of one part, and its items that follow a rename. A proposal gives their `lines` first, and leaves out
 * whatever they cover. If a check then rejects one, the whole plan is made again without it, since a chain, the
 * children and the unique values all depend on it.
 */
export class Renames {
  /** By stored identity. */
  readonly shifts = new Map<string, Shift>();
  /** Each with a rejection under the key that it wanted. */
  readonly refused = new Map<Wish, Change>();
  private readonly model: ItemModel;
  private readonly setbacks: Setbacks;
  /** The stored identity of each shift, by its present `to`. */
  private origins = new Map<string, string>();
  /** The stored identity behind each line, by the line's name. */
  private readonly owners = new Map<string, string>();
  /** For each shift, the stored version under its new key. */
  private readonly versionsOfKeys = new Map<Shift, number>();
  /** The last version under each key that was found to have no row. */
  private readonly freeKeys = new Map<string, number>();
  private readonly rejections: Change[] = [];

  private constructor(private readonly context: PlanContext) {
    this.model = context.scope.table.model;
    this.setbacks = context.setbacks ?? noSetbacks();
  }

  /** Starts with the items that follow the renames of earlier parts. */
  static async open(context: PlanContext): Promise<Renames> {
    const renames = new Renames(context);
    for (const newKeys of context.renamedEarlier ?? [])
      await addFollowing(context.tx, context.scope, renames.shifts, newKeys);
    renames.index();
    return renames;
  }

  get newKeys(): NewKeys {
    const keys = new Map<string, string>();
    for (const [identity, shift] of this.shifts) if (changesKey(shift)) keys.set(identity, shift.to[0] ?? '');
    return { catalog: this.context.scope.table.catalog.name, model: this.model, keys };
  }

  newIdentityOf(identity: string): string {
    const shift = this.shifts.get(identity);
    return shift ? this.model.identityOf(shift.to) : identity;
  }

  covers(identity: string): boolean {
    return this.shifts.size > 0 && (this.shifts.has(identity) || this.origins.has(identity));
  }

  /** What the table holds under an identity that is covered, if that is known without a look. */
  storedIfCovered(identity: string): StoredItem | undefined {
    return this.covers(identity) ? this.known(identity) : undefined;
  }

  /** Call it before `grant`. */
  async holdersOf(identities: string[]): Promise<(Holder | undefined)[]> {
    return (await this.lookUpKeys(identities)).map(({ values, active }, place) => {
      const asked = identities[place] ?? '';
      const identity = this.origins.get(asked);
      if (identity !== undefined)
        return { identity, active: this.shifts.get(identity)?.stored.active === true };
      return values && !this.shifts.has(asked) ? { identity: asked, active } : undefined;
    });
  }

  /** Call it once. No two wishes may have the same `from`, or the same `to`. */
  async grant(wishes: Wish[]): Promise<void> {
    const { tx, scope } = this.context;
    const { model, shifts } = this;
    checkRoomFor(shifts.size + wishes.length);
    const items = await this.lookUp(wishes.map(({ from }) => from));
    await this.refuse(wishes, items);
    for (const [place, wish] of wishes.entries()) {
      if (this.refused.has(wish)) continue;
      const { from, to, back } = wish;
      shifts.set(from, { ...(shifts.get(from) ?? shiftOf(model, items[place] ?? NO_ITEM)), to, back });
    }
    if (shifts.size > 0) await addFollowing(tx, scope, shifts, this.newKeys);
    this.index();
  }

  /** `edit` says what else happens at each slot. */
  async *lines(
    edit: (slots: Slot[]) => Promise<(Change | undefined)[]> | (Change | undefined)[] = () => [],
  ): AsyncIterable<Change[]> {
    const { model } = this;
    for (const groups of piecesOf(this.groups())) {
      const shifts = groups.flat();
      const holders = await this.lookUpKeys(shifts.map(({ to }) => model.identityOf(to)));
      shifts.forEach((shift, at) => this.versionsOfKeys.set(shift, holders[at]?.version ?? 0));
      const freed = shifts.filter(({ from }) => !this.origins.has(model.identityOf(from)));
      const edits = await edit([
        ...shifts.map((shift) => ({ key: shift.to, stored: shifted(model, shift), shift })),
        ...freed.map(({ from, stored }) => ({
          key: from,
          stored: { ...NO_ITEM, version: stored.version + 1 },
        })),
      ]);
      let place = 0;
      const lines = groups.flatMap((group) => {
        const all = group.flatMap((shift) => this.linesOf(shift, edits[place++]));
        const rest = all.filter(({ renamedTo }) => !renamedTo);
        rest.slice(1).forEach(({ key }, before) => {
          this.context.commitTogether?.(model.identityOf(rest[before]?.key ?? key), model.identityOf(key));
        });
        return exitsFirst(all);
      });
      yield [...lines, ...edits.slice(place).flatMap((change) => change ?? [])];
    }
  }

  /** What takes the place of a line that is one of these, if its item keeps its shift and gets another edit. */
  withOtherEdit(line: Change, edit: Change): Change[] | undefined {
    const { model } = this;
    const identity = model.identityOf(line.key);
    const shift = this.shifts.get(line.deleted ? identity : (this.origins.get(identity) ?? ''));
    if (!shift) return undefined;
    const lines = this.linesOf(shift, { ...edit, key: shift.to });
    return line.deleted ? lines : lines.filter(({ renamedTo }) => !renamedTo);
  }

  /** Sees every change that is final. */
  watch(change: Change): void {
    if (change.problem && this.shifts.size > 0) this.rejections.push(change);
  }

  /** Notes what the checks have rejected, for the next attempt. False if that is nothing new. */
  noteSetbacks(): boolean {
    const { renames, edits } = this.setbacks;
    const known = renames.size + edits.size;
    for (const change of this.rejections) {
      const identity = this.owners.get(this.nameOf(change)) ?? '';
      const shift = this.shifts.get(identity);
      if (shift) (isSameKey(shift.via, shift.to) ? edits : renames).set(identity, change);
    }
    return renames.size + edits.size > known;
  }

  private linesOf(shift: Shift, wanted: Change | undefined): Change[] {
    const { model } = this;
    const identity = model.identityOf(shift.from);
    const edit = this.setbacks.edits.get(identity) ?? wanted;
    let lines: Change[];
    if (edit?.deleted) {
      // Rows are deleted first, and so under their old keys.
      const deletion = new ItemEdit(model, shift.stored);
      deletion.delete();
      lines = [deletion.finish(edit.row) ?? edit];
    } else {
      // Whichever item has the new key gives it up in this plan, which takes a version.
      const versionOfKey =
        (this.versionsOfKeys.get(shift) ?? 0) + (this.shifts.has(model.identityOf(shift.to)) ? 1 : 0);
      const arrival = arrivalOf(model, shift, versionOfKey, edit?.problem ? undefined : edit);
      lines = [
        ...(changesKey(shift) ? [exitOf(model, shift)] : []),
        arrival,
        ...(edit?.problem ? [edit] : []),
      ];
    }
    if (edit ?? !isSameKey(shift.via, shift.to))
      this.owners.set(this.nameOf(lines.at(-1) ?? exitOf(model, shift)), identity);
    return lines;
  }

  /** A wish for a key that stays taken is refused, and so is each one that waits for its key in turn. */
  private async refuse(wishes: Wish[], items: StoredItem[]): Promise<void> {
    const holders = await this.holdersOf(wishes.map(({ to }) => this.model.identityOf(to)));
    const leaving = new Set(wishes.map(({ from }) => from));
    const waiting = new Map<string, Wish>();
    for (const [place, wish] of wishes.entries()) {
      const holder = holders[place]?.identity;
      const refusal = !items[place]?.values
        ? unknownItem(wish, this.context.scope.supplier)
        : holder !== undefined && !leaving.has(holder)
          ? keyTaken(wish)
          : this.setbacks.renames.get(wish.from);
      if (refusal) this.refused.set(wish, refusal);
      else if (holder !== undefined) waiting.set(holder, wish);
    }
    for (const { from } of this.refused.keys()) {
      const next = waiting.get(from);
      if (next && !this.refused.has(next)) this.refused.set(next, keyNotFreed(next.to, next.row));
    }
  }

  /** The shifts that commit together: each swap and each chain. Where items refer to others of their own catalog, all. */
  private groups(): Shift[][] {
    const { model, shifts, origins } = this;
    const { definition, catalog } = this.context.scope.table;
    const isWithin = ({ field }: { field: string }): boolean => {
      const rules = definition.fields[field];
      return rules?.type === 'reference' && rules.to === catalog.name;
    };
    const all = [...shifts.values()];
    if (all.some(({ follows }) => follows.some(isWithin))) return [all];
    const startsChain = ({ from }: Shift): boolean => !origins.has(model.identityOf(from));
    const placed = new Set<Shift>();
    return [...all.filter(startsChain), ...all].flatMap((first) => {
      const group: Shift[] = [];
      for (
        let next: Shift | undefined = first;
        next && !placed.has(next);
        next = shifts.get(model.identityOf(next.to))
      ) {
        placed.add(next);
        group.push(next);
      }
      return group.length > 0 ? [group] : [];
    });
  }

  private index(): void {
    this.origins = new Map(
      Array.from(this.shifts, ([identity, { to }]) => [this.model.identityOf(to), identity]),
    );
  }

  private known(identity: string): StoredItem | undefined {
    const version = this.freeKeys.get(identity);
    if (version === undefined) return this.shifts.get(identity)?.stored;
    return version === 0 ? NO_ITEM : { ...NO_ITEM, version };
  }

  /** The items may lack their values beside the key. A free key is asked for at several stages, but looked up once. */
  private async lookUpKeys(identities: string[]): Promise<StoredItem[]> {
    const known = identities.map((identity) => this.known(identity));
    const unknown = identities.filter((_, place) => !known[place]);
    const found = await this.lookUp(unknown, []);
    for (const [place, { values, version }] of found.entries())
      if (!values) this.freeKeys.set(unknown[place] ?? '', version);
    let next = 0;
    return known.map((item) => item ?? found[next++] ?? NO_ITEM);
  }

  private async lookUp(identities: string[], fields?: string[]): Promise<StoredItem[]> {
    const { tx, scope } = this.context;
    const items: StoredItem[] = [];
    for await (const some of mapAhead(
      inBatches(identities),
      (batch) => lookUpItems(tx, scope, batch, fields),
      1,
    ))
      items.push(...some);
    return items;
  }

  private nameOf({ key, row }: Change): string {
    return `${row} ${this.model.identityOf(key)}`;
  }
}

const turnOf = ({ renamedTo, renamed }: Change): number => (renamedTo ? 0 : renamed ? 2 : 1);

/** A batch goes on from an exit to its arrival, so all that lies between commits with them. */
export const exitsFirst = (lines: Change[]): Change[] =>
  lines.toSorted((one, other) => turnOf(one) - turnOf(other));

function* piecesOf(groups: Shift[][]): Iterable<Shift[][]> {
  let [start, items] = [0, 0];
  for (const [place, { length }] of groups.entries()) {
    if ((items += length) < PIECE_ITEMS_MIN && place < groups.length - 1) continue;
    yield groups.slice(start, place + 1);
    [start, items] = [place + 1, 0];
  }
}

export const identityInWords = (identity: string): string => keyInWords(identity.split(KEY_SEPARATOR));

const unknownItem = ({ from, to, row }: Wish, supplier: string): Change =>
  rejection({ key: to, row }, 'item.unknown', `${supplier} has no item ${identityInWords(from)}.`);

const keyTaken = ({ from, to, row }: Wish): Change =>
  rejection(
    { key: to, row },
    'rename.key_taken',
    `${identityInWords(from)} cannot become ${keyInWords(to)}: another item, on sale or not, has that key.`,
    { hint: 'Give that item another key first, with "feedwright rename".' },
  );

export const keyNotFreed = (key: string[], row: number | null): Change =>
  rejection(
    { key, row },
    'rename.blocked',
    `${keyInWords(key)} stays taken, because the rename of its item is rejected.`,
    {
      hint: 'Mend that rename first.',
    },
  );
