import { NEXT_STEP_WORDS, OUTDATED_WORDS } from '@feedwright/words';
import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { useMay } from '../session/session';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { InlineFailure } from '../ui/states';

export function OutdatedNotice({ id }: { id: string }): ReactNode {
  const compare = useCommand((api) => api.call('POST /v1/imports/{id}/retry', { id }));
  const action = useMay('decide') && (
    <Button isPending={compare.isPending} onPress={() => compare.mutate()}>
      {NEXT_STEP_WORDS.compareAgain}
    </Button>
  );
  return (
    <Notice tone="warn" title={OUTDATED_WORDS.title} actions={action} announce>
      {OUTDATED_WORDS.meaning} <InlineFailure error={compare.error} />
    </Notice>
  );
}
