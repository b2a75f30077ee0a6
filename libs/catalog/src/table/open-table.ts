import { createHash } from 'node:crypto';
import { KEY_SEPARATOR, parentOf, Refusal, type CatalogDefinition, type Field } from '@feedwright/contracts';
import { prepared, quoteName, quoteText, type Queryable } from '@feedwright/database';
import { findCatalog, loadCatalog, type Catalog } from '../definitions/registry';
import { ItemModel } from '../items/item-model';
import { bindingOf, columnNameOf, foldCaseSql, isCaseInsensitive, loggedColumns } from './binding';
import { captureOf, type Capture } from './capture-trigger';
import { linkFault } from './check-parent';
import { tableFaults } from './check-table';
import { fieldColumn, lookupOf, type FieldColumn, type Lookup } from './field-column';
import { canHold, fitField } from './fit-field';
import { inspectTable, rewritten, writeTargetsOf, type ColumnShape, type TableShape } from './inspect';
import { lacksId, storedSupplier, supplierNameSql } from './supplier-ids';
import { identifyingPart, linkColumnOf, PARENT_KEY, PARENT_SUPPLIER, ParentLink } from './parent-link';

export const sha256Of = (content: unknown): string =>
  createHash('sha256').update(JSON.stringify(content)).digest('hex');

interface Family {
  /** With only the fields that identify its items. */
  parent?: CatalogTable;
  link?: ParentLink;
  /** Set on the result of `joined`. */
  joinedFor?: { supplier: string | undefined };
}

/** A catalog's table as it is right now, and the SQL for it. The table's alias is always `t`. */
export class CatalogTable {
  readonly name: string;
  readonly model: ItemModel;
  /** The definition, narrowed to what the columns can hold. */
  readonly definition: CatalogDefinition;
  readonly capture: Capture;
  readonly activeColumn: string | undefined;

  constructor(
    readonly catalog: Catalog,
    readonly shape: TableShape,
    /** In the order of the definition's fields. */
    readonly columns: FieldColumn[],
    /** Matches a character that the database's encoding lacks. */
    readonly unstorable: RegExp | undefined,
    readonly family: Family = {},
  ) {
    const { activeColumn } = bindingOf(catalog);
    this.name = shape.name;
    this.definition = {
      ...catalog.definition,
      fields: Object.fromEntries(columns.map(({ name, field }) => [name, field])),
    };
    this.activeColumn = activeColumn && quoteName(activeColumn);
    this.capture = captureOf(catalog, shape);
    const notNull = columns
      .filter(({ shape }) => needsValue(shape) && !this.hasOwnTriggers({ onInsert: true }))
      .map(({ name }) => name);
    this.model = new ItemModel(this.definition, activeColumn !== undefined, notNull);
  }

  /** Rules count as triggers on everything. */
  hasOwnTriggers({ onInsert = false } = {}): boolean {
    const triggers = writeTargetsOf(this.shape).flatMap((target) => target.triggers);
    return (
      this.shape.hasRules ||
      triggers.some((trigger) => !trigger.ours && trigger.enabled !== 'D' && (trigger.onInsert || !onInsert))
    );
  }

  /** True if the table may store something else than it is given for a new row with these fields. */
  altersInserts(filled: readonly string[]): boolean {
    const mayTakeDefault = ({ name, field, shape }: FieldColumn): boolean =>
      (shape.default !== null || shape.identity) &&
      !(filled.includes(name) && field.required && field.owner !== 'shop');
    return (
      this.hasOwnTriggers({ onInsert: true }) ||
      this.columns.some((column) => converts(column) || mayTakeDefault(column))
    );
  }

  /** A trigger on inserts counts too: it may write to a row that the same batch then updates. */
  get altersUpdates(): boolean {
    // An import never updates a key, so what cascades from one does not count.
    const cascades = (column: string): boolean =>
      this.shape.cascadingColumns.includes(column) &&
      !this.definition.key.some((field) => this.column(field).shape.name === column);
    const { activeColumn = '' } = bindingOf(this.catalog);
    return (
      this.hasOwnTriggers() ||
      cascades(activeColumn) ||
      this.columns.some((column) => converts(column) || column.shape.computed || cascades(column.shape.name))
    );
  }

  /** Covers the definition and everything about the table that decides what a write does. */
  get basis(): string {
    const { columns, constraints, uniqueIndexes } = this.shape;
    const triggers = writeTargetsOf(this.shape).flatMap((target) => target.triggers);
    const ownTriggers = triggers.filter(({ ours }) => !ours).map(({ name, enabled }) => [name, enabled]);
    const encoding = this.unstorable ? [this.unstorable.source] : [];
    const parent = this.family.link ? [this.family.link.rows()] : [];
    return sha256Of([
      this.catalog.definition,
      columns,
      constraints,
      uniqueIndexes,
      ownTriggers,
      ...encoding,
      ...parent,
    ]);
  }

