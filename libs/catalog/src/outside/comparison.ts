import { encodeLine, type Value } from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import { isPublished } from '../change-log/change';
import { readChanges } from '../change-log/changesets';
import { RUNS, type Run } from '../change-log/runs';
import type { Scope } from '../items/scopes';
import {
  imageOf,
  imageSql,
  pendingTransactionsSql,
  readableTransactions,
  readNetWrites,
  scopeValues,
  type Image,
  type NetWrite,
  type RowImage,
} from './net-writes';
import { PublishedItem, saidOf, stepOf, type Step } from './published-item';

/** The name in history for a write that no trigger saw. */
const UNKNOWN_ACTOR = 'unknown';
const BATCH_ITEMS = 2_000;
const BATCH_RUNS = 500;
const CHUNK_ROWS = 500;
const COPY_CHARACTERS_MIN = 2 ** 19;
/** Fetching a run takes about as long as reading this many of its lines. */
const LINES_PER_RUN = 30;
/** A baseline is old when the history since is this many times as long, and not short. */
const HISTORY_PER_BASELINE_MAX = 5;
const SHORT_HISTORY_LINES = 250_000;

// PostgreSQL joins these, on disk if need be, so that memory does not grow with the table.
const ROWS = 'pg_temp.feedwright_rows';
const STEPS = 'pg_temp.feedwright_steps';
const CREATE = `
  CREATE TABLE ${ROWS} (identity text COLLATE "C", image text COLLATE "C");
  CREATE TABLE ${STEPS} (identity text COLLATE "C", turn bigint, step text COLLATE "C")`;
const BASELINE = `
  SELECT baseline_revision AS revision, baseline_fields AS fields FROM feedwright.scopes WHERE id = $1`;
const RUNS_AFTER = `${RUNS} WHERE r.scope_id = $1 AND r.revision > $2 ORDER BY r.revision LIMIT ${BATCH_RUNS}`;
// Most items have been said once, in the very text that their row gives. Those never leave the database.
const SUSPECTS = `
  SELECT identity, baseline.image, history.steps, stored.image
  FROM (SELECT unnest(identities) COLLATE "C" AS identity, unnest(images) COLLATE "C" AS image
        FROM feedwright.baseline_chunks WHERE scope_id = $1) AS baseline
  FULL JOIN (SELECT identity, string_agg(step, ',' ORDER BY turn) AS steps FROM ${STEPS} GROUP BY identity) AS history USING (identity)
  FULL JOIN ${ROWS} AS stored USING (identity)
  WHERE CASE
    WHEN baseline.image IS NULL AND history.steps IS NULL THEN $2
    WHEN baseline.image IS NULL THEN history.steps = stored.image
    ELSE $3 AND history.steps IS NULL AND baseline.image = stored.image END IS NOT TRUE
  ORDER BY identity`;
const FORGET_BASELINE = 'DELETE FROM feedwright.baseline_chunks WHERE scope_id = $1';
const SAVE_BASELINE = `
  WITH moved AS (UPDATE feedwright.scopes SET baseline_revision = revision, baseline_fields = $2 WHERE id = $1)
  INSERT INTO feedwright.baseline_chunks (scope_id, number, identities, images)
  SELECT $1, number, array_agg(identity), array_agg(image)
  FROM (SELECT *, row_number() OVER () / ${CHUNK_ROWS} AS number FROM ${ROWS}) AS numbered GROUP BY number ORDER BY number`;

const OLD_BASELINES = `
  SELECT tenant, name AS catalog, supplier FROM feedwright.scopes s JOIN feedwright.catalogs c ON c.id = catalog_id
  WHERE (SELECT sum(end_seq - first_seq + ${LINES_PER_RUN}) FROM feedwright.change_runs WHERE scope_id = s.id AND revision > baseline_revision)
    > greatest(${SHORT_HISTORY_LINES}, ${HISTORY_PER_BASELINE_MAX * CHUNK_ROWS} * (SELECT count(*) FROM feedwright.baseline_chunks WHERE scope_id = s.id))`;

export const scopesWithOldBaselines = (
  db: Queryable,
): Promise<{ tenant: string; catalog: string; supplier: string }[]> => db.rows(OLD_BASELINES);

type Suspect = [identity: string, baseline: string | null, steps: string | null, stored: string | null];

export interface Gap {
  /** Rows that history does not know were there before the catalog, and are no news. */
  adopts: boolean;
  /** Whether a difference in a shared field is someone's edit. */
  byPerson: boolean;
  /** False if the log may hold another table's writes. */
  trustsLog: boolean;
}

/**
 * Holds a supplier's rows against what was last published: the baseline, and the change log since. The caller holds
 * the revision lock, records the `writes`, and then calls `finish`.
 */
export class Comparison {
  private turns = 0;
  private historyLines = 0;
  private unsent = '';

  private constructor(
    private readonly tx: Session,
    private readonly scope: Scope,
    private readonly gap: Gap,
    private readonly baseline: { revision: number; fields: string[] },
    private readonly rows: number,
    /** The logged transactions whose writes the copied rows include. */
    readonly xids: string[],
  ) {}

