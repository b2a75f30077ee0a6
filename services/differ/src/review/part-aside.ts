import type { AcceptedSet } from '@feedwright/accepted-set';
import {
  ACTIVE,
  afterRenames,
  isPublished,
  keyAfter,
  lineFormatOf,
  plannedFields,
  writtenFields,
  type Change,
  type NewItems,
  type NewKeys,
  type ReviewEntry,
  type Wish,
} from '@feedwright/catalog';
import { fractionOf, type AsideReason, type ChosenItem, type HoldName } from '@feedwright/contracts';
import type { PlanSink } from '../compute-plan';
import { editItems } from '../edit-items';
import { countActiveItems } from '../file/delta';
import { exceeds, type HeldItems } from '../holds/findings';
import { isShift } from '../holds/value-jumps';
import { changesIn, type Member } from '../parts/member';
import type { PlanContext, Proposal } from '../proposal';
import { exitsFirst } from '../renames/renames';
import { fieldsWanted, grant, leftAsItIs, repeatedFields } from './wishes';

const MAX_SET_ASIDE = '10%';

interface Cause {
  reason: AsideReason;
  /** Default: whether the item is on sale if that changes, or else all that changes. */
  fields?: readonly string[];
}

/** The families that are left out, by root and leader. All parts of a plan share it. */
export interface FamiliesAside {
  waiting: Set<string>;
  dismissed: Set<string>;
}

/** An item that only went along with another has no cause of its own to stay on the list. */
const hasOwnCause = ({ reason }: Wish): boolean => reason !== 'family' && reason !== 'dependent';

/** Decides which of one part's items a file leaves as they are, and turns their changes into lines that say so. */
export class PartAside {
  /** By the identities that the plan's renames leave them with. */
  private entries = new Map<string, ReviewEntry>();
  /** For the listed items that the file wants the same of again: those of their causes that still stand. */
  private readonly standing = new Map<string, string[]>();
  /** The items that are left out for a cause of their own. */
  private readonly culprits = new Map<string, Cause>();
  /** What the latest attempt rejected and left out. */
  private rejected = new Set<string>();
  private leftOut = new Set<string>();
  /** What the whole plan rejects. Until that is known, nothing is left out. */
  private rejectedAnyway?: Set<string>;
  private renames: Proposal['renames'];

  constructor(
    private readonly context: PlanContext,
    private readonly set: AcceptedSet,
    private readonly listed: ReviewEntry[],
    private readonly families: FamiliesAside,
    private readonly member?: Member,
  ) {}

  /** Starts an attempt, and sees its final lines. */
  observe(sink: PlanSink): PlanSink {
    [this.rejected, this.leftOut] = [new Set(), new Set()];
    const isWhole = !this.rejectedAnyway;
    if (isWhole) this.standing.clear();
    const compares = isWhole && this.entries.size > 0;
    return {
      add: (changes, families) => {
        for (const change of changes) {
          if (change.kind === 'rejected') this.rejected.add(this.identityOf(change));
          else if (change.aside) this.leftOut.add(this.identityOf(change));
          else if (compares) this.compareWithList(change);
        }
        return sink.add(changes, families);
      },
      addNewItems: (items, families) => {
        for (const identity of compares ? items.identities : [])
          if (this.entries.get(identity)?.wish.kind === 'added') this.standing.set(identity, [ACTIVE]);
        return sink.addNewItems(items, families);
      },
      digest: () => sink.digest(),
    };
  }

  /** From the whole plan: what the review list and a person leave out. */
  choose(held: ReadonlyMap<HoldName, HeldItems>, holds: readonly HoldName[], items: ChosenItem[]): void {
    this.rejectedAnyway = this.rejected;
    for (const [identity, { wish, status, root, family }] of this.entries) {
      if (!hasOwnCause(wish)) continue;
      const fields = this.standing.get(identity);
      if (status === 'dismissed' && fields) this.families.dismissed.add(`${root} ${family}`);
      if (status !== 'waiting') continue;
      const again = [...held].find(([name]) => name === wish.reason)?.[1].get(identity);
      if (fields ?? again) this.blame(identity, wish.reason, [...(fields ?? []), ...(again ?? [])]);
    }
    for (const name of holds)
      for (const [identity, fields] of this.unanswered(held.get(name))) this.blame(identity, name, fields);
    for (const { key, field } of items) {
      const identity = this.identityOf({ key });
      const flagged = [...held.values()].flatMap((found) => found.get(identity) ?? []);
      this.blame(identity, 'chosen', field ? [field, ...flagged] : flagged);
    }
  }

