import type { ImportEntryView, ImportStatus } from '@feedwright/client';
import { COUNT_WORDS, countInWords, countOf, figure, standingOf, type CountName } from '@feedwright/words';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { LIVE, usePages } from '../api/queries';
import { importAddress } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Empty } from '../ui/states';
import { Paged, Table } from '../ui/table';
import { Time, timeWithZone } from '../ui/time';
import { nameOf, titleOf } from '../words/imports';

const COUNTS = (['added', 'changed', 'missing', 'rejected'] as const).map((count) => ({
  count,
  label: COUNT_WORDS[count].label,
  numeric: true,
}));

/** Over all catalogs that the import fills. A row with a problem counts once, though it may fill several. */
function totalOf(entry: ImportEntryView, name: CountName): number {
  const { counts, parts = {} } = entry.committed ?? entry;
  const figures = [counts, ...Object.values(parts)].map((own) => countOf(own, name));
  return name === 'rejected' ? Math.max(...figures) : figures.reduce((sum, count) => sum + count);
}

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
                  {totalOf(entry, 'setAside') > 0 &&
                    ` · ${countInWords('setAside', totalOf(entry, 'setAside'))}`}
                  {entry.effectiveAt && ` · effective ${timeWithZone(entry.effectiveAt)}`}
                </div>
              </th>
              <td>
                <Badge {...standingOf(entry)} />
              </td>
              {COUNTS.map(({ count, label }) => (
                <td
                  key={count}
                  data-label={label}
                  className={totalOf(entry, count) > 0 ? 'numeric' : 'numeric muted dispensable'}
                >
                  {totalOf(entry, count) > 0 ? figure(totalOf(entry, count)) : '–'}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
    </Paged>
  );
}
