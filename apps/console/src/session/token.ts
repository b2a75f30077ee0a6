import { useSyncExternalStore } from 'react';
import { linkedToken, STORAGE_KEY, storedToken, tokenIn } from './stored-token';

const listeners = new Set<() => void>();
const announce = (): void => listeners.forEach((listener) => listener());

/** From a link that was opened while this browser was signed in with another. */
let offered: string | null = null;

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
  const [own, linked] = [storedToken(), linkedToken()];
  if (linked === null) return;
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

export const useToken = (): string | null => useSyncExternalStore(subscribe, storedToken);

export const useOfferedToken = (): string | null => useSyncExternalStore(subscribe, () => offered);
