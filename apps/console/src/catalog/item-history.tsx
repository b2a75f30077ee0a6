import '../result/timeline.css';
import './item-history.css';
import type { CatalogDefinition, ChangeKind, TracedEntry } from '@feedwright/client';
import { COUNT_WORDS, type Standing } from '@feedwright/words';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePages } from '../api/queries';
import { FieldChangeCells } from '../changes/field-change-cells';
import { setFilters, useFilters, type ItemName } from '../shell/addresses';
import { Section } from '../ui/page';
import { optionsOf, Select } from '../ui/select';
import { Empty } from '../ui/states';
import { Paged, Table } from '../ui/table';
import { Time } from '../ui/time';
import { fieldsBesideKey } from '../words/fields';
import { actorInWords } from '../words/imports';
import { EntryOrigin } from './entry-origin';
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

const RETURNED: Standing = { label: 'No longer missing', tone: 'good' };

const standingOf = ({ kind, returned, renamedFrom }: TracedEntry): Standing =>
  renamedFrom && kind === 'changed' ? COUNT_WORDS.renamed : returned ? RETURNED : KINDS[kind];

export function ItemHistory({
  name,
  definition,
}: {
  name: ItemName;
  definition: CatalogDefinition | undefined;
}): ReactNode {
  const { field } = useFilters();
  const history = usePages('GET /v1/catalogs/{catalog}/history', { ...name, field, limit: 20 });
  const fields = definition ? fieldsBesideKey(definition).map(([each]) => each) : [];
  const filter = (
    <Select
      label="History of"
      hideLabel
      options={[{ id: '', label: 'All fields' }, ...optionsOf(fields)]}
      value={field ?? ''}
      onChange={(chosen) => setFilters({ field: chosen })}
    />
  );
  const empty = (
    <Empty icon={History} title="No history yet">
      This {field ? 'field' : 'item'} has not changed since Feedwright began to watch the catalog.
    </Empty>
  );
  return (
    <Section title="History" aside={filter}>
      <div className="card padded">
        <Paged query={history} what="the history" empty={empty}>
          {(entries) => (
            <ol className="timeline history">
              {entries.map((entry, place) => (
                <li key={place} data-tone={standingOf(entry).tone}>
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
    </Section>
  );
}

function Cause({ entry }: { entry: TracedEntry }): ReactNode {
  const { at, actor, approvedBy, merge } = entry;
  return (
    <div>
      <strong>{standingOf(entry).label}</strong> by <EntryOrigin entry={entry} />
      <p className="muted small">
        <Time at={at} exact /> · {actorInWords(actor)}
        {approvedBy && ` · approved by ${actorInWords(approvedBy)}`}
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
