import { useSyncExternalStore } from 'react';

const STORAGE_KEY = 'feedwright.token';
const listeners = new Set<() => void>();
const announce = (): void => listeners.forEach((listener) => listener());

/** Takes a token, or a whole sign-in link. */
export function signIn(tokenOrLink: string): void {
  sessionStorage.clear();
  localStorage.setItem(STORAGE_KEY, tokenOrLink.trim().replace(/^.*#token=/, ''));
  announce();
}

export function signOut(): void {
  sessionStorage.clear();
  localStorage.removeItem(STORAGE_KEY);
  announce();
}

export const signInLink = (token: string): string => `${location.origin}/#token=${token}`;

function takeTokenFromAddress(): void {
  if (!location.hash.startsWith('#token=')) return;
  signIn(location.hash);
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
