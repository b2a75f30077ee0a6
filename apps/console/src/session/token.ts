import { useSyncExternalStore } from 'react';

const STORAGE_KEY = 'feedwright.token';
const listeners = new Set<() => void>();
const announce = (): void => listeners.forEach((listener) => listener());

/** From a link that was opened while this browser was signed in with another. */
let offered: string | null = null;

const tokenIn = (tokenOrLink: string): string => tokenOrLink.trim().replace(/^.*#token=/, '');

/** Anything else could not even be sent in a header. */
export const isWellFormed = (token: string): boolean => /^[!-~]+$/.test(token);

/** Takes a token, or a whole sign-in link. */
export function signIn(tokenOrLink: string): void {
  offered = null;
  sessionStorage.clear();
  localStorage.setItem(STORAGE_KEY, tokenIn(tokenOrLink));
  announce();
}

export function signOut(): void {
  sessionStorage.clear();
  localStorage.removeItem(STORAGE_KEY);
  announce();
}

export function declineOffered(): void {
  offered = null;
  announce();
}

export const signInLink = (token: string): string => `${location.origin}/#token=${token}`;

function takeTokenFromAddress(): void {
  if (!location.hash.startsWith('#token=')) return;
  const [own, linked] = [localStorage.getItem(STORAGE_KEY), tokenIn(location.hash)];
  // A token is shown only once, so the one that this browser holds may be the only copy.
  if (own === null) signIn(linked);
  else if (own !== linked) offered = linked;
  announce();
  // Whoever copies the address afterwards must not pass the token on.
  history.replaceState(null, '', location.pathname + location.search);
}

takeTokenFromAddress();
addEventListener('hashchange', takeTokenFromAddress);
addEventListener('storage', announce);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useToken = (): string | null =>
  useSyncExternalStore(subscribe, () => localStorage.getItem(STORAGE_KEY));

export const useOfferedToken = (): string | null => useSyncExternalStore(subscribe, () => offered);
