import type { AcceptedSet } from '@feedwright/accepted-set';
import {
  ACTIVE,
  keepStoredSpellings,
  KEY,
  type AppliedFile,
  type Change,
  type ItemModel,
} from '@feedwright/catalog';
import { KEY_SEPARATOR, rowInWords, type Value } from '@feedwright/contracts';
import { keyInWords } from '@feedwright/words';
import type { FeedRules } from '../file/feed-rules';
import type { Newer } from '../file/newer-values';
import { rejection, type PlanContext } from '../proposal';
import { indexesOf, readClaims, recordsAt, type Claim, type Claims } from './claims';
import { itemsWithValues } from './identify-by';
import { newClaims } from './previous-keys';
import { identityInWords, keyNotFreed, Renames, type Slot, type Wish } from './renames';

const NAMED_ITEMS_MAX = 3;

/** Finds the stored items that a file's records are under new keys, and plans those records. */
export class FileRenames {
  private readonly model: ItemModel;
  private wishes: Wish[] = [];
  /** The records that are rejected, by identity. */
  private readonly rejected = new Map<string, Change>();
  /** The stored items that one of those or a withheld row may mean, with its row. They stay as they are, and are not missing. */
  private readonly spared = new Map<string, number | null>();
  private readonly records = new Map<string, { row: number; wanted: Value[] }>();

  private constructor(
    private readonly context: PlanContext,
    private readonly set: AcceptedSet,
    readonly renames: Renames,
    private readonly claims: Claims,
  ) {
    this.model = context.scope.table.model;
  }

  static async find(
    context: PlanContext,
    set: AcceptedSet,
    records: Uint32Array,
    last?: AppliedFile,
  ): Promise<FileRenames> {
    const renames = await Renames.open(context);
    const claims = await readClaims(context, set, records, renames);
    const found = new FileRenames(context, set, renames, claims);
    const named = await newClaims(context, claims, last);
    const taken = new Set(named.map(({ origin }) => origin.identity));
    const matches = await itemsWithValues(
      context,
      claims.byValue,
      (identity) => !taken.has(identity) && !claims.lists(found.followed(identity)),
    );
    found.match([
      ...named.map((claim): [Claim, string[]] => [claim, [claim.origin.identity]]),
      ...claims.byValue.map((claim, place): [Claim, string[]] => [claim, matches[place] ?? []]),
    ]);
    return found;
  }

  /** The stored items that may get another key. */
  get origins(): string[] {
    return [...this.wishes.map(({ from }) => from), ...this.renames.shifts.keys()];
  }

  /** The new keys of withheld rows that may be the rename of an item which then counts as missing. */
  get unread(): ReadonlySet<string> {
    return this.claims.unread;
  }

  /** An older file undoes no later word on a key. Gives `newer` with what then keeps its record from being added. */
  async settle(newer: ReadonlyMap<string, Newer>): Promise<ReadonlyMap<string, Newer>> {
    const { model, set, renames } = this;
    const all = new Map(newer);
    const wishes = this.wishes.filter(({ from, to }) => {
      const identity = model.identityOf(to);
      const feed = newer.get(identity)?.[KEY] ?? newer.get(from)?.[KEY] ?? newer.get(from)?.[ACTIVE];
      if (feed !== undefined) all.set(identity, { ...newer.get(identity), [KEY]: feed });
      return feed === undefined;
    });
    await renames.grant(wishes);
    for (const [{ from, to, row }, refusal] of renames.refused) {
      this.rejected.set(model.identityOf(to), refusal);
      this.spared.set(from, row);
    }
    // A record under the key of such an item is meant for another one.
    for (const identity of this.spared.keys()) {
      const index = set.indexOf(this.followed(identity));
      if (index < 0 || this.rejected.has(set.identityAt(index))) continue;
      this.rejected.set(
        set.identityAt(index),
        keyNotFreed(set.identityAt(index).split(KEY_SEPARATOR), set.rowNumberAt(index)),
      );
    }
    const covered = [...renames.shifts].flatMap(([identity, { to }]) => [identity, model.identityOf(to)]);
    for await (const records of covered.length > 0 ? recordsAt(set, indexesOf(set, covered)) : [])
      for (const { identity, ...record } of records) this.records.set(identity, record);
    return all;
  }

  /** True for a record or a stored item that `lines` deals with. */
  covers(identity: string): boolean {
    return (
      this.renames.covers(identity) ||
      (this.spared.size > 0 && (this.rejected.has(identity) || this.spared.has(identity)))
    );
  }

