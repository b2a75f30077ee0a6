import type { AppliedFile } from '@feedwright/catalog';
import type { Hold } from '@feedwright/contracts';

/** `twin` is the latest applied file with the same bytes or content. */
export function olderFileHold(
  asOf: string,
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
  if (!twin || twin.importId === last.importId) return [];
  examples.unshift(`the same content: import ${twin.importId}, as of ${twin.asOf.toISOString()}`);
  return [
    {
      name: 'older-file',
      message: 'This file repeats an earlier one that a different file has since replaced.',
      examples,
    },
  ];
}
