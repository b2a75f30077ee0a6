import { Refusal } from '@feedwright/contracts';
import { quoteName, quoteText, type Queryable } from '@feedwright/database';
import { childCatalogs, type Catalog } from '../definitions/registry';
import type { Scope } from '../items/scopes';
import { openTable, type CatalogTable } from '../table/open-table';
import { PARENT_KEY, type ParentLink } from '../table/parent-link';
import { asId, LOG, loggedParents, logOf, ofCatalog } from './child-log';

/** A table that no longer fits its definition keeps its log until it does again. */
export async function openIfUsable(tx: Queryable, catalog: Catalog): Promise<CatalogTable | undefined> {
  return openTable(tx, catalog).catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}

// A doubt is an entry of the log that is no write. It has the supplier's rows compared with what was published.
const RAISE_DOUBT = `
  INSERT INTO ${LOG} (tenant, catalog, supplier, sign, image) VALUES ($1, $2, $3, 0, '{"${PARENT_KEY}": null}')`;
const HAS_DOUBT = `SELECT FROM ${LOG} WHERE tenant = $1 AND catalog = $2 AND supplier = $3 AND sign = 0 LIMIT 1`;

export async function isInDoubt(db: Queryable, { table, supplier }: Scope): Promise<boolean> {
  const { tenant, name, definition } = table.catalog;
  return (
    definition.belongsTo !== undefined && (await db.first(HAS_DOUBT, [tenant, name, supplier])) !== undefined
  );
}

/**
 * Tells the child catalogs what they need from a parent's log, before it is forgotten. Children that change with
 * their parent, though nobody wrote to them, are left to a comparison. With `unseen`, the parent had such a change.
 */
export async function handDown(tx: Queryable, scope: Scope, { unseen = false } = {}): Promise<void> {
  const { supplier } = scope;
  for (const catalog of await childCatalogs(tx, scope.table.catalog)) {
    const child = await openIfUsable(tx, catalog);
    const { parent, link } = child?.family ?? {};
    if (child && !link) continue;
    if (child && parent && link && !unseen) {
      await noteParents(tx, child, supplier);
      if (!(await movesChildren(tx, { child, parent, link }, supplier))) continue;
    }
    await tx.run(RAISE_DOUBT, [catalog.tenant, catalog.name, supplier]);
  }
}

async function noteParents(tx: Queryable, child: CatalogTable, supplier: string): Promise<void> {
  await tx.run(
    `UPDATE ${LOG} w SET (supplier, image) = (known.supplier, known.image)
     FROM (SELECT id, supplier, image FROM ${logOf(child)} WHERE supplier = $1) AS known
     WHERE ${ofCatalog(child)} AND w.id = known.id AND NOT w.image ? '${PARENT_KEY}'`,
    [supplier],
  );
}

/**
 * True if a parent has got another supplier or key, has left children behind, or has come to children that the
 * log does not account for. A parent that is inserted or deleted together with its children is none of these.
 */
async function movesChildren(
  tx: Queryable,
  { child, parent, link }: { child: CatalogTable; parent: CatalogTable; link: ParentLink },
  supplier: string,
): Promise<boolean> {
  const column = `t.${quoteName(link.column.name)}`;
  const sql = `
    WITH moved AS MATERIALIZED (
      SELECT link, bool_or(net < 0) AS has_left
      FROM (SELECT link, sum(sign) AS net FROM ${loggedParents(parent, link.target)} AS logged
            WHERE supplier = $1 GROUP BY xid, link, key) AS by_transaction
      WHERE net <> 0 GROUP BY link
    ), stored AS (
      SELECT ${column} AS link, count(*) FROM ${child.name} t WHERE ${column} IN (SELECT link FROM moved) GROUP BY 1
    ), logged AS (
      SELECT ${asId(`image->>${quoteText(link.column.name)}`, link.target)} AS link, sum(sign) AS count
      FROM ${LOG} WHERE ${ofCatalog(child)} GROUP BY 1
    )
    SELECT FROM moved LEFT JOIN stored USING (link) LEFT JOIN logged USING (link)
    WHERE CASE
      WHEN has_left THEN stored.count > 0 OR (SELECT true FROM ${link.rows()} WHERE p.id = moved.link)
      ELSE coalesce(stored.count, 0) <> coalesce(logged.count, 0) END
    LIMIT 1`;
  return (await tx.first(sql, [supplier])) !== undefined;
}
