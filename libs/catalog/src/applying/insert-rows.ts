import { encodeLine, type Value } from '@feedwright/contracts';
import { quoteText, type Queryable, type Session } from '@feedwright/database';
import { readAhead } from '@feedwright/runtime';
import { lineOf, type LineFormat } from '../change-log/change';
import { MARKED_TAG } from '../change-log/chunk-draft';
import {
  decodeChunk,
  readChunks,
  type Changeset,
  type Handovers,
  type SeqRange,
} from '../change-log/changesets';
import type { Scope } from '../items/scopes';
import { imageOf, imageSql, type Image, type RowImage } from '../outside/net-writes';
import { applyingMark } from '../table/capture-trigger';
import { isArrayColumn } from '../table/list-column';
import type { CatalogTable } from '../table/open-table';
import type { ParentLink } from '../table/parent-link';
import type { Renames } from './followers';
import { RowsMoved } from './rows-moved';

/** Where the plan's lines come from. It is another connection than the one that writes, which COPY occupies. */
export interface Lines {
  db: Queryable;
  changeset: Changeset;
  range: SeqRange;
  handovers?: Handovers;
  /** Set if the plan has renames. */
  renames?: Renames;
  /** The range changes most of the supplier's items. See `riseTogether`. */
  rises?: boolean;
}

/** New items that COPY cannot take as they are: a text for each of the layout's fields, the file's row and the line's number. */
const STAGED = 'pg_temp.feedwright_new';
const staged = (place: number): string => `s.v${place}`;
const stagedIdentity = (table: CatalogTable): string => table.identityFrom((_, place) => staged(place));
const markInserting = (mark: string): string =>
  `SELECT set_config('feedwright.inserting', ${quoteText(mark)}, true)`;
const BATCH_ROWS = 5_000;

/** COPY knows no row-level security, defaults for empty values, rules, lookups, parents' ids or a list's spelling. */
export const copiesStraight = (table: CatalogTable, { fields }: LineFormat): boolean =>
  !table.altersInserts(fields) &&
  !table.shape.rowSecurity &&
  !fields.some((field) => isArrayColumn(table.column(field))) &&
  !table.family.link;

/**
 * Inserts the new items among a range of a plan's lines.
 *
 * A plan stores a new item as a line in COPY's text format. So where the table takes values as they are, the lines
 * go straight into it through COPY, with the supplier and the active flag appended. Any other table gets them in two
 * steps: COPY into a temporary table, then one INSERT from there. `readAlteredInserts` later compares the two
 * tables, to learn what defaults, rules and triggers made of each item.
 */
export async function insertRows(
  tx: Session,
  { table, supplier }: Scope,
  { db, changeset, range }: Lines,
  onWritten?: (count: number) => void,
  into: { name: string; freeze?: boolean } = { name: table.name },
): Promise<void> {
  const { layout } = changeset;
  const chunks = readAhead(readChunks(db, changeset, { ...range, anyTag: ['added'] }));
  // Looking at the first chunks now spares starting a COPY when nothing is new.
  const first = await chunks.next();
  // What another catalog has staged in this transaction must not be read back as this one's.
  if (first.done) return void (await tx.run(`DROP TABLE IF EXISTS ${STAGED}`));

  /** The text for COPY. `endingOf` gives what follows an item's own values: more columns, and the line break. */
  async function* content(endingOf: (row: number, seq: number) => string): AsyncIterable<string> {
    for (let next = first; !next.done; next = await chunks.next()) {
      for (const chunk of next.value) {
        if (!chunk.tags.includes(MARKED_TAG)) {
          // This chunk has only new items, so its text needs no decoding. COPY's format escapes the line breaks
          // within values, so each one that is left ends an item.
          let line = 0;
          onWritten?.(chunk.rowNumbers.length);
          yield chunk.body.replaceAll('\n', () =>
            endingOf(chunk.rowNumbers[line] ?? 0, chunk.firstSeq + line++),
          );
          continue;
        }
        const added = decodeChunk(chunk, layout).flatMap((change, line) =>
          change.kind === 'added'
            ? lineOf(change, layout) + endingOf(change.row ?? 0, chunk.firstSeq + line)
            : [],
        );
        onWritten?.(added.length);
        yield added.join('');
      }
    }
  }

  const marks = [
    ...table.scopeColumns(supplier),
    ...(table.activeColumn ? [{ quoted: table.activeColumn, value: 'true' }] : []),
  ];
  const columns = layout.fields.map((field) => table.column(field));
  const target = (filled: { quoted: string }[]): string =>
    `${into.name} (${[...filled, ...marks].map(({ quoted }) => quoted).join(', ')})`;
  const { link } = table.family;
  if (copiesStraight(table, layout)) {
    const ending = marks.length > 0 ? `\t${encodeLine(marks.map(({ value }) => value))}\n` : '\n';
    return tx.copyIn(
      `COPY ${target(columns)} FROM STDIN ${into.freeze ? '(FREEZE)' : ''}`,
      content(() => ending),
    );
  }

  await tx.run(`
    DROP TABLE IF EXISTS ${STAGED};
    CREATE TABLE ${STAGED} (${columns.map((_, place) => `v${place} text`).join(', ')}, file_row integer, seq integer) ON COMMIT DROP`);
  await tx.copyIn(
    `COPY ${STAGED} FROM STDIN`,
    content((row, seq) => `\t${row}\t${seq}\n`),
  );
  const parentKey = staged(columns.findIndex(({ parentKeyShape }) => parentKeyShape));
  const source = link ? await stageParents(tx, link, parentKey, supplier) : `TABLE ${STAGED}`;
  // A repair lists every field, also those that PostgreSQL generates. Only an undo puts back a shop's values.
  const filled = columns.filter(({ name, field }) => field.owner !== 'shop' || layout.cleared.includes(name));
  const values = filled.map((column) => {
    if (column.parentKeyShape) return 's.parent_id';
    const { default: fallback, type } = column.shape;
    const value = column.write(staged(columns.indexOf(column)));
    return fallback === null || layout.cleared.includes(column.name)
      ? value
      : `coalesce(${value}, (${fallback})::${type})`;
  });
  // The capture trigger need not record these rows, since they are read back. It runs when the statement ends,
  // and skips the insert if the mark is set by then. But a column's default may call a function that inserts rows
  // too, and those must be recorded, so the mark must not be set before the last row is made. The second half of
  // the UNION does that: it runs after the first, sets the mark in its condition, and yields no row. A rule's
  // inserts run later still, so a table with rules gets no mark.
  const thenMark = table.shape.hasRules
    ? ''
    : `UNION ALL SELECT *${link ? ', NULL' : ''} FROM ${STAGED} WHERE (${markInserting(applyingMark(table.catalog))}) IS NULL`;
  await tx.run(`
    INSERT INTO ${target(filled)} SELECT ${[...values, ...marks.map(({ value }) => quoteText(value))].join(', ')}
    FROM (${source} ${thenMark}) AS s;
    ${markInserting('')}`);
}

