import { getHeapStatistics } from 'node:v8';
import { Refusal } from '@feedwright/contracts';
import { counted } from '@feedwright/words';

/** A rename takes about 3 KB while it is planned, and the rest of the process needs room too. */
const HEAP_BYTES_PER_RENAME = 2 ** 13;

/** Running out of memory would end the process, and with it every other import that it is working on. */
export function checkRoomFor(renames: number): void {
  const most = Math.floor(getHeapStatistics().heap_size_limit / HEAP_BYTES_PER_RENAME);
  if (renames <= most) return;
  const megabytes = Math.ceil((renames * HEAP_BYTES_PER_RENAME) / 2 ** 20);
  throw new Refusal(
    'request.invalid',
    `It would rename ${counted(renames, 'item')}, and has memory for ${most.toLocaleString('en-US')}. Send them in several partial files, or start Feedwright with NODE_OPTIONS=--max-old-space-size=${megabytes}.`,
  );
}
