import type { FieldChange, Value } from '@feedwright/contracts';
import { ACTIVE, isPublished, type Change } from '../change-log/change';
import type { Scope } from '../items/scopes';
import type { CatalogTable } from '../table/open-table';

/** What some lines of a plan write to stored rows, with one place in each list for each row. */
export interface RowWrites {
  identities: string[];
  /** By field, or `ACTIVE`. A write always changes its value, so two nulls mean that the row does not write the field. */
  fields: Map<string, { old: Value[]; wanted: Value[] }>;
}

/** A reference that follows a rename was written with that rename. */
const isOwnWrite = ({ effect, follows }: FieldChange): boolean => effect === 'written' && !follows;

export function rowWritesOf(table: CatalogTable, all: readonly Change[]): RowWrites {
  const togglesActive = ({ kind }: Change): boolean => table.activeColumn !== undefined && kind !== 'changed';
  const changes = all.filter(
    (change) =>
      isPublished(change) &&
      change.kind !== 'added' &&
      !change.deleted &&
      !change.renamedTo &&
      (togglesActive(change) || change.fields.some(isOwnWrite)),
  );
  const fields: RowWrites['fields'] = new Map();
  const blank = (): Value[] => new Array<Value>(changes.length).fill(null);
  function record(field: string, index: number, old: Value, wanted: Value): void {
    let arrays = fields.get(field);
    if (!arrays) fields.set(field, (arrays = { old: blank(), wanted: blank() }));
    arrays.old[index] = old;
    arrays.wanted[index] = wanted;
  }
  changes.forEach((change, index) => {
    for (const write of change.fields)
      if (isOwnWrite(write)) record(write.field, index, write.old, write.new);
    if (togglesActive(change))
      record(ACTIVE, index, String(change.kind === 'deactivated'), String(change.kind === 'reactivated'));
  });
  return { identities: changes.map(({ key }) => table.model.identityOf(key)), fields };
}

/** SQL over the stored row `t` and its writes `s`. */
export interface WritesSql {
  /** The columns of `s`, all text: the identity, and then each field's old and wanted value. */
  names: string[];
  /** By quoted column, its value afterwards. */
  values: Map<string, string>;
  /** That the row holds what the plan found in it. */
  conditions: string[];
}

export function writesSql({ table, supplier }: Scope, fields: Iterable<string>): WritesSql {
  const sql: WritesSql = { names: ['identity'], values: new Map(), conditions: [] };
  for (const field of fields) {
    const { quoted, read, write } =
      field === ACTIVE
        ? {
            quoted: table.activeColumn ?? '',
            read: `(${table.active})::text`,
            write: (text: string) => `${text}::boolean`,
          }
        : table.column(field);
    const [old, wanted] = [`old${sql.values.size}`, `new${sql.values.size}`];
    sql.names.push(old, wanted);
    const leftAlone = `(s.${old} IS NULL AND s.${wanted} IS NULL)`;
    sql.values.set(
      quoted,
      `CASE WHEN ${leftAlone} THEN t.${quoted} ELSE ${write(`s.${wanted}`, supplier)} END`,
    );
    if (table.family.link && field === table.definition.belongsTo)
      sql.conditions.push(`(${leftAlone} OR ${write(`s.${wanted}`, supplier)} IS NOT NULL)`);
    sql.conditions.push(`(${leftAlone} OR ${read} IS NOT DISTINCT FROM s.${old})`);
  }
  return sql;
}
