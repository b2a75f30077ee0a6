import type { AppliedFile } from '@feedwright/catalog';
import type { FeedDefinition, FileSource, Hold } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readImport } from '@feedwright/journal';
import { timeInUtc } from '@feedwright/words';
import type { FileTimes } from '../file/later-files';

type NamedFile = AppliedFile & { name: string };

/** People know a file by its name, and not by its import's id. */
export async function withName(db: Queryable, file: AppliedFile | undefined): Promise<NamedFile | undefined> {
  if (!file) return undefined;
  const { source } = (await readImport(db, file.importId)) ?? {};
  return { ...file, name: source?.kind === 'file' ? source.fileName : 'a file' };
}

const fileInWords = ({ name, asOf }: NamedFile): string => `${name}, as of ${timeInUtc(asOf.toISOString())}`;

/** `twin` is the latest applied file with the same bytes or content. */
export function olderFileHold(
  {
    asOf,
    arrivedAt,
    merge,
    approvedAhead,
  }: Pick<FileTimes, 'asOf' | 'arrivedAt' | 'approvedAhead'> & Pick<FileSource, 'merge'>,
  mode: FeedDefinition['mode'],
  last: NamedFile | undefined,
  twin: NamedFile | undefined,
): Hold[] {
  if (!last) return [];
  const examples = [`last applied: ${fileInWords(last)}`];
  if (new Date(asOf) < last.asOf) {
    return [
      {
        name: 'older-file',
        message: `This file is as of ${timeInUtc(new Date(asOf).toISOString())}, which is before the last applied file.`,
        examples,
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
  examples.unshift(`the same content: ${fileInWords(twin)}`);
  return [
    {
      name: 'older-file',
      message: `This file repeats an earlier one that a different file has since replaced.${mode === 'partial' ? ' A later as-of time would show that it is new.' : ''}`,
      examples,
    },
  ];
}
