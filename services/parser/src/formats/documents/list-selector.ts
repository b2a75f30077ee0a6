import { cellText, OWN_KEY, OWN_TEXT, spellList, type Cell } from '@feedwright/contracts';
import type { Element } from './element';
import { select, Selector, twiceInRecord } from './select';

interface Found {
  cells: Cell[];
  /** The path goes through a JSON array, even if that is empty. */
  inArray: boolean;
}

/** Reads every value at a path. Several are one cell that holds a JSON array, as an export writes a list. */
export class ListSelector extends Selector {
  constructor(
    private readonly split: string | undefined,
    ...where: ConstructorParameters<typeof Selector>
  ) {
    super(...where);
  }

  override read(element: Element): Cell | undefined {
    const found: Found = { cells: [], inArray: false };
    this.gather(element, 0, found);
    const { cells, inArray } = found;
    if (!inArray && cells.length < 2) return cells[0];
    const unclear = cells.find((cell) => typeof cell === 'object' && cell.type === 'unclear');
    if (unclear) return unclear;
    // An XML element is split whether or not it has neighbours.
    const { split } = this;
    const members =
      inArray || split === undefined ? cells : cells.flatMap((cell) => cellText(cell).split(split));
    return spellList(members.map(spelled));
  }

  private gather(element: Element, index: number, found: Found): void {
    const step = this.steps[index];
    if (!step || step.name === OWN_TEXT || step.name === OWN_KEY) {
      found.cells.push(super.read(element, index) ?? '');
      return;
    }
    let [matches, next] = [select(element, step), index + 1];
    for (const literal of step.literals) {
      if (matches.length > 0) break;
      matches = element.children?.filter(({ folded }) => folded === literal.folded) ?? [];
      next = literal.next;
    }
    if (matches[0]?.kind === 'member' && matches.length > 1) throw twiceInRecord(matches[0].name);
    for (const match of matches) {
      found.inArray ||= match.kind === 'array-item';
      const before = found.cells.length;
      this.gather(match, next, found);
      if (step.isAnyPrice) this.checkPriceType(match, found.cells[before], step, index);
    }
  }
}

const spelled = (cell: Cell): string =>
  typeof cell === 'object' && cell.type === 'number'
    ? cell.value
    : JSON.stringify(typeof cell === 'boolean' ? cell : cellText(cell));
