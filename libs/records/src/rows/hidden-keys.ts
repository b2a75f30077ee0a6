import type { Layout } from '../layout/layout';
import { parseDelimited } from '../text/dialect';
import { toUtf8 } from '../text/encoding';
import { LINE_BREAK } from '../text/lines';
import type { RecordReader } from './record-reader';

/**
 * A stray quote and a later inch mark turn the rows between them into one valid cell. This gives the
 * identities that a multi-line record's lines would have as rows of their own.
 */
export function keysHiddenIn(source: Buffer, { dialect, shape }: Layout, reader: RecordReader): string[] {
  if (dialect.kind !== 'delimited' || !shape) return [];
  const lines = toUtf8(source, dialect.encoding)?.toString().split(LINE_BREAK) ?? [];
  const rowLike = lines.filter((line) => line.split(dialect.delimiter).length * 2 >= shape.least);
  if (rowLike.length < 2) return [];

  const parse = (text: string, quote: string): string[][] =>
    parseDelimited(Buffer.from(`${text}\n`), { ...dialect, quote });
  // Which of a line's quotes are the stray ones is unknown, so it is read with them and without.
  const rows = [
    ...parse(rowLike.join('\n').replaceAll(dialect.quote, ''), ''),
    ...rowLike.filter((line) => line.includes(dialect.quote)).flatMap((line) => parse(line, dialect.quote)),
  ];
  return [...new Set(rows.flatMap((cells) => reader.identify(cells) ?? []))];
}
