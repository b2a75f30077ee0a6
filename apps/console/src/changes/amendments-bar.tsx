import '../problems/problems.css';
import type { Client, ImportView } from '@feedwright/client';
import { counted } from '@feedwright/words';
import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { openImport } from '../shell/addresses';
import { Button } from '../ui/button';
import { Failure } from '../ui/states';
import { listed } from '../words/figures';
import { NOTHING, type Amendments } from './amendments';

/** The choice goes first, since a corrected file takes it along. */
async function send(api: Client, { view, leftOut, corrections, set }: Amendments): Promise<ImportView> {
  const { id, plan, setAside } = view;
  let next = view;
  if (leftOut.length > 0) {
    const items = [...setAside.items, ...leftOut];
    next = await api.call('POST /v1/imports/{id}/set-aside', {
      id,
      plan: plan ?? '',
      holds: setAside.holds,
      items,
    });
    set({ leftOut: [] });
  }
  if (corrections.length > 0) next = await api.call('POST /v1/imports/{id}/corrections', { id, corrections });
  set(NOTHING);
  return next;
}

export function AmendmentsBar({ amendments }: { amendments: Amendments }): ReactNode {
  const { view, leftOut, corrections, set } = amendments;
  const update = useCommand(
    (api) => send(api, amendments),
    (next) => next.id !== view.id && openImport(next),
  );
  const wishes = [
    ...(leftOut.length > 0 ? [`${counted(leftOut.length, 'item')} to leave out`] : []),
    ...(corrections.length > 0 ? [counted(corrections.length, 'correction')] : []),
  ];
  if (wishes.length === 0 || !(view.status === 'planned' || update.isPending || update.error)) return null;
  return (
    <div className="pending-bar card toolbar stack tight">
      <div className="row apart">
        <div>
          <h2 aria-live="polite">{listed(wishes)}</h2>
          <p className="muted small">You see the new preview before anything is applied.</p>
        </div>
        <div className="row">
          <Button onPress={() => set(NOTHING)}>Drop</Button>
          <Button variant="primary" isPending={update.isPending} onPress={() => update.mutate()}>
            Update the preview
          </Button>
        </div>
      </div>
      <Failure error={update.error} title="The preview was not updated" />
    </div>
  );
}
