import { randomUUID } from 'node:crypto';
import type { Caller } from '@feedwright/access';
import type { BlobStore } from '@feedwright/blobs';
import type { ImportEvent, ImportSource } from '@feedwright/contracts';
import { CommitUnknown, type Queryable } from '@feedwright/database';
import { append } from '@feedwright/journal';

export interface Arrival {
  catalog: string;
  supplier: string;
  source: ImportSource;
  asOf?: string;
  arrivedAt?: string;
  effectiveAt?: string;
}

export interface NewImport {
  id: string;
  /** Where its blobs go. Ends in a slash. */
  folder: string;
}

export async function receive(
  tx: Queryable,
  { tenant, actor }: Caller,
  id: string,
  { asOf = new Date().toISOString(), effectiveAt, ...proposal }: Arrival,
): Promise<string> {
  const events: ImportEvent[] = [{ type: 'ImportReceived', version: 1, tenant, actor, asOf, ...proposal }];
  if (effectiveAt) events.push({ type: 'EffectiveTimeSet', version: 1, effectiveAt, actor });
  return (await append(tx, id, events)).id;
}

/** Lends a new id to `start`, which gives the id of the import that it led to. If that is another or none, the blobs go. */
export async function withNewImport(
  blobs: BlobStore,
  start: (fresh: NewImport) => Promise<string>,
): Promise<string> {
  const id = randomUUID();
  const folder = `imports/${id}/`;
  let used = false;
  try {
    const started = await start({ id, folder });
    used = started === id;
    return started;
  } catch (error) {
    used = error instanceof CommitUnknown;
    throw error;
  } finally {
    if (!used) await blobs.deleteUnder(folder);
  }
}
