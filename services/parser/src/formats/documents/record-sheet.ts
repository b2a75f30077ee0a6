import { cellText, type Cell } from '@feedwright/contracts';
import type { NestedList } from '@feedwright/reading';
import { place } from '../bounds';
import type { OpenOptions, Sheet, SheetRow } from '../sheet';
import type { SpooledSheet } from '../spool';
import type { Columns } from './columns';
import { createElement, fold, isJson, type Element } from './element';
import type { Nesting } from './nesting';
import type { RecordListener } from './record-gatherer';
import type { Selector } from './select';

/** So many rows wait in memory for the ends of the elements that enclose them. */
const WAITING_ROWS_MAX = 200;
const WAITING_CHARACTERS_MAX = 2 ** 20;

/** The value that one path has in one enclosing element. It is known when that element ends. */
interface Pending {
  selector: Selector;
  column: number;
  cell: Cell;
  /** The rows in memory that wait for it. */
  rows: Cell[][];
  /** Its index in `late`, if it had not come when a row was written. */
  lateIndex?: number;
}

/**
 * The records as rows, with the values that the feed reads outside them in the first columns.
 *
 * Such a value may stand after the records. Most enclosing elements are short, so their rows are filled in
 * while still in memory. A row that cannot wait is written with a reference, which is replaced when it is read.
 * A reference is an error cell, since documents have none of their own.
 */
export class RecordSheet implements Sheet, RecordListener {
  readonly hidden = false;
  readonly outerNames = { passed: new Set<string>(), read: new Set<string>() };
  recordCount = 0;
  private readonly pending = new Map<Element, Pending[]>();
  private readonly late: Pending[] = [];
  private waiting: SheetRow[] = [];
  private waitingCharacters = 0;

  /** `headers` starts with an empty one for each outer path, which is filled in if the document has that path. */
  constructor(
    readonly name: string,
    readonly headers: string[],
    private readonly outer: Selector[],
    private readonly columns: Columns,
    private readonly nesting: Nesting,
    private readonly spooled: SpooledSheet,
    private readonly options: OpenOptions,
  ) {
    const { passed, read } = this.outerNames;
    for (const { steps } of outer) {
      for (const { folded, conditions, literals } of steps) {
        passed.add(folded);
        for (const { names } of conditions) for (const name of names) read.add(fold(name));
        for (const literal of literals) read.add(literal.folded);
      }
      read.add(steps.at(-1)?.folded ?? '');
    }
  }

  record(record: Element, enclosing: readonly Element[]): void {
    const cells = this.columns.rowOf(record);
    this.nesting.add(record);
    const rowNumber = ++this.recordCount;
    if (this.outer.length === 0 || cells.length === 0) return this.spooled.add(rowNumber, cells);
    this.outer.forEach((selector, column) => {
      const start = selector.up === 'root' ? (enclosing[0] ?? record) : enclosing.at(-selector.up);
      if (start) this.pendingIn(start, selector, column).rows.push(cells);
    });
    this.closed(record);
    this.waiting.push({ rowNumber, cells });
    for (const cell of cells) this.waitingCharacters += cellText(cell).length;
    if (this.waiting.length >= WAITING_ROWS_MAX || this.waitingCharacters >= WAITING_CHARACTERS_MAX)
      this.flush();
  }

  nestedLists(): NestedList[] {
    return this.nesting.lists();
  }

  closed(element: Element): void {
    const waits = this.pending.get(element);
    if (!waits) return;
    this.pending.delete(element);
    for (const pending of waits) {
      const { selector, column, lateIndex } = pending;
      // In XML a path from the root names the root too.
      const namesRoot = selector.up === 'root' && !isJson(element);
      const cell = selector.read(
        namesRoot ? { ...createElement('', 'element'), children: [element] } : element,
      );
      if (cell !== undefined) this.headers[column] = selector.header;
      // A copy, because a piece of a string keeps the whole of it in memory.
      if (lateIndex !== undefined) pending.cell = structuredClone(cell ?? '');
      for (const cells of pending.rows.splice(0)) place(cells, column, cell ?? '', this.options.limits);
    }
  }

  flush(): void {
    for (const pending of [...this.pending.values()].flat()) {
      if (pending.rows.length === 0) continue;
      pending.lateIndex ??= this.late.push(pending) - 1;
      const reference: Cell = { type: 'error', value: String(pending.lateIndex) };
      for (const cells of pending.rows.splice(0))
        place(cells, pending.column, reference, this.options.limits);
    }
    for (const { rowNumber, cells } of this.waiting) this.spooled.add(rowNumber, cells);
    this.waiting = [];
    this.waitingCharacters = 0;
  }

  async *rows(): AsyncGenerator<SheetRow[]> {
    for await (const batch of this.spooled.rows()) {
      for (const { cells } of batch) {
        for (let column = 0; column < this.outer.length; column++) {
          const cell = cells[column];
          if (typeof cell !== 'object' || cell.type !== 'error') continue;
          cells[column] = '';
          place(cells, column, this.late[Number(cell.value)]?.cell ?? '', this.options.limits);
        }
      }
      yield batch;
    }
  }

  private pendingIn(element: Element, selector: Selector, column: number): Pending {
    const waits = this.pending.get(element) ?? [];
    const known = waits.find((pending) => pending.column === column);
    if (known) return known;
    const pending: Pending = { selector, column, cell: '', rows: [] };
    this.pending.set(element, [...waits, pending]);
    return pending;
  }
}
