import type { AcceptedSet } from '@feedwright/accepted-set';
import type { Change, NewItems } from '@feedwright/catalog';
import { fractionOf, rowInWords, type BlobRef, type FieldChange } from '@feedwright/contracts';
import { readReport } from '@feedwright/reading';
import { counted, figure, keyInWords, percent } from '@feedwright/words';
import { countActiveItems, UnknownKeys } from '../file/delta';
import type { PlanTally } from '../plan-tally';
import type { PlanContext } from '../proposal';
import { identityInWords } from '../renames/renames';
import { exceeds, Findings, type RaisedHold } from './findings';
import { LostZeros } from './lost-zeros';
import { ValueJumps } from './value-jumps';
import { NotItems } from './not-items';

/** Watches a file's changes for the signs of a bad file. */
export class FileHolds {
  /** The supplier's active items before this file. */
  activeItems = 0;
  /** The changes of items that are inactive, and stay so. */
  readonly offSale = new WeakSet<Change>();
  readonly unknownKeys = new UnknownKeys();
  private readonly missing = new Findings();
  private readonly swallowed = new Findings();
  private readonly rejected = new Findings();
  private readonly emptyCells = new Findings();
  private readonly lostZeros: LostZeros | undefined;
  private readonly notItems: NotItems;
  private readonly jumps: ValueJumps;

  constructor(
    private readonly context: PlanContext,
    private readonly set: AcceptedSet,
    firstLoad: boolean,
    private readonly unreadRenames: ReadonlySet<string>,
  ) {
    this.lostZeros = firstLoad ? undefined : new LostZeros(context, set);
    this.notItems = new NotItems(set);
    this.jumps = new ValueJumps(context, set.spec, set.sheets);
  }

  watch(change: Change): void {
    const { key, kind, row, problem } = change;
    this.lostZeros?.watch(change);
    this.notItems.watch(change);
    if (kind === 'missing' || kind === 'deactivated') {
      this.missing.add(() => keyInWords(key));
      const identity = this.context.scope.table.model.identityOf(key);
      this.missing.about(identity);
      if (row !== null) return;
      const hiding = this.set.rowThatMayHide(identity);
      if (hiding !== undefined)
        this.swallowed.add(
          () => `${keyInWords(key)} is inside ${this.place(hiding)}, which has an unmatched quote`,
        );
    } else if (problem) {
      this.rejected.add(() => `${this.place(row)}: ${problem.message}`);
    } else if (kind !== 'added') {
      const onSale = !this.offSale.has(change);
      for (const field of change.fields) {
        if (!change.aside) this.watchEmptyCell(change, field);
        this.jumps.watch(change, field, onSale);
      }
    }
  }

  /** The row may mean an item whose key a spreadsheet has respelled, which would then stay on sale. */
  watchUnknownKey(row: number, key: string[]): void {
    this.unknownKeys.add(row, key, this.place(row));
    this.lostZeros?.watch({ key, kind: 'added' });
  }

  watchNewItems(items: NewItems): void {
    this.notItems.watchNewItems(items);
  }

  async raised(tally: PlanTally, report?: BlobRef): Promise<RaisedHold[]> {
    const { guards, onInvalid } = this.set.spec.feed;
    const { records, rejected, missing } = tally.counts(this.set.counts);
    const isDelta = this.set.spec.feed.action !== undefined;
    if (this.set.spec.feed.mode === 'partial' && missing > 0)
      this.activeItems = await countActiveItems(this.context);
    const unread =
      report && this.set.counts.rejected > 0 ? (await readReport(this.context.blobs, report)).groups : [];
    for (const { first } of unread) this.rejected.add(() => `${this.place(first.row)}: ${first.message}`);
    return [
      ...this.missing.hold(
        'mass-deactivation',
        `${figure(missing)} of the supplier's ${counted(this.activeItems, 'active item')} (${percent(missing / this.activeItems)}) would be missing; the limit is ${guards.maxMissing}.`,
        exceeds(missing / this.activeItems, fractionOf(guards.maxMissing)),
      ),
      ...this.rejected.hold(
        'many-rejected',
        `${figure(rejected)} of ${counted(records, 'record')} (${percent(rejected / records)}) would be skipped as invalid; the limit is ${guards.maxRejected}.`,
        onInvalid === 'skip' && exceeds(rejected / records, fractionOf(guards.maxRejected)),
      ),
      ...(await this.jumps.raised()),
      ...this.emptyCells.hold(
        'empty-cells',
        `The file has ${counted(this.emptyCells.count, 'empty cell')} where a value is stored.`,
      ),
      ...((await this.lostZeros?.raised()) ?? []),
      ...(await this.notItems.raised()),
      ...(isDelta ? [] : this.unreadableKeys(missing)),
    ];
  }

  private place(row: number | null): string {
    return rowInWords(row, this.set.sheets);
  }

  private watchEmptyCell({ key, row }: Change, { field, effect, old }: FieldChange): void {
    const { catalog, feed } = this.set.spec;
    if (effect === 'kept' && catalog.fields[field]?.type !== 'text' && !feed.columns?.[field]?.onEmpty) {
      this.emptyCells.about(this.context.scope.table.model.identityOf(key), [field]);
      this.emptyCells.add(
        () => `${keyInWords(key)} (${this.place(row)}): ${field} is empty; stored is ${old}`,
      );
    }
  }

  private unreadableKeys(missing: number): RaisedHold[] {
    const { count, firstRows } = this.set.unreadableKeys;
    if (missing === 0) return [];
    for (const row of firstRows)
      this.swallowed.add(() => `${this.place(row)} has no key that can be trusted`);
    for (const identity of this.unreadRenames)
      this.swallowed.add(
        () => `${identityInWords(identity)} is left out, and may be the new key of a missing item`,
      );
    const unread = count > 0 ? counted(count, 'row') : 'rows';
    return this.swallowed.hold(
      'unreadable-keys',
      `${counted(missing, 'item')} would be missing, but may be in ${unread} that could not be read.`,
      this.swallowed.count > 0,
      this.missing.items,
    );
  }
}
