/** How much something should worry a person. Each interface chooses the colours. */
export type Tone = 'plain' | 'good' | 'info' | 'warn' | 'bad';

/** A state in a word or two, as on a badge. */
export interface Standing {
  label: string;
  tone: Tone;
}

/** The names that a table has words for, in its order. The cast restores what Object.keys forgets. */
export const namesIn = <Name extends string>(table: Record<Name, unknown>): Name[] =>
  Object.keys(table) as Name[];
