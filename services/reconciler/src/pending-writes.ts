import {
  changesOfWrite,
  pendingTransactions,
  readNetWrites,
  type Scope,
  type TouchedFields,
} from '@feedwright/catalog';
import type { Session } from '@feedwright/database';

/** Adds the outside writes that are not history yet. */
export async function addPendingWrites(touched: TouchedFields, tx: Session, scope: Scope): Promise<void> {
  for await (const writes of readNetWrites(tx, scope, await pendingTransactions(tx, scope))) {
    for (const write of writes)
      for (const change of changesOfWrite(scope, write, undefined)) touched.add(change);
  }
}
