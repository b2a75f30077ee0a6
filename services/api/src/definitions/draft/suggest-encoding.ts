import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { detect } from 'chardet';

/** A guess for a person to check, for a file that is not UTF-8. Imports never guess. */
export function suggestEncoding(bytes: Uint8Array): string | undefined {
  return normalizeEncoding(detect(bytes) ?? '') ?? undefined;
}