  async *lines(
    rules: FeedRules,
    absent: string[],
    newer: ReadonlyMap<string, Newer>,
  ): AsyncIterable<Change[]> {
    const { context, model, set } = this;
    if (this.renames.shifts.size + this.rejected.size + this.spared.size === 0) return;
    const unlisted = new Set(absent);
    const parentIndex = model.indexOf(model.definition.belongsTo ?? '');
    const parentModel = context.scope.table.family.parent?.model;

    const edit = ({ key, stored, shift }: Slot): Change | undefined => {
      const identity = model.identityOf(key);
      const origin = shift ? model.identityOf(shift.from) : identity;
      if (this.rejected.has(identity) || this.spared.has(origin)) return undefined;
      const record = this.records.get(identity);
      if (record) {
        const unchanged: Change = {
          key,
          kind: 'unchanged',
          row: record.row,
          version: 0,
          fields: [],
          published: [],
        };
        return rules.present(record.wanted, stored, record.row, newer.get(origin)) ?? (shift && unchanged);
      }
      // The search for missing children went by the old keys of their parents.
      const isMissing = context.parents
        ? context.parents.has(parentModel?.identityOf([stored.values?.[parentIndex] ?? null]) ?? '')
        : unlisted.has(origin);
      return stored.active && isMissing
        ? rules.absent(stored, set.withheldIdentities.has(identity), newer.get(origin))
        : undefined;
    };
    yield* this.renames.lines(async (slots) => {
      const pairs = slots.flatMap(({ key, stored }) => {
        const record = this.records.get(model.identityOf(key));
        return record ? { wanted: record.wanted, stored } : [];
      });
      await keepStoredSpellings(context.tx, context.scope.table, set.fields, pairs);
      return slots.map(edit);
    });
    yield [...this.rejected.values()];
    // A file that is rejected whole needs no second problem for each.
    if (set.spec.feed.onInvalid === 'reject') return;
    yield [...this.spared]
      .filter(([identity]) => !this.rejected.has(this.followed(identity)))
      .map(([identity, row]) =>
        rejection(
          { key: this.followed(identity).split(KEY_SEPARATOR), row: null },
          'rename.blocked',
          `${identityInWords(identity)} stays as it is, because ${rowInWords(row, set.sheets)}, which may be its new key, is rejected.`,
        ),
      );
  }

  /** A stored item's identity once its references have followed. */
  private followed(identity: string): string {
    const shift = this.renames.shifts.get(identity);
    return shift ? this.model.identityOf(shift.via) : identity;
  }

  /** A record is an item only if neither could be another. */
  private match(candidates: [Claim, items: string[]][]): void {
    const { feed } = this.set.spec;
    // Records that could be the same items have the same list, which its first one stands for.
    const claimsOn = new Map<string | undefined, Claim[]>();
    for (const [claim, [first]] of candidates) {
      const claims = claimsOn.get(first) ?? [];
      if (first !== undefined) claimsOn.set(first, claims);
      claims.push(claim);
    }
    for (const [claim, items] of candidates) {
      const [{ key, identity, row }, [from]] = [claim, items];
      if (from === undefined) continue;
      const rival = claimsOn.get(from)?.find((other) => other !== claim);
      if (claim.isWithheld) {
        // Sparing an item is a problem, which here would reject the file from which a person has excluded this row.
        if (feed.onInvalid === 'reject' && !this.claims.lists(this.followed(from))) {
          this.claims.unread.add(identity);
          continue;
        }
      } else if (items.length === 1 && !rival && feed.operation !== 'insert') {
        this.wishes.push({ from, to: key, row });
        continue;
      } else {
        this.rejected.set(identity, this.objection(claim, items, rival));
      }
      if (!this.spared.has(from)) for (const item of items) this.spared.set(item, row);
    }
  }

  private objection(claim: Claim, items: string[], rival: Claim | undefined): Change {
    const { identifyBy } = this.model.definition;
    const [name, named] = [
      keyInWords(claim.key),
      items.slice(0, NAMED_ITEMS_MAX).map(identityInWords).join(' or '),
    ];
    const hint = 'Say which is which with "feedwright rename", or correct the file. Then send it again.';
    if (items.length > 1) {
      const message = `${name} may be the new key of ${named}${items.length > NAMED_ITEMS_MAX ? ' or others' : ''}, which have the same ${identifyBy}.`;
      return rejection(claim, 'rename.ambiguous', message, { field: identifyBy, hint });
    }
    if (rival) {
      const message = `Both ${name} and ${keyInWords(rival.key)} in ${rowInWords(rival.row, this.set.sheets)} may be the new key of ${named}.`;
      return rejection(claim, 'rename.ambiguous', message, { hint });
    }
    return rejection(claim, 'item.exists', `${name} exists as ${named}, and this feed only inserts.`, {
      hint: 'Remove the row, or set "operation: upsert" in the feed.',
    });
  }
}
