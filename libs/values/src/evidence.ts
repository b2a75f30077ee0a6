import type { Interpretation } from './row-reader-types';

/**
 * One thing that a cell shows about its column:
 *
 * - `decimal=,` or `dateOrder=dmy`: the only reading that the cell has;
 * - `decimal=.|,` or `dateOrder=dmy|mdy`: the readings between which it cannot decide;
 * - `currency=EUR`: the currency that it names; `timeZone=UTC`: the zone assumed for it;
 * - `key=respelled`: it is part of the key, which is not spelled as the file stores it.
 */
export type ClueText = `${Clue['topic']}=${string}`;
export type Note = (clue: ClueText) => void;

export const RESPELLED = 'key=respelled';

export interface Clue {
  field: string;
  topic: 'decimal' | 'dateOrder' | 'currency' | 'timeZone' | 'key';
  readings: string[];
}

interface Trail {
  evidence: string;
  next: Map<string, Trail>;
}

/** A wide file with many gaps can differ in every row; past this, evidence is built and not kept. */
const TRAILS_MAX = 20_000;

/** Gathers a row's clues. Rows with the same clues get the very same string, at no allocation. */
export class EvidenceRecorder {
  private readonly start: Trail = { evidence: '', next: new Map() };
  private trail: Trail | undefined = this.start;
  private evidence = '';
  private trails = 0;

  noteFor(field: string): Note {
    const entries = new Map<string, string>();
    return (clue) => {
      let entry = entries.get(clue);
      if (entry === undefined) entries.set(clue, (entry = `${field}=${clue} `));
      this.add(entry);
    };
  }

  /** The evidence since the last call. */
  take(): string {
    const { evidence } = this;
    this.trail = this.start;
    this.evidence = '';
    return evidence;
  }

  private add(entry: string): void {
    let next = this.trail?.next.get(entry);
    if (!next && this.trail && this.trails < TRAILS_MAX) {
      this.trails++;
      this.trail.next.set(entry, (next = { evidence: this.evidence + entry, next: new Map() }));
    }
    this.trail = next;
    this.evidence = next ? next.evidence : this.evidence + entry;
  }
}

export function entriesOf(evidence: string): string[] {
  return evidence.split(' ').slice(0, -1);
}

export function clueOf(entry: string): Clue {
  const [field = '', topic, readings = ''] = entry.split('=');
  // Only the recorder above writes evidence.
  return { field, topic: topic as Clue['topic'], readings: readings.split('|') };
}

/** Whether a row with this evidence gives the same result under both interpretations. */
export function readsAlike(evidence: string, a: Interpretation, b: Interpretation): boolean {
  return entriesOf(evidence)
    .map(clueOf)
    .every(({ field, topic, readings }) => {
      if (topic === 'timeZone' || topic === 'key') return true;
      if (topic === 'currency')
        return (a[field]?.currency ?? readings[0]) === (b[field]?.currency ?? readings[0]);
      const [one, other] = [a[field]?.[topic], b[field]?.[topic]];
      // A cell with one reading needs no help from its column, but is a problem in a column that has another.
      const [only] = readings.length === 1 ? readings : [];
      return (one ?? only) === (other ?? only);
    });
}
