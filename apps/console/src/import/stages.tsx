import type { ImportProgress, ImportView } from '@feedwright/client';
import { hasWritten, standingOf } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Notice } from '../ui/notice';
import { Progress } from '../ui/progress';
import { Steps } from '../ui/steps';

type Work = ImportProgress['work'];

const STAGES = [
  { step: 'parser', name: 'Read', doing: 'Reading the file' },
  { step: 'validator', name: 'Check', doing: 'Checking every row' },
  { step: 'differ', name: 'Compare', doing: 'Comparing with the catalog' },
  { step: 'person', name: 'Approve', doing: 'Waiting for approval' },
  { step: 'applier', name: 'Apply', doing: 'Writing to the catalog' },
  { step: 'reconciler', name: 'Verify', doing: 'Checking what was written' },
] as const;

/** Where it is, or where it stopped. Nothing once it is through. */
function stepOf(view: ImportView): (typeof STAGES)[number]['step'] | undefined {
  const { work, status, plan, approvedBy, counts, kind } = view;
  if (work) return work.step;
  if (status === 'reconciled' || view.repairedBy) return undefined;
  if (status === 'planned') return 'person';
  if (hasWritten(view) && status !== 'partial') return 'reconciler';
  if (approvedBy) return 'applier';
  if (plan) return 'person';
  if (kind !== 'file' || (status !== 'rejected' && counts.records > 0)) return 'differ';
  return counts.records > 0 ? 'validator' : 'parser';
}

export function Stages({ view, work }: { view: ImportView; work: Work }): ReactNode {
  const stages = view.kind === 'file' ? STAGES : STAGES.slice(2);
  const current = stages.find(({ step }) => step === stepOf(view));
  return (
    <div className="stack">
      <Steps
        label="Stages"
        steps={stages.map(({ name }) => name)}
        place={current ? stages.indexOf(current) : stages.length}
        state={
          work
            ? 'running'
            : ['planned', 'scheduled'].includes(view.status) || view.waitsFor
              ? 'current'
              : 'stopped'
        }
      />
      <span role="status" className="unseen">
        {standingOf(view).label}
      </span>
      {work && current && view.status !== 'unresolved' && (
        <div className="card padded stack tight">
          <Progress label={current.doing} fraction={work.fraction} />
          <p className="muted small">You can leave this page. The import goes on by itself.</p>
        </div>
      )}
      {work?.lastError && (
        <Notice tone="warn" title="This step ran into trouble, and is being tried again">
          {work.lastError}
        </Notice>
      )}
    </div>
  );
}
