import type { FeedDefinition } from '@feedwright/client';

type Words<Setting extends 'mode' | 'onInvalid' | 'approval'> = Record<
  FeedDefinition[Setting],
  { label: string; detail: string }
>;

export const MODE_WORDS: Words<'mode'> = {
  snapshot: {
    label: 'The supplier’s whole range',
    detail: 'Items that a file no longer lists are taken off sale. They are never deleted.',
  },
  partial: { label: 'Only some items', detail: 'Items that a file does not list stay as they are.' },
};

export const ON_INVALID_WORDS: Words<'onInvalid'> = {
  reject: { label: 'Stop the whole file', detail: 'Nothing goes in until each is corrected or left out.' },
  skip: { label: 'Leave them out', detail: 'The good rows go on, and the bad ones are listed.' },
};

export const APPROVAL_WORDS: Words<'approval'> = {
  manual: { label: 'By a person', detail: 'Every file waits for someone to look at its changes.' },
  auto: { label: 'Automatic', detail: 'A file is applied at once, unless something puts it on hold.' },
};
