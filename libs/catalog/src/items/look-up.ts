import { decodeLine, type Value } from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import type { FieldColumn } from '../table/field-column';
import type { Notes, StoredItem } from './item-model';
import type { Scope } from './scopes';

const NEWLINE = 0x0a;

/** Reads a buffer of whole lines one at a time, so that each is garbage before the next is made. */
export function lineReader(bytes: Buffer): () => Value[] {
  let start = 0;
  return () => {
    const end = bytes.indexOf(NEWLINE, start);
    const line = bytes.toString('utf8', start, end);
    start = end + 1;
    return decodeLine(line);
  };
}

/** COPY prints most types as their canonical text already, and a cast for each value costs a third more. */
const printed = ({ read, shape }: FieldColumn): string =>
  shape.type === 'boolean' || shape.type === 'bpchar' ? read : read.replace(/::text$/, '');

// COPY takes no parameters, and keys in its text would fill the server's statement statistics.
const BIND_IDENTITIES = `SELECT set_config('feedwright.wanted', $1, true) IS NULL`;

const arrayElement = (text: string | null): string =>
  text === null ? 'NULL' : `"${/["\\]/.test(text) ? text.replace(/["\\]/g, '\\$&') : text}"`;

/**
 * Gives a function that yields the items with these identities, in the same order. With `fields`, other
 * values come back empty, but for the key and the published ones.
 */
export async function fetchItems(
  tx: Session,
  scope: Scope,
  identities: string[],
  fields?: readonly string[],
): Promise<() => StoredItem> {
  const { table, supplier } = scope;
  const { key, publish } = table.definition;
  const wanted = (name: string): boolean =>
    !fields || [key, publish, fields].some((names) => names.includes(name));
  const values = table.columns.map((column) => (wanted(column.name) ? printed(column) : 'NULL'));
  // LATERAL with a LIMIT probes the index for each key, whatever the statistics say after a big load.
  // Both are queued at once, so that no other lookup can bind its own keys in between.
  const [, lines] = await Promise.all([
    tx.run(BIND_IDENTITIES, [`{${table.possibleIdentities(identities).map(arrayElement).join()}}`]),
    tx.copyOutWhole(`COPY (
      SELECT stored.*, s.version, s.notes
      FROM unnest(current_setting('feedwright.wanted')::text[]) WITH ORDINALITY AS wanted (identity, place)
      LEFT JOIN LATERAL (
        SELECT ${values.join(', ')}, ${table.active}
        FROM ${table.name} t WHERE ${table.inScope(supplier)} AND ${table.hasIdentity('wanted.identity')} LIMIT 1) AS stored ON true
      LEFT JOIN LATERAL (
        SELECT version, notes FROM feedwright.item_states WHERE scope_id = ${scope.id} AND identity = wanted.identity LIMIT 1) AS s ON true
      ORDER BY place) TO STDOUT`),
  ]);
  const nextLine = lineReader(lines);
  return () => {
    const stored = nextLine();
    const [notes, version, active] = [stored.pop(), stored.pop(), stored.pop()];
    // Only saveItemStates writes notes.
    const noted = notes ? (JSON.parse(notes) as Notes) : null;
    return table.model.stored(
      active ? stored : null,
      active === 't',
      version ? Number(version) : null,
      noted,
    );
  };
}

export async function lookUpItems(
  tx: Session,
  scope: Scope,
  identities: string[],
  fields?: readonly string[],
): Promise<StoredItem[]> {
  return identities.map(await fetchItems(tx, scope, identities, fields));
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

/** Every active row as its line, unparsed, in buffers of whole lines. It must be read to its end. */
export async function* activeLines(
  tx: Session,
  { table, supplier }: Scope,
  fields: readonly string[],
): AsyncIterable<Buffer> {
  // A field may have been removed since the file was read.
  const values = fields.map((name) => (table.model.indexOf(name) < 0 ? 'NULL' : printed(table.column(name))));
  const sql = `COPY (SELECT ${values.join(', ')} FROM ${table.name} t WHERE ${table.inScope(supplier)} AND ${table.active}) TO STDOUT`;
  const carried: Buffer[] = [];
  for await (const bytes of tx.copyOut(sql)) {
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    if (end > 0) yield Buffer.concat([...carried.splice(0), bytes.subarray(0, end)]);
    carried.push(bytes.subarray(end));
  }
}
