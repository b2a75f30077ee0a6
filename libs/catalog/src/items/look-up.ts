import type { Value } from '@feedwright/contracts';
import { textArray, type Queryable, type Session } from '@feedwright/database';
import { printed } from '../table/field-column';
import type { Notes, StoredItem } from './item-model';
import { LineCursor } from './line-cursor';
import type { Scope } from './scopes';

// COPY takes no parameters, and keys in its text would fill the server's statement statistics.
const BIND_IDENTITIES = `SELECT set_config('feedwright.wanted', $1, true) IS NULL`;

/** Each item's line ends with whether it is active, its version and its notes. */
const STATE_VALUES = 3;

async function fetchLines(
  tx: Session,
  scope: Scope,
  identities: string[],
  fields?: readonly string[],
): Promise<LineCursor> {
  const { table, supplier } = scope;
  const { key, publish } = table.definition;
  const wanted = (name: string): boolean =>
    !fields || [key, publish, fields].some((names) => names.includes(name));
  const values = table.columns.map((column) => (wanted(column.name) ? printed(column) : 'NULL'));
  // Both are queued at once, so that no other lookup can bind its own keys in between.
  const [, lines] = await Promise.all([
    tx.run(BIND_IDENTITIES, [textArray(table.possibleIdentities(identities))]),
    tx.copyOutWhole(`COPY (
      SELECT stored.*, s.version, s.notes
      FROM unnest(current_setting('feedwright.wanted')::text[]) WITH ORDINALITY AS wanted (identity, place)
      LEFT JOIN LATERAL (
        SELECT ${values.join(', ')}, ${table.active}
        ${table.probe(supplier, 'wanted.identity')}) AS stored ON true
      LEFT JOIN LATERAL (
        SELECT version, notes FROM feedwright.item_states WHERE scope_id = ${scope.id} AND identity = wanted.identity LIMIT 1) AS s ON true
      ORDER BY place) TO STDOUT`),
  ]);
  return new LineCursor(lines, values.length + STATE_VALUES);
}

/** Without `values`, all of the line's. */
function itemAt(line: LineCursor, { table: { model }, versionOffset }: Scope, values?: Value[]): StoredItem {
  const { length } = model.fieldNames;
  const [active, version, notes] = [line.value(length), line.value(length + 1), line.value(length + 2)];
  return model.stored(
    active ? (values ?? model.fieldNames.map((_, index) => line.value(index))) : null,
    active === 't',
    version || active ? Number(version ?? 1) + versionOffset : 0,
    // Only saveItemStates writes notes.
    notes ? (JSON.parse(notes) as Notes) : null,
  );
}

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
  const line = await fetchLines(tx, scope, identities, fields);
  return () => {
    line.next();
    return itemAt(line, scope);
  };
}

/**
 * The same beside records, which are lines of `fields`. For an item without notes, a value on which both agree
 * comes back empty on both sides, unless it is in the key or published.
 */
export async function fetchPairs(
  tx: Session,
  scope: Scope,
  { identities, lines }: { identities: string[]; lines: Buffer },
  fields: readonly string[],
): Promise<() => { wanted: Value[]; stored: StoredItem }> {
  const { model } = scope.table;
  const { length } = model.fieldNames;
  const indexes = fields.map((name) => model.indexOf(name));
  const always = [...model.keyIndexes, ...model.publishedIndexes];
  const [record, line] = [
    new LineCursor(lines, fields.length),
    await fetchLines(tx, scope, identities, fields),
  ];
  const [noneWanted, noneStored] = [fields.map((): Value => null), model.fieldNames.map((): Value => null)];
  const mayOmit = indexes.map((index) => index >= 0 && !always.includes(index));
  return () => {
    record.next();
    line.next();
    if (line.value(length) === null || line.value(length + 2) !== null)
      return { wanted: fields.map((_, place) => record.value(place)), stored: itemAt(line, scope) };
    const [wanted, values] = [noneWanted.slice(), noneStored.slice()];
    for (const index of always) values[index] = line.value(index);
    for (let place = 0; place < indexes.length; place++) {
      const index = indexes[place] ?? -1;
      if (mayOmit[place] && record.equals(place, line, index)) continue;
      wanted[place] = record.value(place);
      if (mayOmit[place]) values[index] = line.value(index);
    }
    return { wanted, stored: itemAt(line, scope, values) };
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
export async function isUntouched(db: Queryable, scope: Scope): Promise<boolean> {
  const { id, supplier } = scope;
  const table = scope.table.joined(supplier);
  const found = await db.first(
    `SELECT WHERE EXISTS (SELECT FROM ${table.name} t WHERE ${table.inScope(supplier)})
               OR EXISTS (SELECT FROM feedwright.item_states WHERE scope_id = $1)`,
    [id],
  );
  return found === undefined;
}

const LOOKUP_BATCH_ITEMS = 1_000;

export function* inBatches<Item>(items: readonly Item[]): Iterable<Item[]> {
  for (let start = 0; start < items.length; start += LOOKUP_BATCH_ITEMS)
    yield items.slice(start, start + LOOKUP_BATCH_ITEMS);
}
