const WHOLE = new Intl.NumberFormat('en');
const SIGNED_PERCENT = new Intl.NumberFormat('en', {
  style: 'percent',
  maximumFractionDigits: 1,
  signDisplay: 'exceptZero',
});
const LISTS = {
  and: new Intl.ListFormat('en-GB'),
  or: new Intl.ListFormat('en-GB', { type: 'disjunction' }),
};

export const figure = (count: number): string => WHOLE.format(count);
export const counted = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
export const signedPercent = (fraction: number): string => SIGNED_PERCENT.format(fraction).replace('-', '−');
export const listed = (parts: readonly string[], word: 'and' | 'or' = 'and'): string =>
  LISTS[word].format(parts);

export function fileSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${['bytes', 'kB', 'MB', 'GB'][power]}`;
}
