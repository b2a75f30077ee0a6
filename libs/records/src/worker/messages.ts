import type { BlobSettings, BlobUnreadable } from '@feedwright/blobs';
import type { Limits, Problem } from '@feedwright/contracts';
import type { TASKS } from './tasks';

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
/** What a task tells while it is still running. */
export type TaskNews<Name extends TaskName> = Parameters<NonNullable<Parameters<(typeof TASKS)[Name]>[2]>>[0];

/** The first message to a worker. Each later one is a task, sent once the one before has its reply. */
export interface Setup {
  blobs: BlobSettings;
  limits: Limits;
}

export interface TaskMessage {
  name: TaskName;
  input: unknown;
}

export type Outcome =
  | { output: unknown }
  | { refused: Problem[] }
  | { unreadable: Pick<BlobUnreadable, 'key' | 'reason'> }
  | { error: Error; code?: string };

export interface Reply {
  outcome: Outcome;
  residentBytes: number;
}

export interface Announcement {
  news: unknown;
}

/** With this a worker ends itself when it passes the memory limit. */
export const MEMORY_SIGNAL = 'SIGUSR2';
