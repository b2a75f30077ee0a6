import type { PreviewGroup } from '@feedwright/client';
import { GROUP_WORDS, namesIn } from '@feedwright/words';

/** These come first, and are shown even when empty, since "none" is news too. */
const ALWAYS_SHOWN: PreviewGroup[] = ['changed', 'added', 'missing'];

export const GROUPS = [...new Set([...ALWAYS_SHOWN, ...namesIn(GROUP_WORDS)])].map((id) => ({
  id,
  always: ALWAYS_SHOWN.includes(id),
  ...GROUP_WORDS[id],
}));
