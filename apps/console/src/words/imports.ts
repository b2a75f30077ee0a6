import type { Actor, Counts, ImportEntryView } from '@feedwright/client';
import { countsInWords } from '@feedwright/words';
import { listed } from './figures';

export const KIND_WORDS = {
  file: 'File',
  override: 'Edit by hand',
  undo: 'Undo',
  repair: 'Repair',
  review: 'Accepted items',
};

export function titleOf({ kind, fileName, catalog, of, isCorrected }: ImportEntryView): string {
  if (fileName === null) return `${KIND_WORDS[kind]} in ${catalog}`;
  return of ? `${fileName}, ${isCorrected ? 'corrected' : 'read again'}` : fileName;
}

export function nameOf({ kind, name }: Actor): string {
  if (kind === 'policy') return 'the feed’s automatic approval';
  return kind === 'fetcher' ? 'the scheduled pull' : name;
}

/** History names an actor without its kind. */
export const actorInWords = (name: string): string =>
  nameOf({ kind: name === 'approval: auto' ? 'policy' : name === 'fetcher' ? 'fetcher' : 'token', name });

type Counted = Pick<ImportEntryView, 'counts' | 'parts' | 'committed'>;

/** Such as "3 added and 1 changed; images: 2 deleted". Empty when nothing differs. */
export function changesInWords(entry: Counted): string {
  const { counts, parts = {} } = entry.committed ?? entry;
  const others = Object.entries(parts).map(([catalog, own]) => {
    const words = inCatalog(own);
    return words && `${catalog}: ${words}`;
  });
  return [inCatalog(counts), ...others].filter(Boolean).join('; ');
}

function inCatalog(counts: Counts): string {
  const apart = { ...counts, missing: Math.max(0, counts.missing - (counts.deleted ?? 0)) };
  return listed(
    countsInWords(apart, ['added', 'changed', 'reactivated', 'renamed', 'setAside', 'missing', 'deleted']),
  );
}
