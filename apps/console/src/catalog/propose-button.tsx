import type { RequestOf } from '@feedwright/client';
import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { openImport } from '../shell/addresses';
import { Button } from '../ui/button';
import { InlineFailure } from '../ui/states';

const SET = 'POST /v1/catalogs/{catalog}/overrides';
const CLEAR = 'POST /v1/catalogs/{catalog}/overrides/clear';

type Props = { label: string } & ({ set: RequestOf<typeof SET> } | { clear: RequestOf<typeof CLEAR> });

/** Opens the preview of setting an override, or of going back to the supplier's values. */
export function ProposeButton({ label, ...wish }: Props): ReactNode {
  const propose = useCommand(
    (api) => ('set' in wish ? api.call(SET, wish.set) : api.call(CLEAR, wish.clear)),
    openImport,
  );
  return (
    <>
      <Button variant="quiet" isPending={propose.isPending} onPress={() => propose.mutate()}>
        {label}
      </Button>
      <InlineFailure error={propose.error} />
    </>
  );
}
