import { encodeValue } from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import { altersItem } from '../change-log/change';
import { batchSink, copySink, type ChangeSink } from '../change-log/change-sink';
import { rowOfImage, scopeValues } from '../outside/net-writes';
import type { CatalogTable } from '../table/open-table';
import { saveItemStates } from './item-states';
import type { Scope } from './scopes';

/** Fewer states are written faster one by one. */
const RISING_ITEMS_MIN = 1_000;

const LISTED = 'pg_temp.feedwright_rising';
const BEGIN = `DROP TABLE IF EXISTS ${LISTED}; CREATE TABLE ${LISTED} (identity text COLLATE "C") ON COMMIT DROP`;
const RAISE = 'UPDATE feedwright.scopes SET version_offset = version_offset + 1 WHERE id = $1';
const isUnlisted = (identity: string): string =>
  `NOT EXISTS (SELECT FROM ${LISTED} listed WHERE listed.identity = ${identity})`;

/** The list has no index, so a join that is misled by stale statistics must not read it once for each row. */
export const JOIN_BY_HASH = `
  SET LOCAL enable_nestloop = off; SET LOCAL enable_mergejoin = off; SET LOCAL work_mem = '128MB'`;
const JOIN_AS_USUAL = `
  SET LOCAL enable_nestloop TO DEFAULT; SET LOCAL enable_mergejoin TO DEFAULT; SET LOCAL work_mem TO DEFAULT`;

/**
 * Takes one off the state of each item that is not listed. The application may have added or deleted rows since
 * the last drain, so the log is subtracted: only items that history knows are meant.
 */
const holdBackSql = ({ table, supplier }: Scope): string => `
  INSERT INTO feedwright.item_states AS s (scope_id, identity, version)
  SELECT $4, identity, 0 FROM (
    SELECT identity FROM (
      SELECT ${table.identity} AS identity, 1 AS sign FROM ${table.name} t WHERE ${table.inScope(supplier)}
      UNION ALL SELECT ${table.identity}, -log.sign
      FROM (SELECT image, sign FROM feedwright.outside_writes WHERE tenant = $1 AND catalog = $2 AND supplier = $3 OFFSET 0) AS log,
        ${rowOfImage(table, 'log.image')}) AS known
    WHERE identity IS NOT NULL AND ${isUnlisted('known.identity')} GROUP BY identity HAVING sum(sign) > 0
    UNION SELECT identity FROM feedwright.item_states own WHERE scope_id = $4 AND ${isUnlisted('own.identity')}) AS unlisted
  ON CONFLICT (scope_id, identity) DO UPDATE SET version = s.version - 1`;

/** True if the table, or one supplier's share of it, has at most this many rows. It counts no further. */
export async function hasAtMost(
  db: Queryable,
  table: CatalogTable,
  rows: number,
  supplier?: string,
): Promise<boolean> {
  const beyond = `SELECT FROM ${table.name} t WHERE ${table.inScope(supplier)} OFFSET $1 LIMIT 1`;
  return (await db.first(beyond, [rows])) === undefined;
}

/** Whether so many changed items are most of the supplier's, in a table that does no more than it is told. */
export async function mayRiseTogether(tx: Queryable, scope: Scope, changed: number): Promise<boolean> {
  const { table, supplier } = scope;
  if (changed < RISING_ITEMS_MIN || table.altersUpdates || table.family.link || !table.capture.installed)
    return false;
  return hasAtMost(tx, table, 2 * changed, supplier);
}

export const risen = (scope: Scope): Scope => ({ ...scope, versionOffset: scope.versionOffset + 1 });

/**
 * Stores the states of a batch that changes most items: it raises all versions at once, and corrects the exceptions.
 * It must be given every line of the batch that alters an item, also the new ones.
 */
export async function riseTogether(tx: Session, before: Scope): Promise<ChangeSink> {
  await Promise.all([tx.run(BEGIN), tx.run(RAISE, [before.id])]);
  const scope = risen(before);
  const exceptions = batchSink((changes) => saveItemStates(tx, scope, changes));
  const list = copySink(tx, LISTED, (changes) => {
    let text = '';
    for (const change of changes)
      if (altersItem(change)) text += `${encodeValue(scope.table.model.identityOf(change.key))}\n`;
    return text;
  });
  return {
    add(changes) {
      list.add(changes);
      exceptions.add(changes.filter(({ notes, deleted, kind }) => notes ?? deleted ?? kind === 'added'));
    },
    send: () => Promise.all([list.send(), exceptions.send()]),
    end: () =>
      Promise.all([
        tx.run(JOIN_BY_HASH),
        tx.run(holdBackSql(scope), [...scopeValues(scope), scope.id]),
        tx.run(JOIN_AS_USUAL),
      ]),
  };
}
