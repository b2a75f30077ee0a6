export const STORAGE_KEY = 'feedwright.token';

export const storedToken = (): string | null => localStorage.getItem(STORAGE_KEY);

export const tokenIn = (tokenOrLink: string): string => tokenOrLink.trim().replace(/^.*#token=/, '');

/** The token of the sign-in link that is being opened. */
export const linkedToken = (): string | null =>
  location.hash.startsWith('#token=') ? tokenIn(location.hash) : null;

/** Anything else could not even be sent in a header. */
export const isWellFormed = (token: string): boolean => /^[!-~]+$/.test(token);
