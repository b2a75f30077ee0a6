import { cellText, foldHeader, type Cell } from '@feedwright/contracts';
import { BLOCK_TAGS, MarkedText, STYLE_TAGS } from '../marked-text';

const FOLDED_MAX = 20_000;
const FOLDED_CHARACTERS_MAX = 200;
const OTHER_TAGS = new Set(['br', 's', 'del', 'ins', 'strike', 'img']);

/** An XML element or attribute, or a JSON value. */
export interface Element {
  /** An attribute's name starts with `@`. */
  name: string;
  /** The name as paths compare it. */
  folded: string;
  kind: 'element' | 'attribute' | 'member' | 'array-item';
  /** Attributes come first. */
  children: Element[] | undefined;
  /** Its own text, without that of its children. */
  value: Cell;
  /** How much of its parent's own text comes before it. */
  offset: number;
  /** The header of a column of the feed that has read it. */
  readAs: string | undefined;
}

const foldedTexts = new Map<string, string>();

/** Names and labels are compared like headers. A document repeats a few of them very often. */
export function fold(text: string): string {
  let folded = foldedTexts.get(text);
  if (folded !== undefined) return folded;
  if (text.length > FOLDED_CHARACTERS_MAX) return foldHeader(text);
  if (foldedTexts.size >= FOLDED_MAX) foldedTexts.clear();
  // A copy, because a piece of a string keeps the whole of it in memory.
  const copy = structuredClone(text);
  foldedTexts.set(copy, (folded = foldHeader(copy)));
  return folded;
}

export function createElement(name: string, kind: Element['kind'], value = '', offset = 0): Element {
  return { name, folded: fold(name), kind, children: undefined, value, offset, readAs: undefined };
}

export const isJson = ({ kind }: Element): boolean => kind === 'member' || kind === 'array-item';

export const hasOwnText = ({ value }: Element): boolean => typeof value !== 'string' || value.trim() !== '';

/** The text by which a selector tells it from others. */
export const labelText = (element: Element | undefined): string => cellText(element?.value ?? '').trim();

export const childNamed = ({ children }: Element, name: string): Element | undefined =>
  children?.find((child) => child.name === name);

const partsOf = ({ children = [] }: Element): Element[] =>
  children.filter(({ kind }) => kind !== 'attribute');

const isTag = (name: string): boolean => BLOCK_TAGS.has(name) || STYLE_TAGS.has(name) || OTHER_TAGS.has(name);
const tagOf = ({ name }: Element): string => name.slice(name.indexOf(':') + 1).toLowerCase();

/** Whether it is a text with tags in it, such as a description, and not a group of values. */
export function isProse(element: Element): boolean {
  if (element.children?.at(-1)?.kind !== 'element') return false;
  if (hasOwnText(element)) return true;
  const tags = partsOf(element).map(tagOf);
  return tags.every(isTag) && tags.some((tag) => BLOCK_TAGS.has(tag));
}

/** The element as one value. Undefined if it is a group of values. */
export function valueOf(element: Element): Cell | undefined {
  const { kind, children, value } = element;
  if (!children || children.at(-1)?.kind === 'attribute') {
    // XML is indented freely, so space around its text means nothing.
    return kind === 'element' ? String(value).trim() : value;
  }
  if (kind === 'element' && (hasOwnText(element) || partsOf(element).map(tagOf).every(isTag))) {
    const text = new MarkedText(false);
    writeInto(text, element);
    return text.finish();
  }
  return isEmpty(element) ? '' : undefined;
}

const isEmpty = (element: Element): boolean => !hasOwnText(element) && partsOf(element).every(isEmpty);

function writeInto(text: MarkedText, element: Element): void {
  const own = String(element.value);
  const isSentence = hasOwnText(element);
  let written = 0;
  for (const part of partsOf(element)) {
    text.append(own.slice(written, part.offset));
    written = part.offset;
    if (!isSentence && part !== element.children?.[0]) text.separate();
    text.open(tagOf(part));
    writeInto(text, part);
    text.close(tagOf(part));
  }
  text.append(own.slice(written));
}
