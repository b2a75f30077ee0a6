import type { Client, Identity, Permission } from '@feedwright/client';
import { createContext, use } from 'react';

export interface Session {
  token: string;
  api: Client;
  identity: Identity;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('There is no session outside SessionGate.');
  return session;
}

/** Decides what to show. The server decides what is allowed. */
export const useMay = (permission: Permission): boolean =>
  useSession().identity.permissions.includes(permission);
