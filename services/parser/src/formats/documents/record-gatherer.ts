import { cellText, pastLimit, type Cell, type Limits, type Separator } from '@feedwright/contracts';
import { checkRowCharacters } from '../bounds';
import { createElement, type Element } from './element';
import { isNamespaceDeclaration, type Attributes, type TreeListener } from './tree';

/** A record may hold long lists that no field reads. Past this, the record path is too high up the tree. */
const ELEMENTS_PER_COLUMN_MAX = 100;

export interface RecordListener {
  /** The folded names that the feed's paths outside the record go through, and those that they end in. */
  readonly outerNames: { passed: ReadonlySet<string>; read: ReadonlySet<string> };
  /** `enclosing` starts at the root. Each holds only what has come so far. */
  record(record: Element, enclosing: readonly Element[]): void;
  /** An element outside the records is complete. */
  closed(element: Element): void;
}

/** How much is held in memory. */
interface Size {
  elements: number;
  characters: number;
}

interface Outer extends Size {
  path: string;
  /** It is, or lies in, an element whose value the feed may read. */
  isRead: boolean;
}

/** Builds one record at a time. Of what is outside the records, it keeps only what the feed may read. */
export class RecordGatherer implements TreeListener {
  /** The open elements outside the record, and for each the size that was held before it. */
  private readonly enclosing: Element[] = [];
  private readonly outers: Outer[] = [];
  /** The open elements of the record. */
  private readonly inside: Element[] = [];
  private readonly size: Size = { elements: 0, characters: 0 };
  private beforeRecord: Size = { elements: 0, characters: 0 };

  constructor(
    private readonly isRecord: (path: string, name: string) => boolean,
    private readonly listener: RecordListener,
    private readonly separator: Separator,
    private readonly limits: Limits,
  ) {}

  open(name: string, attributes?: Attributes, inArray = false): void {
    const parent = this.inside.at(-1);
    const kind = this.separator === '/' ? 'element' : inArray ? 'array-item' : 'member';
    const element = createElement(
      name,
      kind,
      '',
      cellText((parent ?? this.enclosing.at(-1))?.value ?? '').length,
    );
    if (parent) {
      (parent.children ??= []).push(element);
      this.inside.push(element);
    } else this.openOutermost(element);
    for (const attribute in attributes) {
      if (isNamespaceDeclaration(attribute)) continue;
      const text = attributes[attribute] ?? '';
      (element.children ??= []).push(createElement(`@${attribute}`, 'attribute', text));
      this.size.characters += text.length;
    }
    if (++this.size.elements > this.limits.columns * ELEMENTS_PER_COLUMN_MAX) {
      throw pastLimit('columns', this.limits, { hint: 'Check that file.records is the path of one record.' });
    }
  }

  private openOutermost(element: Element): void {
    const above = this.outers.at(-1);
    const path = above ? above.path + this.separator + element.name : element.name;
    const { elements, characters } = this.size;
    if (this.isRecord(path, element.name)) {
      this.beforeRecord = { elements, characters };
      this.inside.push(element);
      return;
    }
    const isRead = above?.isRead === true || this.listener.outerNames.read.has(element.folded);
    this.outers.push({ path, isRead, elements, characters });
    this.enclosing.push(element);
  }

  value(cell: Cell): void {
    const element = this.inside.at(-1) ?? (this.outers.at(-1)?.isRead ? this.enclosing.at(-1) : undefined);
    if (!element) return;
    if (typeof cell !== 'string') element.value = cell;
    else {
      checkRowCharacters((this.size.characters += cell.length), this.limits);
      element.value = cellText(element.value) + cell;
    }
  }

  close(): void {
    const inner = this.inside.pop();
    if (!inner) return this.closeOuter();
    if (this.inside.length > 0) return;
    Object.assign(this.size, this.beforeRecord);
    // An element that holds records is no value, and what stands between them must not pile up in it.
    for (const outer of this.outers) outer.isRead = false;
    this.listener.record(inner, this.enclosing);
  }

  private closeOuter(): void {
    const element = this.enclosing.pop();
    const outer = this.outers.pop();
    if (!element || !outer) return;
    this.listener.closed(element);
    const parent = this.enclosing.at(-1);
    const isPassed = element.children && this.listener.outerNames.passed.has(element.folded);
    if (parent && (outer.isRead || isPassed)) (parent.children ??= []).push(element);
    else {
      this.size.elements = outer.elements;
      this.size.characters = outer.characters;
    }
  }
}
