import { counted } from '@feedwright/words';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { Select } from '../ui/select';
import { Table } from '../ui/table';
import { listed } from '../words/figures';
import { Mistakes } from './controls';
import { useEditor } from './editor';
import { FieldRow } from './field-row';
import { columnRead, partsOf, slotsOf, type Part } from './parts';
import { freeName } from './renaming';
import type { SampleColumn } from './sample';
import { lacksColumn, takeColumn } from './source-select';

const HEADINGS = ['Field', 'Filled from', 'Holds', 'Values in the file', { label: 'Actions', unseen: true }];

/** A table for each catalog that the feed fills. */
export function FieldsTables(): ReactNode {
  const parts = partsOf(useEditor());
  const used = parts.flatMap(slotsOf).map(columnRead);
  const isInList = ({ header }: SampleColumn): boolean =>
    parts.some(({ path }) => path && header.startsWith(path));
  const unusedBy = ({ sampled }: Part): SampleColumn[] =>
    sampled.filter((column) => !used.includes(column) && !isInList(column));
  return parts.map((part) => <FieldsTable key={part.prefix} part={part} unused={unusedBy(part)} />);
}

function FieldsTable({ part, unused }: { part: Part; unused: SampleColumn[] }): ReactNode {
  const { draft } = useEditor();
  const slots = slotsOf(part);
  const isOwn = part.prefix === '';
  const suggestions = new Map(
    slots.flatMap((slot) => {
      const header = draft?.matches.find(({ field }) => field === slot.label)?.header;
      const column = unused.find((candidate) => candidate.header === header);
      return column && (!slot.rules.value || lacksColumn(slot)) ? [[slot, column]] : [];
    }),
  );

  function addField(letter: string): void {
    const column = unused.find((candidate) => candidate.letter === letter);
    const name = freeName(
      column?.drafted.name ?? 'new_field',
      slots.map((slot) => slot.name),
    );
    // Also without a column: a feed that fills every field by its name must not look for this one.
    part.columns.at(name).set(column?.rules);
    part.catalog
      .at('fields')
      .at(name)
      .set(column?.drafted.field ?? { type: 'text', owner: 'shared' });
  }
  return (
    <div className="card divided">
      <div className="toolbar row apart">
        <div>
          <h3>Catalog {part.name}</h3>
          {isOwn && unused.length > 0 && (
            <p className="muted">Not used: {listed(unused.map(({ label }) => label))}.</p>
          )}
          <Mistakes of={part.catalog.at('key').mistakes} />
        </div>
        {suggestions.size > 0 && (
          <Button
            icon={Sparkles}
            onPress={() => suggestions.forEach((column, slot) => takeColumn(slot, column))}
          >
            Take {counted(suggestions.size, 'suggestion')}
          </Button>
        )}
      </div>
      <Table stacks label={`Fields of ${part.name}`} headings={HEADINGS}>
        {slots.map((slot, place) => (
          // By place, so that a row keeps the focus while its name is typed.
          <FieldRow key={place} slot={slot} suggestion={suggestions.get(slot)} />
        ))}
      </Table>
      {!part.isLocked && (
        <div className="toolbar">
          <div className="narrow">
            <Select
              label={`Add a field to ${part.name}`}
              options={[
                ...unused.map(({ letter, label }) => ({ id: letter, label: `For the column “${label}”` })),
                { id: '', label: 'An empty one, for a formula or to fill in by hand' },
              ]}
              value={undefined}
              onChange={addField}
            />
          </div>
        </div>
      )}
    </div>
  );
}
