import type { AcceptedSet } from '@feedwright/accepted-set';
import type { PlanRecord } from '@feedwright/catalog';
import type { HoldName } from '@feedwright/contracts';
import type { HeldItems } from '../holds/findings';
import type { PlanContext, Proposal } from '../proposal';
import type { FamilyTree } from './family-tree';

/** What an import wants of one catalog. */
export interface Part {
  context: PlanContext;
  /** A file's records. */
  set?: AcceptedSet;
  propose(context: PlanContext): Promise<Proposal> | Proposal;
}

export interface PlannedPart<Sink> {
  context: PlanContext;
  proposal: Proposal;
  sink: Sink;
  record: PlanRecord;
  held: Map<HoldName, HeldItems>;
  /** The items that it takes off the review list. */
  settled: string[];
  tree?: FamilyTree;
}
