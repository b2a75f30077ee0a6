import { identitiesWithNotes, moveOf, type Change } from '@feedwright/catalog';
import {
  fractionOf,
  rowInWords,
  type FeedSpec,
  type FieldChange,
  type SheetSpan,
} from '@feedwright/contracts';
import { counted, figure, keyInWords, signedPercent } from '@feedwright/words';
import type { PlanContext } from '../proposal';
import { exceeds, Findings, type RaisedHold } from './findings';

/** Just under ten, so that a misplaced decimal point is found in a price that also fell a little. */
const SHIFT_FACTOR = 9;
const SHIFTED_ITEMS_MIN = 3;
const ACTIVE_ITEMS_PER_SHIFT_MAX = 10;

/** From zero, nothing grows by a factor. */
export function isShift(old: string, wanted: string): boolean {
  const factor = Number(wanted) / Number(old);
  return Number.isFinite(factor) && !(exceeds(SHIFT_FACTOR, factor) && exceeds(factor * SHIFT_FACTOR, 1));
}

/** Notices a number that moves past its `maxJump`, and a decimal field without one that shifts for many items at once. */
export class ValueJumps {
  private readonly jumps = new Findings();
  private readonly limits: [field: string, limit: string][];
  private readonly fractions: Map<string, number>;
  private readonly shifts = new Map<string, Findings>();

  constructor(
    private readonly context: PlanContext,
    { catalog, feed }: FeedSpec,
    private readonly sheets?: SheetSpan[],
  ) {
    const { maxJump } = feed.guards;
    this.limits = Object.entries(maxJump).filter(([, limit]) => limit !== 'off');
    this.fractions = new Map(this.limits.map(([field, limit]) => [field, fractionOf(limit)]));
    for (const [field, { type }] of Object.entries(catalog.fields))
      if (type === 'decimal' && !(field in maxJump)) this.shifts.set(field, new Findings());
  }

  watch({ key, row }: Change, { field, effect, old, new: wanted }: FieldChange, onSale: boolean): void {
    if (effect !== 'written' || old === null || wanted === null) return;
    const [limit, shifts] = [this.fractions.get(field), this.shifts.get(field)];
    const isSuspect =
      limit === undefined
        ? shifts && onSale && isShift(old, wanted)
        : exceeds(Math.abs(moveOf(old, wanted)), limit);
    if (!isSuspect) return;
    const findings = shifts ?? this.jumps;
    findings.about(this.context.scope.table.model.identityOf(key), [field]);
    findings.add(() => {
      const move = moveOf(old, wanted);
      const size = Number.isFinite(move) ? ` (${signedPercent(move)})` : '';
      return `${keyInWords(key)} (${rowInWords(row, this.sheets)}): ${field} ${old} → ${wanted}${size}`;
    });
  }

  async raised(): Promise<RaisedHold[]> {
    const limits = this.limits.map((entry) => entry.join(' ')).join(', ');
    const holds = this.jumps.hold(
      'value-jump',
      `${counted(this.jumps.count, 'value')} would move further than allowed (${limits}).`,
    );
    for (const [field, shifts] of this.shifts) {
      if (shifts.count < SHIFTED_ITEMS_MIN) continue;
      const active = await this.activeItemsIfAtMost(shifts.count * ACTIVE_ITEMS_PER_SHIFT_MAX);
      if (active === undefined) continue;
      const message = `For ${figure(shifts.count)} items, ${field} would grow at least ninefold or fall to a ninth or less; the supplier has ${counted(active, 'active item')}.`;
      holds.push(...shifts.hold('value-jump', message));
    }
    if (holds.length < 2) return holds;
    // A hold is confirmed by its name, so a plan has each one once.
    const message = holds.map((hold) => hold.message).join(' ');
    const all = new Findings();
    for (const { held } of holds) held?.forEach((fields, identity) => all.about(identity, fields));
    const examples = holds.flatMap((hold) => hold.examples);
    return [{ name: 'value-jump', message, examples, held: all.items }];
  }

  /** It counts no further than it must, so that a small file never has the whole table read. */
  private async activeItemsIfAtMost(most: number): Promise<number | undefined> {
    const { tx, scope } = this.context;
    const { table, supplier } = scope;
    const offSale = table.activeColumn ? 0 : (await identitiesWithNotes(tx, scope, 'inactive')).length;
    const { rows } = await tx.one<{ rows: number }>(
      `SELECT count(*)::int AS rows
       FROM (SELECT FROM ${table.name} t WHERE ${table.inScope(supplier)} AND ${table.active} LIMIT $1) AS active`,
      [most + offSale + 1],
    );
    return rows - offSale <= most ? rows - offSale : undefined;
  }
}
