import type { Limits } from '@feedwright/contracts';
import { Words } from '@feedwright/runtime';
import { checkMemory } from '../bounds';
import { MergedCells, type Merge } from '../merges';
import type { SheetRow } from '../sheet';

const MERGE_WORDS = 4;
/** Four words, the room to grow, and a place in the sorted order. */
const MEMORY_PER_MERGE = 64;

/** The merges of a sheet that lists them apart from its rows, in any order. Packed, since every row may have some. */
export class MergeList {
  private readonly corners = new Words();

  constructor(private readonly limits: Limits) {}

  add({ top, left, bottom, right }: Merge): void {
    for (const corner of [top, left, bottom, right]) this.corners.push(corner);
    checkMemory((this.corners.length / MERGE_WORDS) * MEMORY_PER_MERGE, this.limits);
  }

  /** For one pass over the sheet: takes each batch of rows in turn, and gives it with the merges filled. */
  filler(): (rows: SheetRow[]) => SheetRow[] {
    const { all, length } = this.corners;
    if (length === 0) return (rows) => rows;
    const topAt = (start: number): number => all[start] ?? 0;
    const starts = Uint32Array.from({ length: length / MERGE_WORDS }, (_, merge) => merge * MERGE_WORDS);
    starts.sort((a, b) => topAt(a) - topAt(b));
    const merged = new MergedCells(this.limits);
    let next = 0;

    return (rows) =>
      rows.filter((row) => {
        for (let at = starts[next]; at !== undefined && topAt(at) <= row.rowNumber; at = starts[++next]) {
          const [top = 0, left = 0, bottom = 0, right = 0] = all.subarray(at, at + MERGE_WORDS);
          merged.open({ top, left, bottom, right });
        }
        merged.fill(row);
        return row.cells.length > 0;
      });
  }
}
