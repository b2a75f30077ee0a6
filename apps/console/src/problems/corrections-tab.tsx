import './problems.css';
import type { Correction, ImportView } from '@feedwright/client';
import { correctionInWords } from '@feedwright/words';
import { useState, type ReactNode } from 'react';
import { usePages } from '../api/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Paged } from '../ui/table';
import { TextField } from '../ui/text-field';
import { PendingList } from './pending-list';
import { useMayCorrect, withdrawnPlaces, type Fix, type PendingFixes } from './use-pending-fixes';

type NewValue = Exclude<Correction, { kind: 'exclude' }>;

/** The corrections with which this import's file was read. Each can be changed or taken back. */
export function CorrectionsTab({ view, pending }: { view: ImportView; pending: PendingFixes }): ReactNode {
  const query = usePages('GET /v1/imports/{id}/corrections', { id: view.id });
  const mayCorrect = useMayCorrect(view);
  const [changed, setChanged] = useState<{ correction: NewValue; withdraws: number }>();
  const withdrawn = new Set(withdrawnPlaces(pending.fixes));

  function add(...fixes: Fix[]): void {
    pending.set([...pending.fixes, ...fixes]);
    setChanged(undefined);
  }

  const entry = (correction: Correction, at: number): ReactNode => {
    const [words, withdraws] = [correctionInWords(correction), at + 1];
    return (
      <li key={at} className="pending-fix">
        {withdrawn.has(withdraws) ? <s className="muted">{words}</s> : <span>{words}</span>}
        {mayCorrect && !withdrawn.has(withdraws) && (
          <span className="row">
            {correction.kind !== 'exclude' && (
              <Button
                variant="quiet"
                aria-label={`Change: ${words}`}
                onPress={() => setChanged({ correction, withdraws })}
              >
                Change
              </Button>
            )}
            <Button
              variant="quiet"
              aria-label={`Take back: ${words}`}
              onPress={() => add({ correction, withdraws })}
            >
              Take back
            </Button>
          </span>
        )}
      </li>
    );
  };

  return (
    <div className="stack">
      <div className="card">
        <Paged query={query} what="the corrections" empty={null}>
          {(corrections) => (
            <ul className="toolbar" aria-label="Corrections of this import">
              {corrections.map(entry)}
            </ul>
          )}
        </Paged>
      </div>
      {mayCorrect && <PendingList id={view.id} pending={pending} />}
      {changed && (
        <ChangeDialog
          correction={changed.correction}
          onChange={(value) => add(changed, { correction: { ...changed.correction, value } })}
          onClose={() => setChanged(undefined)}
        />
      )}
    </div>
  );
}

interface ChangeProps {
  correction: NewValue;
  onChange: (value: string) => void;
  onClose: () => void;
}

function ChangeDialog({ correction, onChange, onClose }: ChangeProps): ReactNode {
  const [value, setValue] = useState(correction.value);
  return (
    <Dialog title="Change a correction" submit="Change" onSubmit={() => onChange(value)} onClose={onClose}>
      <p>{correctionInWords(correction)}</p>
      <TextField
        label={correction.field}
        description="Write it as the supplier would."
        value={value}
        onChange={setValue}
        multiline={/[\r\n]/.test(correction.value)}
        autoFocus
      />
    </Dialog>
  );
}