  /**
   * The same table for reading many rows, all or one supplier's. A child's are joined with their parents once,
   * where its own SQL would look up the parent of each.
   */
  joined(supplier?: string): CatalogTable {
    const { catalog, shape, family } = this;
    const { link } = family;
    if (!link || family.joinedFor) return this;
    const own = loggedColumns(catalog, shape).map((name) => `t.${quoteName(name)}`);
    const name = `(
      SELECT ${own.join(', ')}, p.key AS ${PARENT_KEY}, p.supplier AS ${PARENT_SUPPLIER}
      FROM ${this.name} t JOIN ${link.rows(supplier)} ON ${link.joins})`;
    const columns = this.columns.map((column) =>
      column.parentKeyShape ? { ...column, read: `t.${PARENT_KEY}` } : column,
    );
    return new CatalogTable(catalog, { ...shape, name }, columns, this.unstorable, {
      ...family,
      joinedFor: { supplier },
    });
  }

  column(field: string): FieldColumn {
    const column = this.columns[this.model.indexOf(field)];
    if (!column) throw new Error(`The catalog ${this.catalog.name} has no field ${field}.`);
    return column;
  }

  /** The columns, with their values, that mark a row as this tenant's and, if given, this supplier's. */
  scopeColumns(supplier?: string): { quoted: string; type: string; declared: string; value: string }[] {
    const binding = bindingOf(this.catalog);
    const { tenantColumn, supplierColumn } = binding;
    const stored = supplier && storedSupplier(binding, supplier);
    if (supplier && !stored) throw new Refusal('definition.invalid', lacksId(supplier));
    return [[tenantColumn, this.catalog.tenant] as const, [supplierColumn, stored] as const].flatMap(
      ([name, value]) => {
        const column = this.shape.columns.find((candidate) => candidate.name === name);
        return column && value !== undefined
          ? [{ quoted: quoteName(column.name), type: column.type, declared: column.declared, value }]
          : [];
      },
    );
  }

  /** COPY takes no parameters, so the values are quoted. A row without a key or a listed supplier is not an item. */
  inScope(supplier?: string, spell = (literal: string, _type: string): string => literal): string {
    const binding = bindingOf(this.catalog);
    const { supplier: only, supplierColumn, supplierIds } = binding;
    if (supplier !== undefined && only !== undefined && supplier !== only) return 'false';
    if (supplier !== undefined && storedSupplier(binding, supplier) === undefined) return 'false';
    const ids = Object.values(supplier === undefined ? (supplierIds ?? {}) : {}).map((id) => quoteText(id));
    const identifying = [
      ...this.definition.key.map((field) => this.column(field).shape.name),
      supplierColumn,
    ];
    const nullable = this.shape.columns.filter(({ name, notNull }) => identifying.includes(name) && !notNull);
    return [
      'true',
      ...this.scopeColumns(supplier).map(
        ({ quoted, type, value }) => `t.${quoted} = ${spell(quoteText(value), type)}`,
      ),
      ...(supplierColumn && ids.length > 0 ? [`t.${quoteName(supplierColumn)} IN (${ids.join(', ')})`] : []),
      ...nullable.map(({ name }) => `t.${quoteName(name)} IS NOT NULL`),
      ...this.parentInScope(supplier),
    ].join(' AND ');
  }

  /** For a child that takes them from its parent, the conditions that it is the tenant's and the supplier's. */
  parentInScope(supplier?: string): string[] {
    const { link, joinedFor } = this.family;
    if (!link) return [];
    if (!joinedFor)
      return [supplier === undefined ? `${link.read('supplier')} IS NOT NULL` : link.isOf(supplier)];
    return supplier === undefined || supplier === joinedFor.supplier
      ? []
      : [`${this.supplier} = ${quoteText(supplier)}`];
  }

  /**
   * The end of a lateral query for one item's row. Its LIMIT has the index probed for each key, whatever the
   * statistics say after a big load. They may not know the supplier either, so its name is kept from the planner,
   * which would take it for rare and read all its rows for each key.
   */
  probe(supplier: string, identitySql: string): string {
    const inScope = this.inScope(supplier, (literal, type) => `(SELECT ${literal}::${type})`);
    return `FROM ${this.name} t WHERE ${inScope} AND ${this.hasIdentity(identitySql, supplier)} LIMIT 1`;
  }

