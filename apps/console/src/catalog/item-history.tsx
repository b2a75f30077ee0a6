import '../result/timeline.css';
import './item-history.css';
import type { CatalogDefinition, ChangeKind, TracedEntry } from '@feedwright/client';
import { placeInWords } from '@feedwright/contracts/sheets';
import type { Standing } from '@feedwright/words';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { usePages } from '../api/queries';
import { FieldChangeCells } from '../changes/field-change-cells';
import { importAddress, type ItemName } from '../shell/addresses';
import { Empty } from '../ui/states';
import { Paged, Table } from '../ui/table';
import { Time } from '../ui/time';
import { ItemLink } from './item-link';
import { OfferOrigins } from './item-offers';

const KINDS: Record<ChangeKind, Standing> = {
  added: { label: 'Added', tone: 'good' },
  changed: { label: 'Changed', tone: 'info' },
  reactivated: { label: 'Put back on sale', tone: 'good' },
  deactivated: { label: 'Taken off sale', tone: 'warn' },
  missing: { label: 'Found missing', tone: 'warn' },
  unchanged: { label: 'Kept as it was', tone: 'plain' },
  rejected: { label: 'Refused', tone: 'bad' },
};

const SOURCES: Record<TracedEntry['source'], string> = {
  file: 'a file',
  override: 'an edit',
  undo: 'an undo',
  repair: 'a repair',
  review: 'a review of set-aside items',
  outside: 'another program, directly in the database',
  definition: 'a change of the definition',
};

export function ItemHistory({
  name,
  definition,
}: {
  name: ItemName;
  definition: CatalogDefinition | undefined;
}): ReactNode {
  const history = usePages('GET /v1/catalogs/{catalog}/history', { ...name, limit: 20 });
  const empty = (
    <Empty icon={History} title="No history yet">
      This item has not changed since Feedwright began to watch the catalog.
    </Empty>
  );
  return (
    <div className="card padded">
      <Paged query={history} what="the history" empty={empty}>
        {(entries) => (
          <ol className="timeline history">
            {entries.map((entry, place) => (
              <li key={place} data-tone={KINDS[entry.kind].tone}>
                <Cause entry={entry} />
                {entry.fields.length > 0 && (
                  <Table
                    stacks
                    label={`Change ${entries.length - place}`}
                    headings={['Field', 'Before', 'New', { label: 'Effect', numeric: true }]}
                  >
                    {entry.fields.map((change) => (
                      <tr key={change.field}>
                        <FieldChangeCells change={change} definition={definition} />
                      </tr>
                    ))}
                  </Table>
                )}
              </li>
            ))}
          </ol>
        )}
      </Paged>
    </div>
  );
}

function Cause({
  entry: { kind, source, importId, fileName, row, sheet, at, actor, approvedBy, merge },
}: {
  entry: TracedEntry;
}): ReactNode {
  const cause = merge ? `a merge of ${merge.catalog}` : (fileName ?? SOURCES[source]);
  return (
    <div>
      <strong>{KINDS[kind].label}</strong> by{' '}
      {importId ? <Link href={importAddress(importId)}>{cause}</Link> : cause}
      {row !== null && !merge && `, ${placeInWords({ row, sheet })}`}
      <p className="muted small">
        <Time at={at} exact /> · {actor}
        {approvedBy && ` · approved by ${approvedBy}`}
      </p>
      {merge?.winner && (
        <>
          <p>
            Won by <ItemLink item={{ catalog: merge.catalog, ...merge.winner }} /> of{' '}
            <bdi>{merge.winner.supplier}</bdi>
          </p>
          <OfferOrigins origins={merge.winner.origins} />
        </>
      )}
    </div>
  );
}
