import type { Problem } from '@feedwright/contracts';

/** The families whose top items are in one catalog. A family is named by the identity of that item. */
export class FamilyTree {
  private readonly leaders = new Map<string, string>();
  private readonly causes = new Map<string, Problem>();

  constructor(readonly root: string) {}

  /** An item moves from one family to another, so the two stand, fall and commit together. */
  join(one: string, other: string): void {
    const [leader, follower] = [this.leaderOf(one), this.leaderOf(other)];
    if (leader === follower) return;
    this.leaders.set(follower, leader);
    const cause = this.causes.get(follower);
    if (cause && !this.causes.has(leader)) this.causes.set(leader, cause);
  }

  /** The same for all families that are joined. */
  leaderOf(family: string): string {
    let leader = family;
    for (let next = this.leaders.get(leader); next !== undefined; next = this.leaders.get(leader))
      leader = next;
    // Pointing the whole way at the leader keeps a long chain of moves from being walked again.
    for (let step = family; step !== leader;) {
      const next = this.leaders.get(step) ?? leader;
      this.leaders.set(step, leader);
      step = next;
    }
    return leader;
  }

  fell(family: string, cause: Problem): void {
    if (!this.causeOfFall(family)) this.causes.set(this.leaderOf(family), cause);
  }

  causeOfFall(family: string): Problem | undefined {
    return this.causes.get(this.leaderOf(family));
  }

  get hasFallen(): boolean {
    return this.causes.size > 0;
  }
}
