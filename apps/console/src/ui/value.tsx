import type { ReactNode } from 'react';

/** Text from a file or the catalog. It cannot turn the direction of what stands around it. */
export function Value({ of }: { of: string | number | boolean | unknown[] | null | undefined }): ReactNode {
  if (of === null || of === undefined || of === '') return <i className="muted">empty</i>;
  return <bdi>{valueText(of)}</bdi>;
}

/** A list is spelled as in previews and history, which is also how it can be typed. */
export const valueText = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map((member) => JSON.stringify(member)).join(', ')}]` : String(value);
