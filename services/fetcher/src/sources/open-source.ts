import { FOLDERS_ARE_THE_OPERATORS, sourceKindOf } from '@feedwright/contracts';
import type { Egress } from '@feedwright/egress';
import type { SourcedFeed } from '../sourced-feeds';
import { httpSource } from './http-source';
import type { Source } from './source';
import { storeSource } from './store-source';
import { openDisk } from './stores/disk';

export async function openSource(
  { source, byOperator }: Pick<SourcedFeed, 'source' | 'byOperator'>,
  egress: Egress,
  signal: AbortSignal,
): Promise<Source> {
  switch (sourceKindOf(source.url)) {
    case 'http':
      return httpSource(source, egress, signal);
    case 'sftp':
      return storeSource(await (await import('./stores/sftp')).openSftp(source, egress, signal), source);
    case 's3':
      return storeSource(
        await (await import('./stores/s3')).openS3(source, byOperator, egress, signal),
        source,
      );
    default:
      if (!byOperator) throw new Error(FOLDERS_ARE_THE_OPERATORS);
      return storeSource(openDisk(signal), source);
  }
}
