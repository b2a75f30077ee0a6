import {
  cellText,
  OWN_KEY,
  OWN_TEXT,
  parsePath,
  printCondition,
  printName,
  type Cell,
  type DocumentPath,
  type FileRefused,
  type PathStep,
  type Separator,
  type UnclearCell,
} from '@feedwright/contracts';
import { refused } from '../refusals';
import { childNamed, fold, labelText, valueOf, type Element } from './element';
import { differences, soundsLikeLabel, soundsLikePrice, typeOfPrice } from './labels';

const NAMED_MAX = 4;
const AMOUNT = /^\D{0,4}\d[\d.,'\s]{0,30}\D{0,4}$/;
const NONE: readonly Element[] = [];

interface Step extends PathStep {
  folded: string;
  /** Whether a later step has a condition, which may then settle among this step's elements too. */
  selectsLater: boolean;
  /** It names a price and leaves its type open, so all records must agree in that. */
  isAnyPrice: boolean;
  /** The type that the first record had. */
  priceType?: string;
  /** JSON keys that look like this step and those after it, such as `a.b`, and the step to go on with. */
  literals: { folded: string; next: number }[];
}

export const isAmount = (cell: Cell): boolean => AMOUNT.test(cellText(cell));

export const twiceInRecord = (name: string): FileRefused =>
  refused('file.malformed', `One object of the document has the key ${name} twice.`);

/** Reads the value at one of the feed's paths. */
export class Selector {
  readonly up: DocumentPath['up'];
  readonly steps: Step[];
  private peers: readonly Selector[] = [];

  /** `quotedKeys` are the JSON keys that the feed reads in quotes, so that no other path stands for them. */
  constructor(
    readonly header: string,
    private readonly separator: Separator,
    quotedKeys: readonly string[] = [],
    path = header,
  ) {
    // Any text may be a JSON key, such as `Weight [kg]`.
    const { up, steps }: DocumentPath = parsePath(path, separator) ?? {
      up: 0,
      steps: path.split(separator).map((name) => ({ name, conditions: [], source: name })),
    };
    const literalsAt = (index: number): Step['literals'] =>
      steps.slice(index).flatMap((last, count) => {
        const before = steps.slice(index, index + count).map(({ source }) => source);
        const key = [...before, last.source].join('.');
        const isOwn = key !== last.name && !quotedKeys.includes(key);
        return separator === '.' && isOwn ? [{ folded: fold(key), next: index + count + 1 }] : [];
      });
    this.up = up;
    this.steps = steps.map((step, index) => ({
      ...step,
      folded: fold(step.name),
      selectsLater: steps.slice(index + 1).some(({ conditions }) => conditions.length > 0),
      isAnyPrice: step.position === undefined && soundsLikePrice(step.name),
      literals: literalsAt(index),
    }));
  }

  /** Tells it of all the feed's selectors that start where it does. */
  meet(peers: readonly Selector[]): void {
    this.peers = peers;
  }

  /** Undefined if the element has no such path. */
  read(element: Element, index = 0): Cell | undefined {
    const step = this.steps[index];
    if (!step || step.name === OWN_TEXT) {
      element.readAs = this.header;
      return valueOf(element) ?? this.group(element);
    }
    if (step.name === OWN_KEY) return element.name;
    const matches = select(element, step);
    const [first] = matches;
    if (first) {
      const cell = matches.length === 1 ? this.read(first, index + 1) : this.oneOf(matches, step, index);
      if (step.isAnyPrice && matches.length === 1) this.checkPriceType(first, cell, step, index);
      return cell;
    }
    for (const { folded, next } of step.literals) {
      const child = element.children?.find((candidate) => candidate.folded === folded);
      if (child) return this.read(child, next);
    }
    return undefined;
  }

  /** The order of elements may differ from record to record, so the first is taken only where nothing else counts. */
  private oneOf(matches: readonly Element[], step: Step, index: number): Cell | undefined {
    if (matches[0]?.kind === 'member') throw twiceInRecord(step.name);
    const found = matches
      .map((element) => ({ element, cell: this.read(element, index + 1) }))
      .filter(({ cell }) => cell !== undefined || !step.selectsLater);
    const first = found[0]?.cell;
    const texts = found.map(({ cell }) => cellText(cell ?? ''));
    if (texts.every((text) => text === texts[0])) return found.find(({ cell }) => cell !== undefined)?.cell;

    const siblings = found.map(({ element }) => element);
    const isLabel = (name: string): boolean =>
      soundsLikeLabel(name) && fold(name) !== this.steps[index + 1]?.folded;
    const label = differences(siblings).find(isLabel);
    if (label === undefined && !texts.some(isAmount)) return first ?? '';

    const choices = siblings.map((element, at) =>
      label === undefined ? `[${at + 1}]` : printCondition(label, labelText(childNamed(element, label))),
    );
    const paths = [...new Set(choices)].slice(0, NAMED_MAX).map((choice) => this.withChoice(index, choice));
    const message = `${this.header} fits ${siblings.length} values of one record${label ? `, which differ in ${label}` : ''}.`;
    const hint = `Say which one to read: ${paths.join(' or ')}.`;
    if (label === undefined)
      return { type: 'unclear', value: texts[0] ?? '', onlyAsNumber: true, message, hint };
    if (step.conditions.length > 0 || step.selectsLater)
      return { type: 'unclear', value: texts.slice(0, NAMED_MAX).join(' | '), message, hint };
    // The records that have only one of the kinds would be misread too, so no row of the file can be trusted.
    throw refused('column.ambiguous', message, { column: this.header, hint });
  }

  /** One item's net price and another's retail price must not share a column, unless the feed reads the type too. */
  protected checkPriceType(price: Element, cell: Cell | undefined, step: Step, index: number): void {
    const label = typeOfPrice(price);
    const type = labelText(label);
    if (!label || type === '' || type === step.priceType || step.selectsLater || !isAmount(cell ?? ''))
      return;
    step.priceType ??= type;
    if (fold(type) === fold(step.priceType)) return;
    const readsType = ({ steps }: Selector): boolean =>
      steps.at(-2)?.folded === step.folded && steps.at(-1)?.folded === label.folded;
    if (this.peers.some(readsType)) return;
    const paths = [step.priceType, type].map((one) =>
      this.withChoice(index, printCondition(label.name, one)),
    );
    throw refused(
      'column.ambiguous',
      `${this.header} fits prices that differ in ${label.name} from record to record.`,
      {
        column: this.header,
        hint: `Say which one to read: ${paths.join(' or ')}. ${this.withChoice(index, '[1]')} takes any.`,
      },
    );
  }

  private withChoice(index: number, choice: string): string {
    const sources = this.steps.map(({ source }) => source);
    const start = this.header.slice(0, this.header.length - sources.join(this.separator).length);
    return (
      start + sources.map((source, at) => (at === index ? source + choice : source)).join(this.separator)
    );
  }

  private group({ children = [] }: Element): UnclearCell {
    const parts = children.filter(({ kind }) => kind !== 'attribute');
    const names = [...new Set(parts.map(({ name }) => name))].slice(0, NAMED_MAX);
    const paths = names.map((name) => this.header + this.separator + printName(name, this.separator));
    return {
      type: 'unclear',
      value: parts
        .slice(0, NAMED_MAX)
        .map((part) => `${part.name}: ${labelText(part) || '…'}`)
        .join(', '),
      message: `${this.header} holds ${names.join(' and ')}, and no value of its own.`,
      hint: `Say which one to read: ${paths.join(' or ')}.`,
    };
  }
}

/** The children that a step names. */
export function select({ children }: Element, step: Step): readonly Element[] {
  let named: Element[] | undefined;
  for (const child of children ?? NONE)
    if (child.folded === step.folded) {
      // An array that starts empty reserves room for many, and most names come once.
      if (named) named.push(child);
      else named = [child];
    }
  if (!named) return NONE;
  if (named.length > 1) {
    // `Price` and `price` side by side are two things, and not one that repeats.
    const spelling = named.some(({ name }) => name === step.name) ? step.name : named[0]?.name;
    named = named.filter(({ name }) => name === spelling);
  }
  for (const { names, value } of step.conditions)
    named = named.filter((child) => meets(child, names, 0, fold(value)));
  return step.position === undefined ? named : named.slice(step.position - 1, step.position);
}

function meets(element: Element, names: readonly string[], index: number, wanted: string): boolean {
  const name = names[index];
  if (name === undefined || name === OWN_TEXT) return fold(labelText(element)) === wanted;
  const folded = fold(name);
  const named = element.children?.filter((child) => child.folded === folded) ?? NONE;
  return named.length === 0 ? wanted === '' : named.some((child) => meets(child, names, index + 1, wanted));
}
