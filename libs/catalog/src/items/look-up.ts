import { decodeLine, type Value } from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import type { Notes, StoredItem } from './item-model';
import type { Scope } from './scopes';

type Row = [active: boolean | null, version: number | null, notes: Notes | null, ...values: Value[]];

/**
 * The items with these identities, in the same order. With `fields`, other values come back empty,
 * but for the key and the published ones.
 */
export async function lookUpItems(
  db: Queryable,
  scope: Scope,
  identities: string[],
  fields?: readonly string[],
): Promise<StoredItem[]> {
  const { table, supplier } = scope;
  const { key, publish } = table.definition;
  const wanted = (name: string): boolean =>
    !fields || [key, publish, fields].some((names) => names.includes(name));
  const values = table.columns.map(({ name, read }) => (wanted(name) ? read : 'NULL'));
  // LATERAL with a LIMIT probes the index for each key, whatever the statistics say after a big load.
  const rows = await db.tuples<Row>(
    `SELECT stored.active, s.version, s.notes, ${values.map((_, index) => `stored.v${index}`).join(', ')}
     FROM unnest($2::text[]) WITH ORDINALITY AS wanted (identity, place)
     LEFT JOIN LATERAL (
       SELECT ${table.active} AS active, ${values.map((read, index) => `${read} AS v${index}`).join(', ')}
       FROM ${table.name} t WHERE ${table.inScope(supplier)} AND ${table.hasIdentity('wanted.identity')} LIMIT 1) AS stored ON true
     LEFT JOIN LATERAL (
       SELECT version, notes FROM feedwright.item_states WHERE scope_id = $1 AND identity = wanted.identity LIMIT 1) AS s ON true
     ORDER BY place`,
    [scope.id, table.possibleIdentities(identities)],
  );
  return rows.map(([active, version, notes, ...stored]) =>
    table.model.stored(active === null ? null : stored, active === true, version, notes),
  );
}

/** True if the supplier has no row and never had one. */
export async function isUntouched(db: Queryable, { id, table, supplier }: Scope): Promise<boolean> {
  const found = await db.first(
    `SELECT WHERE EXISTS (SELECT FROM ${table.name} t WHERE ${table.inScope(supplier)})
               OR EXISTS (SELECT FROM feedwright.item_states WHERE scope_id = $1)`,
    [id],
  );
  return found === undefined;
}

const NEWLINE = 0x0a;

/**
 * Shows every active row to `matches` as the bytes of its line, without parsing it, and gives the
 * identities of those that did not match.
 */
export async function scanActiveRows(
  tx: Session,
  { table, supplier }: Scope,
  fields: readonly string[],
  matches: (bytes: Buffer, start: number, end: number) => boolean,
): Promise<string[]> {
  // COPY prints most types as their canonical text already, and a cast for each value costs a third more.
  const values = fields.map((name) => {
    // The field may have been removed since the file was read.
    if (table.model.indexOf(name) < 0) return 'NULL';
    const { read, shape } = table.column(name);
    return shape.type === 'boolean' || shape.type === 'bpchar' ? read : read.replace(/::text$/, '');
  });
  const sql = `COPY (SELECT ${values.join(', ')} FROM ${table.name} t WHERE ${table.inScope(supplier)} AND ${table.active}) TO STDOUT`;
  const unmatched: string[] = [];
  const visit = (bytes: Buffer, start: number, end: number): void => {
    if (!matches(bytes, start, end))
      unmatched.push(detached(table.model.identityOf(decodeLine(bytes.toString('utf8', start, end)))));
  };

  let carried: Buffer[] = [];
  for await (const bytes of tx.copyOut(sql)) {
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; start = end + 1, end = bytes.indexOf(NEWLINE, start)) {
      if (carried.length === 0) {
        visit(bytes, start, end);
        continue;
      }
      const line = Buffer.concat([...carried, bytes.subarray(0, end)]);
      carried = [];
      visit(line, 0, line.length);
    }
    if (start < bytes.length) carried.push(bytes.subarray(start));
  }
  return unmatched;
}

/** A slice of a string keeps the whole line alive; a copy does not. */
const detached = (text: string): string => (text.length < 13 ? text : Buffer.from(text).toString());
