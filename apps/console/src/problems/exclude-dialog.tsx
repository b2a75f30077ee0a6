import type { Client, InputOf } from '@feedwright/client';
import { counted } from '@feedwright/words';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/text-field';
import type { Fix } from './use-pending-fixes';

type Cause = InputOf<'GET /v1/imports/{id}/problems'>;

interface Props {
  cause: Cause;
  /** "All" includes the rows that the grid has not loaded. */
  rows: number[] | 'all';
  count: number;
  onFix: (fix: Fix) => void;
  onClose: () => void;
}

async function allRows(api: Client, cause: Cause): Promise<number[]> {
  const rows = new Set<number>();
  for await (const { items } of api.pages('GET /v1/imports/{id}/problems', { ...cause, limit: 5_000 }))
    for (const { row } of items) if (row !== null) rows.add(row);
  return [...rows];
}

export function ExcludeDialog({ cause, rows, count, onFix, onClose }: Props): ReactNode {
  const [reason, setReason] = useState('');
  const gather = useCommand(
    async (api) => (rows === 'all' ? allRows(api, cause) : rows),
    (found) => onFix({ correction: { kind: 'exclude', rows: found, reason: reason.trim() } }),
  );
  return (
    <Dialog
      title={`Leave out ${counted(count, 'row')}`}
      submit="Leave out"
      command={gather}
      onSubmit={() => gather.mutate()}
      onClose={onClose}
    >
      <p>Nothing is taken from a row that is left out.</p>
      <TextField
        label="Reason"
        description="Kept with the import, for whoever looks at it later."
        value={reason}
        onChange={setReason}
        pattern=".*\S.*"
        maxLength={200}
        isRequired
        autoFocus
      />
    </Dialog>
  );
}
