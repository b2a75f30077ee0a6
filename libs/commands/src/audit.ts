import type { Caller } from '@feedwright/access';
import type { Queryable } from '@feedwright/database';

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
