import { freezeLookups, loadFeedSpec } from '@feedwright/catalog';
import { feedColumns, readsFileName, type FeedSpec } from '@feedwright/contracts';
import { lastValidatedFile } from '@feedwright/journal';
import { specOfFile } from '@feedwright/offers';
import type { Step } from '@feedwright/steps';
import type { WorkerPool } from '@feedwright/worker-pool';
import { parseFile } from './parse-file';

/** The pool shares its workers fairly, so a small file need not wait for a place here. */
const FILES_AT_ONCE = 16;

/** Finds the feed's columns in an import's file, and reads each row. A rehearsal gives the definition to try. */
export function parser(pool: WorkerPool, tried?: FeedSpec): Step {
  return {
    name: 'parser',
    concurrency: FILES_AT_ONCE,
    async run({ state: { id, tenant, source }, database, blobPrefix, signal, onProgress }) {
      if (source.kind !== 'file') throw new Error(`Import ${id} has no file to parse.`);
      const { feed, file, fileName, sha256, corrections } = source;
      const [defined, last] = await Promise.all([
        tried ??
          loadFeedSpec(database, tenant, feed).then((own) => specOfFile(database, tenant, own, source)),
        // One merge's file has little in common with the last.
        source.merge ? undefined : lastValidatedFile(database, tenant, feed),
      ]);
      const spec = {
        ...defined,
        lookups:
          defined.feed.lookups && (await database.transaction((tx) => freezeLookups(tx, tenant, defined))),
        fileName: [defined, ...(defined.parts ?? [])]
          .flatMap(feedColumns)
          .some(([, rules]) => readsFileName(rules))
          ? fileName
          : undefined,
      };
      const result = await parseFile(pool, {
        spec,
        file,
        sha256,
        corrections,
        previous: last?.accepted,
        blobPrefix,
        signal,
        onProgress,
      });
      return 'rejected' in result
        ? [{ type: 'ImportRejected', version: 1, ...result.rejected }]
        : [{ type: 'FileParsed', version: 1, basis: spec.basis, parsed: result.parsed }];
    },
  };
}