  static async begin(tx: Session, scope: Scope, gap: Gap): Promise<Comparison> {
    const { supplier } = scope;
    const table = scope.table.joined(supplier);
    await tx.run(CREATE);
    // One statement, so that the rows and the log are of the same moment while the application goes on writing.
    const { rows, xids } = await tx.one<{ rows: number; xids: string[] }>(
      `WITH copied AS (
         INSERT INTO ${ROWS} SELECT identity, min(image) FROM (
           SELECT ${table.identity} AS identity, ${imageSql(table)}::text COLLATE "C" AS image
           FROM ${table.name} t WHERE ${table.inScope(supplier)} OFFSET 0) AS stored
         WHERE identity IS NOT NULL GROUP BY identity RETURNING true)
       SELECT count(*)::integer AS rows, ARRAY(${pendingTransactionsSql(table)}) AS xids FROM copied`,
      scopeValues(scope),
    );
    return new Comparison(tx, scope, gap, await tx.one(BASELINE, [scope.id]), rows, xids);
  }

  /** The logged writes that can still be read, and before and after each the write that no trigger saw. */
  async *writes(): AsyncIterable<NetWrite[]> {
    const { tx, scope, gap } = this;
    await this.stageHistory();
    const readable = gap.trustsLog ? await readableTransactions(tx, scope, this.xids) : [];
    for await (const writes of readNetWrites(tx, scope, readable))
      await this.stage(writes.map((write) => [write.identity, { write }]));
    await this.send();

    const { model } = scope.table;
    const unseen = { ...gap, by: { actor: UNKNOWN_ACTOR, at: new Date().toISOString() } };
    const values = [scope.id, gap.adopts, this.hasSameFields];
    for await (const suspects of tx.batches<Suspect>(SUSPECTS, values, BATCH_ITEMS)) {
      // All this JSON was written by this class.
      yield suspects.flatMap(([identity, baseline, steps, stored]) => {
        const item = new PublishedItem(model, identity, unseen);
        if (baseline) item.follow(this.stepFromBaseline(JSON.parse(baseline) as Value[]));
        for (const step of JSON.parse(`[${steps ?? ''}]`) as Step[]) item.follow(step);
        item.meet(imageOf(JSON.parse(stored ?? 'null') as Image));
        return item.writes;
      });
    }
  }

  /** The rows as they were copied, by identity. */
  async *images(): AsyncIterable<Map<string, RowImage>> {
    const sql = `SELECT identity, image FROM ${ROWS} ORDER BY identity`;
    for await (const rows of this.tx.batches<[string, string]>(sql, [], BATCH_ITEMS)) {
      const images = rows.map(
        ([identity, image]) => [identity, imageOf(JSON.parse(image) as Image)] as const,
      );
      yield new Map(images.flatMap(([identity, image]) => (image ? [[identity, image]] : [])));
    }
  }

  /** The rows become the new baseline if the old one lacks anything, or if that spares the next comparison work. */
  async finish(): Promise<void> {
    const { tx, scope } = this;
    if (this.gap.adopts || !this.hasSameFields || this.historyLines > this.rows / 2) {
      await tx.run(FORGET_BASELINE, [scope.id]);
      await tx.run(SAVE_BASELINE, [scope.id, scope.table.model.fieldNames]);
    }
    await tx.run(`DROP TABLE ${ROWS}, ${STEPS}`);
  }

  private get hasSameFields(): boolean {
    return this.baseline.fields.join() === this.scope.table.model.fieldNames.join();
  }

  private stepFromBaseline([active = null, ...values]: Value[]): Step {
    const named = new Map(this.baseline.fields.map((name, place) => [name, values[place] ?? null]));
    return saidOf(this.scope.table.model, active, named);
  }

  private async stageHistory(): Promise<void> {
    const { tx, scope } = this;
    const { model } = scope.table;
    for (let after: number | undefined = this.baseline.revision; after !== undefined;) {
      const runs: Run[] = await tx.rows<Run>(RUNS_AFTER, [scope.id, after]);
      for (const run of runs) {
        this.historyLines += run.endSeq - run.firstSeq + LINES_PER_RUN;
        for await (const changes of readChanges(tx, run, run)) {
          const published = changes.filter(isPublished);
          await this.stage(
            published.map((change) => [model.identityOf(change.key), stepOf(model, change, run.layout)]),
          );
        }
      }
      after = runs[BATCH_RUNS - 1]?.revision;
    }
  }

  private async stage(steps: [identity: string, step: Step][]): Promise<void> {
    for (const [identity, step] of steps)
      this.unsent += `${encodeLine([identity, String(this.turns++), JSON.stringify(step)])}\n`;
    if (this.unsent.length >= COPY_CHARACTERS_MIN) await this.send();
  }

  private async send(): Promise<void> {
    await this.tx.copyIn(`COPY ${STEPS} FROM STDIN`, [this.unsent]);
    this.unsent = '';
  }
}
