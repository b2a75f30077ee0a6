import type { Publishing } from '@feedwright/contracts';

export const publishingInWords = ({ method, reason }: Publishing): string =>
  method === 'switch'
    ? 'It was built aside, and switched in.'
    : `It was written in place, with no switch. ${reason ?? ''}`;
