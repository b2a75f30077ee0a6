import type { ReactNode } from 'react';
import { useSendFile } from '../api/upload';
import { FileDrop } from '../ui/file-drop';
import { Failure } from '../ui/states';

export function SendFile({ feed }: { feed: string }): ReactNode {
  const { send, sentFraction, error } = useSendFile(feed);
  return (
    <div className="stack">
      <FileDrop label="Drop the latest file here" onFile={send} sentFraction={sentFraction} />
      <Failure error={error} title="The file was not received" />
    </div>
  );
}
