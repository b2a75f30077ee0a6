import { ACTIVE } from '@feedwright/catalog';
import type { Hold, HoldName } from '@feedwright/contracts';

const EXAMPLES_MAX = 5;
const EXAMPLE_CHARACTERS_MAX = 200;

/** Floating point must not turn a move of exactly the limit into more. */
export const exceeds = (fraction: number, limit: number): boolean => fraction > limit + 1e-9;

/** The items that a hold is about, by identity, each with the fields in question. */
export type HeldItems = Map<string, readonly string[]>;

export type RaisedHold = Hold & { held?: HeldItems };

/** For an item that comes or goes. */
export const PRESENCE: readonly string[] = [ACTIVE];

/** Counts the cases of one hold and keeps the first few. */
export class Findings {
  count = 0;
  readonly items: HeldItems = new Map();
  private readonly examples: string[] = [];

  add(example: () => string): void {
    this.count += 1;
    if (this.examples.length < EXAMPLES_MAX) this.examples.push(example().slice(0, EXAMPLE_CHARACTERS_MAX));
  }

  /** Names an item that a person may set aside instead of confirming the hold. */
  about(identity: string, fields = PRESENCE): void {
    const known = this.items.get(identity);
    this.items.set(identity, known ? [...new Set([...known, ...fields])] : fields);
  }

  hold(name: HoldName, message: string, raised = this.count > 0, held = this.items): RaisedHold[] {
    return raised ? [{ name, message, examples: this.examples, ...(held.size > 0 && { held }) }] : [];
  }
}
