import { requirePermission, type Caller } from '@feedwright/access';
import type { BlobStore } from '@feedwright/blobs';
import type { Bus } from '@feedwright/bus';
import {
  ROUTES,
  type AnswerOf,
  type DownloadFormat,
  type Limits,
  type ParsedInputOf,
  type RouteKey,
  type RoutesWith,
} from '@feedwright/contracts';
import type { Database } from '@feedwright/database';
import type { Logger } from 'pino';
import type { Peers } from '../peers';
import type { ImportWatcher } from './imports/watcher';

/** What the composition root gives to all commands. */
export interface Resources {
  database: Database;
  blobs: BlobStore;
  bus: Bus;
  log: Logger;
  limits: Limits;
  peers: Peers;
}

export interface Context extends Resources {
  caller: Caller;
  watcher: ImportWatcher;
  /** Aborted once the answer has been sent, or nobody waits for it any more. */
  signal: AbortSignal;
}

export interface Download {
  /** Without its extension. Made from plain names and ids only. */
  name: string;
  format: DownloadFormat;
  /** The whole name of a user's file, for clients that can take any text. */
  ownName?: string;
  body: Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>;
  cursor?: string;
  /** It ends only when its reader leaves, and each chunk is whole lines. */
  endless?: boolean;
}

type CommandInput<Key extends RouteKey> =
  Key extends RoutesWith<{ upload: true }>
    ? ParsedInputOf<Key> & { file: AsyncIterable<Uint8Array> }
    : ParsedInputOf<Key>;

type CommandResult<Key extends RouteKey> =
  Key extends RoutesWith<{ download: unknown }>
    ? Download
    : Key extends RoutesWith<{ serverSentEvents: unknown }>
      ? AsyncIterable<AnswerOf<Key>>
      : AnswerOf<Key>;

type Run<Key extends RouteKey> = (context: Context, input: CommandInput<Key>) => Promise<CommandResult<Key>>;

export type Command<Key extends RouteKey> = Run<Key> & { route: Key };

/** A user's action. Its route's entry gives its types, and the permission that is checked before it runs. */
export function command<Key extends RouteKey>(route: Key, run: Run<Key>): Command<Key> {
  const guarded: Run<Key> = async (context, input) => {
    requirePermission(context.caller, ROUTES[route].needs);
    return run(context, input);
  };
  return Object.assign(guarded, { route });
}
