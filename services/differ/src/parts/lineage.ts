import { allRecords, parentKeysIn, type AcceptedSet } from '@feedwright/accepted-set';
import {
  inBatches,
  keyAfter,
  lookUpItems,
  writtenFields,
  type Change,
  type NewItems,
  type NewKeys,
} from '@feedwright/catalog';
import type { PlanContext } from '../proposal';

/** Finds the parent and the family of one part's items. Both are given as identities. */
export class Lineage {
  /** The family of each item met so far, if this part has both a parent and a child. */
  private planned: Map<string, string> | undefined;
  private ofRecords: string[] | undefined;
  private readonly field: string;
  /** What the plan does to the keys of this part's parents. */
  renamedParents: NewKeys | undefined;

  /** Without a `parent`, each item is the top of its own family. */
  constructor(
    private readonly context: PlanContext,
    private readonly set: AcceptedSet | undefined,
    private readonly parent: Lineage | undefined,
  ) {
    this.field = context.scope.table.definition.belongsTo ?? '';
    if (parent?.parent) parent.planned ??= new Map();
  }

  identityOf(key: readonly (string | null)[]): string {
    return this.context.scope.table.model.identityOf(key);
  }

  /** As the changes leave them. Most name their parent, and the others are looked up. */
  async parentsOf(changes: readonly Change[]): Promise<string[]> {
    const place = this.context.scope.table.definition.key.indexOf(this.field);
    const keys = changes.map((change) => {
      const key =
        change.key[place] ??
        (change.deleted ?? change.renamed?.values)?.[this.field] ??
        writtenFields(change).findLast(({ field }) => field === this.field)?.new;
      // A deletion and an exit have their item as it is stored.
      return key && (change.deleted ?? change.renamedTo) ? this.followed(key) : key;
    });
    const unknown = changes.filter((_, at) => keys[at] === undefined);
    const stored = (await this.lookUpParents(unknown.map(({ key }) => this.identityOf(key)))).values();
    return keys.map((key) => this.parentIdentity(key ?? stored.next().value));
  }

  /** The parent that a change takes its item from. */
  formerParentOf(change: Change): string | undefined {
    const { old = null, new: wanted = null } = this.moveOf(change) ?? {};
    return old === null || wanted === null ? undefined : this.parentIdentity(old);
  }

  async familiesOfNewItems({ lines, identities }: NewItems): Promise<string[]> {
    return this.parent ? this.familiesInLines(lines, identities.length) : identities;
  }

  /** The families of items with these parents. */
  async familiesUnder(parents: string[]): Promise<string[]> {
    return (await this.parent?.familiesOfItems(parents)) ?? parents;
  }

  async familiesOf(changes: readonly Change[]): Promise<string[]> {
    if (!this.parent) return changes.map(({ key }) => this.identityOf(key));
    // A rejected line has no values, so its record must say whose it is.
    const isRecord = ({ kind, row }: Change): boolean => kind === 'rejected' && row !== null;
    const others = changes.filter((change) => !isRecord(change) && !change.aside);
    const ofRecords = changes.some(isRecord) ? await this.familiesOfRecords() : [];
    const families = (await this.familiesUnder(await this.parentsOf(others))).values();
    return changes.map(
      (change) =>
        change.aside?.family ??
        (isRecord(change)
          ? ofRecords[this.set?.indexOf(this.identityOf(change.key)) ?? -1]
          : families.next().value) ??
        '',
    );
  }

  /** For each of the file's records. It reads them all, so only a file with a rejected row needs it. */
  async familiesOfRecords(): Promise<string[]> {
    const { set, parent } = this;
    if (this.ofRecords || !set) return this.ofRecords ?? [];
    const all = allRecords(set);
    if (!parent) return (this.ofRecords = Array.from(all, (index) => set.identityAt(index)));
    const families: string[] = [];
    for await (const { indexes, lines } of set.lines(all))
      families.push(...(await this.familiesInLines(lines, indexes.length)));
    return (this.ofRecords = families);
  }

  /** Tells later parts the family of an item that the plan has a line for. */
  remember(identity: string, family: string): void {
    this.planned?.set(identity, family);
  }

  private familiesInLines(lines: Buffer, count: number): Promise<string[]> {
    const keys = this.set ? parentKeysIn(this.set, lines, count) : [];
    return this.familiesUnder(keys.map((key) => this.parentIdentity(key)));
  }

  private async familiesOfItems(identities: string[]): Promise<string[]> {
    const { planned } = this;
    if (!planned) return identities;
    const unknown = [...new Set(identities.filter((identity) => !planned.has(identity)))];
    const parents = (await this.lookUpParents(unknown)).map((key) => this.parentIdentity(key));
    (await this.familiesUnder(parents)).forEach((family, at) => planned.set(unknown[at] ?? '', family));
    return identities.map((identity) => planned.get(identity) ?? '');
  }

  private async lookUpParents(identities: string[]): Promise<string[]> {
    const { tx, scope } = this.context;
    const keys: string[] = [];
    for (const batch of inBatches(identities))
      for (const { values } of await lookUpItems(tx, scope, batch, [this.field]))
        keys.push(this.followed(values?.[scope.table.model.indexOf(this.field)] ?? ''));
    return keys;
  }

  private followed(storedKey: string): string {
    return this.renamedParents ? keyAfter(this.renamedParents, storedKey) : storedKey;
  }

  private moveOf(change: Change): Change['fields'][number] | undefined {
    return writtenFields(change).find(({ field, follows }) => field === this.field && !follows);
  }

  private parentIdentity(key: string | null | undefined): string {
    return this.parent?.identityOf([key ?? '']) ?? '';
  }
}
