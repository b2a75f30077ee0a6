import { listedParents, type AcceptedSet, type ListedParents } from '@feedwright/accepted-set';
import {
  ACTIVE,
  childrenOf,
  decodeChange,
  lineFormatOf,
  type Change,
  type LineFormat,
  type NewItems,
} from '@feedwright/catalog';
import { decodeLine, type Problem } from '@feedwright/contracts';
import { keyInWords } from '@feedwright/words';
import type { PlanSink } from '../compute-plan';
import { editItems } from '../edit-items';
import { rejection, type PlanContext, type Proposal } from '../proposal';
import { FamilyTree } from './family-tree';
import { Lineage } from './lineage';

/** What one attempt at a plan does to a part's items, by identity. */
class Attempt {
  /** Only if a later part refers to them. */
  readonly added = new Set<string>();
  readonly rejected = new Map<string, Change>();
  readonly deleted = new Set<string>();
  /** Those whose deletion is set aside. Their children are set aside with them. */
  readonly deletedLater = new Set<string>();
  /** Those that a later file has ruled out, with its feed. */
  readonly unadded = new Map<string, string>();
  /** Those that go to another parent. */
  readonly moved = new Set<string>();
  /** The deleted parents to which it gives an item. */
  readonly neededParents = new Set<string>();
  /** Items between which a unique value passes, and the family of each. */
  readonly partners: [string, string][] = [];
  readonly familiesOfPartners = new Map<string, string>();
  /** The families of each renamed item's exit and arrival, by its new identity. */
  readonly renamed = new Map<string, string[]>();
}

/** One part of a plan that has several. It keeps its items with their families, and tells later parts what it does. */
export class Member {
  readonly catalog: string;
  readonly tree: FamilyTree;
  isReferredTo = false;
  private readonly lineage: Lineage;
  private attempt = new Attempt();
  /** From earlier attempts: the records that made their families fall. */
  private readonly culprits = new Map<string, Change>();
  /** From earlier attempts: the items that must not be deleted, with the catalog in which they keep a child. */
  private readonly undeletable = new Map<string, string>();

  constructor(
    readonly context: PlanContext,
    private readonly set: AcceptedSet | undefined,
    readonly parent: Member | undefined,
  ) {
    this.catalog = context.scope.table.catalog.name;
    this.tree = parent?.tree ?? new FamilyTree(this.catalog);
    this.lineage = new Lineage(context, set, parent?.lineage);
  }

  /** Until a record's family has fallen, it counts as added, so that others report only problems of their own. */
  adds(identity: string): boolean {
    const { added, rejected } = this.attempt;
    return added.has(identity) || (this.set !== undefined && !this.tree.hasFallen && rejected.has(identity));
  }

  /** The items whose children the file lists in full. */
  async listed(): Promise<ListedParents | undefined> {
    return this.set && listedParents(this.set, { rejected: this.attempt.rejected, deleted: this.going });
  }

  get unadded(): ReadonlyMap<string, string> {
    return this.attempt.unadded;
  }

  /** The family of each change, by the name that joined families share. */
  async leadersOf(changes: readonly Change[]): Promise<string[]> {
    return (await this.lineage.familiesOf(changes)).map((family) => this.tree.leaderOf(family));
  }

  private get going(): ReadonlySet<string> {
    const { deleted, deletedLater } = this.attempt;
    return deletedLater.size > 0 ? new Set([...deleted, ...deletedLater]) : deleted;
  }

  /** The same proposal, less what earlier attempts have ruled out. */
  guard(proposal: Proposal): Proposal {
    return {
      ...proposal,
      // Batches are cut for all parts at once.
      file: proposal.file && { ...proposal.file, batchRows: undefined },
      changes: () => this.guarded(proposal),
    };
  }

