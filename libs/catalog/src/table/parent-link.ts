import type { CatalogDefinition } from '@feedwright/contracts';
import { quoteName, quoteText } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { columnNameOf, foldCaseSql, isCaseInsensitive } from './binding';
import type { FieldColumn } from './field-column';
import type { ColumnShape } from './inspect';

/** The columns that a child's row gets from its parent, in a join or a logged image. No field's name starts with "_". */
export const PARENT_KEY = '_parent';
export const PARENT_SUPPLIER = '_parent_supplier';

/** The column by which children refer to a catalog's rows. */
export const linkColumnOf = (definition: CatalogDefinition): string =>
  definition.table?.idColumn ?? columnNameOf(definition, definition.key[0] ?? '');

/** A child needs no more of its parent than what identifies it, and so outlives a migration of the rest. */
export function identifyingPart(catalog: Catalog): Catalog {
  const { key, belongsTo, fields } = catalog.definition;
  const kept = Object.entries(fields).filter(([name]) => key.includes(name) || name === belongsTo);
  const definition = { ...catalog.definition, fields: Object.fromEntries(kept), publish: [], rules: [] };
  return { ...catalog, definition };
}

/** What a link needs of the parent's `CatalogTable`. */
interface ParentTable {
  name: string;
  definition: CatalogDefinition;
  supplier: string;
  column(field: string): FieldColumn;
  inScope(supplier?: string): string;
  probe(supplier: string, identitySql: string): string;
  joined(supplier?: string): ParentTable;
}

/**
 * For a child whose row alone does not say which item it is: it holds its parent's id, or lacks the supplier. Such a
 * row is an item only while its parent is one. The child's alias is `t`, and the parent's `p`.
 */
export class ParentLink {
  constructor(
    private readonly parent: ParentTable,
    /** The child's column. */
    readonly column: ColumnShape,
    /** The parent's column that it refers to. */
    readonly target: ColumnShape,
  ) {}

  /** The tenant's parents, or one supplier's, each with its `id`, `key` and `supplier`. */
  rows(supplier?: string): string {
    const parent = this.parent.joined(supplier);
    return `(
      SELECT t.${quoteName(this.target.name)} AS id, ${parent.column(this.keyField).read} AS key, ${parent.supplier} AS supplier
      FROM ${parent.name} t WHERE ${parent.inScope(supplier)}) AS p`;
  }

  get joins(): string {
    return `p.id = t.${quoteName(this.column.name)}`;
  }

  /** For one row. Reading many is cheaper through `CatalogTable.joined`. */
  read(what: 'key' | 'supplier'): string {
    return `(SELECT p.${what} FROM ${this.rows()} WHERE ${this.joins})`;
  }

  /** Compared outside the subquery, so that only the index on the id can serve it, whatever the statistics say. */
  isOf(supplier: string): string {
    return `${this.read('supplier')} = ${quoteText(supplier)}`;
  }

  /** The id of the supplier's parent with this key, or null. */
  idOf(keySql: string, supplier: string | undefined): string {
    if (supplier === undefined) throw new Error("A parent can only be found among one supplier's items.");
    const identity = isCaseInsensitive(this.parent.definition, this.keyField) ? foldCaseSql(keySql) : keySql;
    return `(SELECT t.${quoteName(this.target.name)} ${this.parent.probe(supplier, identity)})`;
  }

  /** The child's field, which speaks the parent's key. */
  through(column: FieldColumn): FieldColumn {
    const key = this.parent.column(this.keyField);
    return {
      ...column,
      read: this.read('key'),
      write: (text, supplier) => this.idOf(text, supplier),
      parentKeyShape: key.parentKeyShape ?? key.lookup?.matchShape ?? key.shape,
    };
  }

  private get keyField(): string {
    return this.parent.definition.key[0] ?? '';
  }
}
