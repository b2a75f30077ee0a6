import type { Caller } from '@feedwright/access';
import type { Queryable, Session } from '@feedwright/database';
import type { Context } from './command';

const RECORD = 'INSERT INTO feedwright.audit_log (tenant, actor, action, subject) VALUES ($1, $2, $3, $4)';

/** For the actions that neither the journal nor a definition's version records. */
export async function audit(
  db: Queryable,
  { tenant, actor }: Caller,
  action: string,
  subject?: string,
): Promise<void> {
  await db.run(RECORD, [tenant, actor, action, subject]);
}

/** Commits an action that has nothing to answer together with its record. */
export function audited(
  { database, caller }: Context,
  action: string,
  subject: string,
  work: (tx: Session) => Promise<unknown>,
): Promise<Record<string, never>> {
  return database.transaction(async (tx) => {
    await work(tx);
    await audit(tx, caller, action, subject);
    return {};
  });
}
