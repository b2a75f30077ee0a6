import type { AppliedFile } from '@feedwright/catalog';
import type { FeedDefinition, FileSource, Hold } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readImport } from '@feedwright/journal';
import { timeInUtc } from '@feedwright/words';
import type { FileTimes } from '../file/later-files';

/** People know a file by its name, and not by its import's id. */
export async function fileNameOf(db: Queryable, { importId }: AppliedFile): Promise<string> {
  const { source } = (await readImport(db, importId)) ?? {};
  return source?.kind === 'file' ? source.fileName : 'a file';
}

/** `twin` is the latest applied file with the same bytes or content. */
export async function olderFileHold(
  {
    asOf,
    arrivedAt,
    merge,
    approvedAhead,
  }: Pick<FileTimes, 'asOf' | 'arrivedAt' | 'approvedAhead'> & Pick<FileSource, 'merge'>,
  mode: FeedDefinition['mode'],
  last: AppliedFile | undefined,
  twin: AppliedFile | undefined,
  nameOf: (file: AppliedFile) => Promise<string>,
): Promise<Hold[]> {
  if (!last) return [];
  const inWords = async (role: string, file: AppliedFile): Promise<string> =>
    `${role}: ${await nameOf(file)}, as of ${timeInUtc(file.asOf.toISOString())}`;
  if (new Date(asOf) < last.asOf) {
    return [
      {
        name: 'older-file',
        message: `This file is as of ${timeInUtc(new Date(asOf).toISOString())}, which is before the last applied file.`,
        examples: [await inWords('last applied', last)],
      },
    ];
  }
  // A merge says what the offers are now, however often they were so before.
  if (merge || !twin || twin.importId === last.importId) return [];
  // The usual prices may well be scheduled to come back after a sale.
  if (approvedAhead) return [];
  // A few values can well return, as stock does. Only a time that the file was given tells that from a stale copy.
  const isDatedLater = new Date(asOf) < new Date(arrivedAt) && new Date(asOf) > last.asOf;
  if (mode === 'partial' && isDatedLater) return [];
  return [
    {
      name: 'older-file',
      message: `This file repeats an earlier one that a different file has since replaced.${mode === 'partial' ? ' A later as-of time would show that it is new.' : ''}`,
      examples: [await inWords('the same content', twin), await inWords('last applied', last)],
    },
  ];
}
