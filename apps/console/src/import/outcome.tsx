import type { ImportView } from '@feedwright/client';
import type { ReactNode } from 'react';
import { useAnswer, useCommand } from '../api/queries';
import { useMay } from '../session/session';
import { importAddress, openImport } from '../shell/addresses';
import { Button, LinkButton } from '../ui/button';
import { Notice } from '../ui/notice';
import { Failure } from '../ui/states';
import { KIND_WORDS } from '../words/imports';
import { standingOf } from '../words/statuses';
import { NEXT_STEPS, outcomeOf, type NextStep } from './outcome-words';

export function Outcome({ view }: { view: ImportView }): ReactNode {
  const { id, supersededBy } = view;
  const mayDecide = useMay('decide');
  const step = useCommand(
    (api, name: NextStep) => api.call(NEXT_STEPS[name].route, { id }),
    (started) => started.id !== id && openImport(started),
  );
  const outcome = outcomeOf(view, mayDecide);
  if (!outcome) return null;

  const actions = (
    <>
      {supersededBy && <LinkButton href={importAddress(supersededBy)}>Open the newer import</LinkButton>}
      {mayDecide &&
        outcome.next.map((name) => (
          <Button
            key={name}
            isPending={step.isPending && step.variables === name}
            onPress={() => step.mutate(name)}
          >
            {NEXT_STEPS[name].label}
          </Button>
        ))}
    </>
  );
  return (
    <div className="stack tight">
      <Notice tone={standingOf(view).tone} title={outcome.title} actions={actions}>
        {outcome.text}
      </Notice>
      <Failure error={step.error} />
      {!supersededBy && <FollowUp view={view} />}
    </div>
  );
}

/** Keeps a second person from correcting or undoing what someone already has. */
function FollowUp({ view: { id, catalog } }: { view: ImportView }): ReactNode {
  const recent = useAnswer('GET /v1/imports', { catalog }).data?.items;
  const later = recent?.find(({ of, status }) => of === id && status !== 'cancelled');
  if (!later) return null;
  const what = later.kind === 'file' ? 'Correction' : KIND_WORDS[later.kind];
  return (
    <Notice
      tone="info"
      title={`${what} started since`}
      actions={<LinkButton href={importAddress(later.id)}>Open the {what.toLowerCase()}</LinkButton>}
    >
      Its state: {standingOf(later).label.toLowerCase()}.
    </Notice>
  );
}
