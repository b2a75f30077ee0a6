import type { Client, ImportView } from '@feedwright/client';
import { correctionInWords, counted } from '@feedwright/words';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { openImport } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Failure } from '../ui/states';
import { withdrawnPlaces, type Fix, type PendingFixes } from './use-pending-fixes';

const send = (api: Client, id: string, fixes: Fix[]): Promise<ImportView> =>
  api.call('POST /v1/imports/{id}/corrections', {
    id,
    corrections: fixes.flatMap(({ correction, remember, withdraws }) =>
      withdraws === undefined ? { ...correction, ...(remember && { remember }) } : [],
    ),
    withdraw: withdrawnPlaces(fixes),
  });

const fixInWords = ({ correction, withdraws }: Fix): string =>
  (withdraws === undefined ? '' : 'Take back: ') + correctionInWords(correction);

export function PendingList({
  id,
  pending: { fixes, set },
}: {
  id: string;
  pending: PendingFixes;
}): ReactNode {
  const check = useCommand(
    (api) => send(api, id, fixes),
    (corrected) => {
      set([]);
      openImport(corrected);
    },
  );
  if (fixes.length === 0) return null;
  return (
    <>
      <div className="pending-bar card toolbar stack tight">
        <div className="row apart">
          <div>
            <h2 aria-live="polite">{counted(fixes.length, 'correction')} to check</h2>
            <p className="muted small">Checking makes a new import of the same file.</p>
          </div>
          <Button variant="primary" isPending={check.isPending} onPress={() => check.mutate()}>
            Check the file again
          </Button>
        </div>
        <Failure error={check.error} title="The corrections were not sent" />
      </div>
      <ul className="card toolbar" aria-label="Corrections to check">
        {fixes.map((fix, place) => (
          <li key={place} className="pending-fix">
            <span>
              {fixInWords(fix)} {fix.remember && <Badge tone="info" label="Future files too" />}
            </span>
            <Button
              variant="quiet"
              icon={X}
              aria-label={`Drop: ${fixInWords(fix)}`}
              onPress={() => set(fixes.toSpliced(place, 1))}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