  /** Starts an attempt, and passes its lines on with their families. */
  observe(sink: PlanSink, { renamedEarlier }: PlanContext): PlanSink {
    const { lineage } = this;
    lineage.renamedParents = renamedEarlier?.find(({ catalog }) => catalog === this.parent?.catalog);
    this.attempt = new Attempt();
    return {
      add: async (changes) => {
        const families = await lineage.familiesOf(changes);
        changes.forEach((change, at) => this.note(change, families[at] ?? ''));
        await this.noteMoves(changes, families);
        // An exit is shown nowhere, and must not make a family of its own.
        const shown = ({ renamedTo }: Change): string | undefined =>
          renamedTo && this.attempt.renamed.get(lineage.identityOf(renamedTo))?.[1];
        await sink.add(
          changes,
          changes.map((change, at) => shown(change) ?? families[at] ?? ''),
        );
      },
      addNewItems: async (items) => {
        const families = await lineage.familiesOfNewItems(items);
        items.identities.forEach((identity, at) => this.noteItem(identity, families[at] ?? '', true));
        await sink.addNewItems(items, families);
      },
      digest: () => sink.digest(),
    };
  }

  /** Call it before the lines of the two are observed. */
  commitTogether(one: string, other: string): void {
    this.attempt.partners.push([one, other]);
    this.attempt.familiesOfPartners.set(one, '').set(other, '');
  }

  /** Only once no family can fall any more, since a giver need not fall with its taker. */
  joinPartners(): void {
    const { partners, familiesOfPartners: families } = this.attempt;
    for (const [one, other] of partners) this.tree.join(families.get(one) ?? '', families.get(other) ?? '');
    for (const [left = '', entered = left] of this.attempt.renamed.values()) this.tree.join(entered, left);
  }

  /** Lets the family of each rejected record fall. False if all of them had fallen before. */
  async fellFamilies(): Promise<boolean> {
    const fresh = [...this.attempt.rejected].filter(
      ([identity, { row, problem }]) =>
        row !== null && problem?.code !== 'row.family' && !this.culprits.has(identity),
    );
    const families = await this.lineage.familiesOf(fresh.map(([, change]) => change));
    for (const [at, [identity, change]] of fresh.entries()) {
      this.culprits.set(identity, change);
      if (change.problem) this.tree.fell(families[at] ?? '', change.problem);
    }
    return fresh.length > 0;
  }

  /** Forbids the deletion of each parent that would leave one of this part's items behind. False if there is none. */
  async keepParentsOfOrphans(): Promise<boolean> {
    const { parent, attempt } = this;
    if (!parent) return false;
    const { tx, scope } = this.context;
    for (const [identity, key] of await childrenOf(tx, scope, [...parent.attempt.deleted]))
      if (!attempt.deleted.has(identity) && !attempt.moved.has(identity))
        attempt.neededParents.add(parent.lineage.identityOf([key]));
    const known = parent.undeletable.size;
    for (const identity of attempt.neededParents) parent.undeletable.set(identity, this.catalog);
    return parent.undeletable.size > known;
  }

  private noteItem(identity: string, family: string, isNew: boolean): void {
    const { added, familiesOfPartners } = this.attempt;
    this.lineage.remember(identity, family);
    if (isNew && this.isReferredTo) added.add(identity);
    if (familiesOfPartners.size > 0 && familiesOfPartners.has(identity))
      familiesOfPartners.set(identity, family);
  }

  private note(change: Change, family: string): void {
    const { rejected, deleted, renamed } = this.attempt;
    const identity = this.lineage.identityOf(change.key);
    if (change.renamedTo) return void renamed.set(this.lineage.identityOf(change.renamedTo), [family]);
    if (change.renamed) renamed.get(identity)?.push(family);
    this.noteItem(identity, family, change.kind === 'added' || change.renamed !== undefined);
    if (change.kind === 'rejected') rejected.set(identity, change);
    if (change.deleted) deleted.add(identity);
    const later = change.fields.find(({ field, old }) => field === ACTIVE && old === null)?.newer;
    if (later !== undefined) this.attempt.unadded.set(identity, later);
    if (change.aside?.deleted) this.attempt.deletedLater.add(identity);
  }

