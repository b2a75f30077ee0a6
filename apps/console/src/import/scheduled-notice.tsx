import type { ImportView } from '@feedwright/client';
import { explain, NEXT_STEP_WORDS } from '@feedwright/words';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { useMay } from '../session/session';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';
import { timeWithZone } from '../ui/time';
import { ScheduleButton } from './schedule-button';

export function ScheduledNotice({ view }: { view: ImportView }): ReactNode {
  const { id, plan, holds, asOf, work } = view;
  const mayMove = useMay('decide') && work === null;
  const [isAsking, setAsking] = useState(false);
  const applyNow = useCommand((api) =>
    api.call('POST /v1/imports/{id}/approve', { id, plan: plan ?? '', confirm: holds, effective: 'now' }),
  );
  const { headline = '', meaning, warning } = explain(view, timeWithZone);
  const actions = mayMove && (
    <>
      <ScheduleButton view={view} confirm={holds}>
        Change the time
      </ScheduleButton>
      <Button onPress={() => setAsking(true)}>{NEXT_STEP_WORDS.applyNow}</Button>
    </>
  );
  return (
    <>
      <Notice tone={warning ? 'warn' : 'info'} title={headline} actions={actions}>
        {meaning} {warning}
      </Notice>
      {isAsking && (
        <Dialog
          title="Apply this file now?"
          submit="Yes, apply it now"
          dismiss="Keep the time"
          command={applyNow}
          onSubmit={() => applyNow.mutate()}
          onClose={() => setAsking(false)}
        >
          <p>It was meant for {timeWithZone(asOf)}.</p>
        </Dialog>
      )}
    </>
  );
}
