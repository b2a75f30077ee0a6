import { FOLDERS_ARE_THE_OPERATORS, sourceKindOf } from '@feedwright/contracts';
import type { SourcedFeed } from '../sourced-feeds';
import type { Source, Visit } from './source';
import { storeSource } from './store-source';
import { openDisk } from './stores/disk';

export async function openSource(
  { source, file, byOperator }: Pick<SourcedFeed, 'source' | 'file' | 'byOperator'>,
  visit: Visit,
): Promise<Source> {
  const { egress, signal } = visit;
  switch (sourceKindOf(source.url)) {
    case 'http':
      return (await import('./http/http-source')).httpSource(source, file, visit);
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
