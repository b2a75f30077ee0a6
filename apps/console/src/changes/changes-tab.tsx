import './changes.css';
import type { ImportView, PlanDetails, PreviewGroup } from '@feedwright/client';
import { counted, figure } from '@feedwright/words';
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
import { GroupPicker } from './group-picker';
import { GROUPS } from './groups';
import { MovesChart } from './moves-chart';

interface Props {
  view: ImportView;
  details: PlanDetails;
}

export function ChangesTab({ view, details }: Props): ReactNode {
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
    { id: view.id, group, field, search, labels: group !== 'added', limit: 50 },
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