  private async noteMoves(changes: readonly Change[], families: string[]): Promise<void> {
    const { parent, lineage, attempt } = this;
    if (!parent) return;
    const moves = changes.flatMap((change, at) => {
      const from = lineage.formerParentOf(change);
      return from === undefined ? [] : [{ change, from, family: families[at] ?? '' }];
    });
    const former = await lineage.familiesUnder(moves.map(({ from }) => from));
    for (const [at, { change, family }] of moves.entries()) {
      attempt.moved.add(lineage.identityOf(change.key));
      this.tree.join(family, former[at] ?? '');
    }

    if (parent.attempt.deleted.size === 0) return;
    const arriving = [
      ...changes.filter(({ kind }) => kind === 'added'),
      ...moves.map(({ change }) => change),
    ];
    for (const identity of await lineage.parentsOf(arriving))
      if (parent.attempt.deleted.has(identity)) attempt.neededParents.add(identity);
  }

  private async *guarded(proposal: Proposal): AsyncIterable<Change[] | NewItems> {
    const fallen = new Set<string>();
    const identityOf = ({ key }: Change): string => this.lineage.identityOf(key);
    for await (const changes of this.fallenRecords()) {
      for (const change of changes) fallen.add(identityOf(change));
      yield changes;
    }
    const layout = lineFormatOf(this.context.scope.table.model, proposal);
    for await (const piece of proposal.changes()) {
      if (!Array.isArray(piece) && fallen.size === 0) {
        yield piece;
        continue;
      }
      const changes = Array.isArray(piece) ? await this.goWithParents(piece) : changesIn(piece, layout);
      yield changes.flatMap((change) => {
        if (fallen.size > 0 && change.row !== null && fallen.has(identityOf(change))) return [];
        const keeper = change.deleted && this.undeletable.get(identityOf(change));
        return keeper ? keptFor(change, keeper) : change;
      });
    }
  }

  /**
   * Rejects every record of a fallen family, also one that changes nothing. The report of problems then has the whole
   * family, and can be mended and sent as a partial file.
   */
  private async *fallenRecords(): AsyncIterable<Change[]> {
    const { set, tree } = this;
    if (!set || !tree.hasFallen) return;
    const families = await this.lineage.familiesOfRecords();
    const fallen = [...families.keys()].filter((index) => tree.causeOfFall(families[index] ?? ''));
    for await (const { indexes, lines } of set.lines(Uint32Array.from(fallen))) {
      const texts = lines.toString().split('\n');
      yield Array.from(indexes, (index, at) => {
        const values = decodeLine(texts[at] ?? '');
        const item = {
          key: set.spec.catalog.key.map((_, place) => values[place] ?? ''),
          row: set.rowNumberAt(index),
        };
        return (
          this.culprits.get(set.identityAt(index)) ??
          withItsFamily(item, tree.causeOfFall(families[index] ?? ''))
        );
      });
    }
  }

  /** An item whose parent is deleted cannot wait for more files to miss it. */
  private async goWithParents(changes: Change[]): Promise<Change[]> {
    const deleted = this.parent?.attempt.deleted;
    if (!deleted?.size || !this.set?.spec.feed.missing.delete) return changes;
    const missing = changes.filter(({ kind }) => kind === 'missing');
    const parents = await this.lineage.parentsOf(missing);
    const going = new Set(missing.filter((_, at) => deleted.has(parents[at] ?? '')));
    if (going.size === 0) return changes;
    const deletions = await editItems(this.context, [...going], (edit) => void edit.delete());
    return [...changes.filter((change) => !going.has(change)), ...deletions];
  }
}

export const changesIn = ({ lines, rowNumbers }: NewItems, layout: LineFormat): Change[] =>
  lines
    .toString()
    .split('\n', rowNumbers.length)
    .map((line, at) => decodeChange(line, rowNumbers[at] ?? 0, layout));

const withItsFamily = (item: Pick<Change, 'key' | 'row'>, cause: Problem | undefined): Change =>
  rejection(
    item,
    'row.family',
    `${keyInWords(item.key)} is left out with its family, because of row ${cause?.row}.`,
    {
      hint: 'Mend that row, and send the whole family again.',
    },
  );

const keptFor = (change: Change, catalog: string): Change =>
  rejection(
    change,
    'item.referred_to',
    `${keyInWords(change.key)} cannot be deleted: items of ${catalog} belong to it.`,
    {
      hint: 'Put it back into the file, or remove those items.',
    },
  );