const PARENTS = 'pg_temp.feedwright_parents';

/** Looks up each parent of the staged items once, and gives a query for the items with their parents' ids. */
async function stageParents(
  tx: Session,
  link: ParentLink,
  keySql: string,
  supplier: string,
): Promise<string> {
  await tx.run(`
    DROP TABLE IF EXISTS ${PARENTS};
    CREATE TEMP TABLE ${PARENTS} ON COMMIT DROP AS
    SELECT key, ${link.idOf('named.key', supplier)} AS id FROM (SELECT DISTINCT ${keySql} AS key FROM ${STAGED} s) AS named`);
  if (await tx.first(`SELECT FROM ${PARENTS} WHERE id IS NULL LIMIT 1`)) throw new RowsMoved();
  return `SELECT s.*, parents.id AS parent_id FROM ${STAGED} s LEFT JOIN ${PARENTS} parents ON parents.key = ${keySql}`;
}

/** A query for the identities of the items that this transaction has staged, if it has. */
export async function stagedIdentities(tx: Session, { table }: Scope): Promise<string | undefined> {
  const exists = await tx.first('SELECT WHERE to_regclass($1) IS NOT NULL', [STAGED]);
  return exists ? `SELECT ${stagedIdentity(table)} FROM ${STAGED} s` : undefined;
}

export interface AlteredInsert {
  seq: number;
  row: number | null;
  /** One for each of the layout's fields. */
  sent: Value[];
  after: RowImage | null;
}

type Row = [after: Image, seq: number, row: number, ...sent: Value[]];

/** The staged items whose row is not there, or holds anything else than it was given. */
export async function* readAlteredInserts(
  tx: Session,
  { table, supplier }: Scope,
  { fields }: LineFormat,
): AsyncIterable<AlteredInsert[]> {
  const asSent = table.columns.map(({ name, read }) =>
    fields.includes(name)
      ? `${read} COLLATE "C" IS NOT DISTINCT FROM ${staged(fields.indexOf(name))}`
      : `${read} IS NULL`,
  );
  const sql = `
    SELECT stored.image, seq, file_row, ${fields.map((_, place) => staged(place)).join(', ')}
    FROM (SELECT *, ${stagedIdentity(table)} AS identity FROM ${STAGED} s) AS s
    LEFT JOIN LATERAL (
      SELECT CASE WHEN NOT (${[table.active, ...asSent].join(' AND ')}) THEN ${imageSql(table)} END AS image, true AS found
      ${table.probe(supplier, 's.identity')}) AS stored ON true
    WHERE stored.found IS NULL OR stored.image IS NOT NULL`;
  for await (const rows of tx.batches<Row>(sql, [], BATCH_ROWS)) {
    yield rows.map(([after, seq, row, ...sent]) => ({ seq, row: row || null, sent, after: imageOf(after) }));
  }
}
