import { parentOf, Refusal } from '@feedwright/contracts';
import { quoteName, type Queryable } from '@feedwright/database';
import { findCatalog, type Catalog } from '../definitions/registry';
import { bindingOf, isCaseInsensitive } from './binding';
import { INTEGER_BITS } from './fit-field';
import { inspectTable, type TableShape } from './inspect';
import { linkColumnOf } from './parent-link';

const FOREIGN_KEY = '_parent';
const HAS_FOREIGN_KEY = `SELECT FROM pg_constraint WHERE conrelid = $1::oid AND conname = '${FOREIGN_KEY}'`;

async function parentCatalog(db: Queryable, { tenant, definition }: Catalog): Promise<Catalog | undefined> {
  const name = parentOf(definition);
  return name === undefined ? undefined : findCatalog(db, tenant, name);
}

/** The type of the column that refers to the parent, if it is not text. */
export async function parentTypeOf(db: Queryable, catalog: Catalog): Promise<string | undefined> {
  const parent = await parentCatalog(db, catalog);
  if (!parent) return undefined;
  const { key, fields, table } = parent.definition;
  if (!table?.idColumn) return fields[key[0] ?? '']?.type === 'integer' ? 'bigint' : undefined;
  const id = (await inspectTable(db, table.name))?.columns.find(({ name }) => name === table.idColumn);
  return id && (id.type in INTEGER_BITS || id.type === 'uuid') ? id.type : undefined;
}

export const untieSql = ({ name }: TableShape): string =>
  `ALTER TABLE ${name} DROP CONSTRAINT IF EXISTS ${FOREIGN_KEY}`;

/**
 * Between two created tables, a foreign key makes children follow a change of their parent's supplier or key, and
 * keeps a parent from being deleted before them. None is put on a user's table, whose deletes it would refuse.
 */
export async function tieToParentSql(
  db: Queryable,
  catalog: Catalog,
  shape: TableShape,
  before?: Catalog,
): Promise<string[]> {
  const { belongsTo } = catalog.definition;
  const wasTheSame =
    before?.definition.belongsTo === belongsTo &&
    (!before || parentOf(before.definition) === parentOf(catalog.definition));
  const unties = before?.definition.belongsTo !== undefined && !wasTheSame;
  const statements = unties ? [untieSql(shape)] : [];
  const parent = await parentCatalog(db, catalog);
  if (!parent || belongsTo === undefined) return statements;
  const column = quoteName(belongsTo);
  if (!wasTheSame && catalog.definition.key[0] !== belongsTo)
    statements.push(`CREATE INDEX ON ${shape.name} (${column}, _supplier)`);

  const { key, fields, table } = parent.definition;
  const [field = ''] = key;
  const { type = '' } = fields[field] ?? {};
  // A foreign key needs a plain unique index on a column of the same type.
  const canBeTied =
    !table &&
    key.length === 1 &&
    !isCaseInsensitive(parent.definition, field) &&
    ['text', 'gtin', 'enum', 'integer'].includes(type);
  if (!canBeTied || (!unties && (await db.first(HAS_FOREIGN_KEY, [shape.oid])))) return statements;

  const [parents, link] = [
    await inspectTable(db, bindingOf(parent).name),
    quoteName(linkColumnOf(parent.definition)),
  ];
  const orphans = `
    SELECT t.${column}::text AS key FROM ${shape.name} t WHERE t.${column} IS NOT NULL
      AND NOT EXISTS (SELECT FROM ${parents?.name} p WHERE (p._supplier, p.${link}) = (t._supplier, t.${column})) LIMIT 1`;
  const orphan = await db.first<{ key: string }>(orphans);
  if (orphan)
    throw new Refusal(
      'definition.invalid',
      `An item of ${catalog.name} belongs to "${orphan.key}", which ${parent.name} does not have.`,
    );
  return [
    ...statements,
    `ALTER TABLE ${shape.name} ADD CONSTRAINT ${FOREIGN_KEY} FOREIGN KEY (_supplier, ${column})
     REFERENCES ${bindingOf(parent).name} (_supplier, ${link}) ON UPDATE CASCADE`,
  ];
}