  /** The jumps that the feed sets aside by itself, or nothing if a person must see them. */
  async jumpsByPolicy(
    held: ReadonlyMap<HoldName, HeldItems>,
  ): Promise<[string, readonly string[]][] | undefined> {
    const { onJump, maxSetAside = MAX_SET_ASIDE } = this.set.spec.feed.guards;
    const jumps = this.unanswered(held.get('value-jump'));
    if (jumps.every(([identity]) => this.culprits.has(identity))) return [];
    if (onJump !== 'set-aside') return undefined;
    const fits = (items: number): boolean => !exceeds(jumps.length / items, fractionOf(maxSetAside));
    // A partial file or a merge may have only the one item.
    return fits(this.set.counts.accepted) || fits(await countActiveItems(this.context)) ? jumps : undefined;
  }

  blame(identity: string, reason: AsideReason, fields: readonly string[]): void {
    const known = this.culprits.get(identity);
    const all = [...new Set([...(known?.fields ?? []), ...fields])];
    this.culprits.set(identity, {
      reason: known?.reason ?? reason,
      fields: all.length > 0 ? all : undefined,
    });
  }

  get hasCulprits(): boolean {
    return this.culprits.size > 0;
  }

  /** Leaves out the items that were rejected only because others are left out. False if there are none. */
  takeDependents(): boolean {
    const known = this.culprits.size;
    for (const identity of this.rejected)
      if (this.rejectedAnyway?.has(identity) === false) this.blame(identity, 'dependent', []);
    return this.culprits.size > known;
  }

  /** The listed items of which the file has spoken, and that it does not leave out. */
  settled(root: AcceptedSet | undefined): string[] {
    const { set } = this;
    const hasFields = ({ causes }: Wish): boolean =>
      causes.every(
        (field) => field === ACTIVE || set.fields.includes(field) || !(field in set.spec.catalog.fields),
      );
    const isAnswered = ({ identity, family, wish }: ReviewEntry): boolean => {
      if (set.absent || this.rejected.has(identity) || set.withheldIdentities.has(identity)) return false;
      if (set.indexOf(identity) >= 0) return hasFields(wish);
      return set.spec.feed.mode === 'snapshot' || (root !== undefined && root.indexOf(family) >= 0);
    };
    return [...this.entries.values()]
      .filter((entry) => !this.leftOut.has(entry.identity) && isAnswered(entry))
      .map(({ identity }) => identity);
  }

  /** The same proposal, less what is left out. */
  reduce(proposal: Proposal, { renamedEarlier = [] }: PlanContext): Proposal {
    this.renames = proposal.renames;
    const renamed = [...renamedEarlier, ...(proposal.renames ? [proposal.renames.newKeys] : [])];
    const entries = this.listed.map((entry) => this.entryAfter(entry, renamed));
    this.entries = new Map(entries.map((entry) => [entry.identity, entry]));
    return this.rejectedAnyway ? { ...proposal, changes: () => this.reduced(proposal) } : proposal;
  }

  /** As the review list will have it once the plan's renames are applied. */
  private entryAfter(entry: ReviewEntry, renamed: readonly NewKeys[]): ReviewEntry {
    const { definition, catalog } = this.context.scope.table;
    const wish = renamed.reduce((one, newKeys) => afterRenames(definition, one, newKeys), entry.wish);
    const shifted = this.renames?.newIdentityOf(entry.identity) ?? entry.identity;
    // An item that waits to be added has no row, which would follow its parent.
    const identity = shifted === entry.identity ? this.identityOf({ key: wish.key }) : shifted;
    if (entry.root === catalog.name && entry.family === entry.identity)
      return { ...entry, wish, identity, family: identity };
    const tops = renamed.find((newKeys) => newKeys.catalog === entry.root);
    return {
      ...entry,
      wish,
      identity,
      family: tops?.model.identityOf([keyAfter(tops, entry.family)]) ?? entry.family,
    };
  }

