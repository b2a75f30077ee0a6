import type { ImportView } from '@feedwright/client';
import { explain, NEXT_STEP_WORDS, standingOf, type NextStep } from '@feedwright/words';
import type { ReactNode } from 'react';
import { useAnswer, useCommand } from '../api/queries';
import { useMay } from '../session/session';
import { feedAddress, importAddress, openImport } from '../shell/addresses';
import { Button, LinkButton } from '../ui/button';
import { Notice } from '../ui/notice';
import { Failure } from '../ui/states';
import { KIND_WORDS } from '../words/imports';
import { remarkOn } from './outcome-remark';

/** The steps that are one press of a button. The others have their own place on the page, or need no person. */
const ROUTES = {
  retry: 'POST /v1/imports/{id}/retry',
  verifyAgain: 'POST /v1/imports/{id}/reconcile',
  repair: 'POST /v1/imports/{id}/repair',
  dismiss: 'POST /v1/imports/{id}/dismiss',
  undo: 'POST /v1/imports/{id}/undo',
} as const satisfies Partial<Record<NextStep, string>>;
type ButtonStep = keyof typeof ROUTES;

const hasButton = (step: NextStep): step is ButtonStep => step in ROUTES;

const LINKS = {
  openNewer: 'supersededBy',
  openEarlier: 'waitsFor',
  openUndo: 'undoneBy',
  openRepair: 'repairedBy',
} as const satisfies Partial<Record<NextStep, keyof ImportView>>;

const hasLink = (step: NextStep): step is keyof typeof LINKS => step in LINKS;

export function Outcome({ view }: { view: ImportView }): ReactNode {
  const { id } = view;
  const mayDecide = useMay('decide');
  const step = useCommand(
    (api, name: ButtonStep) => api.call(ROUTES[name], { id }),
    (started) => started.id !== id && openImport(started),
  );
  const { headline, meaning, warning, next, also = [] } = explain(view);
  if (!headline) return null;

  const actions = (
    <>
      {next.filter(hasLink).map((name) => (
        <LinkButton key={name} href={importAddress(view[LINKS[name]] ?? id)}>
          {NEXT_STEP_WORDS[name]}
        </LinkButton>
      ))}
      {next.includes('review') && view.feed && (
        <LinkButton href={feedAddress(view.feed)}>{NEXT_STEP_WORDS.review}</LinkButton>
      )}
      {mayDecide &&
        [...next, ...also].filter(hasButton).map((name) => (
          <Button
            key={name}
            isPending={step.isPending && step.variables === name}
            onPress={() => step.mutate(name)}
          >
            {NEXT_STEP_WORDS[name]}
          </Button>
        ))}
    </>
  );
  return (
    <div className="stack tight">
      <Notice tone={standingOf(view).tone} title={headline} actions={actions}>
        {meaning} {remarkOn(view, mayDecide)} {warning}
      </Notice>
      <Failure error={step.error} />
      {!next.some(hasLink) && <FollowUp view={view} />}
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