  /** The name of the row's supplier. */
  get supplier(): string {
    const { link, joinedFor } = this.family;
    if (link) return joinedFor ? `t.${PARENT_SUPPLIER}` : link.read('supplier');
    const binding = bindingOf(this.catalog);
    const { supplierColumn, supplier = '' } = binding;
    return supplierColumn
      ? supplierNameSql(binding, `t.${quoteName(supplierColumn)}`)
      : `${quoteText(supplier)}::text`;
  }

  /** Without an active column this is always true, and the item's notes decide. */
  get active(): string {
    return this.activeColumn ? `t.${this.activeColumn} IS TRUE` : 'true';
  }

  /** The same text as `identityOf` gives for the row's values. */
  get identity(): string {
    return this.identityFrom((field) => this.column(field).read, 'C');
  }

  /** The same for a key that is given as canonical texts. */
  identityFrom(partSql: (field: string, place: number) => string, collation = 'default'): string {
    const parts = this.definition.key.map((field, place) => this.folded(field, partSql(field, place)));
    return `(${parts.map((part) => `${part} COLLATE "${collation}"`).join(' || chr(31) || ')})`;
  }

  /** The condition that the row is the item with this identity, in a form that the unique index serves. */
  hasIdentity(identitySql: string, supplier?: string): string {
    const { key } = this.definition;
    return key
      .map((field, index) => {
        const column = this.column(field);
        const part = key.length === 1 ? identitySql : `split_part(${identitySql}, chr(31), ${index + 1})`;
        return isCaseInsensitive(this.definition, field)
          ? `${foldCaseSql(`t.${column.quoted}`)} = ${part}`
          : `t.${column.quoted} = ${column.write(part, supplier)}`;
      })
      .join(' AND ');
  }

  /** Null for each identity that the key's columns cannot hold, which would fail the whole query. */
  possibleIdentities(identities: string[]): (string | null)[] {
    const shapes = this.definition.key
      .map((field) => this.column(field))
      .map(({ shape, lookup, parentKeyShape }) => parentKeyShape ?? lookup?.matchShape ?? shape);
    if (!this.unstorable && shapes.every(({ category }) => category === 'S')) return identities;
    return identities.map((identity) => {
      if (this.unstorable?.test(identity)) return null;
      const parts = identity.split(KEY_SEPARATOR);
      return shapes.every((shape, index) => canHold(shape, parts[index] ?? '')) ? identity : null;
    });
  }

  private folded(field: string, sql: string): string {
    return isCaseInsensitive(this.definition, field) ? foldCaseSql(sql) : sql;
  }
}

/** Such as `timestamp(0)`. */
const roundsTime = ({ type, modifier }: ColumnShape): boolean =>
  type.startsWith('timestamp') && modifier >= 0 && modifier < 3;

const converts = ({ lookup, shape }: FieldColumn): boolean => lookup !== undefined || roundsTime(shape);

export const needsValue = (column: ColumnShape): boolean =>
  column.notNull && column.default === null && !column.identity;

export function unusable(catalog: Catalog, faults: string[]): Refusal {
  const message = `The table ${bindingOf(catalog).name} does not fit the catalog ${catalog.name}. ${faults.join(' ')}`;
  return new Refusal('definition.invalid', message);
}

const SET_TENANT = prepared(`SELECT set_config($1, $2, true), to_regclass($3)::text AS name`);

/**
 * Inspects the table, and names the tenant for row-level security until the transaction ends. `hold`
 * keeps its columns from changing until then. A parent that is among `opened` is not inspected again.
 */
export async function openTable(
  tx: Queryable,
  catalog: Catalog,
  { hold = false, opened = [] }: { hold?: boolean; opened?: readonly CatalogTable[] } = {},
): Promise<CatalogTable> {
  const { name, tenantSetting } = bindingOf(catalog);
  const found = await tx.one<{ name: string | null }>(SET_TENANT, [tenantSetting, catalog.tenant, name]);
  if (hold && found.name) await tx.run(`SELECT FROM ${found.name} LIMIT 0`);
  const shape = await inspectTable(tx, name);
  // While a switch commits, the name may stand for a table that this statement does not see. The lock waits for that.
  if (!shape && found.name && !hold) return openTable(tx, catalog, { hold: true, opened });
  // A snapshot that is older than the switch never will.
  if (!shape && found.name) throw rewritten(found.name);
  if (!shape)
    throw unusable(catalog, [
      `It does not exist.${/[A-Z]/.test(name) ? ' A name with capitals needs double quotes.' : ''}`,
    ]);
  return bindTable(tx, catalog, shape, opened);
}

