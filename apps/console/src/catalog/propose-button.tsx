import type { RequestOf } from '@feedwright/client';
import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { openImport } from '../shell/addresses';
import { Button } from '../ui/button';
import { InlineFailure } from '../ui/states';

const KEEP = 'POST /v1/catalogs/{catalog}/overrides/keep';
const CLEAR = 'POST /v1/catalogs/{catalog}/overrides/clear';

type Props = { label: string } & ({ keep: RequestOf<typeof KEEP> } | { clear: RequestOf<typeof CLEAR> });

/** Opens the preview of keeping edits, or of going back to the supplier's values. */
export function ProposeButton({ label, ...wish }: Props): ReactNode {
  const propose = useCommand(
    (api) => ('keep' in wish ? api.call(KEEP, wish.keep) : api.call(CLEAR, wish.clear)),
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
