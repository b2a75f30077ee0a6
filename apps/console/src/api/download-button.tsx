import type { Client, Download } from '@feedwright/client';
import { Download as DownloadIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { InlineFailure } from '../ui/states';
import { useCommand } from './queries';

const KEEP_ADDRESS_MS = 60_000;

/** A plain link could not carry the token. */
async function save({ fileName, body }: Download): Promise<void> {
  const parts: BlobPart[] = [];
  for await (const chunk of body) parts.push(new Blob([chunk.slice()]));
  const href = URL.createObjectURL(new Blob(parts));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}

interface Props {
  from: (api: Client) => Promise<Download>;
  children: ReactNode;
}

export function DownloadButton({ from, children }: Props): ReactNode {
  const download = useCommand(async (api) => save(await from(api)));
  return (
    <>
      <Button icon={DownloadIcon} isPending={download.isPending} onPress={() => download.mutate()}>
        {children}
      </Button>
      <InlineFailure error={download.error} />
    </>
  );
}
