import type { ImportView } from '@feedwright/client';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';

export function CancelImport({ view: { id, batches } }: { view: ImportView }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const cancel = useCommand(
    (api) => api.call('POST /v1/imports/{id}/cancel', { id }),
    () => setAsking(false),
  );
  return (
    <>
      <Button onPress={() => setAsking(true)}>Cancel import</Button>
      {isAsking && (
        <Dialog
          title="Cancel this import?"
          submit="Yes, cancel it"
          dismiss="Keep it"
          danger
          command={cancel}
          onSubmit={() => cancel.mutate()}
          onClose={() => setAsking(false)}
        >
          <p>
            {batches.length > 1
              ? 'It is applied in parts. Those that are already in the catalog stay there, and can be undone.'
              : 'The catalog stays as it is.'}
          </p>
        </Dialog>
      )}
    </>
  );
}
