import type { Running } from '@feedwright/runtime';

export interface Message {
  /** The import's id. */
  key: string;
  /** JSON, under 8,000 bytes. */
  value: string;
}

export interface GroupLag {
  group: string;
  /** Published, and not yet done. */
  messages: number;
}

/** Carries pipeline events between services. A message may be late, repeated or lost; it only wakes an import. */
export interface Bus {
  publish(messages: readonly Message[]): Promise<void>;
  /**
   * Gives every message to at least one subscriber of each group, and resolves once it is listening.
   * Handlers run side by side, so a long step delays no other import. A message counts as done when
   * its handler settles: retries belong to the step runner. `stop` waits for the handlers that are running.
   */
  subscribe(group: string, handle: (value: string) => Promise<void>): Promise<Running>;
  /** For each group that this process subscribes to. Empty for a transport that keeps no messages. */
  lag(): Promise<GroupLag[]>;
  /** Rejects while the transport is unreachable, or a subscription of this process keeps failing. */
  check(): Promise<void>;
  close(): Promise<void>;
}
