import './decision.css';
import type { HoldName, ImportView } from '@feedwright/client';
import { counted, HOLD_WORDS, setAsideCount } from '@feedwright/words';
import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { mayPass } from '../api/errors';
import { useCommand } from '../api/queries';
import { useAmendments } from '../changes/amendments';
import { useMay } from '../session/session';
import { setFilters } from '../shell/addresses';
import { Button } from '../ui/button';
import { Failure } from '../ui/states';
import { timeWithZone } from '../ui/time';
import { changesInWords } from '../words/imports';
import { HoldCard } from './hold-card';
import { LeftOutRows } from './left-out-rows';
import { ScheduleButton } from './schedule-button';
import { SetAsideButton } from './set-aside-button';

/** Give it the plan's hash as its key, so that what was confirmed for one plan never carries over to the next. */
export function Decision({
  view,
  hasPendingFixes,
}: {
  view: ImportView;
  hasPendingFixes: boolean;
}): ReactNode {
  const { id, plan, holds, setAside, counts, isEarly, asOf, kind } = view;
  const mayDecide = useMay('decide');
  const [confirm, setConfirm] = useState<HoldName[]>([]);
  const approval = useCommand((api) => {
    // The page then opens on the result, or on the new preview.
    setFilters({ tab: undefined });
    return api.call('POST /v1/imports/{id}/approve', { id, plan: plan ?? '', confirm });
  });

  const unconfirmed = holds.length - confirm.length;
  const { leftOut = [], corrections = [] } = useAmendments() ?? {};
  const obstacle =
    (leftOut.length + corrections.length > 0 &&
      'Update the preview with your choices, or drop them first.') ||
    (hasPendingFixes && 'Check your corrections, or drop them, first.') ||
    (unconfirmed > 0 && `Confirm ${counted(unconfirmed, 'hold')} above first.`);
  return (
    <aside className="decision card padded stack" aria-labelledby="decision-title">
      <div className="stack tight">
        <h2 id="decision-title">{mayDecide ? 'Your decision' : 'Waiting for a decision'}</h2>
        <p className="muted">
          {changesInWords(view) || 'No item is added, changed or missing'}.{' '}
          {counts.rejected > 0 && `${counted(counts.rejected, 'row')} with problems will be left out.`}
        </p>
      </div>
      {setAsideCount(view) > 0 && (
        <p className="muted">
          The feed’s review list will have {counted(setAsideCount(view), 'item')} from this file.
        </p>
      )}
      {mayDecide &&
        setAside.holds.map((name) => (
          <div key={name} className="row apart">
            <span>Set aside: {HOLD_WORDS[name].title.toLowerCase()}</span>
            <SetAsideButton
              view={view}
              variant="quiet"
              holds={setAside.holds.filter((other) => other !== name)}
            >
              Put them back
            </SetAsideButton>
          </div>
        ))}
      <LeftOutRows view={view} />
      {holds.map((name) => (
        <HoldCard
          key={name}
          name={name}
          view={view}
          isConfirmed={confirm.includes(name)}
          onChange={
            mayDecide
              ? (yes) => setConfirm(yes ? [...confirm, name] : confirm.filter((other) => other !== name))
              : undefined
          }
        />
      ))}
      <Failure
        error={approval.error}
        title={mayPass(approval.error) ? 'It is not known whether your approval arrived' : 'Not approved'}
      />
      {mayDecide ? (
        <div className="stack tight">
          <Button
            variant="primary"
            icon={Check}
            isDisabled={Boolean(obstacle)}
            isPending={approval.isPending}
            onPress={() => approval.mutate()}
          >
            {isEarly ? `Approve for ${timeWithZone(asOf)}` : 'Approve and apply'}
          </Button>
          {kind === 'file' && (
            <ScheduleButton view={view} confirm={confirm} isDisabled={Boolean(obstacle)}>
              {isEarly ? 'Approve for another time' : 'Approve for later'}
            </ScheduleButton>
          )}
          <p className="muted small decision-note">
            {obstacle ||
              (isEarly
                ? 'The file is compared with the catalog again at that time.'
                : 'Exactly these changes are applied, and no others.')}
          </p>
        </div>
      ) : (
        <p>The catalog stays as it is until an approver says yes.</p>
      )}
    </aside>
  );
}
