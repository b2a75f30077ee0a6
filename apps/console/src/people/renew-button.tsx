import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { Button } from '../ui/button';
import { InlineFailure } from '../ui/states';

export function RenewButton({ id, name }: { id: string; name: string }): ReactNode {
  const renew = useCommand((api) => api.call('POST /v1/tokens/{id}/renew', { id }));
  return (
    <>
      <Button
        variant="quiet"
        aria-label={`Renew ${name}`}
        isPending={renew.isPending}
        onPress={() => renew.mutate()}
      >
        Renew
      </Button>
      <InlineFailure error={renew.error} />
    </>
  );
}