  private async *reduced(proposal: Proposal): AsyncIterable<Change[] | NewItems> {
    const layout = lineFormatOf(this.context.scope.table.model, proposal);
    for await (const piece of proposal.changes()) {
      const changes = Array.isArray(piece) ? piece : changesIn(piece, layout);
      const leaders = await this.member?.leadersOf(changes);
      const lines: Change[] = [];
      const inPart: (Change & { place: number })[] = [];
      for (const [place, change] of changes.entries()) {
        const { aside, whole } = this.verdictOn(change, leaders?.[place]) ?? {};
        // A rename is not left out, since other items depend on it. Only the item's other changes are.
        const own = aside && leftAsItIs({ ...change, fields: plannedFields(change) }, aside);
        const shifted = own && proposal.renames?.withOtherEdit(change, own);
        if (shifted) {
          lines.push(...shifted);
          continue;
        }
        lines.push(aside && whole ? leftAsItIs(change, aside) : change);
        if (aside && !whole) inPart.push({ place: lines.length - 1, ...change, aside });
      }
      if (inPart.length > 0)
        await editItems(this.context, inPart, (edit, change) => {
          const { wish } = this.entries.get(this.identityOf(change)) ?? {};
          const declined = wish ? repeatedFields(wish, change) : [];
          grant(edit, change, ({ field, newer }) => newer !== undefined || declined.includes(field));
          if (change.notes?.[0]?.absent !== change.notes?.[1]?.absent) edit.setAbsent(0);
          const line = edit.finish(change.row) ?? change;
          for (const one of line.fields)
            one.newer = change.fields.find(({ field }) => field === one.field)?.newer;
          return (lines[change.place] = { ...line, aside: change.aside });
        });
      yield lines.length > changes.length ? exitsFirst(lines) : lines;
    }
  }

  /** A waiting item stays `whole` as it is. A dismissed one takes new values, or its stock would freeze unseen. */
  private verdictOn(
    change: Change,
    family: string | undefined,
  ): { aside: NonNullable<Change['aside']>; whole: boolean } | undefined {
    if (change.kind === 'rejected' || change.renamedTo) return undefined;
    if (change.kind === 'changed' && plannedFields(change).length === 0) return undefined;
    const identity = this.identityOf(change);
    const name = `${this.member?.tree.root ?? this.set.spec.feed.catalog} ${family ?? identity}`;
    // Holds and people name a deletion by the key in its line.
    const cause = this.culprits.get(identity) ?? this.culprits.get(this.identityOf({ key: change.key }));
    const entry = this.entries.get(identity);
    const { kind, deleted } = change;
    const asideFor = (
      reason: AsideReason,
      causes: string[],
      dismissed?: true,
    ): NonNullable<Change['aside']> => ({
      kind,
      deleted: deleted && true,
      family,
      reason,
      causes,
      dismissed,
    });
    const standing = entry?.status === 'dismissed' ? this.standing.get(identity) : undefined;
    const followsOnly = cause === undefined || cause.reason === 'dependent';
    const waits = cause !== undefined || this.families.waiting.has(name);

    if (
      entry &&
      standing &&
      followsOnly &&
      (waits || hasOwnCause(entry.wish) || this.families.dismissed.has(name))
    ) {
      const aside = asideFor(entry.wish.reason, standing, true);
      return { aside, whole: waits || standing.includes(ACTIVE) };
    }
    if (!waits || !(cause || isPublished(change) || kind === 'missing')) return undefined;
    if (cause && family !== undefined) this.families.waiting.add(name);
    const changed = writtenFields({ fields: fieldsWanted(change) }).map(({ field }) => field);
    const causes = [...(cause?.fields ?? (changed.includes(ACTIVE) ? [ACTIVE] : changed))];
    return { aside: asideFor(cause?.reason ?? 'family', causes), whole: true };
  }

  private compareWithList(change: Change): void {
    const identity = this.identityOf(change);
    const { wish, status } = this.entries.get(identity) ?? {};
    if (!wish || status === 'accepted') return;
    const repeated = repeatedFields(wish, change);
    // Too few shifted prices raise no hold, but one that is known to be odd does not come right by a cent.
    const isStillOdd = (field: string): boolean =>
      status === 'waiting' &&
      wish.reason === 'value-jump' &&
      writtenFields(change).some(
        (write) =>
          write.field === field && write.old !== null && write.new !== null && isShift(write.old, write.new),
      );
    const causes = wish.causes.filter((field) => repeated.includes(field) || isStillOdd(field));
    if (causes.length > 0) this.standing.set(identity, causes);
  }

  /** A hold's items, less those whose values a person has dismissed. */
  private unanswered(items: HeldItems | undefined): [string, readonly string[]][] {
    return [...(items ?? [])].filter(([identity, fields]) => {
      const dismissed = this.entries.get(identity)?.status === 'dismissed' && this.standing.get(identity);
      return !dismissed || fields.some((field) => !dismissed.includes(field));
    });
  }

  /** After the plan's renames. Only a deletion's line has the old key. */
  private identityOf({ key, deleted }: Pick<Change, 'key' | 'deleted'>): string {
    const identity = this.context.scope.table.model.identityOf(key);
    return (deleted && this.renames?.newIdentityOf(identity)) ?? identity;
  }
}
