import { quoteText, sqlStateOf, type Queryable } from '@feedwright/database';
import { bindingOf } from './binding';
import type { CatalogTable } from './open-table';
import { lacksId } from './supplier-ids';

/** The tenant and supplier must come back from their columns exactly as they went in. */
export async function scopeFault(
  tx: Queryable,
  table: CatalogTable,
  supplier?: string,
): Promise<string | undefined> {
  const { supplierIds } = bindingOf(table.catalog);
  if (supplier !== undefined && table.inScope(supplier) === 'false')
    return supplierIds ? lacksId(supplier) : `The table holds another supplier's items than ${supplier}'s.`;
  const suppliers = supplier === undefined && supplierIds ? Object.keys(supplierIds) : [supplier];
  for (const { quoted, declared, value } of suppliers.flatMap((name) => table.scopeColumns(name))) {
    const fault = `Its column ${quoted} (${declared}) cannot hold "${value}".`;
    try {
      const { stored } = await tx.one<{ stored: string }>(
        `SELECT ${quoteText(value)}::${declared}::text AS stored`,
      );
      if (stored !== value) return `${fault} It would store "${stored}".`;
    } catch (error) {
      if (/^2[23]/.test(sqlStateOf(error) ?? '')) return fault;
      throw error;
    }
  }
  return undefined;
}

/** A file's keys are trimmed and in NFC, so it would add a second row beside a stored key that is not. */
export async function unmatchableKeys(tx: Queryable, table: CatalogTable): Promise<string[]> {
  const unlike = table.definition.key.map((field) => {
    const key = `${table.column(field).read} COLLATE "C"`;
    return `${key} ~ '^\\s|\\s$' OR CASE WHEN getdatabaseencoding() = 'UTF8' THEN ${key} IS NOT NFC NORMALIZED END`;
  });
  const { rows } = await tx.one<{ rows: number }>(
    `SELECT count(*)::integer AS rows FROM ${table.name} t WHERE ${table.inScope()} AND (${unlike.join(' OR ')})`,
  );
  if (rows === 0) return [];
  return [
    `${rows} rows have a key that no file can match: it has spaces around it, or is not in Unicode NFC. Correct them first, or a file adds these items again.`,
  ];
}
