import { printCondition, printName, type Separator } from '@feedwright/contracts';
import { childNamed, hasOwnText, isProse, labelText, type Element } from './element';
import { evidentLabels, isStandard, nextLabel, saysKind, soundsLikeLabel } from './labels';
import { isAmount, twiceInRecord } from './select';

/** Keys and labels that differ in every record would otherwise add a place for each. */
const PLACES_MAX = 20_000;
/** So many kinds of one repeated element are listed. A feed can read the others too. */
const KINDS_MAX = 200;

/** What the records have shown about the elements that have one chain of names. */
export class Shape {
  readonly children = new Map<string, Shape>();
  /** Undefined until the first element is seen. */
  labels: string[] | undefined;
  /** The labels leave several alike, so even the first must be named by its position. */
  isNumbered = false;
  /** A label was tried, and it named single things and not kinds. */
  hasNoLabel = false;
  /** The number of parents in which it was met. */
  visits = 0;
  readonly kinds = new Set<string>();
  hasRecurringKind = false;

  /** Drops the labels whose values never came again, such as the names of images. True if there was one. */
  dropFalseLabels(): boolean {
    const [label] = this.labels ?? [];
    const isSure = label === undefined || saysKind(label) || isStandard(label) || label === '@name';
    const isFalse = !isSure && !this.hasRecurringKind && (this.visits > 1 || !soundsLikeLabel(label));
    if (isFalse) Object.assign(this, { labels: [], hasNoLabel: true, isNumbered: true });
    return [...this.children.values()].map((child) => child.dropFalseLabels()).includes(true) || isFalse;
  }
}

/** A path inside the records. */
export interface Place {
  header: string;
  /** It has a selector, so there may be very many like it. */
  isSelected: boolean;
  /** Its column; null if it gets none. */
  column?: number | null;
  children: Map<string, Place>;
  shape: Shape;
  /** The visit of its parent in which it was last seen, and how often it was seen there. */
  visit: number;
  count: number;
}

const createPlace = (header: string, isSelected: boolean, shape: Shape): Place => ({
  header,
  isSelected,
  children: new Map(),
  shape,
  visit: 0,
  count: 0,
});

/** Names each value of a record by the path that a person would write for it. */
export class Listing {
  /** A path was named before a later record showed that it needs a selector. */
  isOutdated = false;
  private readonly root: Place;
  private placeCount = 0;
  private visits = 0;

  constructor(
    private readonly separator: Separator,
    private readonly onValue: (place: Place, element: Element) => void,
    shape: Shape,
  ) {
    this.root = createPlace('', false, shape);
  }

  list(record: Element): void {
    this.listInside(record, this.root);
  }

  private listInside(parent: Element, above: Place): void {
    const { children } = parent;
    if (!children) return;
    const visit = ++this.visits;
    let repeated: Map<string, Element[]> | undefined;
    for (const { name, kind } of children) {
      const place = above.children.get(name) ?? this.addNamed(above, name);
      if (!place) continue;
      if (place.visit !== visit) place.shape.visits++;
      else if (kind === 'member') throw twiceInRecord(name);
      else (repeated ??= new Map()).set(name, []);
      place.visit = visit;
      place.count = 0;
    }
    if (repeated) for (const child of children) repeated.get(child.name)?.push(child);

    const hidesTags = above !== this.root && isProse(parent);
    for (const child of children) {
      const named = above.children.get(child.name);
      if (!named || (hidesTags && child.kind === 'element')) continue;
      if (above.shape.labels?.includes(child.name) && child.readAs === undefined) continue;
      // The usual case: a plain value that stands alone, and that the feed has read.
      if (named.column === null && !child.children && !repeated && named.shape.labels?.length === 0) continue;
      const siblings = repeated?.get(child.name);
      named.shape.labels ??= evidentLabels(child).map((label) => structuredClone(label));
      if (siblings?.[0] === child) this.learn(named.shape, siblings);
      const place = this.placeOf(child, named, visit);
      if (!place) continue;
      if (!child.children || child.readAs !== undefined || hasOwnText(child) || isProse(child))
        this.onValue(place, child);
      this.listInside(child, place);
    }
  }

  /** Finds what tells repeated elements apart. */
  private learn(shape: Shape, siblings: Element[]): void {
    if (shape.isNumbered) return;
    const labels = shape.labels ?? [];
    const groups = new Map<string, Element[]>();
    for (const element of siblings) {
      const kind = kindOf(element, labels);
      if (!groups.get(kind)?.push(element)) groups.set(kind, [element]);
    }
    const alike = [...groups.values()].find(({ length }) => length > 1);
    if (!alike) return;
    const label = shape.hasNoLabel ? undefined : nextLabel(alike, labels);
    if (label !== undefined) shape.labels = [...labels, structuredClone(label)];
    else if (alike.some(({ children, value }) => children ?? isAmount(value))) shape.isNumbered = true;
    else return;
    if (shape.visits > 1) this.isOutdated = true;
    this.learn(shape, siblings);
  }

  private placeOf(element: Element, named: Place, visit: number): Place | undefined {
    const { shape } = named;
    let place: Place | undefined = named;
    if (shape.labels?.length) {
      const kind = kindOf(element, shape.labels);
      const isKnown = shape.kinds.has(kind);
      if (!isKnown && shape.kinds.size >= KINDS_MAX) return undefined;
      if (!isKnown) shape.kinds.add(structuredClone(kind));
      place = this.selected(named, kind);
      if (!place) return undefined;
      if (place.visit !== visit) {
        if (isKnown) shape.hasRecurringKind = true;
        place.visit = visit;
        place.count = 0;
      }
    }
    return ++place.count === 1 && !shape.isNumbered ? place : this.selected(place, `[${place.count}]`);
  }

  private selected(place: Place, selector: string): Place | undefined {
    // No name starts with a null character, so selectors can share the map with names.
    const key = `\0${selector}`;
    return place.children.get(key) ?? this.add(place, key, place.header + selector, true, place.shape);
  }

  private addNamed(above: Place, name: string): Place | undefined {
    const shape = above.shape.children.get(name) ?? new Shape();
    const step = printName(name, this.separator);
    const header = above === this.root ? step : above.header + this.separator + step;
    const place = this.add(above, name, header, above.isSelected, shape);
    if (place) above.shape.children.set(structuredClone(name), shape);
    return place;
  }

  private add(
    above: Place,
    key: string,
    header: string,
    isSelected: boolean,
    shape: Shape,
  ): Place | undefined {
    if (this.placeCount++ >= PLACES_MAX) return undefined;
    // Copies, because a piece of a string keeps the whole of it in memory.
    const place = createPlace(structuredClone(header), isSelected, shape);
    above.children.set(structuredClone(key), place);
    return place;
  }
}

function kindOf(element: Element, labels: readonly string[]): string {
  let kind = '';
  for (const label of labels) kind += printCondition(label, labelText(childNamed(element, label)));
  return kind;
}
