import { reviewEntriesOf } from '@feedwright/catalog';
import type { ChosenItem, HoldName } from '@feedwright/contracts';
import type { Member } from '../parts/member';
import type { Part, PlannedPart } from '../parts/part';
import { wholePlanOf } from '../parts/whole-plan';
import { PartAside, type FamiliesAside } from './part-aside';

/** A file's feed, and what a person leaves out of its plan. */
export interface Choice {
  feed: string;
  holds: readonly HoldName[];
  items: readonly ChosenItem[];
}

/**
 * Takes items out of a file's plan. The whole plan is made first, since only that shows what a hold is about and what the
 * supplier repeats. If anything is left out, the rest is planned and checked as if the file did not want it.
 */
export class SetAside {
  /** Set once something is left out. */
  wholeHash?: string;
  private knownFamilies = 0;

  private constructor(
    private readonly choice: Choice,
    private readonly families: FamiliesAside,
    readonly parts: readonly PartAside[],
  ) {}

  static async open(parts: readonly Part[], members: readonly Member[], choice: Choice): Promise<SetAside> {
    const families: FamiliesAside = { waiting: new Set(), dismissed: new Set() };
    const asides: PartAside[] = [];
    for (const [place, { context, set }] of parts.entries()) {
      if (!set) throw new Error('Only the items of a file can be set aside.');
      const { tx, scope } = context;
      const entries = await reviewEntriesOf(
        tx,
        { tenant: scope.table.catalog.tenant, feed: choice.feed },
        scope.id,
      );
      asides.push(new PartAside(context, set, entries, families, members[place]));
    }
    return new SetAside(choice, families, asides);
  }

  /** Call it with the whole plan. False if nothing is left out, or if that was decided before. */
  async decide(planned: readonly PlannedPart<unknown>[]): Promise<boolean> {
    if (this.wholeHash !== undefined) return false;
    const byPolicy = [];
    for (const [place, { held, context }] of planned.entries()) {
      const items = this.choice.items.filter(({ catalog }) => catalog === context.scope.table.catalog.name);
      this.parts[place]?.choose(held, this.choice.holds, items);
      byPolicy.push(await this.parts[place]?.jumpsByPolicy(held));
    }
    // If the file is held anyway, the person sees every jump in the hold.
    for (const [place, jumps] of byPolicy.includes(undefined) ? [] : byPolicy.entries())
      for (const [identity, fields] of jumps ?? []) this.parts[place]?.blame(identity, 'value-jump', fields);
    if (this.families.dismissed.size === 0 && !this.parts.some((part) => part.hasCulprits)) return false;
    this.wholeHash = wholePlanOf(planned).hash;
    return true;
  }

  /** True if the last attempt has shown more to leave out: the family of an item, or what cannot do without it. */
  spreads(): boolean {
    const known = this.knownFamilies;
    this.knownFamilies = this.families.waiting.size;
    // What a family's own members lack is not asked before all of them are left out.
    return this.knownFamilies > known || this.parts.map((part) => part.takeDependents()).includes(true);
  }
}
