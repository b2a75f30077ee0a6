import { useState, type ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { openImport, type ItemName } from '../shell/addresses';
import { Dialog } from '../ui/dialog';
import { ValueField } from '../ui/value-field';
import { useCatalog } from './use-catalog';

interface Props {
  name: ItemName;
  field: string;
  description: string | undefined;
  current: string;
  onClose: () => void;
}

export function EditDialog({ name, field, description, current, onClose }: Props): ReactNode {
  const [value, setValue] = useState(current);
  const definition = useCatalog(name.catalog)?.fields[field];
  const edit = useCommand(
    (api) => api.call('POST /v1/catalogs/{catalog}/overrides', { ...name, field, value: value || null }),
    openImport,
  );
  return (
    <Dialog
      title={`Edit ${field}`}
      submit="Preview the edit"
      command={edit}
      onSubmit={() => edit.mutate()}
      onClose={onClose}
    >
      <p>Your value stays through every import, until you take the supplier’s again.</p>
      <ValueField
        field={definition}
        label="Your value"
        description={description}
        value={value}
        onChange={setValue}
        multiline={/[\r\n]/.test(current)}
      />
    </Dialog>
  );
}
