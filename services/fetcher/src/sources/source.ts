import type { Egress } from '@feedwright/egress';

/** A file that a source holds now. */
export interface Offer {
  /** What it is remembered by. */
  name: string;
  /** What its import calls it. */
  fileName: string;
  /** Differs when the supplier has written the file again. */
  stamp: string;
  modifiedAt: Date;
  /** The time that its name states. */
  namedTime?: Date;
  bytes?: number;
  mayBeGrowing: boolean;
  /** Set where only the source can tell that a file is unchanged: the headers that ask it next time. */
  conditions?: Conditions;
  /** Throws unless it has given the whole file. */
  read(): AsyncIterable<Uint8Array>;
}

export type Conditions = Record<string, string>;

/** Its connections last until the signal that it was opened with is aborted. */
export interface Source {
  offers(conditions: Conditions): Promise<Offer[] | 'unchanged'>;
}

/** One look at a source. */
export interface Visit {
  egress: Egress;
  signal: AbortSignal;
  /** Says that the server is not silent, for a source that has nothing to pass on yet. */
  onProgress(): void;
}

/** The server is busy, and wants no request for this long. */
export class ComeBackLater extends Error {
  constructor(
    message: string,
    readonly waitMs: number,
  ) {
    super(message);
  }
}

/** The file changed while it was being read. */
export class StillBeingWritten extends Error {}

export const shortDownload = (fileName: string, bytes: number, expected: number): Error =>
  new Error(`The download of ${fileName} broke off after ${bytes} of ${expected} bytes.`);
