import { pastLimit, type Cell, type Limits } from '@feedwright/contracts';
import { checkRowCharacters } from '../bounds';
import type { Attributes, Separator, TreeListener } from './tree';

/** A record may hold long lists that no field reads. Past this, the record path is too high up the tree. */
const ELEMENTS_PER_COLUMN_MAX = 100;

export interface Element {
  name: string;
  attributes: Attributes | undefined;
  inArray: boolean;
  children: Element[] | undefined;
  /** In XML, all the text inside, also that of its children. */
  value: Cell;
  /** Whether any of that text is its own, beside its children. */
  hasOwnText: boolean;
}

/** Builds one record at a time, and passes over everything outside the records. */
export class RecordGatherer implements TreeListener {
  private readonly paths: string[] = [];
  private readonly parents: Element[] = [];
  private current: Element | undefined;
  private elementCount = 0;
  private characters = 0;

  constructor(
    private readonly isRecord: (path: string) => boolean,
    private readonly onRecord: (record: Element) => void,
    private readonly separator: Separator,
    private readonly limits: Limits,
  ) {}

  open(name: string, attributes?: Attributes, inArray = false): void {
    const parent = this.current;
    if (!parent) {
      const above = this.paths.at(-1);
      const path = above === undefined ? name : above + this.separator + name;
      if (!this.isRecord(path)) {
        this.paths.push(path);
        return;
      }
      this.elementCount = this.characters = 0;
    }
    if (++this.elementCount > this.limits.columns * ELEMENTS_PER_COLUMN_MAX) {
      throw pastLimit('columns', this.limits, { hint: 'Check that file.records is the path of one record.' });
    }
    this.current = { name, attributes, inArray, children: undefined, value: '', hasOwnText: false };
    if (!parent) return;
    (parent.children ??= []).push(this.current);
    this.parents.push(parent);
  }

  value(cell: Cell): void {
    const element = this.current;
    if (!element) return;
    if (typeof cell !== 'string') element.value = cell;
    else {
      checkRowCharacters((this.characters += cell.length), this.limits);
      element.value = String(element.value) + cell;
      element.hasOwnText ||= /\S/.test(cell);
    }
  }

  close(): void {
    const element = this.current;
    if (!element) {
      this.paths.pop();
      return;
    }
    this.current = this.parents.pop();
    if (!this.current) this.onRecord(element);
    else if (this.separator === '/') this.current.value = String(this.current.value) + String(element.value);
  }
}
