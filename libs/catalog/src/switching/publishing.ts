import type { Publishing } from '@feedwright/contracts';
import type { Database, Queryable } from '@feedwright/database';
import type { PlanParts } from '../change-log/changesets';
import { loadCatalog, type Catalog } from '../definitions/registry';
import { hasAtMost } from '../items/version-rise';
import { openTable } from '../table/open-table';
import { findHindrance } from './hindrances';

/** With fewer, building the indexes afterwards saves less time than the switch takes. */
export const FIRST_LOAD_ITEMS_MIN = 20_000;

/** The plan must be written in place after all. The message says why, as a sentence. */
export class CannotSwitch extends Error {}

export const inPlace = (reason: string): Publishing => ({ method: 'in-place', reason });

/**
 * How to write a plan. Nothing, if it goes in place and nobody has asked for anything else. It takes no lock, so
 * the switch looks for hindrances again.
 */
export async function choosePublishing(
  database: Database,
  tenant: string,
  parts: PlanParts,
  signal: AbortSignal,
): Promise<Publishing | undefined> {
  const [plan] = parts;
  const catalog = await loadCatalog(database, tenant, plan.catalog);
  const { publishing, table: existing } = catalog.definition;
  const isAsked = publishing === 'switch';
  if (!isAsked && (publishing || existing || plan.counts.added < FIRST_LOAD_ITEMS_MIN)) return undefined;

  const reason = await database.transaction((tx) => whyNot(tx, catalog, parts), { signal });
  if (reason === undefined) return { method: 'switch', reason: null };
  return isAsked ? inPlace(reason) : undefined;
}

async function whyNot(tx: Queryable, catalog: Catalog, parts: PlanParts): Promise<string | undefined> {
  const [plan] = parts;
  if (parts.length > 1) return 'The import fills several catalogs.';
  if (plan.batches.length > 1) return 'The feed commits in batches.';
  const table = await openTable(tx, catalog, { hold: true });
  const written = plan.batches[0]?.events ?? 0;
  if (written === 0 || !(await hasAtMost(tx, table, catalog.definition.publishing ? 2 * written : 0)))
    return "It writes less than half of the table's rows.";
  if (plan.details.groups.renamed > 0 || plan.counts.deleted) return 'It renames or deletes items.';
  return findHindrance(tx, table, plan.layout);
}
