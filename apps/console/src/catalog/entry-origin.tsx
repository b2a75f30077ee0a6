import type { TracedEntry } from '@feedwright/client';
import { placeInWords } from '@feedwright/contracts/sheets';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { importAddress } from '../shell/addresses';

const SOURCES: Record<TracedEntry['source'], string> = {
  file: 'a file',
  override: 'an edit',
  undo: 'an undo',
  repair: 'a repair',
  review: 'a review of set-aside items',
  outside: 'another program, directly in the database',
  definition: 'a change of the definition',
};

/** Such as "monday.csv, row 3", with a link to the import. */
export function EntryOrigin({
  entry: { source, importId, fileName, row, sheet, merge },
}: {
  entry: TracedEntry;
}): ReactNode {
  const cause = merge ? `a merge of ${merge.catalog}` : (fileName ?? SOURCES[source]);
  return (
    <>
      {importId ? <Link href={importAddress(importId)}>{cause}</Link> : cause}
      {row !== null && !merge && `, ${placeInWords({ row, sheet })}`}
    </>
  );
}
