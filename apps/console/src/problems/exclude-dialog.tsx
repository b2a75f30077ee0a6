import type { Client, InputOf, ProblemRow } from '@feedwright/client';
import type { RowPlace } from '@feedwright/contracts/sheets';
import { counted } from '@feedwright/words';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/text-field';
import type { Fix } from './use-pending-fixes';

type Cause = InputOf<'GET /v1/imports/{id}/problems'>;

interface Props {
  cause: Cause;
  /** "All" includes the rows that the grid has not loaded, but none that is corrected. */
  rows: RowPlace[] | 'all';
  count: number;
  isMended: (problem: ProblemRow) => boolean;
  onFix: (fixes: Fix[]) => void;
  onClose: () => void;
}

async function allRows(api: Client, cause: Cause, isMended: Props['isMended']): Promise<RowPlace[]> {
  const places: RowPlace[] = [];
  for await (const { items } of api.pages('GET /v1/imports/{id}/problems', { ...cause, limit: 5_000 }))
    for (const problem of items)
      if (!isMended(problem)) places.push({ row: problem.row, sheet: problem.sheet });
  return places;
}

/** One for each sheet. */
function exclusions(places: RowPlace[], reason: string): Fix[] {
  const bySheet = new Map<string | undefined, Set<number>>();
  for (const { row, sheet } of places)
    if (row !== null) bySheet.set(sheet, (bySheet.get(sheet) ?? new Set<number>()).add(row));
  return [...bySheet].map(([sheet, rows]) => ({
    correction: { kind: 'exclude', sheet, rows: [...rows], reason },
  }));
}

export function ExcludeDialog({ cause, rows, count, isMended, onFix, onClose }: Props): ReactNode {
  const [reason, setReason] = useState('');
  const gather = useCommand(
    async (api) => (rows === 'all' ? allRows(api, cause, isMended) : rows),
    (found) => onFix(exclusions(found, reason.trim())),
  );
  return (
    <Dialog
      title={`Leave out ${counted(count, 'row')}`}
      submit="Leave out"
      command={gather}
      onSubmit={() => gather.mutate()}
      onClose={onClose}
    >
      <p>
        Nothing is taken from a row that is left out.{' '}
        {rows === 'all' && 'The rows that you have corrected stay in.'}
      </p>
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
