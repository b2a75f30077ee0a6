import type { AcceptedSet } from '@feedwright/accepted-set';
import type { Change, NewItems } from '@feedwright/catalog';
import { fractionOf, type BlobRef, type FieldChange, type Hold } from '@feedwright/contracts';
import { readReport } from '@feedwright/reading';
import { counted, figure, keyInWords, percent, signedPercent } from '@feedwright/words';
import { moveOf, type PlanTally } from '../plan-tally';
import type { PlanContext } from '../proposal';
import { exceeds, Findings } from './findings';
import { LostZeros } from './lost-zeros';
import { NotItems } from './not-items';

/** Watches a file's changes for the signs of a bad file. */
export class FileHolds {
  /** The supplier's active items before this file. */
  activeItems = 0;
  private readonly missing = new Findings();
  private readonly swallowed = new Findings();
  private readonly rejected = new Findings();
  private readonly jumps = new Findings();
  private readonly emptyCells = new Findings();
  private readonly lostZeros: LostZeros | undefined;
  private readonly notItems: NotItems;
  private readonly jumpLimits: Map<string, number>;

  constructor(
    private readonly context: PlanContext,
    private readonly set: AcceptedSet,
    firstLoad: boolean,
  ) {
    this.lostZeros = firstLoad ? undefined : new LostZeros(context, set);
    this.notItems = new NotItems(set);
    this.jumpLimits = new Map(
      Object.entries(set.spec.feed.guards.maxJump).map(([field, limit]) => [field, fractionOf(limit)]),
    );
  }

  watch(change: Change): void {
    const { key, kind, row, problem } = change;
    this.lostZeros?.watch(change);
    this.notItems.watch(change);
    if (kind === 'missing' || kind === 'deactivated') {
      this.missing.add(() => keyInWords(key));
      const hiding = this.set.rowThatMayHide(this.context.scope.table.model.identityOf(key));
      if (hiding !== undefined)
        this.swallowed.add(() => `${keyInWords(key)} is inside row ${hiding}, which has an unmatched quote`);
    } else if (problem) {
      this.rejected.add(() => `row ${row}: ${problem.message}`);
    } else if (kind !== 'added') {
      for (const field of change.fields) this.watchField(change, field);
    }
  }

  watchNewItems(items: NewItems): void {
    this.notItems.watchNewItems(items);
  }

  async raised(tally: PlanTally, report?: BlobRef): Promise<Hold[]> {
    const { guards, onInvalid } = this.set.spec.feed;
    const { records, rejected, missing } = tally.counts(this.set.counts);
    const unread =
      report && this.set.counts.rejected > 0 ? (await readReport(this.context.blobs, report)).groups : [];
    for (const { first } of unread) this.rejected.add(() => `row ${first.row}: ${first.message}`);
    const limits = Object.entries(guards.maxJump).map((entry) => entry.join(' '));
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
      ...this.jumps.hold(
        'value-jump',
        `${counted(this.jumps.count, 'value')} would move further than allowed (${limits.join(', ')}).`,
      ),
      ...this.emptyCells.hold(
        'empty-cells',
        `The file has ${counted(this.emptyCells.count, 'empty cell')} where a value is stored. Confirming keeps the stored values; "onEmpty" in the feed settles it for good.`,
      ),
      ...((await this.lostZeros?.raised()) ?? []),
      ...(await this.notItems.raised()),
      ...this.unreadableKeys(missing),
    ];
  }

  private watchField({ key, row }: Change, { field, effect, old, new: wanted }: FieldChange): void {
    const { catalog, feed } = this.set.spec;
    if (effect === 'kept' && catalog.fields[field]?.type !== 'text' && !feed.columns?.[field]?.onEmpty) {
      this.emptyCells.add(() => `${keyInWords(key)} (row ${row}): ${field} is empty; stored is ${old}`);
    }
    const limit = this.jumpLimits.get(field);
    if (limit === undefined || effect !== 'written' || old === null || wanted === null) return;
    const move = moveOf(old, wanted);
    if (!exceeds(Math.abs(move), limit)) return;
    const size = Number.isFinite(move) ? ` (${signedPercent(move)})` : '';
    this.jumps.add(() => `${keyInWords(key)} (row ${row}): ${field} ${old} → ${wanted}${size}`);
  }

  private unreadableKeys(missing: number): Hold[] {
    const { count, firstRows } = this.set.unreadableKeys;
    if (missing === 0) return [];
    for (const row of firstRows) this.swallowed.add(() => `row ${row} has no key that can be trusted`);
    const unread = count > 0 ? counted(count, 'row') : 'rows';
    return this.swallowed.hold(
      'unreadable-keys',
      `${counted(missing, 'item')} would be missing, but may be in ${unread} that could not be read.`,
    );
  }
}
