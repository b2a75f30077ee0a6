import type { ReactNode } from 'react';
import { Checkbox } from '../ui/checkbox';
import { Select } from '../ui/select';
import { Table } from '../ui/table';
import { TextField } from '../ui/text-field';
import { TYPE_WORDS } from '../words/fields';
import { Examples } from './examples';
import type { NewField } from './new-fields';

/** Those that need no further settings. */
const TYPES = ['text', 'integer', 'decimal', 'boolean', 'date', 'timestamp', 'gtin'] as const;

const HEADINGS = [
  'Column of the file',
  'Field name',
  'Holds',
  'Identifies the item',
  'Editable by hand',
  'Values in the file',
];

export function NewFieldsTable({
  fields,
  onChange,
}: {
  fields: NewField[];
  onChange: (fields: NewField[]) => void;
}): ReactNode {
  return (
    <div className="card divided">
      <Table stacks label="Fields" headings={HEADINGS}>
        {fields.map((field, place) => (
          <NewFieldRow
            key={place}
            row={field}
            onChange={(changes) => onChange(fields.with(place, { ...field, ...changes }))}
          />
        ))}
      </Table>
    </div>
  );
}

function NewFieldRow({
  row,
  onChange,
}: {
  row: NewField;
  onChange: (changes: Partial<NewField>) => void;
}): ReactNode {
  const { column, isUsed, name, field, isKey } = row;
  const { label } = column;
  return (
    <tr className="centred">
      <th scope="row" className="roomy">
        <Checkbox isSelected={isUsed} onChange={(yes) => onChange({ isUsed: yes })}>
          {label}
        </Checkbox>
      </th>
      {isUsed ? (
        <>
          <td className="roomy whole-line">
            <TextField
              label={`Field name for ${label}`}
              hideLabel
              value={name}
              onChange={(typed) => onChange({ name: typed })}
            />
          </td>
          <td className="roomy whole-line">
            <Select
              label={`What ${label} holds`}
              hideLabel
              options={TYPES.map((id) => ({ id, label: TYPE_WORDS[id] }))}
              value={TYPES.find((type) => type === field.type)}
              onChange={(type) => onChange({ field: { type, owner: field.owner } })}
            />
          </td>
          <td data-label="Identifies the item">
            <Checkbox
              aria-label={`${label} identifies the item`}
              isSelected={isKey}
              // A code that looks like a number must keep its zeros.
              onChange={(yes) =>
                onChange({ isKey: yes, field: yes ? { type: 'text', owner: 'supplier' } : field })
              }
            />
          </td>
          <td data-label="Editable by hand">
            <Checkbox
              aria-label={`${label} is editable by hand`}
              isDisabled={isKey}
              isSelected={field.owner === 'shared'}
              onChange={(yes) => onChange({ field: { ...field, owner: yes ? 'shared' : 'supplier' } })}
            />
          </td>
        </>
      ) : (
        <td colSpan={4} className="muted">
          Not used
        </td>
      )}
      <td>
        <Examples column={column} />
      </td>
    </tr>
  );
}
