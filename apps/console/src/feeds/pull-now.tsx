import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { openImport } from '../shell/addresses';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';

export function PullNow({ feed, merges }: { feed: string; merges: boolean }): ReactNode {
  const pull = useCommand(
    (api) => api.call('POST /v1/feeds/{feed}/fetch', { feed }),
    ({ importId }) => importId && openImport({ id: importId }),
  );
  return (
    <>
      <Button icon={RefreshCw} isPending={pull.isPending} onPress={() => pull.mutate()}>
        {merges ? 'Merge now' : 'Pull now'}
      </Button>
      {(pull.isError || pull.data?.importId === null) && (
        <Dialog
          title={merges ? 'No new merge' : 'No new file'}
          submit="Close"
          dismiss={null}
          command={pull}
          onSubmit={pull.reset}
          onClose={pull.reset}
        >
          {pull.data && <p>{pull.data.failure ?? pull.data.message}</p>}
        </Dialog>
      )}
    </>
  );
}
