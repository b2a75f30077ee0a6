import { textArray, type Queryable, type Session } from '@feedwright/database';
import type { Change } from '../change-log/change';
import { recordChanges } from '../change-log/record-changes';
import { arrivalOf, changesKey, exitOf, type Shift } from '../change-log/renames';
import { listCatalogs, type Catalog } from '../definitions/registry';
import { addFollowing, meantSql, referencesTo, type NewKeys } from '../items/following';
import { readItemStates, saveStatesWithRenames } from '../items/item-states';
import { inBatches, lookUpItems } from '../items/look-up';
import { readScope, type Scope } from '../items/scopes';
import { openTable, type CatalogTable } from '../table/open-table';

/** One supplier's items in one catalog, whose references follow renamed items. */
export interface Follower {
  scope: Scope;
  fields: string[];
  target: CatalogTable;
  newKeys: NewKeys;
}

/** One step of a row from the identity `origin` to its new key. */
export interface KeyMove {
  /** The line of its arrival. */
  seq: number;
  origin: string;
  from: string[];
  to: string[];
}

/** A batch's renames, and what follows them. */
export interface Renames {
  moves: readonly KeyMove[];
  followers: readonly Follower[];
}

/** True if the catalog's key is that of the item that it refers to, so that it is renamed with it. */
const sharesKey = ({ definition: { key } }: Catalog, fields: string[]): boolean =>
  key.length === 1 && fields.includes(key[0] ?? '');

/** The catalogs that a rename in this one may reach, each with its references and the catalog that they mean. */
export async function followingCatalogs(
  db: Queryable,
  tenant: string,
  renamed: string,
): Promise<{ catalog: Catalog; fields: string[]; target: string }[]> {
  const catalogs = await listCatalogs(db, tenant);
  const found: { catalog: Catalog; fields: string[]; target: string }[] = [];
  const targets = new Set([renamed]);
  for (const target of targets) {
    for (const catalog of catalogs) {
      const fields = referencesTo(catalog.definition, target);
      if (fields.length > 0) found.push({ catalog, fields, target });
      if (sharesKey(catalog, fields)) targets.add(catalog.name);
    }
  }
  return found;
}

/** `keys` has each new key by the old identity. `lock` gives a supplier's scope under its revision lock. */
export async function findFollowers(
  tx: Session,
  { table: renamed, supplier }: Scope,
  keys: ReadonlyMap<string, string>,
  lock: (table: CatalogTable, supplier: string) => Promise<Scope>,
): Promise<Follower[]> {
  if (keys.size === 0) return [];
  const tables = new Map([[renamed.catalog.name, renamed]]);
  const followers: Follower[] = [];
  for (const { catalog, fields, target: name } of await followingCatalogs(
    tx,
    renamed.catalog.tenant,
    renamed.catalog.name,
  )) {
    const table = tables.get(catalog.name) ?? (await openTable(tx, catalog, { hold: true }));
    const target = tables.set(catalog.name, table).get(name) ?? renamed;
    const newKeys = { catalog: name, model: target.model, keys };
    followers.push({ scope: await lock(table, supplier), fields, target, newKeys });

    // Only a plain reference to another catalog can mean another supplier's item.
    const shared = table === target ? [] : fields.filter((field) => field !== catalog.definition.belongsTo);
    for (const other of shared.length > 0 ? await suppliersIn(tx, table) : []) {
      if (other === supplier) continue;
      const meant = { ...newKeys, keys: await withoutOwnItems(tx, await readScope(tx, target, other), keys) };
      if (meant.keys.size > 0)
        followers.push({ scope: await lock(table, other), fields: shared, target, newKeys: meant });
    }
  }
  return followers;
}

async function suppliersIn(db: Queryable, table: CatalogTable): Promise<string[]> {
  const sql = `SELECT DISTINCT ${table.supplier} COLLATE "C" FROM ${table.name} t WHERE ${table.inScope()} ORDER BY 1`;
  return (await db.tuples<[string]>(sql)).flat();
}

/** A supplier's reference means its own item, if it has one with that key. */
export async function withoutOwnItems(
  tx: Session,
  scope: Scope,
  keys: ReadonlyMap<string, string>,
): Promise<Map<string, string>> {
  const rest = new Map(keys);
  for (const identities of inBatches([...keys.keys()]))
    for (const [place, { values }] of (await lookUpItems(tx, scope, identities, [])).entries())
      if (values) rest.delete(identities[place] ?? '');
  return rest;
}

