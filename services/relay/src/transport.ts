import type { Destination, Progress } from './destinations';

/** A way to reach destinations. A process sends only to those whose transport it has. */
export interface EventTransport {
  /** As in feedwright.destinations. */
  name: string;
  retryMsMax: number;
  /** Adds the destinations that exist without being defined. Called before every look for work. */
  register?(): Promise<void>;
  /**
   * Sends what lies between the destination's cursor and the position `through`, in order, and yields after
   * each acknowledgement. A crash before that progress is stored repeats events; none is ever lost.
   */
  send(destination: Destination, through: number, signal: AbortSignal): AsyncIterable<Progress>;
  close?(): Promise<void>;
}

/** The destination has said how long it wants to be left alone. */
export class RetryLater extends Error {
  constructor(
    message: string,
    readonly afterMs: number,
  ) {
    super(message);
  }
}

/** This process lacks a setting that the destination needs. Another may have it, and is not held back. */
export class NotSendableHere extends Error {}
