import { Refusal } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';

// Kafka counts "." and "_" as one character, and will not create "a.b_c" beside "a_b.c".
const CLASH = `
  SELECT FROM (
    SELECT 'catalog', tenant, name FROM feedwright.catalogs
    UNION ALL
    SELECT 'subscriber', tenant, subscriber FROM feedwright.destinations WHERE transport = 'kafka'
  ) AS topics (kind, tenant, name)
  WHERE kind || '_' || tenant || '_' || name = $1 || '_' || $2 || '_' || $3 AND tenant <> $2`;

/** It does not matter whether Kafka is in use today: it may be later, when the name can no longer change. */
export async function refuseTopicClash(
  db: Queryable,
  kind: 'catalog' | 'subscriber',
  tenant: string,
  name: string,
): Promise<void> {
  if (!(await db.first(CLASH, [kind, tenant, name]))) return;
  throw new Refusal(
    'definition.invalid',
    `The ${kind} ${name} needs another name: Kafka reads "_" and "." alike, and a topic that differs from its own only in those is taken.`,
  );
}
