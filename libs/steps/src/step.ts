import type { BlobStore } from '@feedwright/blobs';
import type { Bus } from '@feedwright/bus';
import type { ImportEvent } from '@feedwright/contracts';
import type { Database, SessionLocks } from '@feedwright/database';
import type { ImportState, StepName } from '@feedwright/journal';
import type { Logger } from 'pino';

export interface StepContext {
  state: ImportState;
  database: Database;
  blobs: BlobStore;
  log: Logger;
  /** Aborted when the import is cancelled, the lock is lost or the service stops. */
  signal: AbortSignal;
  /** Ends in a slash. It is this attempt's own, so a repeated step never overwrites another's output. */
  blobPrefix: string;
  onProgress(fraction: number): void;
}

export interface Step {
  name: StepName;
  /** How many imports one process works on at once. */
  concurrency?: number;
  /** Runs outside any transaction and gives the events to append. What it throws is retried. */
  run(context: StepContext): Promise<ImportEvent[]>;
}

export interface StepOutcome {
  step: StepName;
  seconds: number;
  outcome: 'done' | 'error' | 'interrupted';
  records: number;
}

export interface RunnerOptions {
  database: Database;
  blobs: BlobStore;
  bus: Bus;
  log: Logger;
  /** Lets the different steps of one process share a connection. Its owner closes it. */
  locks?: SessionLocks;
  /** For metrics. */
  observe?(outcome: StepOutcome): void;
}
