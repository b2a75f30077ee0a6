import type { FeedSpec } from '@feedwright/contracts';
import { counted } from '@feedwright/words';

const SHOWN_ENTRIES_MAX = 8;

/** For the preview: which rates and margins the values were computed with. */
export function lookupsUsed({ feed, lookups = {} }: FeedSpec): string[] {
  return Object.entries(lookups).map(([name, { entries }]) => {
    const defined = feed.lookups?.[name];
    const origin =
      defined && 'table' in defined ? `${defined.table}, as it was when the file was read` : 'the definition';
    const shown = entries.slice(0, SHOWN_ENTRIES_MAX).map(([key, value]) => `${key} ${value ?? 'empty'}`);
    if (entries.length > shown.length) shown.push(counted(entries.length - shown.length, 'more key'));
    return `Used the lookup ${name} from ${origin}: ${shown.join(', ') || 'no keys'}.`;
  });
}
