import type { ImportView } from '@feedwright/client';
import { counted, publishingInWords } from '@feedwright/words';
import type { ComponentProps, ReactNode } from 'react';
import { ReportButtons } from '../problems/report-buttons';
import { useMay } from '../session/session';
import { Section } from '../ui/page';
import { Tile } from '../ui/tile';
import { Accounting } from './accounting';
import { BatchesTable } from './batches-table';
import { DifferencesTable } from './differences-table';

export function ResultTab({ view }: { view: ImportView }): ReactNode {
  const { counts, batches, rowsChecked, differenceCount } = view;
  const mayRead = useMay('read');
  const planned = batches.reduce((sum, { items }) => sum + items, 0);
  const committed = batches.reduce((sum, batch) => sum + (batch.status === 'committed' ? batch.items : 0), 0);
  return (
    <>
      <div className="tiles">
        <Tile
          label="Accepted"
          count={counts.accepted}
          note={`of ${counted(counts.records, view.file ? 'row' : 'item')}`}
        />
        <Tile
          label="Committed"
          count={committed}
          note={`of ${counted(planned, 'item')} in the preview${view.status === 'unresolved' ? ', as far as is known' : ''}`}
        />
        <Tile label="Verified" count={rowsChecked ?? 0} note="read back from the catalog" />
        <Tile {...remainder(view, planned - committed)} />
      </div>
      {view.publishing && <p className="muted">{publishingInWords(view.publishing)}</p>}
      {differenceCount > 0 && mayRead && !view.undoneBy && !view.repairedBy && (
        <Section title="Differences">
          <DifferencesTable view={view} />
        </Section>
      )}
      {batches.length > 1 && (
        <Section title="Parts">
          <BatchesTable sheets={view.reading?.sheets} batches={batches} />
        </Section>
      )}
      {/* Until the last batch is known to be in, the counts are only a plan's. */}
      {view.work?.step !== 'applier' && <Accounting view={view} />}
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

function remainder(
  { status, counts, differenceCount, undoneBy, repairedBy }: ImportView,
  unwritten: number,
): ComponentProps<typeof Tile> {
  if (status === 'applying') return { label: 'Still to write', count: unwritten };
  const open = { label: 'Unresolved', tone: 'bad' } as const;
  if (undoneBy || repairedBy)
    return { label: open.label, count: 0, note: undoneBy ? 'it was undone' : 'it was repaired' };
  if (status === 'partial') return { ...open, count: unwritten, note: 'not written' };
  if (status === 'unresolved')
    return { ...open, count: unwritten || counts.accepted, note: 'not confirmed yet' };
  if (differenceCount > 0) return { ...open, count: differenceCount, note: 'differ in the catalog' };
  return { label: open.label, count: 0, note: status === 'applied' ? 'so far' : 'nothing is open' };
}
