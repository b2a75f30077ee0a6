import { pastLimit, type Cell } from '@feedwright/contracts';
import { place } from '../bounds';
import { refused } from '../refusals';
import type { OpenOptions } from '../sheet';
import type { Element } from './record-gatherer';
import { isNamespaceDeclaration, type Separator } from './tree';

/** Paths that no field reads are kept for the preview and for problem reports, but only so many. */
const UNWANTED_COLUMNS_MAX = 200;
const ANSWERS_MAX = 100_000;
const OWN_TEXT = 'text()';

/** Turns records into rows. Each path inside a record becomes a column when it is first met. */
export class Columns {
  readonly headers: string[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly answers = new Map<string, boolean>();
  private unwantedCount = 0;
  private cells: Cell[] = [];

  constructor(
    private readonly separator: Separator,
    private readonly options: OpenOptions,
  ) {}

  rowOf(record: Element): Cell[] {
    this.cells = [];
    if (record.hasOwnText) this.put(OWN_TEXT, this.valueOf(record), true);
    this.putInside(record, '', true);
    return this.cells;
  }

  /** A path that is not `listed` becomes a column only if the feed asks for it. */
  private putElement(element: Element, header: string, listed: boolean): void {
    const isValue = element.hasOwnText || (!element.children && !hasAttributes(element));
    // Markup in a description makes it a parent, and its text is still its value.
    if (isValue || this.separator === '/') this.put(header, element, listed && isValue);
    if (element.children ?? hasAttributes(element)) {
      this.putInside(element, header + this.separator, listed && !(element.children && element.hasOwnText));
    }
  }

  private putInside({ attributes, children }: Element, prefix: string, listed: boolean): void {
    for (const name in attributes) {
      if (isNamespaceDeclaration(name)) continue;
      const isInHeader = name === 'name' && prefix.endsWith(`[@name=${attributes[name]?.trim()}]/`);
      this.put(`${prefix}@${name}`, attributes[name] ?? '', listed && !isInHeader);
    }
    if (!children) return;
    const counts = new Map<string, number>();
    const numbered = (step: string): string => {
      const count = (counts.get(step) ?? 0) + 1;
      counts.set(step, count);
      return count === 1 ? prefix + step : `${prefix}${step}[${count}]`;
    };
    for (const child of children) {
      const label = child.attributes?.name?.trim();
      // In <param name="Colour">red</param> the name labels a value. In <brand name="Acme"/> it is the value.
      const isLabelled = !!label && (child.hasOwnText || !!child.children || !!child.attributes?.value);
      if (label) this.putElement(child, numbered(`${child.name}[@name=${label}]`), listed && isLabelled);
      const mayRepeat = this.separator === '/' || child.inArray;
      this.putElement(child, mayRepeat ? numbered(child.name) : prefix + child.name, listed && !isLabelled);
    }
  }

  private put(header: string, source: Cell | Element, listed: boolean): void {
    const index = this.indexes.get(header) ?? this.addColumn(header, listed);
    if (index === undefined) return;
    if ((this.cells[index] ?? '') !== '') {
      throw refused('file.malformed', `Two fields of one record have the same path, ${header}.`);
    }
    const cell = typeof source === 'object' && 'name' in source ? this.valueOf(source) : source;
    place(this.cells, index, cell, this.options.limits);
  }

  /** XML is indented freely, so space around its text means nothing. */
  private valueOf({ value }: Element): Cell {
    return this.separator === '/' ? String(value).trim() : value;
  }

  private addColumn(header: string, listed: boolean): number | undefined {
    const { limits, wantsHeader } = this.options;
    if (!this.isWanted(header)) {
      const room = wantsHeader ? Math.min(UNWANTED_COLUMNS_MAX, limits.columns / 2) : Infinity;
      if (!listed || this.unwantedCount >= room) return undefined;
      this.unwantedCount++;
    }
    if (this.headers.length >= limits.columns) throw pastLimit('columns', limits);
    this.indexes.set(header, this.headers.length);
    return this.headers.push(header) - 1;
  }

  private isWanted(header: string): boolean {
    const { wantsHeader } = this.options;
    if (!wantsHeader) return false;
    let answer = this.answers.get(header);
    if (answer === undefined) {
      if (this.answers.size >= ANSWERS_MAX) this.answers.clear();
      // A copy, because a piece of a string keeps the whole of it in memory.
      this.answers.set(structuredClone(header), (answer = wantsHeader(header)));
    }
    return answer;
  }
}

function hasAttributes({ attributes }: Element): boolean {
  for (const name in attributes) if (!isNamespaceDeclaration(name)) return true;
  return false;
}
