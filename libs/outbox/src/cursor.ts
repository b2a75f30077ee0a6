import { Refusal } from '@feedwright/contracts';

/** Where reading goes on: an entry's position, and the offset of an event within that entry. */
export interface Cursor {
  position: number;
  offset: number;
  /** It comes with a snapshot that holds changes which had no position yet. */
  ahead?: boolean;
}

export const cursorAfterEntry = (position: number): Cursor => ({ position: position + 1, offset: 0 });

export const formatCursor = ({ position, offset, ahead }: Cursor): string =>
  `${position}-${offset}${ahead ? '-a' : ''}`;

export function parseCursor(text: string): Cursor {
  // A cursor is often read from a file, with that file's line break.
  const parts = /^([1-9]\d{0,15})-(\d{1,15})(-a)?$/.exec(text.trim());
  if (!parts) {
    throw new Refusal(
      'request.invalid',
      'This is not a cursor. Take one from an event, or from "feedwright export --cursor-out".',
    );
  }
  return { position: Number(parts[1]), offset: Number(parts[2]), ahead: parts[3] !== undefined };
}
