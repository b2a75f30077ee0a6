import { parentOf } from '@feedwright/contracts';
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
export async function tieToParent(
  tx: Queryable,
  catalog: Catalog,
  shape: TableShape,
  before?: Catalog,
): Promise<void> {
  const { belongsTo } = catalog.definition;
  const wasTheSame =
    before?.definition.belongsTo === belongsTo &&
    (!before || parentOf(before.definition) === parentOf(catalog.definition));
  if (before?.definition.belongsTo !== undefined && !wasTheSame) await tx.run(untieSql(shape));
  const parent = await parentCatalog(tx, catalog);
  if (!parent || belongsTo === undefined) return;
  const column = quoteName(belongsTo);
  if (!wasTheSame && catalog.definition.key[0] !== belongsTo)
    await tx.run(`CREATE INDEX ON ${shape.name} (${column}, _supplier)`);

  const { key, fields, table } = parent.definition;
  const [field = ''] = key;
  const { type = '' } = fields[field] ?? {};
  // A foreign key needs a plain unique index on a column of the same type.
  const canBeTied =
    !table &&
    key.length === 1 &&
    !isCaseInsensitive(parent.definition, field) &&
    ['text', 'gtin', 'enum', 'integer'].includes(type);
  if (!canBeTied || (await tx.first(HAS_FOREIGN_KEY, [shape.oid]))) return;
  await tx.run(`
    ALTER TABLE ${shape.name} ADD CONSTRAINT ${FOREIGN_KEY} FOREIGN KEY (_supplier, ${column})
    REFERENCES ${bindingOf(parent).name} (_supplier, ${quoteName(linkColumnOf(parent.definition))}) ON UPDATE CASCADE`);
}
