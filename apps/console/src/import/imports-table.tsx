import type { ImportStatus } from '@feedwright/client';
import { COUNT_WORDS, figure, standingOf } from '@feedwright/words';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { LIVE, usePages } from '../api/queries';
import { importAddress } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Empty } from '../ui/states';
import { Paged, Table } from '../ui/table';
import { Time } from '../ui/time';
import { nameOf, titleOf } from '../words/imports';

const COUNTS = (['added', 'changed', 'missing', 'rejected'] as const).map((count) => ({
  count,
  label: COUNT_WORDS[count].label,
  numeric: true,
}));

export function ImportsTable({ feed, status }: { feed?: string; status?: ImportStatus }): ReactNode {
  const imports = usePages('GET /v1/imports', { feed, status, limit: 30 }, LIVE);
  const empty = (
    <Empty icon={Inbox} title={status ? 'No import is in that state' : 'No imports yet'}>
      Each file that is sent to a feed appears here, with what it changed.
    </Empty>
  );
  return (
    <Paged query={imports} what="the imports" empty={empty}>
      {(entries) => (
        <Table stacks label="Imports" headings={['Import', 'State', ...COUNTS]}>
          {entries.map((entry) => (
            <tr key={entry.id} className="centred">
              <th scope="row" className="roomy">
                <Link href={importAddress(entry.id)} className="name-link">
                  {titleOf(entry)}
                </Link>
                <div className="muted small">
                  {!feed && `${entry.feed ?? entry.supplier} · `}
                  <Time at={entry.receivedAt} /> by {nameOf(entry.sentBy)}
                </div>
              </th>
              <td>
                <Badge {...standingOf(entry)} />
              </td>
              {COUNTS.map(({ count, label }) => (
                <td
                  key={count}
                  data-label={label}
                  className={entry.counts[count] > 0 ? 'numeric' : 'numeric muted dispensable'}
                >
                  {entry.counts[count] > 0 ? figure(entry.counts[count]) : '–'}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
    </Paged>
  );
}
