import { isBlank, type Cell } from '@feedwright/contracts';
import { parseDelimited } from '../text/dialect';
import { toUtf8 } from '../text/encoding';
import { LINE_BREAK } from '../text/lines';
import { unpackContext, type Row } from '../text/row-context';
import { keyReader, keySources } from './key-sources';
import { cellAt } from './layout';
import type { Rules } from './rules';

const NEWLINE = Buffer.from('\n');

/**
 * A stray quote and a later inch mark turn the rows between them into one valid cell. This gives the
 * function that finds the identities which a multi-line record's lines would have as rows of their own.
 */
export function hiddenKeyFinder(rules: Rules): (source: Buffer) => string[] {
  const { dialect, shape, each, absent, fills = [] } = rules.layout;
  if (dialect.kind !== 'delimited' || !shape || each || absent) return () => [];
  const { delimiter, quote, encoding } = dialect;
  const keyColumns = keySources(rules).columns;
  const lastKeyColumn = Math.max(...keyColumns);
  const readKey = keyReader(rules);

  function identitiesOf(cells: string[], outer: Row): string | never[] {
    // As a row of its own, a line would have had the context and the filled values of the row that swallowed it.
    const isInherited = (column: number): boolean =>
      column < 0 || (isBlank(cells[column]) && fills.some((fill) => fill.column === column));
    return (
      readKey(keyColumns.map((column) => cellAt(isInherited(column) ? outer : cells, column) ?? '')) ?? []
    );
  }

  /** Which of a line's quotes are the stray ones is unknown, so it is read without them, and with them. */
  const readingsOf = (pieces: string[]): string[][] => {
    const upToKey = pieces.slice(0, lastKeyColumn + 1);
    const withoutQuotes = upToKey.map((piece) => piece.replaceAll(quote, ''));
    const quotesMoveKey = upToKey.some((piece) => piece.split(quote).length % 2 === 0);
    if (!quotesMoveKey) return [withoutQuotes];
    return [withoutQuotes, ...parseDelimited(Buffer.from(`${pieces.join(delimiter)}\n`), dialect)];
  };

  return (source) => {
    const lines = toUtf8(source, encoding)?.toString().split(LINE_BREAK) ?? [];
    const pieces = lines.map((line) => line.split(delimiter));
    const outer: Cell[] = dialect.hasContext
      ? (parseDelimited(Buffer.concat([source, NEWLINE]), dialect)[0] ?? [])
      : [];
    if (dialect.hasContext) {
      unpackContext(outer);
      pieces[0]?.shift();
    }
    const rowLike = pieces.filter(({ length }) => length >= shape.least);
    return rowLike.length < 2
      ? []
      : [...new Set(rowLike.flatMap(readingsOf).flatMap((cells) => identitiesOf(cells, outer)))];
  };
}
