import type { Session } from '@feedwright/database';
import type { Change } from './change';

/** Takes a plan's lines a chunk at a time, and sends them to PostgreSQL in larger pieces. */
export interface ChangeSink {
  add(changes: readonly Change[]): void;
  /** Sends what was added since the last call. */
  send(): Promise<unknown>;
  /** Once everything has been sent and answered. */
  end?(): Promise<unknown>;
}

export function batchSink(write: (changes: Change[]) => Promise<unknown>): ChangeSink {
  const unsent: Change[] = [];
  return { add: (changes) => unsent.push(...changes), send: () => write(unsent.splice(0)) };
}

/** It keeps only bytes. The lines' objects then die young, which saves the collector most of its work. */
export function copySink(
  tx: Session,
  table: string,
  linesOf: (changes: readonly Change[]) => string,
): ChangeSink {
  const unsent: Buffer[] = [];
  return {
    add: (changes) => unsent.push(Buffer.from(linesOf(changes))),
    send: () => tx.copyIn(`COPY ${table} FROM STDIN`, [Buffer.concat(unsent.splice(0))]),
  };
}
