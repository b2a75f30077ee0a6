import { knownEncoding } from '@feedwright/reading';
import { detect } from 'chardet';

/** Where code page 850 has the usual accented letters of Western Europe, and the marks ², ³, ° and Ø. */
const DOS_CHARACTER = /[\x81\x82\x84\x85\x87-\x8a\x8e\x90\x94\x99\x9a\x9d\xa0-\xa4\xe1\xf8\xfc\xfd]/g;
/** In the Windows code pages these are punctuation, which does not stand inside a word. */
const DOS_WORD = /[A-Za-z][\x81\x82\x84\x87-\x89\x94][a-z\xe1]/;
const DOS_SHARE_MIN = 0.9;

/** A guess for a person to check, for a file that is not UTF-8. Imports never guess. */
export function suggestEncoding(bytes: Uint8Array): string | undefined {
  return isDos(Buffer.from(bytes).toString('latin1')) ? 'cp850' : knownEncoding(detect(bytes) ?? '');
}

/** chardet knows no code page of DOS, in which the building trades' Datanorm files are written. */
function isDos(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return DOS_WORD.test(text) && count(DOS_CHARACTER) >= count(/[\x80-\xff]/g) * DOS_SHARE_MIN;
}
