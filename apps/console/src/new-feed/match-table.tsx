import type { CatalogDefinition, Draft } from '@feedwright/client';
import { counted } from '@feedwright/words';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { Checkbox } from '../ui/checkbox';
import { Table } from '../ui/table';
import { listed } from '../words/figures';
import { MatchRow } from './match-row';
import { columnFor, sharedColumns, unfilledRequired, type Matching } from './matching';
import type { SampleColumn } from './sample';

interface Props {
  catalog: CatalogDefinition;
  columns: SampleColumn[];
  suggestions: Draft['matches'];
  matching: Matching;
  onChange: (matching: Matching) => void;
}

export function MatchTable({ catalog, columns, suggestions, matching, onChange }: Props): ReactNode {
  const { sources } = matching;
  const fill = (more: Matching['sources']): void =>
    onChange({ ...matching, sources: { ...sources, ...more } });
  const unused = columns.filter(
    (column) => !Object.values(sources).some((source) => columnFor(source, [column])),
  );
  const open = new Map(
    suggestions.flatMap(({ field, header }) => {
      const column = unused.find((candidate) => candidate.header === header);
      return column && !sources[field] ? [[field, column]] : [];
    }),
  );
  return (
    <div className="card divided">
      <div className="toolbar row apart">
        <p className="muted">
          {unused.length > 0
            ? `Not used: ${listed(unused.map(({ label }) => label))}.`
            : 'Every column of the file is used.'}
        </p>
        <Button
          icon={Sparkles}
          isDisabled={open.size === 0}
          onPress={() =>
            fill(Object.fromEntries([...open].map(([field, { letter }]) => [field, { letter }])))
          }
        >
          Take {open.size > 0 ? counted(open.size, 'suggestion') : 'suggestions'}
        </Button>
      </div>
      <Table stacks label="Fields" headings={['Field of the catalog', 'Filled from', 'Values in the file']}>
        {Object.entries(catalog.fields).map(([name, field]) => (
          <MatchRow
            key={name}
            name={name}
            field={field}
            isKey={catalog.key.includes(name)}
            columns={columns}
            source={sources[name]}
            suggestion={open.get(name)}
            onChange={(source) => fill({ [name]: source })}
          />
        ))}
      </Table>
      {unfilledRequired(catalog, matching).length > 0 && (
        <div className="toolbar">
          <Checkbox
            isSelected={matching.updatesOnly}
            onChange={(updatesOnly) => onChange({ ...matching, updatesOnly })}
          >
            This feed only updates items that exist, so it needs no column for a required field
          </Checkbox>
        </div>
      )}
      {sharedColumns(matching, columns).length > 0 && (
        <div className="toolbar">
          <Checkbox
            isSelected={matching.mayShareColumns}
            onChange={(mayShareColumns) => onChange({ ...matching, mayShareColumns })}
          >
            One column is meant to fill several fields
          </Checkbox>
        </div>
      )}
    </div>
  );
}
