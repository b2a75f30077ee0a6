import type { Session } from '@feedwright/database';
import { refuseIfRaced } from '../applying/refuse-if-raced';
import type { Plan } from '../change-log/changesets';
import { mayAlter } from '../change-log/key-index';
import type { Scope } from '../items/scopes';
import { uniqueKeySql } from '../table/binding';
import { storedColumns } from './build-rows';
import { nextNameOf } from './carry-over';

const LOG = 'feedwright.outside_writes WHERE tenant = $1 AND catalog = $2';
const TRANSACTIONS = `SELECT xid::text, count(*)::integer FROM ${LOG} AND xid NOT IN (SELECT unnest($3::xid8[])) GROUP BY xid`;
// As for history, a transaction that leaves a row as it found it has not written it.
const IMAGES = `SELECT image FROM ${LOG} AND xid IN (SELECT unnest($3::xid8[])) GROUP BY xid, image HAVING sum(sign) <> 0`;

/**
 * What the application writes while the next version is built. The trigger logs it as ever, and the log stays whole,
 * since the builder holds the revision lock of every supplier.
 */
export class LateWrites {
  private copied: string[] = [];

  constructor(
    private readonly tx: Session,
    private readonly scope: Scope,
    private readonly plan: Plan,
  ) {}

  /**
   * Copies the rows that were written since the last call, unless the log has more than `imagesMax` of them. Throws
   * `RowsMoved` if the plan changes one of them too.
   */
  async copy(imagesMax = Infinity): Promise<boolean> {
    const { tx, scope, plan } = this;
    const { table } = scope;
    const { tenant, name } = table.catalog;
    const found = await tx.tuples<[string, number]>(TRANSACTIONS, [tenant, name, this.copied]);
    if (found.reduce((sum, [, images]) => sum + images, 0) > imagesMax) return false;
    const xids = found.map(([xid]) => xid);
    if (xids.length === 0) return true;
    const whole = { firstSeq: 0, endSeq: plan.size };
    await refuseIfRaced(tx, scope, (identities) => mayAlter(tx, plan, whole, identities), xids);

    const [next, columns, key] = [
      nextNameOf(table),
      storedColumns(table).join(),
      uniqueKeySql(table.catalog),
    ];
    const parts = Array.from({ length: 1 + table.definition.key.length }, (_, part) => `written._${part}`);
    // The LIMIT has the index probed for each key, whatever the statistics say.
    const rowsIn = (source: string, selected: string): string => `
      SELECT found.* FROM (
        SELECT DISTINCT ${key} FROM (SELECT r.* FROM (${IMAGES}) AS log, jsonb_populate_record(NULL::${table.name}, log.image) AS r) AS logged
      ) AS written (${parts.map((_, part) => `_${part}`).join()}),
      LATERAL (SELECT ${selected} FROM ${source} WHERE (${key}) = (${parts.join()}) LIMIT 1) AS found`;
    const values = [tenant, name, xids];
    await tx.run(`DELETE FROM ${next} WHERE ctid = ANY (ARRAY(${rowsIn(next, 'ctid')}))`, values);
    await tx.run(`INSERT INTO ${next} (${columns}) ${rowsIn(table.name, columns)}`, values);
    this.copied = [...this.copied, ...xids];
    return true;
  }
}
