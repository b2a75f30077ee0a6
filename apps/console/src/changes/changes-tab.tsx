import './changes.css';
import type { ImportView, PartDetails, PreviewGroup } from '@feedwright/client';
import { counted, figure, plannedParts } from '@feedwright/words';
import { CheckCheck, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePages } from '../api/queries';
import { setFilters, useFilters } from '../shell/addresses';
import { SearchField } from '../ui/search-field';
import { Select } from '../ui/select';
import { Empty } from '../ui/states';
import { Paged } from '../ui/table';
import { AddedTable } from './added-table';
import { ChangedTable } from './changed-table';
import { Families } from './families';
import { GroupPicker } from './group-picker';
import { GROUPS } from './groups';
import { MovesChart } from './moves-chart';
import { PartPicker } from './part-picker';

/** A plan of several catalogs opens on its families. Each catalog can be looked at alone, like a plan of one. */
export function ChangesTab({ view }: { view: ImportView }): ReactNode {
  const { catalog } = useFilters();
  const parts = plannedParts(view);
  const part = parts.length > 1 ? parts.find((candidate) => candidate.catalog === catalog) : parts[0];
  return (
    <>
      {parts.length > 1 && <PartPicker parts={parts} selected={part?.catalog} />}
      {part ? (
        <CatalogChanges
          key={part.catalog}
          view={{ ...view, catalog: part.catalog, counts: part.counts }}
          details={part.details}
        />
      ) : (
        <Families key={view.plan} view={view} />
      )}
    </>
  );
}

interface Props {
  /** With the name and the counts of the catalog that is shown. */
  view: ImportView;
  details: PartDetails;
}

function CatalogChanges({ view, details }: Props): ReactNode {
  const filters = useFilters();
  const filled = GROUPS.filter(({ id }) => details.groups[id] > 0);
  const group = filled.find(({ id }) => id === filters.group) ?? filled[0];
  if (!group) {
    return (
      <div className="card">
        <Empty icon={CheckCheck} title="No differences">
          {counted(view.counts.unchanged, 'item')} compared, and the catalog already says the same.
        </Empty>
      </div>
    );
  }
  return (
    <>
      <GroupPicker counts={details.groups} unchanged={view.counts.unchanged} selected={group.id} />
      {group.id === 'changed' && <MovesChart moves={details.moves} field={filters.field} />}
      <ChangeList
        key={`${view.plan} ${group.id}`}
        view={view}
        details={details}
        group={group.id}
        meaning={group.meaning}
      />
    </>
  );
}

function ChangeList({
  view,
  details,
  group,
  meaning,
}: Props & { group: PreviewGroup; meaning: string }): ReactNode {
  const { search, field } = useFilters();
  const changes = usePages(
    'GET /v1/imports/{id}/changes',
    { id: view.id, catalog: view.catalog, group, field, search, labels: group !== 'added', limit: 50 },
    { version: view.plan },
  );
  const fields = Object.entries(details.fields).map(([id, count]) => ({
    id,
    label: `${id} (${figure(count)})`,
  }));
  const empty = (
    <Empty icon={SearchX} title="Nothing in this group matches">
      The search looks at item codes and at old and new values. Try another group, or fewer letters.
    </Empty>
  );
  return (
    <div className="card divided">
      <div className="toolbar row">
        <SearchField
          label="Search codes and values"
          initial={search}
          onSearch={(text) => setFilters({ search: text })}
        />
        {group === 'changed' && fields.length > 1 && (
          <Select
            label="Field"
            hideLabel
            options={[{ id: '', label: 'All fields' }, ...fields]}
            value={field ?? ''}
            onChange={(chosen) => setFilters({ field: chosen })}
          />
        )}
        <p className="muted small group-meaning">{meaning}</p>
      </div>
      <Paged query={changes} what="the changes" empty={empty}>
        {(items) =>
          group === 'added' ? (
            <AddedTable view={view} changes={items} />
          ) : (
            <ChangedTable view={view} changes={items} only={field} />
          )
        }
      </Paged>
    </div>
  );
}
