import {
  cellText,
  columnLetter,
  foldHeader,
  type Cell,
  type ColumnRules,
  type Field,
} from '@feedwright/contracts';
import type { FileSample } from '@feedwright/reading';
import { fieldWords } from './vocabularies';

export interface DraftedField {
  type: Field['type'];
  scale?: number;
  of?: 'text';
  to?: string;
}

export interface Column {
  index: number;
  /** Its header, or `column C`. */
  label: string;
  field: string;
  /** How a feed finds it. */
  place: Pick<ColumnRules, 'at' | 'compute' | 'split' | 'map' | 'onEmpty' | 'emptyValues'> & {
    from?: string;
  };
  /** Where the file's structure says it, and nothing is left to guess. */
  type?: DraftedField;
}

const NAME_BYTES_MAX = 56;

export const textAt = (row: readonly Cell[], { index }: Column): string => cellText(row[index] ?? '').trim();

/** In delimited text, a last header that no row reaches. A feed that read it would reject every row. */
export function spareHeader({ delimiter, headers, records }: FileSample): string | undefined {
  const last = headers.findLastIndex(Boolean);
  const isSpare =
    delimiter !== undefined && records.length > 1 && records.every(({ length }) => length <= last);
  return isSpare && records.some(({ length }) => length === last) ? headers[last] : undefined;
}

/** In a document, other paths lead through it. Records where it is empty, as in `"images": []`, list it as a value. */
const isGroup = (path: string, paths: readonly string[]): boolean =>
  paths.some((other) => other.startsWith(path) && /^(\[[^\]]*\])*[./](?!@)/.test(other.slice(path.length)));

/** The columns that have a header or any content. */
export function columnsOf(sample: FileSample): Column[] {
  const { headers, records: rows, delimiter } = sample;
  // In delimited text, a cell beyond the header is one that has slipped. In a sheet it is a column with no name.
  const isBound = headers.length > 0 && delimiter !== undefined;
  const widest = rows.reduce((most, row) => Math.max(most, row.length), headers.length);
  const width = spareHeader(sample) ? headers.findLastIndex(Boolean) : isBound ? headers.length : widest;
  const plain = headers.map(foldHeader);
  const words = fieldWords(sample);
  const taken = new Set<string>();
  return Array.from({ length: width }).flatMap((_, index): Column[] => {
    const header = plain[index] ? headers[index] : undefined;
    const at = columnLetter(index);
    const mayGo = !header || (sample.headerRow === undefined && isGroup(header, headers));
    if (mayGo && rows.every((row) => cellText(row[index] ?? '').trim() === '')) return [];
    const doubled = plain.some((other, otherIndex) => other === plain[index] && otherIndex !== index);
    const place = header ? { from: header, ...(doubled && { at }) } : { at };
    const field = fieldNameFor(words[index] ?? '', at, taken);
    return [{ index, label: header ?? `column ${at}`, field, place }];
  });
}

export function fieldNameFor(header: string, letter: string, taken: Set<string>): string {
  const words = header
    .normalize('NFKC')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [letter.toLowerCase()];
  const standsAlone =
    /\p{L}/u.test(header) && /^\p{L}/u.test(words.join('')) && words.join() !== 'constructor';
  const characters = [...(standsAlone ? words : ['column', ...words]).join('_')].slice(0, NAME_BYTES_MAX);
  while (Buffer.byteLength(characters.join('')) > NAME_BYTES_MAX) characters.pop();
  const base = characters.join('').replace(/_$/, '');
  let name = base;
  for (let count = 2; taken.has(name); count++) name = `${base}_${count}`;
  taken.add(name);
  return name;
}
