import type { Client, ImportView } from '@feedwright/client';
import { counted } from '@feedwright/words';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { openImport } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Failure } from '../ui/states';
import { correctionInWords } from './corrections';
import type { Fix, PendingFixes } from './use-pending-fixes';

/** The value maps go first: saving one afterwards would void the new import's plan. */
async function send(api: Client, id: string, feed: string, fixes: Fix[]): Promise<ImportView> {
  for (const { correction, remember } of fixes) {
    if (!remember || correction.kind !== 'alike') continue;
    const { field, from, value } = correction;
    await api.call('POST /v1/feeds/{feed}/value-map', { feed, field, from, value: value || null });
  }
  return api.call('POST /v1/imports/{id}/corrections', {
    id,
    corrections: fixes.map(({ correction }) => correction),
  });
}

export function PendingList({
  id,
  feed,
  pending: { fixes, set },
}: {
  id: string;
  feed: string;
  pending: PendingFixes;
}): ReactNode {
  const check = useCommand(
    (api) => send(api, id, feed, fixes),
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
        {fixes.map(({ correction, remember }, place) => (
          <li key={place} className="pending-fix">
            <span>
              {correctionInWords(correction)} {remember && <Badge tone="info" label="Future files too" />}
            </span>
            <Button
              variant="quiet"
              icon={X}
              aria-label={`Drop: ${correctionInWords(correction)}`}
              onPress={() => set(fixes.toSpliced(place, 1))}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
