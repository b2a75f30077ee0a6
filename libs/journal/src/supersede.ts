import type { FeedDefinition } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { isEarly, type ImportState } from './import-state';
import { waitingImports } from './queries/of-feed';
import { append, lockStream, readImport } from './streams';
import { decide } from './decide';

export interface Newcomer {
  state: ImportState;
  mode: FeedDefinition['mode'];
  /** Its plan has a hold that nobody has confirmed. */
  isHeld: boolean;
}

/** Supersedes the imports of its feed that wait for approval, and that the newcomer makes needless. */
export async function supersedeWaiting(tx: Queryable, newcomer: Newcomer): Promise<void> {
  const { tenant, feed, id: by } = newcomer.state;
  for (const { id } of await waitingImports(tx, tenant, feed ?? '')) {
    // It is judged under its lock, because somebody may be scheduling it right now.
    await lockStream(tx, id);
    const waiting = await readImport(tx, id);
    if (waiting?.status === 'planned' && replaces(newcomer, waiting))
      await append(tx, waiting, decide(waiting, { type: 'SupersedeImport', by }));
  }
}

const orderOf = ({ asOf, receivedAt }: ImportState): string =>
  `${new Date(asOf).toISOString()} ${receivedAt}`;

function replaces({ state, mode, isHeld }: Newcomer, waiting: ImportState): boolean {
  const [own, its] = [state.source, waiting.source];
  if (own.kind !== 'file' || its.kind !== 'file' || orderOf(waiting) >= orderOf(state)) return false;
  const isRepeat = own.sha256 === its.sha256 && !its.corrections;
  // A list for a later day says nothing about the days before. It only takes the place of its own preview.
  if (isEarly(state) && state.asOf !== waiting.asOf) return isRepeat && own.fileName === its.fileName;
  // A held file may be a bad one. When it is cancelled, the good one must still be there.
  return isRepeat || (mode === 'snapshot' && (!isHeld || Boolean(waiting.plan?.holds.length)));
}
