import { signedPercent } from '@feedwright/words';

/** With a minus that is as wide as the plus, so that a column of moves lines up. */
export const moveInWords = (fraction: number): string => signedPercent(fraction).replace('-', '−');
export const listed = (parts: readonly string[], word: 'and' | 'or' = 'and'): string =>
  new Intl.ListFormat('en-GB', { type: word === 'or' ? 'disjunction' : 'conjunction' }).format(parts);

export function fileSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${['bytes', 'kB', 'MB', 'GB'][power]}`;
}
