import type { Actor, Counts, ImportEntryView, ImportView } from '@feedwright/client';
import { countsInWords } from '@feedwright/words';
import { listed } from './figures';

export const KIND_WORDS = {
  file: 'File',
  override: 'Edit by hand',
  undo: 'Undo',
  repair: 'Repair',
  review: 'Accepted items',
};

export function titleOf({ kind, fileName, catalog, of }: ImportEntryView): string {
  if (fileName === null) return `${KIND_WORDS[kind]} in ${catalog}`;
  return of ? `${fileName}, corrected` : fileName;
}

export function nameOf({ kind, name }: Actor): string {
  if (kind === 'policy') return 'the feed’s automatic approval';
  return kind === 'fetcher' ? 'the scheduled pull' : name;
}

type Counted = Pick<ImportEntryView, 'counts' | 'parts' | 'committed'> & Partial<Pick<ImportView, 'details'>>;

/** Such as "3 added and 1 changed; images: 2 deleted". Empty when nothing differs. */
export function changesInWords(entry: Counted): string {
  const { counts, parts = {} } = entry.committed ?? entry;
  const { details } = entry;
  const others = Object.entries(parts).map(([catalog, own]) => {
    const words = inCatalog(own, details?.parts?.[catalog]?.groups.setAside);
    return words && `${catalog}: ${words}`;
  });
  return [inCatalog(counts, details?.groups.setAside), ...others].filter(Boolean).join('; ');
}

/** The counts are of rows, so only the preview knows of missing items that are set aside. */
function inCatalog(counts: Counts, setAside = counts.setAside): string {
  const apart = { ...counts, setAside, missing: Math.max(0, counts.missing - (counts.deleted ?? 0)) };
  return listed(
    countsInWords(apart, ['added', 'changed', 'reactivated', 'renamed', 'setAside', 'missing', 'deleted']),
  );
}
