import * as z from 'zod';
import { duration, plainName } from '../definition';
import { input, listOf, permission, shortText, type Permission, type RouteTable } from './route';

export const tokenRole = z.enum(['supplier', 'viewer', 'approver', 'admin']);
export type TokenRole = z.output<typeof tokenRole>;

/** The operator is whoever holds the database credential, so no stored token has that role. */
export const role = z.enum([...tokenRole.options, 'operator']);
export type Role = z.output<typeof role>;

export const ROLE_PERMISSIONS: Record<Role, readonly Permission[]> = {
  supplier: ['identify', 'upload', 'follow'],
  viewer: ['identify', 'follow', 'read'],
  approver: ['identify', 'upload', 'follow', 'read', 'decide'],
  admin: ['identify', 'upload', 'follow', 'read', 'decide', 'administer'],
  operator: permission.options,
};

export const tokenSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  role: tokenRole,
  feed: z.string().nullable().describe("A supplier's one feed"),
  createdAt: z.iso.datetime(),
  createdBy: z.string(),
  expiresAt: z.iso.datetime(),
  revokedAt: z.iso.datetime().nullable(),
  revokedBy: z.string().nullable(),
});
export type Token = z.output<typeof tokenSchema>;

const identitySchema = z.object({
  tenant: z.string(),
  name: z.string(),
  role,
  feed: z.string().nullable(),
  permissions: z.array(permission),
  token: tokenSchema.pick({ id: true, expiresAt: true }).optional().describe('The operator has none'),
});
export type Identity = z.output<typeof identitySchema>;

const expiresIn = duration.default('90d');

export const ACCESS_ROUTES = {
  'GET /v1/whoami': {
    name: 'whoami',
    summary: 'Who this token is, and what it may do',
    needs: 'identify',
    input: input({}),
    answer: identitySchema,
  },
  'POST /v1/tokens': {
    name: 'createToken',
    summary: 'Create a token',
    needs: 'administer',
    input: input({
      name: shortText.max(200).describe('Recorded with everything that the token does'),
      role: tokenRole,
      feed: plainName.optional().describe('Required for a supplier, and for no other role'),
      expiresIn,
    }),
    status: 201,
    answer: tokenSchema.extend({ token: z.string().describe('The secret. It is shown only this once') }),
  },
  'GET /v1/tokens': {
    name: 'listTokens',
    summary: "List the tenant's tokens",
    needs: 'administer',
    input: input({}),
    answer: listOf(tokenSchema),
  },
  'POST /v1/tokens/{id}/renew': {
    name: 'renewToken',
    summary: 'Let a live token last at least this long from now. Its secret stays the same',
    needs: 'administer',
    input: input({ id: z.uuid(), expiresIn }),
    answer: tokenSchema,
  },
  'DELETE /v1/tokens/{id}': {
    name: 'revokeToken',
    summary: 'Revoke a token, and with it every approval of its that has not been applied',
    needs: 'administer',
    input: input({ id: z.uuid() }),
    answer: tokenSchema,
  },
} as const satisfies RouteTable;
