import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { useCommand } from '../api/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { InlineFailure } from '../ui/states';
import { confirmed, Consequences } from './review';

export function RemoveFeed({ feed }: { feed: string }): ReactNode {
  const ask = useCommand((api) => api.call('DELETE /v1/feeds/{feed}', { feed, dryRun: true }));
  const remove = useCommand(
    (api) => api.call('DELETE /v1/feeds/{feed}', { feed, confirm: confirmed(ask.data) }),
    () => navigate('/'),
  );
  return (
    <>
      <Button icon={Trash2} isPending={ask.isPending} onPress={() => ask.mutate()}>
        Remove the feed
      </Button>
      <InlineFailure error={ask.error} />
      {ask.data && (
        <Dialog
          title={`Remove the feed ${feed}?`}
          submit="Yes, remove it"
          dismiss="Keep it"
          danger
          command={remove}
          onSubmit={() => remove.mutate()}
          onClose={ask.reset}
        >
          <p>It takes no more files. Its past imports stay. To stop it for a while, pause it instead.</p>
          <Consequences defined={ask.data.defined} />
        </Dialog>
      )}
    </>
  );
}
