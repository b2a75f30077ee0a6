import type { ImportProgress, ImportView } from '@feedwright/client';
import { standingOf } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { AmendmentsContext, useUnsentAmendments } from '../changes/amendments';
import { AmendmentsBar } from '../changes/amendments-bar';
import { usePendingFixes } from '../problems/use-pending-fixes';
import { useMay } from '../session/session';
import { catalogAddress, feedAddress, importAddress } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { Time, timeWithZone } from '../ui/time';
import { nameOf, titleOf } from '../words/imports';
import { CancelImport } from './cancel-import';
import { Decision } from './decision';
import { ImportTabs } from './import-tabs';
import { Outcome } from './outcome';
import { PlanNotes } from './plan-notes';
import { ScheduledNotice } from './scheduled-notice';
import { Stages } from './stages';
import { useLiveImport } from './use-live-import';

export function ImportPage({ id }: { id: string }): ReactNode {
  const { query, ...live } = useLiveImport(id);
  return (
    <Loaded query={query} what="this import">
      {(view) => <LoadedImport view={view} {...live} />}
    </Loaded>
  );
}

interface Props {
  view: ImportView;
  work: ImportProgress['work'];
  isCutOff: boolean;
}

function LoadedImport({ view, work, isCutOff }: Props): ReactNode {
  const { id, feed, catalog, status } = view;
  const pending = usePendingFixes(id);
  const isWaiting = status === 'planned';
  const isScheduled = status === 'scheduled';
  const amendments = useUnsentAmendments(view);
  const mayDecide = useMay('decide');
  const mayAmend = mayDecide && isWaiting && view.kind === 'file';
  const mayCancel =
    mayDecide &&
    (isWaiting ||
      isScheduled ||
      view.waitsFor !== undefined ||
      (work !== null && work.step !== 'reconciler'));
  return (
    <Page
      title={titleOf(view)}
      back={
        feed ? { label: feed, href: feedAddress(feed) } : { label: catalog, href: catalogAddress(catalog) }
      }
      badge={<Badge {...standingOf(view)} />}
      about={<Origin view={view} />}
      actions={mayCancel && <CancelImport view={view} />}
    >
      <Stages view={view} work={work} />
      {isCutOff && (
        <Notice tone="warn" title="Reconnecting to Feedwright" announce>
          This page may be behind. It catches up by itself.
        </Notice>
      )}
      {isWaiting ? (
        <PlanNotes view={view} />
      ) : isScheduled ? (
        <ScheduledNotice view={view} />
      ) : (
        <Outcome view={view} />
      )}
      <AmendmentsContext value={mayAmend ? amendments : undefined}>
        <div className="with-aside">
          {isWaiting && <Decision key={view.plan} view={view} hasPendingFixes={pending.fixes.length > 0} />}
          <ImportTabs view={view} pending={pending} />
        </div>
      </AmendmentsContext>
      <AmendmentsBar amendments={amendments} />
    </Page>
  );
}

const RELATIONS = {
  file: 'Has the file of',
  undo: 'Reverses',
  repair: 'Repairs',
  override: 'Follows',
  review: 'Follows',
};

function Origin({
  view: { kind, of, sentBy, receivedAt, approvedBy, effectiveAt },
}: {
  view: ImportView;
}): ReactNode {
  return (
    <>
      {kind === 'file' ? 'Sent' : 'Started'} by {nameOf(sentBy)} <Time at={receivedAt} />
      {approvedBy && ` · Approved by ${nameOf(approvedBy)}`}
      {effectiveAt && ` · Effective ${timeWithZone(effectiveAt)}`}
      {of && (
        <>
          {` · ${RELATIONS[kind]} `}
          <Link href={importAddress(of)}>an earlier import</Link>
        </>
      )}
    </>
  );
}
