import { membersCell, type Cell, type Separator } from '@feedwright/contracts';
import { hasOwnText, type Element } from './element';
import { select, Selector } from './select';

interface Member {
  /** From the record down to the element itself. */
  chain: Element[];
  /** Among its siblings at the path, from 1. */
  position: number;
}

/** Reads one path in all the elements that `each` makes records of. Without `inner`, it reads their positions. */
export class EachSelector extends Selector {
  constructor(
    header: string,
    separator: Separator,
    path: string,
    private readonly inner: Selector | undefined,
  ) {
    super(header, separator, [], path);
  }

  override meet(peers: readonly Selector[]): void {
    this.inner?.meet(peers.flatMap((peer) => (peer instanceof EachSelector && peer.inner) || []));
  }

  override read(record: Element): Cell | undefined {
    const { inner } = this;
    const cells = this.membersOf(record).map(({ chain, position }) => {
      if (!inner) return String(position);
      const start = chain.at(-1 - Number(inner.up));
      return start && inner.read(start);
    });
    return cells.some((cell) => cell !== undefined)
      ? membersCell(cells.map((cell) => cell ?? ''))
      : undefined;
  }

  private membersOf(record: Element): Member[] {
    let members: Member[] = [{ chain: [record], position: 1 }];
    for (const step of this.steps)
      members = members.flatMap(({ chain }) =>
        select(chain.at(-1) ?? record, step)
          // An empty element, or a null, is how many programs write an empty list.
          .filter((element) => element.children !== undefined || hasOwnText(element))
          .map((element, at) => ({ chain: [...chain, element], position: at + 1 })),
      );
    return members;
  }
}
