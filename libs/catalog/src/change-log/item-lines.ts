import type { Queryable } from '@feedwright/database';
import { decodeChange, type Change, type LineFormat } from './change';
import { addressesOf, type LineAddress } from './key-index';

const NEWEST: LineAddress = { changesetId: String(2n ** 63n - 1n), seq: 0 };
const CHANGESETS_AT_ONCE = 50;

const COMMITTED_LINES = `
  SELECT a.id AS "changesetId", a.seq, c.layout, c.import_id AS "importId", r.at, chunk.line, chunk."rowNumber"
  FROM unnest($1::bigint[], $2::integer[]) WITH ORDINALITY AS a (id, seq, place)
  JOIN feedwright.changesets c ON c.id = a.id AND c.scope_id = $3
  JOIN feedwright.change_runs r ON r.changeset_id = a.id AND r.first_seq <= a.seq AND a.seq < r.end_seq
  CROSS JOIN LATERAL (
    SELECT split_part(body, E'\\n', a.seq - first_seq + 1) AS line, row_numbers[a.seq - first_seq + 1] AS "rowNumber"
    FROM feedwright.change_chunks WHERE changeset_id = a.id AND first_seq <= a.seq
    ORDER BY first_seq DESC LIMIT 1) AS chunk
  ORDER BY place`;

export interface CommittedLine extends LineAddress {
  importId: string | null;
  layout: LineFormat;
  at: Date;
  change: Change;
}

type Row = Omit<CommittedLine, 'change'> & { line: string; rowNumber: number };

/** Finds the committed lines of one supplier's items, across their renames. */
export class ItemLines {
  constructor(
    private readonly db: Queryable,
    private readonly scopeId: number,
    private readonly identify: (key: string[]) => string,
  ) {}

  /** The key of the item that has this one, or else had it last. */
  async presentKey(key: string[]): Promise<string[]> {
    let exit: CommittedLine | undefined;
    for await (exit of this.under(key)) break;
    while (exit?.change.renamedTo) {
      key = exit.change.renamedTo;
      exit = await this.nextExit(key, exit);
    }
    return key;
  }

  /** An item's lines under all its keys, newest first, or those that follow the one at `last`. A rename is its arrival. */
  async *ofItem(key: string[], last?: LineAddress): AsyncIterable<CommittedLine> {
    let [line] = last ? await this.read([last]) : [];
    if (last && !line) return;
    for (;;) {
      // In a swap, another item's arrival under the old key may lie between the two lines of a rename.
      let awaitsExit = line?.change.renamed !== undefined;
      const own = line ? (line.change.renamed?.from ?? line.change.key) : await this.presentKey(key);
      const lines = this.under(own, line);
      line = undefined;
      for await (const next of lines) {
        const { renamed, renamedTo } = next.change;
        if (awaitsExit) {
          awaitsExit = !renamedTo;
          continue;
        }
        // What comes before is the history of another item, which had this key earlier.
        if (renamedTo) return;
        yield next;
        if (!renamed) continue;
        line = next;
        break;
      }
      if (!line) return;
    }
  }

  /** Where the item that came to this key with that exit left it again, if it did. */
  private async nextExit(key: string[], after: LineAddress): Promise<CommittedLine | undefined> {
    let [oldest, next]: (CommittedLine | undefined)[] = [];
    for await (const line of this.under(key)) {
      const [id, since] = [BigInt(line.changesetId), BigInt(after.changesetId)];
      if (id < since || (id === since && line.seq <= after.seq)) break;
      if (line.change.renamedTo) oldest = line;
      if (line.change.renamed) next = oldest;
    }
    return next;
  }

  private async *under(key: string[], before = NEWEST): AsyncIterable<CommittedLine> {
    const identity = this.identify(key);
    for await (const addresses of addressesOf(this.db, this.scopeId, identity, before, CHANGESETS_AT_ONCE))
      yield* (await this.read(addresses)).filter(({ change }) => this.identify(change.key) === identity);
  }

  private async read(addresses: LineAddress[]): Promise<CommittedLine[]> {
    const rows = await this.db.rows<Row>(COMMITTED_LINES, [
      addresses.map(({ changesetId }) => changesetId),
      addresses.map(({ seq }) => seq),
      this.scopeId,
    ]);
    return rows.map(({ line, rowNumber, ...rest }) => ({
      ...rest,
      change: decodeChange(line, rowNumber, rest.layout),
    }));
  }
}
