import { encodeLine } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { ACTIVE, plannedFields, type Change } from '../change-log/change';
import { decodeChunk, readChunks, type Changeset } from '../change-log/changesets';
import { replaceChunk } from '../change-log/chunk-draft';

/** What the table made of an item beyond its line. `fields` are only the further ones, and `kind` is set if it differs. */
export type Amendment = Pick<Change, 'key' | 'fields' | 'published'> & Partial<Pick<Change, 'kind'>>;

/** They come in no order, and there may be one for each of a million lines. So PostgreSQL keeps and sorts them. */
const AMENDMENTS = 'pg_temp.feedwright_amendments';
const BATCH_ROWS = 5_000;

/** Brings a plan's lines in line with what is being committed, so that each item has one true event and entry in history. */
export class Amendments {
  private isEmpty = true;

  constructor(
    private readonly tx: Session,
    private readonly plan: Changeset,
  ) {}

  async add(bySeq: Map<number, Amendment>): Promise<void> {
    if (bySeq.size === 0) return;
    if (this.isEmpty)
      await this.tx.run(
        `DROP TABLE IF EXISTS ${AMENDMENTS}; CREATE TABLE ${AMENDMENTS} (seq integer, amendment text) ON COMMIT DROP`,
      );
    this.isEmpty = false;
    const lines = Array.from(bySeq, ([seq, one]) => `${encodeLine([String(seq), JSON.stringify(one)])}\n`);
    await this.tx.copyIn(`COPY ${AMENDMENTS} FROM STDIN`, [lines.join('')]);
  }

  async save(): Promise<void> {
    if (this.isEmpty) return;
    const { tx, plan } = this;
    const sorted = `SELECT seq, amendment::json FROM ${AMENDMENTS} ORDER BY seq`;
    for await (const rows of tx.batches<[number, Amendment]>(sorted, [], BATCH_ROWS)) {
      const bySeq = new Map(rows);
      const range = { firstSeq: rows[0]?.[0], endSeq: (rows.at(-1)?.[0] ?? 0) + 1 };
      for await (const chunks of readChunks(tx, plan, { ...range, uncut: true })) {
        for (const chunk of chunks) {
          const { firstSeq, rowNumbers } = chunk;
          if (!rowNumbers.some((_, line) => bySeq.has(firstSeq + line))) continue;
          const changes = decodeChunk(chunk, plan.layout).map((change, line) =>
            amended(change, bySeq.get(firstSeq + line)),
          );
          await replaceChunk(tx, plan, firstSeq, changes);
        }
      }
    }
  }
}

function amended(change: Change, amendment: Amendment | undefined): Change {
  if (!amendment) return change;
  const { key, kind, fields: further, published } = amendment;
  const byTable = [...further.map(({ field }) => field), ...(kind ? [ACTIVE] : [])];
  // A new item had no value before, whatever it held for a moment.
  const fields =
    change.kind === 'added'
      ? [...plannedFields({ ...change, byTable }), ...further.map((field) => ({ ...field, old: null }))]
      : [...change.fields, ...further];
  return { ...change, key, kind: kind ?? change.kind, published, fields, byTable };
}
