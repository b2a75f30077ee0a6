import { quoteName, textArray, type Queryable } from '@feedwright/database';
import type { Value } from '@feedwright/contracts';
import type { Scope } from '../items/scopes';
import { loggedColumns } from '../table/binding';
import { scopeValues } from './net-writes';

/** Does the trigger's work where it is off: locks these items' rows, and logs them as before (-1) or after (1) a write. */
export function logRows(tx: Queryable, scope: Scope, identities: Value[], sign: -1 | 1): Promise<number> {
  const { table, supplier } = scope;
  const columns = loggedColumns(table.catalog, table.shape).map((name) => `t.${quoteName(name)}`);
  return tx.run(
    `INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
     SELECT $1, $2, $3, ${sign}, to_jsonb(logged.*) FROM unnest($4::text[]) AS s (identity),
       LATERAL (SELECT ${columns.join(', ')} ${table.probe(supplier, 's.identity')} FOR NO KEY UPDATE) AS logged`,
    [...scopeValues(scope), textArray(identities)],
  );
}