export async function bindTable(
  db: Queryable,
  catalog: Catalog,
  shape: TableShape,
  opened: readonly CatalogTable[] = [],
): Promise<CatalogTable> {
  const parent = await openParent(db, catalog, opened);
  const tenantFromParent = parent !== undefined && hasTenantColumn(parent);
  const faults = tableFaults(catalog, shape, { tenantFromParent });
  if (faults.length > 0) throw unusable(catalog, faults);
  const columns: FieldColumn[] = [];
  let link: ParentLink | undefined;
  for (const [name, field] of Object.entries(catalog.definition.fields)) {
    const column = shape.columns.find(
      (candidate) => candidate.name === columnNameOf(catalog.definition, name),
    );
    const fitted = column && fitField(field, column);
    if (!fitted) continue;
    if (parent && name === catalog.definition.belongsTo) {
      link = await openLink(db, { catalog, shape, column }, parent);
      if (!link) await refuseKeysAsIds(db, catalog, field, column);
      const own = fieldColumn(name, { ...fitted, required: true }, column);
      columns.push(link?.through(own) ?? own);
      continue;
    }
    await refuseKeysAsIds(db, catalog, field, column);
    columns.push(fieldColumn(name, fitted, column, await openLookup(db, catalog, field, column)));
  }
  return new CatalogTable(catalog, shape, columns, db.unstorable(), { parent, link });
}

async function openParent(
  db: Queryable,
  { tenant, definition }: Catalog,
  opened: readonly CatalogTable[],
): Promise<CatalogTable | undefined> {
  const name = parentOf(definition);
  if (name === undefined) return undefined;
  const known = opened.find(({ catalog }) => catalog.name === name);
  return known
    ? bindTable(db, identifyingPart(known.catalog), known.shape, opened)
    : openTable(db, identifyingPart(await loadCatalog(db, tenant, name)), { opened });
}

const hasTenantColumn = ({ catalog, family }: CatalogTable): boolean =>
  bindingOf(catalog).tenantColumn !== undefined ||
  (family.parent !== undefined && hasTenantColumn(family.parent));

/** Nothing, if the child's row says all by itself: its tenant, its supplier and its parent's key. */
async function openLink(
  db: Queryable,
  child: { catalog: Catalog; shape: TableShape; column: ColumnShape },
  parent: CatalogTable,
): Promise<ParentLink | undefined> {
  const own = child.catalog.definition.table;
  const saysScope = !own || (own.supplierColumn && (own.tenantColumn ?? !hasTenantColumn(parent)));
  const target = parent.shape.columns.find(({ name }) => name === linkColumnOf(parent.definition));
  const holdsKey = !parent.definition.table?.idColumn;
  if (!target || (saysScope && holdsKey)) return undefined;
  const fault = await linkFault(db, child, { catalog: parent.catalog, shape: parent.shape, column: target });
  if (fault) throw unusable(child.catalog, [fault]);
  return new ParentLink(parent, child.column, target);
}

/** A column such as `parent_id` would take the key 0042 for the id of quite another row. */
async function refuseKeysAsIds(
  db: Queryable,
  catalog: Catalog,
  field: Field,
  column: ColumnShape,
): Promise<void> {
  if (field.type !== 'reference' || typeof field.to !== 'string' || column.category !== 'N') return;
  const target = field.to === catalog.name ? catalog : await findCatalog(db, catalog.tenant, field.to);
  if (!target) return;
  const { key, fields } = target.definition;
  if (key.every((name) => fields[name]?.type === 'integer')) return;
  throw unusable(catalog, [
    `The column ${column.name} (${column.declared}) cannot hold the keys of ${field.to}. To store a row's id, write "to: { table, match, id }".`,
  ]);
}

async function openLookup(
  db: Queryable,
  catalog: Catalog,
  field: Field,
  column: ColumnShape,
): Promise<Lookup | undefined> {
  if (field.type !== 'reference' || typeof field.to === 'string') return undefined;
  const { table, match, id, tenantColumn = id } = field.to;
  const shape = await inspectTable(db, table);
  if (!shape) throw unusable(catalog, [`The lookup table ${table} does not exist.`]);
  const absent = [match, id, tenantColumn].find(
    (wanted) => !shape.columns.some(({ name }) => name === wanted),
  );
  if (absent) throw unusable(catalog, [`The lookup table ${table} has no column ${absent}.`]);
  const fits = ({ type, category }: ColumnShape): boolean =>
    type === column.type || category === column.category;
  if (!shape.columns.some((candidate) => candidate.name === id && fits(candidate)))
    throw unusable(catalog, [
      `The column ${column.name} (${column.declared}) cannot hold the ids of ${table}.`,
    ]);
  return lookupOf(field.to, shape, catalog.tenant);
}
