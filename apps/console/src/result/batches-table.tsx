import type { ImportView } from '@feedwright/client';
import { rowsInWords, type SheetSpan } from '@feedwright/contracts/sheets';
import { figure, type Standing } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge';
import { Table } from '../ui/table';

type Batch = ImportView['batches'][number];
type Run = Batch & { lastNumber: number };

const BATCH_WORDS: Record<Batch['status'], Standing> = {
  committed: { label: 'In the catalog', tone: 'good' },
  failed: { label: 'Failed', tone: 'bad' },
  untried: { label: 'Not tried', tone: 'plain' },
};

/** There may be thousands of batches, so neighbours that fared alike share a line. */
function runsOf(batches: Batch[]): Run[] {
  const runs: Run[] = [];
  for (const batch of batches) {
    const run = runs.at(-1);
    if (run?.status !== batch.status) runs.push({ ...batch, lastNumber: batch.number });
    else
      Object.assign(run, {
        lastNumber: batch.number,
        items: run.items + batch.items,
        lastRow: batch.lastRow ?? run.lastRow,
      });
  }
  return runs;
}

const span = (first: number | null, last: number | null): string =>
  [...new Set([first, last].flatMap((number) => (number === null ? [] : figure(number))))].join(' to ');

export function BatchesTable({ batches, sheets }: { batches: Batch[]; sheets?: SheetSpan[] }): ReactNode {
  return (
    <div className="card divided">
      <Table
        label="Parts"
        headings={['Part', 'State', 'Rows of the file', { label: 'Items', numeric: true }]}
      >
        {runsOf(batches).map(({ number, lastNumber, status, firstRow, lastRow, items }) => (
          <tr key={number}>
            <th scope="row">{span(number, lastNumber)}</th>
            <td>
              <Badge {...BATCH_WORDS[status]} />
            </td>
            <td className="figures">
              {sheets && firstRow && lastRow
                ? rowsInWords(firstRow, lastRow, sheets)
                : span(firstRow, lastRow)}
            </td>
            <td className="numeric">{figure(items)}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
