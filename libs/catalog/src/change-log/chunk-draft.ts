import { storable, type Queryable } from '@feedwright/database';
import { renamedKeys } from '../items/item-model';
import {
  altersItem,
  encodeChange,
  groupsOf,
  MARK,
  onlyKeeps,
  storedName,
  type Change,
  type LineFormat,
} from './change';
import type { Changeset } from './changesets';
import { percentMoved, type MoveSpan } from './moves';

/** On a chunk that has any line other than a bare new item. */
export const MARKED_TAG = 'marked';
/** On a chunk that has a line which `onlyKeeps`. */
export const KEEPS_TAG = 'keeps';
/** On a chunk that has a line which alters nothing, and is therefore not in the key index. */
export const UNINDEXED_TAG = 'unindexed';
export const DELETED_TAG = 'deleted';
export const fieldTag = (field: string): string => `field:${field}`;
export const byTableTag = (field: string): string => `table:${field}`;

/** A chunk of the change log in the making. */
export class ChunkDraft {
  body = '';
  /** What the plan's hash covers of its lines. */
  effects = '';
  readonly rowNumbers: number[] = [];
  private readonly marks = new Set<string>();
  private readonly fields = new Set<string>();
  private readonly spans = new Map<string, MoveSpan>();

  constructor(
    private readonly db: Queryable,
    private readonly layout: LineFormat,
  ) {}

  add(change: Change): void {
    const { line, effect } = encodeChange(change, this.layout);
    this.body += `${change.kind === 'rejected' ? storable(this.db, line) : line}\n`;
    this.effects += `${effect}\n`;
    this.rowNumbers.push(change.row ?? 0);
    for (const group of groupsOf(change)) this.marks.add(group);
    if (line[0] !== MARK) return;
    this.marks.add(MARKED_TAG);
    for (const write of change.fields) {
      this.fields.add(write.field);
      const move = percentMoved(write, this.layout);
      if (move !== undefined) this.widenSpan(write.field, move);
    }
    if (!altersItem(change)) this.marks.add(UNINDEXED_TAG);
    if (change.deleted) this.marks.add(DELETED_TAG);
    if (onlyKeeps(change)) this.marks.add(KEEPS_TAG);
    if (change.byTable) for (const field of change.byTable) this.marks.add(byTableTag(field));
  }

  get tags(): string[] {
    return [...this.marks, ...Array.from(this.fields, fieldTag)];
  }

  /** By the names that the lines use, which no later rename changes. */
  get moves(): Record<string, MoveSpan> {
    return renamedKeys(Object.fromEntries(this.spans), storedName(this.layout));
  }

  private widenSpan(field: string, move: number): void {
    const span = this.spans.get(field);
    if (!span) this.spans.set(field, [move, move]);
    else if (move < span[0]) span[0] = move;
    else if (move > span[1]) span[1] = move;
  }
}

const REPLACE = `
  UPDATE feedwright.change_chunks SET (row_numbers, tags, body, moves) = ($3, $4, $5, $6)
  WHERE changeset_id = $1 AND first_seq = $2`;

/** Stores a chunk anew. Each line must keep its place and, if it alters an item, that item. */
export async function replaceChunk(
  tx: Queryable,
  { id, layout }: Changeset,
  firstSeq: number,
  changes: readonly Change[],
): Promise<void> {
  const draft = new ChunkDraft(tx, layout);
  for (const change of changes) draft.add(change);
  const { rowNumbers, tags, body, moves } = draft;
  await tx.run(REPLACE, [id, firstSeq, `{${rowNumbers.join()}}`, tags, Buffer.from(body), moves]);
}
