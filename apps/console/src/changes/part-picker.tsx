import { COUNT_WORDS, figure, type PlannedPart } from '@feedwright/words';
import type { ReactNode } from 'react';
import { setFilters } from '../shell/addresses';
import { Select } from '../ui/select';
import { Table } from '../ui/table';
import { NO_LIST_FILTERS } from './list-filters';

const ALWAYS_SHOWN = ['added', 'changed', 'unchanged'];
const COUNTS = [
  'added',
  'changed',
  'reactivated',
  'missing',
  'deactivated',
  'deleted',
  'setAside',
  'rejected',
  'unchanged',
] as const;

/** The counts of every catalog that the import fills, and the choice of what to list below them. */
export function PartPicker({
  parts,
  selected,
}: {
  parts: PlannedPart[];
  selected: string | undefined;
}): ReactNode {
  const shown = COUNTS.filter(
    (name) => ALWAYS_SHOWN.includes(name) || parts.some(({ counts }) => counts[name]),
  );
  const headings = shown.map((name) => ({ label: COUNT_WORDS[name].label, numeric: true }));
  return (
    <div className="card divided">
      <Table stacks label="Catalogs" headings={['Catalog', ...headings]}>
        {parts.map(({ catalog, counts }) => (
          <tr key={catalog}>
            <th scope="row">{catalog}</th>
            {shown.map((name) => (
              <td
                key={name}
                data-label={COUNT_WORDS[name].label}
                className={counts[name] ? 'numeric' : 'numeric muted dispensable'}
              >
                {counts[name] ? figure(counts[name]) : '–'}
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <div className="toolbar row">
        <Select
          label="Changes to list"
          hideLabel
          options={[
            { id: '', label: 'All, by family' },
            ...parts.map(({ catalog }) => ({ id: catalog, label: `Only ${catalog}` })),
          ]}
          value={selected ?? ''}
          onChange={(catalog) => setFilters({ catalog, ...NO_LIST_FILTERS, search: undefined })}
        />
      </div>
    </div>
  );
}
