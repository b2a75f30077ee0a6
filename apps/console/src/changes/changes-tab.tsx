import './changes.css';
import type { HoldName, ImportView, PartDetails, PreviewGroup } from '@feedwright/client';
import { counted, figure, HOLD_WORDS, plannedParts } from '@feedwright/words';
import { CheckCheck, SearchX, X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { usePages } from '../api/queries';
import { changesRequest } from '../api/searches';
import { setFilters, useFilters } from '../shell/addresses';
import { Button } from '../ui/button';
import { SearchField } from '../ui/search-field';
import { Select } from '../ui/select';
import { Empty } from '../ui/states';
import { Paged } from '../ui/table';
import { AddedTable } from './added-table';
import { ChangedTable } from './changed-table';
import { Families } from './families';
import { GroupPicker } from './group-picker';
import { GROUPS } from './groups';
import { binIn, chartedField, MovesChart, rangeOf } from './moves-chart';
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
  // The hold is gone once its items are set aside.
  const hold = view.holds.find((name) => name === filters.hold);
  // An edit that is set or removed with the value staying as it is counts as unchanged, but is listed as changed.
  const onlyMarked = details.groups.changed - view.counts.changed;
  return (
    <>
      <GroupPicker
        counts={details.groups}
        unchanged={Math.max(0, view.counts.unchanged - onlyMarked)}
        selected={hold ? null : group.id}
      />
      {group.id === 'changed' && !hold && (
        <MovesChart moves={details.moves} field={filters.field} chosen={binIn(filters.bin).bin} />
      )}
      <ChangeList
        key={`${view.plan} ${hold ?? group.id}`}
        view={view}
        details={details}
        of={hold ? { hold } : { group: group.id }}
        meaning={hold ? HOLD_WORDS[hold].why : group.meaning}
      />
    </>
  );
}

const ORDERS = [
  { id: '', label: 'In the file’s order' },
  { id: 'move', label: 'Largest move first' },
];

function ChangeList({
  view,
  details,
  of: { group, hold },
  meaning,
}: Props & { of: { group?: PreviewGroup; hold?: HoldName }; meaning: string }): ReactNode {
  const { search, field, sort, ...filters } = useFilters();
  const hasFields = group === 'changed' || hold === 'value-jump';
  const hasMoves = hasFields && Object.keys(details.moves).length > 0;
  const { bin, ...range } = binIn(hasMoves ? filters.bin : undefined);
  const order = hasMoves && sort === 'move' ? sort : undefined;
  const changes = usePages(
    'GET /v1/imports/{id}/changes',
    changesRequest({
      id: view.id,
      catalog: filters.catalog && view.catalog,
      group,
      hold,
      field,
      search,
      ...range,
      sort: order,
    }),
    { version: view.plan },
  );
  const fields = Object.entries(details.fields).map(([id, count]) => ({
    id,
    label: `${id} (${figure(count)})`,
  }));
  const empty = (
    <Empty icon={SearchX} title="Nothing in this group matches">
      The search looks at codes, names, and old and new values. Try another group, or fewer letters.
    </Empty>
  );
  const list = useRef<HTMLDivElement>(null);
  // On a phone, the list lies far below the hold that was asked for its items.
  useEffect(() => {
    if (hold && (list.current?.getBoundingClientRect().top ?? 0) > innerHeight)
      list.current?.scrollIntoView();
  }, [hold]);
  return (
    <div ref={list} className="card divided">
      <div className="toolbar row">
        <SearchField
          label="Search codes, names and values"
          initial={search}
          onSearch={(text) => setFilters({ search: text, group: group ?? filters.group })}
        />
        {hasFields && fields.length > 1 && (
          <Select
            label="Field"
            hideLabel
            options={[{ id: '', label: 'All fields' }, ...fields]}
            value={field ?? ''}
            onChange={(chosen) => setFilters({ field: chosen, bin: undefined })}
          />
        )}
        {hasMoves && (
          <Select
            label="Order"
            hideLabel
            options={ORDERS}
            value={order ?? ''}
            // Otherwise every stock that was zero would come before the prices.
            onChange={(chosen) =>
              setFilters({ sort: chosen, field: chosen ? chartedField(details.moves, field) : field })
            }
          />
        )}
        {bin !== undefined && <ActiveFilter name="bin" label={`Moves ${rangeOf(bin)}`} />}
        {hold && <ActiveFilter name="hold" label={HOLD_WORDS[hold].title} />}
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

function ActiveFilter({ name, label }: { name: string; label: string }): ReactNode {
  return (
    <Button
      icon={X}
      aria-label={`Drop the filter: ${label}`}
      onPress={() => setFilters({ [name]: undefined })}
    >
      {label}
    </Button>
  );
}
