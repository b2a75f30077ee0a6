import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import type { FileSettings } from '@feedwright/contracts';
import { parse as parseCsv, type Options } from 'csv-parse/sync';
import { SaxesParser } from 'saxes';

/** A page is held in memory, and no API sends one this large. */
export const PAGE_BYTES_MAX = 2 ** 25;

export type PageFormat = 'json' | 'xml' | 'jsonl' | 'csv';

/** A page as plain objects and arrays, for counting and comparing. The parser reads its bytes, never this. */
export interface PageTree {
  format: PageFormat;
  bytes: Buffer;
  root: unknown;
  /** Delimited text: the rows above the records, and where they end. */
  header?: { text: string; end: number };
}

export const OWN_TEXT = 'text()';

/** Enough to tell the format and the encoding. */
export const START_BYTES = 1_024;
const DECLARED_ENCODING = /^\s*<\?xml[^>]*?encoding\s*=\s*["'](?!utf-16)([\w-]+)/i;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const TOO_LONG_FOR_A_FLOAT = /\d{16}/;

function decode(bytes: Buffer, file: FileSettings): string {
  const declared = DECLARED_ENCODING.exec(bytes.toString('latin1', 0, START_BYTES))?.[1];
  return new TextDecoder(getBOMEncoding(bytes) ?? declared ?? file.encoding).decode(bytes).trimStart();
}

/** By the first characters. JSON Lines pass for JSON. */
export function formatOf(bytes: Buffer, file: FileSettings): PageFormat {
  const start = decode(bytes.subarray(0, START_BYTES), file);
  if (start.startsWith('<')) return 'xml';
  return /^(\{\s*["}]|\[\s*[[\]{])/.test(start) ? 'json' : 'csv';
}

/** `expected` is the format of the first page. */
export function parsePage(bytes: Buffer, file: FileSettings, expected?: PageFormat): PageTree {
  const format = expected ?? formatOf(bytes, file);
  if (format === 'csv' && bytes.includes(0)) {
    throw new Error('Only JSON, XML and delimited text other than UTF-16 can be read in pages.');
  }
  try {
    if (format === 'csv') return { format, bytes, ...parseDelimited(bytes, file) };
    const text = decode(bytes, file);
    if (format === 'xml') return { format, bytes, root: parseXml(text) };
    const isLines = expected ? format === 'jsonl' : /^\{.*\}[ \t\r]*\n\s*\{/.test(text);
    if (!isLines) return { format, bytes, root: parseJson(text) };
    const lines = text.split('\n').filter((line) => line.trim());
    return { format: 'jsonl', bytes, root: lines.map(parseJson) };
  } catch {
    // A parser's message may quote the page.
    throw new Error(`It is cut short, or is not valid ${format.toUpperCase()}.`);
  }
}

/** Long numbers become strings, since a rounded cursor would skip records. */
function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!TOO_LONG_FOR_A_FLOAT.test(text)) return value;
  const quoted = (token: string): string =>
    token.startsWith('"') || !TOO_LONG_FOR_A_FLOAT.test(token) ? token : `"${token}"`;
  return JSON.parse(text.replace(STRING_OR_NUMBER, quoted));
}

/** As JSON would have it: an attribute is the member `@name`, and an element that repeats is an array. */
function parseXml(text: string): unknown {
  const document = { text: '', members: new Map<string, unknown>() };
  const parents: (typeof document)[] = [];
  let current = document;
  const parser = new SaxesParser();
  parser.on('opentag', ({ attributes }) => {
    parents.push(current);
    current = { text: '', members: new Map() };
    for (const name in attributes) current.members.set(`@${name}`, attributes[name]);
  });
  parser.on('text', (piece) => (current.text += piece));
  parser.on('cdata', (piece) => (current.text += piece));
  parser.on('closetag', ({ name }) => {
    const [own, { members }] = [current.text.trim(), current];
    if (own && members.size > 0) members.set(OWN_TEXT, own);
    const value = members.size > 0 ? Object.fromEntries(members) : own;
    current = parents.pop() ?? document;
    const earlier = current.members.get(name);
    if (Array.isArray(earlier)) earlier.push(value);
    else current.members.set(name, earlier === undefined ? value : [earlier, value]);
  });
  parser.write(text).close();
  return Object.fromEntries(document.members);
}

function parseDelimited(bytes: Buffer, file: FileSettings): Pick<PageTree, 'root' | 'header'> {
  const markBytes = getBOMEncoding(bytes) ? 3 : 0;
  const headerRows = (file.headerRow ?? 1) + (file.headerRows ?? 1) - 1;
  let end = markBytes;
  const options: Options = {
    encoding: 'latin1',
    delimiter: file.delimiter?.replace('\\t', '\t') ?? [',', ';', '\t', '|'],
    record_delimiter: ['\r\n', '\n', '\r'],
    quote: file.quote === '' ? false : file.quote,
    relax_quotes: true,
    relax_column_count: true,
    on_record(cells, { records, bytes: read }) {
      if (records <= headerRows) end = markBytes + read;
      return cells;
    },
  };
  const rows = parseCsv(bytes.subarray(markBytes), options);
  return {
    header: { text: JSON.stringify(rows.slice(0, headerRows)), end },
    root: rows.slice(headerRows).filter((cells) => cells.some((cell) => cell.trim())),
  };
}
