import type { Hold, HoldName } from '@feedwright/contracts';

const EXAMPLES_MAX = 5;
const EXAMPLE_CHARACTERS_MAX = 200;

/** Floating point must not turn a move of exactly the limit into more. */
export const exceeds = (fraction: number, limit: number): boolean => fraction > limit + 1e-9;

/** Counts the cases of one hold and keeps the first few. */
export class Findings {
  count = 0;
  private readonly examples: string[] = [];

  add(example: () => string): void {
    this.count += 1;
    if (this.examples.length < EXAMPLES_MAX) this.examples.push(example().slice(0, EXAMPLE_CHARACTERS_MAX));
  }

  hold(name: HoldName, message: string, raised = this.count > 0): Hold[] {
    return raised ? [{ name, message, examples: this.examples }] : [];
  }
}
