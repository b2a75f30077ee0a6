import type { Pulling } from '@feedwright/sources';
import type { Resources } from '../command';
import { checkFileSize, receiveFile, storeUpload } from '../imports/receive-file';

/** A fetched file is stored and received as if the feed's supplier had uploaded it. */
export function pullingOf(resources: Pick<Resources, 'database' | 'blobs' | 'limits' | 'egress'>): Pulling {
  const { database, blobs, limits, egress } = resources;
  return {
    database,
    blobs,
    egress,
    store(key, content, declaredBytes) {
      checkFileSize(declaredBytes, limits);
      return storeUpload(resources, key, content);
    },
    receive: ({ tenant, name: feed }, { fileName, asOf, file, sha256, actor }, idempotencyKey) =>
      receiveFile(
        { ...resources, caller: { tenant, role: 'supplier', feed, actor } },
        { feed, fileName, asOf: asOf.toISOString(), content: { file, sha256 }, idempotencyKey },
      ),
  };
}
