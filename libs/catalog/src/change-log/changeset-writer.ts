import { createHash } from 'node:crypto';
import { LF } from '@feedwright/contracts';
import { storable, textArray, type Queryable } from '@feedwright/database';
import type { Scope } from '../items/scopes';
import { altersItem, type Change, type LineFormat } from './change';
import { ChunkDraft } from './chunk-draft';
import { KeyIndexWriter } from './key-index';

/** Small enough that a page of history unpacks little, large enough that a million lines are few rows. */
const CHUNK_LINES_MAX = 500;
const CHUNK_CHARACTERS_MAX = 256 * 1024;
const CHUNKS_PER_STATEMENT = 12;

const BEGIN = `
  INSERT INTO feedwright.changesets (scope_id, import_id, layout) VALUES ($1, $2, $3) RETURNING id`;
const saveChunksSql = (count: number): string => `
  INSERT INTO feedwright.change_chunks (changeset_id, first_seq, row_numbers, tags, body, families, moves)
  VALUES ${Array.from({ length: count }, (_, chunk) => `($1, ${[2, 3, 4, 5, 6, 7].map((part) => `$${6 * chunk + part}`).join()})`).join()}`;
const FINISH = 'UPDATE feedwright.changesets SET size = $2, plan = $3, part_of = $4 WHERE id = $1';

/** New items as the accepted set holds them: their lines, each with its line break. */
export interface NewItems {
  lines: Buffer;
  rowNumbers: number[];
  identities: string[];
}

/** Streams changes into the change log. They are not history until a run says so. */
export class ChangesetWriter {
  size = 0;
  private readonly hash = createHash('sha256');
  private readonly index = new KeyIndexWriter();
  private chunk: ChunkDraft;
  private families: string[] = [];
  private unsaved: unknown[][] = [];
  private saving: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly tx: Queryable,
    private readonly scope: Scope,
    readonly layout: LineFormat,
    readonly id: string,
  ) {
    this.chunk = new ChunkDraft(tx, layout);
  }

  static async begin(
    tx: Queryable,
    scope: Scope,
    importId: string | null,
    layout: LineFormat,
  ): Promise<ChangesetWriter> {
    const { id } = await tx.one<{ id: string }>(BEGIN, [scope.id, importId, layout]);
    return new ChangesetWriter(tx, scope, layout, id);
  }

  /** A plan with several parts gives `families`, one for each line. */
  async add(changes: readonly Change[], families?: readonly string[]): Promise<void> {
    let place = 0;
    for (const change of changes) {
      const { chunk } = this;
      chunk.add(change);
      if (families) this.families.push(families[place++] ?? '');
      if (altersItem(change)) this.index.add(this.scope.table.model.identityOf(change.key), this.size);
      this.size += 1;
      if (chunk.rowNumbers.length >= CHUNK_LINES_MAX || chunk.body.length >= CHUNK_CHARACTERS_MAX)
        this.flush();
    }
    await this.saveFrom(CHUNKS_PER_STATEMENT);
  }

  /** Gives the same changeset and hash as `add` would, without looking inside the lines. */
  async addNewItems(
    { lines, rowNumbers, identities }: NewItems,
    families?: readonly string[],
  ): Promise<void> {
    this.flush();
    this.hash.update(lines);
    let [start, end, first] = [0, 0, 0];
    for (const [place, identity] of identities.entries()) {
      end = lines.indexOf(LF, end) + 1;
      this.index.add(identity, this.size++);
      const count = place + 1 - first;
      if (count < CHUNK_LINES_MAX && end - start < CHUNK_CHARACTERS_MAX && end < lines.length) continue;
      if (families) this.families = families.slice(first, place + 1);
      this.keep(rowNumbers.slice(first, place + 1), ['added'], lines.subarray(start, end));
      [start, first] = [end, place + 1];
    }
    await this.saveFrom(CHUNKS_PER_STATEMENT);
  }

  /** A hash over what the changes do, in order. Nothing can be added afterwards. */
  digest(): string {
    this.flush();
    return this.hash.digest('hex');
  }

  async finish(plan: object | null, partOf?: string): Promise<void> {
    this.flush();
    await this.saveFrom(1);
    await this.saving;
    await this.index.save(this.tx, this.scope.id, this.id);
    await this.tx.run(FINISH, [this.id, this.size, plan && storable(this.tx, JSON.stringify(plan)), partOf]);
  }

  private flush(): void {
    const { body, effects, rowNumbers, tags, moves } = this.chunk;
    if (rowNumbers.length === 0) return;
    this.chunk = new ChunkDraft(this.tx, this.layout);
    this.hash.update(effects);
    this.keep(rowNumbers, tags, Buffer.from(body), moves);
  }

  private keep(rowNumbers: number[], tags: string[], body: Buffer, moves = {}): void {
    const families = this.families.length > 0 ? storable(this.tx, textArray(this.families.splice(0))) : null;
    this.unsaved.push([this.size - rowNumbers.length, `{${rowNumbers.join()}}`, tags, body, families, moves]);
  }

  /** PostgreSQL stores chunks while the next are being made. The next call waits for it, and reports its failure. */
  private async saveFrom(count: number): Promise<void> {
    while (this.unsaved.length >= count) {
      await this.saving;
      const chunks = this.unsaved.splice(0, CHUNKS_PER_STATEMENT);
      this.saving = this.tx.run(saveChunksSql(chunks.length), [this.id, ...chunks.flat()]);
      this.saving.catch(() => undefined);
    }
  }
}
