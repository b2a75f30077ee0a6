import type { ImportView } from '@feedwright/client';
import type { ReactNode } from 'react';
import { ReportButtons } from '../problems/report-buttons';
import { useMay } from '../session/session';
import { Section } from '../ui/page';
import { Tile } from '../ui/tile';
import { counted } from '../words/figures';
import { Accounting } from './accounting';
import { BatchesTable } from './batches-table';
import { DifferencesTable } from './differences-table';

export function ResultTab({ view }: { view: ImportView }): ReactNode {
  const { counts, batches, rowsChecked, differenceCount, status } = view;
  const mayRead = useMay('read');
  const planned = batches.reduce((sum, { items }) => sum + items, 0);
  const committed = batches.reduce((sum, batch) => sum + (batch.status === 'committed' ? batch.items : 0), 0);
  const unwritten = planned - committed;
  const unresolved = unwritten || (status === 'unresolved' ? counts.accepted : differenceCount);
  const whyUnresolved = unwritten
    ? 'not known to be written'
    : differenceCount
      ? 'differ in the catalog'
      : 'not checked yet';
  return (
    <>
      <div className="tiles">
        <Tile
          label="Accepted"
          count={counts.accepted}
          note={`of ${counted(counts.records, view.file ? 'row' : 'item')}`}
        />
        <Tile label="Committed" count={committed} note={`of ${counted(planned, 'item')} in the preview`} />
        <Tile label="Verified" count={rowsChecked ?? 0} note="read back from the catalog" />
        <Tile
          label="Unresolved"
          count={unresolved}
          tone={unresolved > 0 ? 'bad' : undefined}
          note={unresolved > 0 ? whyUnresolved : 'nothing is open'}
        />
      </div>
      {differenceCount > 0 && mayRead && (
        <Section title="Differences">
          <DifferencesTable view={view} />
        </Section>
      )}
      {batches.length > 1 && (
        <Section title="Parts">
          <BatchesTable batches={batches} />
        </Section>
      )}
      <Accounting view={view} />
      {counts.rejected > 0 && (
        <Section title="The rows with problems" aside={<ReportButtons id={view.id} />}>
          <p className="muted">
            The report has each in its original columns, with the reason, for the supplier to correct.
          </p>
        </Section>
      )}
    </>
  );
}
