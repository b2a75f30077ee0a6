import type { Session } from '@feedwright/database';
import type { Scope } from '../items/scopes';
import { pendingTransactions, readNetWrites } from '../outside/net-writes';
import { RowsMoved } from './rows-moved';

/**
 * A write to another field of a planned item may have committed between the drain and our row lock.
 * Its event would follow ours with the values from before ours, so the plan is made again.
 */
export async function refuseIfRaced(
  tx: Session,
  scope: Scope,
  isWritten: (identities: string[]) => Promise<boolean>,
  xids?: string[],
): Promise<void> {
  xids ??= await pendingTransactions(tx, scope, { own: false });
  for await (const writes of readNetWrites(tx, scope, xids)) {
    if (await isWritten(writes.map(({ identity }) => identity))) throw new RowsMoved();
  }
}
