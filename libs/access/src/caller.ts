import { Refusal, ROLE_PERMISSIONS, type Actor, type Permission, type Role } from '@feedwright/contracts';

/** Who asks. It is made from a credential, and never from a request's content. */
export interface Caller {
  tenant: string;
  role: Role;
  actor: Actor;
  /** A supplier's one feed. */
  feed: string | null;
}

export const operatorOf = (tenant: string, name = 'operator'): Caller => ({
  tenant,
  role: 'operator',
  actor: { kind: 'operator', name },
  feed: null,
});

export const may = ({ role }: Pick<Caller, 'role'>, permission: Permission): boolean =>
  ROLE_PERMISSIONS[role].includes(permission);

export function requirePermission(caller: Caller, permission: Permission): void {
  if (may(caller, permission)) return;
  const roles = Object.entries(ROLE_PERMISSIONS).flatMap(([role, granted]) =>
    granted.includes(permission) ? [role] : [],
  );
  throw new Refusal(
    'access.forbidden',
    `This token has the role ${caller.role}. That needs one of: ${roles.join(', ')}.`,
  );
}

export const seesFeed = (caller: Caller, feed: string | null): boolean =>
  caller.feed === null || caller.feed === feed;

/** Refuses before looking, so that a supplier cannot learn which other feeds exist. */
export function requireOwnFeed(caller: Caller, name: string): void {
  if (!seesFeed(caller, name))
    throw new Refusal('access.forbidden', `This token is for the feed ${caller.feed} alone.`);
}
