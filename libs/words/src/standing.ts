import type { NextStep } from './next-steps';

/** How much something should worry a person. Each interface chooses the colours. */
export type Tone = 'plain' | 'good' | 'info' | 'warn' | 'bad';

/** A state in a word or two, as on a badge. */
export interface Standing {
  label: string;
  tone: Tone;
}

export interface Explanation {
  /** How it ended. An import that is under way or waits for approval has none. */
  headline?: string;
  /** What has become of the catalog. */
  meaning: string;
  /** What happens if nobody acts, where that would come as a surprise. */
  warning?: string;
  /** What a person should do. */
  next: NextStep[];
  /** What else is possible, though nothing calls for it. */
  also?: NextStep[];
}

/** The names that a table has words for, in its order. The cast restores what Object.keys forgets. */
export const namesIn = <Name extends string>(table: Record<Name, unknown>): Name[] =>
  Object.keys(table) as Name[];
