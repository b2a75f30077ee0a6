import type { Field } from '@feedwright/client';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Select } from '../ui/select';
import { TextField } from '../ui/text-field';
import { OWNER_WORDS, TYPE_WORDS } from '../words/fields';
import { listed } from '../words/figures';
import { Examples } from './examples';
import { columnFor, type Filling } from './matching';
import type { SampleColumn } from './sample';

const FIXED = 'fixed';

interface Props {
  name: string;
  field: Field;
  isKey: boolean;
  columns: SampleColumn[];
  source: Filling | undefined;
  suggestion: SampleColumn | undefined;
  onChange: (source: Filling | undefined) => void;
}

export function MatchRow({ name, field, isKey, columns, source, suggestion, onChange }: Props): ReactNode {
  const column = columnFor(source, columns);
  const kind = field.type === 'enum' ? listed(field.values, 'or') : TYPE_WORDS[field.type];
  const options = [
    { id: '', label: 'Not filled' },
    ...columns.map(({ letter, label }) => ({ id: letter, label })),
    { id: FIXED, label: 'The same value for every row' },
  ];
  return (
    <tr className="centred">
      <th scope="row" className="roomy">
        {name}{' '}
        {(isKey || field.required) && (
          <Badge tone={source ? 'plain' : 'warn'} label={isKey ? 'Identifies the item' : 'Required'} />
        )}
        <div className="muted small">{[kind, field.description].filter(Boolean).join(' · ')}</div>
      </th>
      <td className="source-cell whole-line">
        {field.owner === 'shop' ? (
          <span className="muted">{OWNER_WORDS.shop}</span>
        ) : (
          <Select
            label={`Column for ${name}`}
            hideLabel
            options={options}
            value={column?.letter ?? (source ? FIXED : '')}
            onChange={(id) => onChange(id === '' ? undefined : id === FIXED ? { value: '' } : { letter: id })}
          />
        )}
      </td>
      <td>
        {source && 'value' in source ? (
          <TextField
            label={`Value for ${name}`}
            hideLabel
            value={source.value}
            onChange={(value) => onChange({ value })}
          />
        ) : (
          <div className="row">
            {suggestion && (
              <Button variant="quiet" icon={Sparkles} onPress={() => onChange({ letter: suggestion.letter })}>
                Use “{suggestion.label}”
              </Button>
            )}
            <Examples column={column ?? suggestion} />
          </div>
        )}
      </td>
    </tr>
  );
}
