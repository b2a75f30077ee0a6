import type { InputOf } from '@feedwright/client';
import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { openImport } from '../shell/addresses';
import { Button } from '../ui/button';
import { InlineFailure } from '../ui/states';

interface Props {
  edits: InputOf<'POST /v1/catalogs/{catalog}/overrides/clear'>;
  label: string;
}

/** Opens a preview of going back to the supplier's values. */
export function ClearEdits({ edits, label }: Props): ReactNode {
  const clear = useCommand(
    (api) => api.call('POST /v1/catalogs/{catalog}/overrides/clear', edits),
    openImport,
  );
  return (
    <>
      <Button variant="quiet" isPending={clear.isPending} onPress={() => clear.mutate()}>
        {label}
      </Button>
      <InlineFailure error={clear.error} />
    </>
  );
}
