import type { Actor, Counts, ImportEntryView } from '@feedwright/client';
import { countsInWords } from '@feedwright/words';
import { listed } from './figures';

export const KIND_WORDS = { file: 'File', override: 'Edit by hand', undo: 'Undo', repair: 'Repair' };

export function titleOf({ kind, fileName, catalog, of }: ImportEntryView): string {
  if (fileName === null) return `${KIND_WORDS[kind]} in ${catalog}`;
  return of ? `${fileName}, corrected` : fileName;
}

export function nameOf({ kind, name }: Actor): string {
  if (kind === 'policy') return 'the feed’s automatic approval';
  return kind === 'fetcher' ? 'the scheduled pull' : name;
}

/** Such as "3 added and 1 changed". Empty when nothing differs. */
export const changesInWords = (counts: Counts): string =>
  listed(countsInWords(counts, ['added', 'changed', 'reactivated', 'missing']));
