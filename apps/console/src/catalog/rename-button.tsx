import { useState, type ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { useMay } from '../session/session';
import { openImport, type ItemName } from '../shell/addresses';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/text-field';

interface Props {
  name: ItemName;
  keyFields: string[];
}

/** Opens the preview of giving an item another key. */
export function RenameButton({ name, keyFields }: Props): ReactNode {
  const [to, setTo] = useState<string[]>();
  const rename = useCommand(
    (api) => api.call('POST /v1/catalogs/{catalog}/renames', { ...name, to: to ?? name.key }),
    openImport,
  );
  if (!useMay('decide')) return null;
  return (
    <>
      <Button onPress={() => setTo(name.key)}>Rename</Button>
      {to && (
        <Dialog
          title="Give this item another code"
          submit="Preview the rename"
          command={rename}
          onSubmit={() => rename.mutate()}
          onClose={() => setTo(undefined)}
        >
          <p>It keeps its history and your edits. The supplier’s files must have the new code from now on.</p>
          {keyFields.map((field, part) => (
            <TextField
              key={field}
              label={`New ${field}`}
              value={to[part] ?? ''}
              onChange={(value) => setTo(to.with(part, value))}
              autoFocus={part === 0}
            />
          ))}
        </Dialog>
      )}
    </>
  );
}
