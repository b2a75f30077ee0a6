import { cellText, type Cell, type Separator } from '@feedwright/contracts';
import type { NestedList } from '@feedwright/reading';
import type { OpenOptions } from '../sheet';
import { Columns } from './columns';
import { hasOwnText, isProse, type Element } from './element';
import { Shape } from './listing';

/** The records that are kept may take about so much memory. */
const KEPT_BYTES_MAX = 48 * 2 ** 20;
const ELEMENT_BYTES = 150;
/** Variants, and their prices. */
const LEVELS_MAX = 2;
/** Keys that differ in every record would otherwise make a list each. */
const LISTS_MAX = 20;

/** The elements that have one name, each with the index of the record that holds it. */
interface Members {
  elements: Element[];
  parents: number[];
}

/** Keeps a document's first records, to tell a draft of the lists inside them. */
export class Nesting {
  private readonly records: Element[] = [];
  private bytes = 0;

  constructor(
    private readonly separator: Separator,
    private readonly options: OpenOptions,
  ) {}

  add(record: Element): void {
    if (this.records.length >= (this.options.nestedIn ?? 0) || this.bytes > KEPT_BYTES_MAX) return;
    this.records.push(record);
    this.bytes += bytesOf(record);
  }

  lists(records = this.records, level = 1): NestedList[] {
    if (level > LEVELS_MAX) return [];
    return repeatedIn({ elements: records, parents: [...records.keys()] }, [])
      .slice(0, LISTS_MAX)
      .map(({ names, elements, parents }) => ({
        names,
        ...this.tableOf(elements),
        parents,
        isSparse: new Set(parents).size < records.length,
        lists: this.lists(elements, level + 1),
      }));
  }

  /** As with a document's records, a first listing learns which paths need a selector. */
  private tableOf(elements: Element[]): { headers: string[]; records: Cell[][] } {
    const shape = new Shape();
    const list = (): { headers: string[]; records: Cell[][] } => {
      const headers: string[] = [];
      const columns = new Columns(
        headers,
        [],
        { separator: this.separator, shape, areKeyed: false },
        this.options,
      );
      return { headers, records: elements.map((element) => columns.rowOf(element)) };
    };
    list();
    shape.dropFalseLabels();
    return list();
  }
}

const bytesOf = ({ value, children = [] }: Element): number =>
  children.reduce((sum, child) => sum + bytesOf(child), ELEMENT_BYTES + cellText(value).length);

/** The outermost lists below these elements, to which `above` leads. */
function repeatedIn({ elements, parents }: Members, above: string[]): (Members & { names: string[] })[] {
  const byName = new Map<string, Members & { isList: boolean; last?: Element }>();
  for (const [at, element] of elements.entries()) {
    if (above.length > 0 && isProse(element)) continue;
    for (const child of element.children ?? []) {
      if (child.kind === 'attribute' || (!child.children && !hasOwnText(child))) continue;
      const named = byName.get(child.name) ?? { elements: [], parents: [], isList: false };
      // One <image> in <images> is a list too.
      const isInPlural = child.kind === 'element' && element.folded === `${child.folded}s`;
      named.isList ||= named.last === element || child.kind === 'array-item' || isInPlural;
      named.last = element;
      named.elements.push(child);
      named.parents.push(parents[at] ?? 0);
      byName.set(child.name, named);
    }
  }
  return [...byName].flatMap(([name, members]) =>
    members.isList ? { ...members, names: [...above, name] } : repeatedIn(members, [...above, name]),
  );
}
