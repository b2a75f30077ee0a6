import type { Family, ImportView, PlannedChange } from '@feedwright/client';
import {
  asideInWords,
  counted,
  COUNT_WORDS,
  fateOf,
  GROUP_WORDS,
  hasWritten,
  keyInWords,
} from '@feedwright/words';
import { SearchX } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { usePages } from '../api/queries';
import { ItemLink } from '../catalog/item-link';
import { useCatalog } from '../catalog/use-catalog';
import { setFilters, useFilters } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { SearchField } from '../ui/search-field';
import { Empty } from '../ui/states';
import { Paged, Table } from '../ui/table';
import { Value } from '../ui/value';
import { ChangeActions, useActionsHeading } from './change-actions';
import { NO_FIELDS } from './changed-table';
import { FieldChangeCells } from './field-change-cells';

const FATE_WORDS = { ...COUNT_WORDS, rejected: GROUP_WORDS.rejected, 'set aside': GROUP_WORDS.setAside };

/** Each item with the changes to all that belongs to it. */
export function Families({ view }: { view: ImportView }): ReactNode {
  const { search } = useFilters();
  const families = usePages(
    'GET /v1/imports/{id}/families',
    { id: view.id, key: search, limit: 20 },
    { version: view.plan },
  );
  const empty = (
    <Empty icon={SearchX} title={search ? 'No changes under that code' : 'No differences'}>
      {search
        ? `Type a whole code from ${view.catalog}. To search in values, list one catalog.`
        : 'The catalogs already say the same.'}
    </Empty>
  );
  const actions = useActionsHeading();
  const sides = [hasWritten(view) ? 'Before' : 'In the catalog', 'New'];
  return (
    <div className="card divided">
      <div className="toolbar row">
        <SearchField
          label={`Find a code in ${view.catalog}`}
          initial={search}
          onSearch={(text) => setFilters({ search: text })}
        />
      </div>
      <Paged query={families} what="the changes" empty={empty}>
        {(items) => (
          <Table
            stacks
            label="Changes by family"
            headings={['Item', 'Field', ...sides, { label: 'Effect', numeric: true }, ...actions]}
          >
            {items.map((family, place) => (
              <FamilyRows key={place} view={view} family={family} />
            ))}
          </Table>
        )}
      </Paged>
    </div>
  );
}

function FamilyRows({ view, family }: { view: ImportView; family: Family }): ReactNode {
  const { catalog, key, changes, more } = family;
  const columns = 5 + useActionsHeading().length;
  const isNew = changes.some(
    (change) => change.catalog === catalog && (change.kind === 'added' || change.renamedFrom),
  );
  return (
    <>
      <tr className="family">
        <th scope="row" colSpan={columns} className="clipped">
          {isNew && !hasWritten(view) ? (
            <Value of={keyInWords(key)} />
          ) : (
            <ItemLink item={{ catalog, supplier: view.supplier, key: Object.values(key) }} />
          )}
        </th>
      </tr>
      {changes.map((change, place) => (
        <MemberRows key={place} family={family} change={change} />
      ))}
      {more > 0 && (
        <tr>
          <td colSpan={columns} className="muted">
            And {counted(more, 'more change')}. List one catalog to see them.
          </td>
        </tr>
      )}
    </>
  );
}

function MemberRows({ family, change }: { family: Family; change: PlannedChange }): ReactNode {
  const { catalog = family.catalog, key, kind, deleted } = change;
  const definition = useCatalog(catalog);
  // The family's heading has named the parent already.
  const link = definition?.fields[definition.belongsTo ?? ''];
  const implied =
    link?.type === 'reference' && link.to === family.catalog ? definition?.belongsTo : undefined;
  const ownKey = Object.entries(key).flatMap(([field, value]) => (field === implied ? [] : value));
  const isWhole = kind === 'added' || deleted;
  const lines = isWhole ? [] : change.fields;
  const { label, tone } = FATE_WORDS[fateOf(change)];
  const item = (
    <th scope="row" rowSpan={lines.length || 1} className="member">
      <Badge tone={tone} label={label} /> <span className="muted">{catalog}</span>{' '}
      {catalog !== family.catalog && <bdi>{keyInWords(ownKey)}</bdi>}{' '}
      {change.aside && <span className="aside-reason muted small">{asideInWords(change.aside)}</span>}
    </th>
  );
  if (lines.length > 0) {
    return lines.map((field, line) => (
      <tr key={line} className={line > 0 ? 'continued' : undefined}>
        {line === 0 && item}
        <FieldChangeCells change={field} definition={definition} />
        {line === 0 && <ChangeActions change={change} rowSpan={lines.length} />}
      </tr>
    ));
  }
  const values = change.fields.flatMap(({ field, old, new: wanted }) => {
    const value = deleted ? old : wanted;
    return value === null || field in key || field === implied ? [] : { field, value };
  });
  return (
    <tr>
      {item}
      <td colSpan={4} className="member-values">
        {NO_FIELDS[kind] ??
          values.map(({ field, value }) => (
            <Fragment key={field}>
              <span className="clipped" title={value}>
                <span className="muted">{field}</span> <Value of={value} />
              </span>{' '}
            </Fragment>
          ))}
      </td>
      <ChangeActions change={change} />
    </tr>
  );
}
