import { foldHeader, OWN_KEY, OWN_TEXT, pastLimit, type Cell, type Separator } from '@feedwright/contracts';
import { place } from '../bounds';
import type { OpenOptions } from '../sheet';
import { hasOwnText, valueOf, type Element } from './element';
import { ListSelector } from './list-selector';
import { Listing, type Place, type Shape } from './listing';
import type { Selector } from './select';

/** Paths that no field reads are kept for the preview and for problem reports, but only so many. */
const UNWANTED_COLUMNS_MAX = 200;

interface Wanted {
  selector: Selector;
  column?: number;
  /** Its value in the present record. */
  cell?: Cell;
}

/** Turns records into rows. Each path inside a record becomes a column when it is first met. */
export class Columns {
  readonly listing: Listing;
  private readonly wanted: Wanted[];
  private readonly ownText: Pick<Place, 'header' | 'isSelected' | 'column'> = {
    header: OWN_TEXT,
    isSelected: false,
  };
  private readonly ownKey: typeof this.ownText | undefined;
  private unwantedCount = 0;
  private cells: Cell[] = [];

  /** The columns that are found are added to `headers`. */
  constructor(
    private readonly headers: string[],
    selectors: Selector[],
    records: { separator: Separator; shape: Shape; areKeyed: boolean },
    private readonly options: OpenOptions,
  ) {
    this.wanted = selectors.map((selector) => ({ selector }));
    this.listing = new Listing(records.separator, (at, element) => this.put(at, element), records.shape);
    this.ownKey = records.areKeyed ? { header: OWN_KEY, isSelected: false } : undefined;
  }

  rowOf(record: Element): Cell[] {
    const { limits } = this.options;
    this.cells = [];
    for (const wanted of this.wanted) wanted.cell = wanted.selector.read(record);
    if (this.ownKey) {
      if (this.ownKey.column === undefined) this.ownKey.column = this.addUnwanted(this.ownKey);
      if (this.ownKey.column !== null) place(this.cells, this.ownKey.column, record.name, limits);
    }
    if (hasOwnText(record)) this.put(this.ownText, record);
    this.listing.list(record);
    for (const wanted of this.wanted) {
      if (wanted.cell === undefined) continue;
      wanted.column ??= this.add(wanted.selector.header);
      place(this.cells, wanted.column, wanted.cell, limits);
    }
    return this.cells;
  }

  private put(at: typeof this.ownText, element: Element): void {
    if (at.column === undefined) {
      const reader = this.wanted.find(({ selector }) => selector.header === element.readAs);
      // The feed's columns stand in the file's order, and are spelled as the file spells them.
      const isSame = reader && foldHeader(reader.selector.header) === foldHeader(at.header);
      if (isSame) reader.column ??= this.add(at.header);
      // A path without a position looks at each of its elements, and reads only the first.
      const isRead =
        isSame ||
        reader?.selector instanceof ListSelector ||
        (reader && !/\[([2-9]|\d\d+)\]/.test(at.header));
      at.column = isRead ? null : this.addUnwanted(at);
    }
    if (at.column !== null) place(this.cells, at.column, valueOf(element) ?? '', this.options.limits);
  }

  private addUnwanted({ header, isSelected }: typeof this.ownText): number | null {
    const { limits, wantedHeaders } = this.options;
    const unbounded = isSelected ? limits.columns / 2 : Infinity;
    const room = wantedHeaders ? Math.min(UNWANTED_COLUMNS_MAX, limits.columns / 2) : unbounded;
    if (this.unwantedCount >= room) return null;
    const folded = foldHeader(header);
    const isFeeds = ({ selector, cell }: Wanted): boolean =>
      foldHeader(selector.header) === folded &&
      // Another spelling that stands beside the one that the feed reads is a column of its own.
      (cell === undefined || selector.steps.length > 1 || isSelected || header.endsWith('()'));
    if (this.wanted.some(isFeeds)) return null;
    this.unwantedCount++;
    return this.add(header);
  }

  private add(header: string): number {
    const { limits } = this.options;
    if (this.headers.length >= limits.columns) throw pastLimit('columns', limits);
    return this.headers.push(header) - 1;
  }
}
