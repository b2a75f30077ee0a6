import type { Cell, Separator } from '@feedwright/contracts';
import { isNamespaceDeclaration } from './tree';
import type { Attributes, TreeListener } from './tree';

/** Objects that are keyed by product would otherwise add a node for each. */
const NODES_MAX = 20_000;
const CHILDREN_MAX = 1_000;

/** All the elements, or attributes, that have one path. */
export interface OutlineNode {
  name: string;
  path: string;
  children: Map<string, OutlineNode>;
  /** It is in an array, or occurs twice in one parent. */
  repeats: boolean;
  hasText: boolean;
  visits: number;
  /** The visit of its parent in which it was last seen. */
  seenInVisit: number;
}

export function createNode(name: string, path: string): OutlineNode {
  return { name, path, children: new Map(), repeats: false, hasText: false, visits: 0, seenInVisit: -1 };
}

/** The shape of a document without its values, from which the record path is chosen. */
export class Outline implements TreeListener {
  readonly document = createNode('', '');
  private readonly stack: (OutlineNode | undefined)[] = [];
  private current: OutlineNode | undefined = this.document;
  private nodeCount = 0;

  constructor(readonly separator: Separator) {}

  open(name: string, attributes?: Attributes, inArray = false): void {
    const parent = this.current;
    this.stack.push(parent);
    const node = (this.current = parent && this.child(parent, name));
    if (!parent || !node) return;
    if (inArray || node.seenInVisit === parent.visits) node.repeats = true;
    node.seenInVisit = parent.visits;
    node.visits++;
    for (const attribute in attributes) {
      if (!isNamespaceDeclaration(attribute)) this.child(node, `@${attribute}`);
    }
  }

  value(cell: Cell): void {
    if (this.current?.hasText === false) this.current.hasText = typeof cell !== 'string' || /\S/.test(cell);
  }

  close(): void {
    this.current = this.stack.pop();
  }

  private child(parent: OutlineNode, name: string): OutlineNode | undefined {
    const known = parent.children.get(name);
    if (known || this.nodeCount >= NODES_MAX || parent.children.size >= CHILDREN_MAX) return known;
    const node = createNode(name, parent === this.document ? name : parent.path + this.separator + name);
    parent.children.set(name, node);
    this.nodeCount++;
    return node;
  }
}
