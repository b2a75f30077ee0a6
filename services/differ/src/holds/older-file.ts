import type { AppliedFile } from '@feedwright/catalog';
import type { FeedDefinition, FileSource, Hold } from '@feedwright/contracts';
import type { FileFacts } from '../file/file-proposal';

/** `twin` is the latest applied file with the same bytes or content. */
export function olderFileHold(
  {
    asOf,
    arrivedAt,
    merge,
    approvedAhead,
  }: Pick<FileFacts, 'asOf' | 'arrivedAt' | 'approvedAhead'> & Pick<FileSource, 'merge'>,
  mode: FeedDefinition['mode'],
  last: AppliedFile | undefined,
  twin: AppliedFile | undefined,
): Hold[] {
  if (!last) return [];
  const examples = [`last applied: import ${last.importId}, as of ${last.asOf.toISOString()}`];
  if (new Date(asOf) < last.asOf) {
    return [
      {
        name: 'older-file',
        message: `This file is as of ${asOf}, which is before the last applied file.`,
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
  examples.unshift(`the same content: import ${twin.importId}, as of ${twin.asOf.toISOString()}`);
  return [
    {
      name: 'older-file',
      message: `This file repeats an earlier one that a different file has since replaced.${mode === 'partial' ? ' A later as-of time would show that it is new.' : ''}`,
      examples,
    },
  ];
}
