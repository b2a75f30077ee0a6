import type { Role } from '@feedwright/client';

export const ROLE_WORDS: Record<Role, { label: string; may: string }> = {
  viewer: { label: 'Viewer', may: 'Sees feeds, imports and the catalog, and changes nothing.' },
  approver: { label: 'Approver', may: 'Also sends files, corrects, approves, undoes and edits items.' },
  admin: { label: 'Administrator', may: 'Also sets up feeds and lets people in.' },
  supplier: { label: 'Supplier', may: 'Sends files to one feed and sees their problems, never the catalog.' },
  operator: { label: 'Operator', may: 'Runs Feedwright itself.' },
};
