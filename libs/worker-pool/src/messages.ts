import type { BlobSettings, BlobUnreadable } from '@feedwright/blobs';
import type { Limits, Problem } from '@feedwright/contracts';
import type { Workplace } from './workplace';

/** A service's function that runs in a worker. Its input, its news and its result cross between processes. */
export type Task = (
  input: never,
  workplace: Workplace,
  announce: (news: unknown) => void,
) => Promise<unknown>;
export type Tasks = Record<string, Task>;
/** What a task tells while it is still running. */
export type NewsOf<Known extends Task> = Parameters<NonNullable<Parameters<Known>[2]>>[0];

/** The first message to a worker. Each later one is a task, sent once the one before has its reply. */
export interface Setup {
  blobs: BlobSettings;
  limits: Limits;
}

export interface TaskMessage {
  name: string;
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
