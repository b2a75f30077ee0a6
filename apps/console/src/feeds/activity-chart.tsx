import './activity-chart.css';
import type { ImportEntryView } from '@feedwright/client';
import { hasWritten, standingOf } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Swatch } from '../ui/badge';
import { exactTime } from '../ui/time';
import { changesInWords } from '../words/imports';

export const CHARTED_IMPORTS = 16;

const SERIES = [
  { count: 'added', label: 'Added', tone: 'good' },
  { count: 'changed', label: 'Changed', tone: 'info' },
  { count: 'missing', label: 'Missing', tone: 'warn' },
] as const;

/** A first load dwarfs every later day, so heights follow the square root. */
const sizeOf = ({ counts }: ImportEntryView): number =>
  Math.sqrt(counts.added + counts.changed + counts.missing);

const describe = (entry: ImportEntryView): string =>
  `${exactTime(entry.receivedAt)}: ${changesInWords(entry) || 'no changes'} (${standingOf(entry).label})`;

/** One bar for each import, the newest at the right. */
export function ActivityChart({ imports }: { imports: ImportEntryView[] }): ReactNode {
  const shown = imports
    .filter(({ status }) => status !== 'superseded')
    .map((entry) => ({ ...entry, ...entry.committed }))
    .reverse();
  if (shown.length === 0) return <span className="muted">None yet</span>;
  const largest = Math.max(1, ...shown.map(sizeOf));
  return (
    <div className="activity" role="img" aria-label={shown.map(describe).join('; ')}>
      {shown.map((entry) => (
        <div key={entry.id} title={describe(entry)}>
          <div
            className={hasWritten(entry) && !entry.undoneBy ? 'activity-bar' : 'activity-bar unapplied'}
            style={{ height: `${(100 * sizeOf(entry)) / largest}%` }}
          >
            {SERIES.filter(({ count }) => entry.counts[count] > 0).map(({ count, tone }) => (
              <span key={count} data-tone={tone} style={{ flexGrow: entry.counts[count] }} />
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

export function ActivityLegend(): ReactNode {
  return (
    <div className="activity-legend muted small">
      {SERIES.map(({ label, tone }) => (
        <span key={label}>
          <Swatch tone={tone} />
          {label}
        </span>
      ))}
      <span>Pale: not applied, or undone</span>
    </div>
  );
}
