/** A whole number with its thousands marked. Intl would cost every command ten milliseconds to load. */
export const figure = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${figure(count)} ${count === 1 ? one : many}`;

export const percent = (fraction: number): string => `${Number((100 * fraction).toFixed(1))}%`;

/** A move up or down. One that rounds to nothing has no sign. */
export const signedPercent = (fraction: number): string => percent(fraction).replace(/^(?!-|0%)/, '+');

/** An item's key, of one field or several. */
export const keyInWords = (key: readonly string[] | Record<string, string>): string =>
  Object.values(key).join(' / ');

/** With its zone, so that it means the same to every reader. */
export const timeInUtc = (isoTime: string): string =>
  `${isoTime.slice(0, 19).replace('T', ' ').replace(/:00$/, '')} UTC`;