/** What becomes of a follower's items. Call it before their references are written. */
export async function shiftsOf(
  tx: Session,
  { scope, fields, newKeys }: Follower,
): Promise<Map<string, Shift>> {
  const shifts = new Map<string, Shift>();
  await addFollowing(tx, scope, shifts, newKeys, fields);
  return shifts;
}

/** Makes shifts history that no plan has lines for. They are by stored identity. */
export async function recordShifts(
  tx: Session,
  { scope, newKeys }: Follower,
  shifts: ReadonlyMap<string, Shift>,
): Promise<void> {
  const { model } = scope.table;
  const by = { actor: `a rename in ${newKeys.catalog}`, at: new Date().toISOString() };
  async function saved(lines: Change[]): Promise<Change[]> {
    await saveStatesWithRenames(tx, scope, lines);
    return lines.map((line) => ({ by, ...line }));
  }
  async function* lines(): AsyncIterable<Change[]> {
    const all = [...shifts.values()];
    for (const some of inBatches(all.filter(changesKey)))
      yield await saved(some.map((shift) => exitOf(model, shift)));
    for (const some of inBatches(all)) {
      const identities = some.map(({ to }) => model.identityOf(to));
      const states = await readItemStates(tx, scope, identities);
      yield await saved(
        some.map((shift, place) =>
          arrivalOf(model, shift, states.get(identities[place] ?? '')?.version ?? 0),
        ),
      );
    }
  }
  await recordChanges(tx, scope, lines());
}

export const holdsId = ({ scope: { table }, target }: Follower, field: string): boolean =>
  field === table.definition.belongsTo && target.definition.table?.idColumn !== undefined;

const CASCADES = `
  SELECT FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
  WHERE contype = 'f' AND confupdtype = 'c' AND conrelid = $1::oid AND attname = $2 AND confrelid = $3::oid`;

/** Those of a follower's fields that hold a key, and that no foreign key updates. */
export async function fieldsToWrite(db: Queryable, follower: Follower): Promise<string[]> {
  const { table } = follower.scope;
  const found: string[] = [];
  for (const field of follower.fields) {
    const columns = [table.shape.oid, table.column(field).shape.name, follower.target.shape.oid];
    if (!holdsId(follower, field) && !(await db.first(CASCADES, columns))) found.push(field);
  }
  return found;
}

/** The UPDATE that writes `keys`, which are by the identity that they replace, to these fields. */
export function followSql(
  { scope: { table, supplier }, target }: Follower,
  fields: string[],
  keys: ReadonlyMap<string, string>,
  bind: (value: unknown) => string,
): string {
  // Looked up in a JSON object, where a join would be at the mercy of the table's statistics.
  const [olds, news] = [bind(textArray([...keys.keys()])), bind(JSON.stringify(Object.fromEntries(keys)))];
  const columns = fields.map((field) => {
    const { quoted, shape } = table.column(field);
    const meant = meantSql(target.model, `t.${quoted}::text`);
    return {
      assignment: `${quoted} = coalesce((${news}::jsonb ->> ${meant})::${shape.type}, t.${quoted})`,
      condition: `${meant} = ANY (${olds}::text[])`,
    };
  });
  return `
    UPDATE ${table.name} t SET ${columns.map(({ assignment }) => assignment).join(', ')}
    WHERE ${table.inScope(supplier)} AND (${columns.map(({ condition }) => condition).join(' OR ')})`;
}

const OWN_ENTRIES = 'tenant = $1 AND catalog = ANY ($2) AND xid = pg_current_xact_id()';
const LAST_ENTRY = `SELECT coalesce(max(id), 0) AS id FROM feedwright.outside_writes WHERE ${OWN_ENTRIES}`;
const FORGET_ENTRIES = `DELETE FROM feedwright.outside_writes WHERE ${OWN_ENTRIES} AND id > $3`;

/** What `write` does to these tables is told by the lines of a rename, and must not pass for outside writes too. */
export async function unlogged(
  tx: Queryable,
  tables: CatalogTable[],
  write: () => Promise<void>,
): Promise<void> {
  if (tables.length === 0) return write();
  const names = [tables[0]?.catalog.tenant, tables.map(({ catalog }) => catalog.name)];
  const { id } = await tx.one<{ id: string }>(LAST_ENTRY, names);
  await write();
  await tx.run(FORGET_ENTRIES, [...names, id]);
}
