import type { CatalogDefinition } from '@feedwright/client';
import type { ReactNode } from 'react';
import type { Labelled } from './field-frame';
import { optionsOf, Select, type Option } from './select';
import { TextField } from './text-field';

type Field = CatalogDefinition['fields'][string];

const YES_OR_NO = [
  { id: 'true', label: 'Yes' },
  { id: 'false', label: 'No' },
];

function choicesOf(field: Field | undefined): Option[] | undefined {
  if (field?.type !== 'enum' && field?.type !== 'boolean') return undefined;
  const values = field.type === 'enum' ? optionsOf(field.values) : YES_OR_NO;
  return field.required ? values : [...values, { id: '', label: 'Empty' }];
}

interface Props extends Labelled {
  field: Field | undefined;
  value: string;
  onChange: (value: string) => void;
  multiline?: boolean;
}

/** The first control of a dialog in which one value is given: a choice where the field has few values, else a text. */
export function ValueField({ field, multiline, ...props }: Props): ReactNode {
  const choices = choicesOf(field);
  return choices ? (
    <Select {...props} options={choices} autoFocus />
  ) : (
    <TextField {...props} multiline={multiline} autoFocus />
  );
}
