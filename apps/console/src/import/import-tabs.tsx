import type { ImportView } from '@feedwright/client';
import { hasWritten } from '@feedwright/words';
import type { ReactNode } from 'react';
import { ChangesTab } from '../changes/changes-tab';
import { CorrectionsTab } from '../problems/corrections-tab';
import { ProblemsTab } from '../problems/problems-tab';
import type { PendingFixes } from '../problems/use-pending-fixes';
import { FileTab } from '../result/file-tab';
import { ResultTab } from '../result/result-tab';
import { Timeline } from '../result/timeline';
import { useMay } from '../session/session';
import { setFilters, useFilters } from '../shell/addresses';
import { Tabs } from '../ui/tabs';

/** The first tab is the one that matters most in the import's present state. */
export function ImportTabs({ view, pending }: { view: ImportView; pending: PendingFixes }): ReactNode {
  const { tab } = useFilters();
  const { details, problemCount, status } = view;
  const isStopped = status === 'rejected' || status === 'failed';
  const problems = problemCount > 0 && {
    id: 'problems',
    label: 'Problems',
    count: problemCount,
    content: <ProblemsTab view={view} pending={pending} />,
  };
  const tabs = [
    isStopped && problems,
    (hasWritten(view) || status === 'applying') && {
      id: 'result',
      label: 'Result',
      content: <ResultTab view={view} />,
    },
    details && { id: 'changes', label: 'Changes', content: <ChangesTab view={view} /> },
    !isStopped && problems,
    view.correctionCount > 0 && {
      id: 'corrections',
      label: 'Corrections',
      count: view.correctionCount,
      content: <CorrectionsTab view={view} pending={pending} />,
    },
    view.file && { id: 'file', label: 'File', content: <FileTab view={view} /> },
    useMay('read') && { id: 'timeline', label: 'Timeline', content: <Timeline view={view} /> },
  ];
  return (
    <Tabs
      label="Parts of this import"
      tabs={tabs.flatMap((entry) => entry || [])}
      selected={tab}
      onSelect={(id) => setFilters({ tab: id })}
    />
  );
}
