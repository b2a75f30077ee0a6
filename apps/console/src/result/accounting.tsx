import './accounting.css';
import type { ImportView } from '@feedwright/client';
import type { ReactNode } from 'react';
import { Swatch } from '../ui/badge';
import type { Tone } from '../ui/tone';
import { counted, figure } from '../words/figures';

/** Every row of the file in exactly one line, so that the lines add up. */
export function Accounting({ view: { counts, ignoredRows, file } }: { view: ImportView }): ReactNode {
  const { records, accepted, added, changed, reactivated, unchanged, rejected, missing, deactivated } =
    counts;
  const lines: [label: string, count: number, tone: Tone][] = [
    ['Added', added, 'good'],
    ['Returning', reactivated, 'good'],
    ['Changed', changed, 'info'],
    ['Unchanged', unchanged, 'plain'],
    ['In order, but not compared', accepted - added - changed - reactivated - unchanged, 'plain'],
    ['With problems', rejected, 'bad'],
    ...Object.entries(ignoredRows).map(([why, count]): [string, number, Tone] => [
      `Left out: ${why.replace(/^excluded: /, '')}`,
      count,
      'warn',
    ]),
  ];
  const filled = lines.filter(([, count]) => count > 0);
  if (records + missing === 0) return null;
  return (
    <section className="card padded stack">
      <h2>{counted(records, file ? 'row' : 'item')}, accounted for</h2>
      <div className="accounting-bar">
        {filled.map(([label, count, tone]) => (
          <span key={label} data-tone={tone} style={{ flexGrow: count }} />
        ))}
      </div>
      <dl className="accounting-lines">
        {filled.map(([label, count, tone]) => (
          <div key={label}>
            <dt>
              <Swatch tone={tone} />
              {label}
            </dt>
            <dd className="figures">{figure(count)}</dd>
          </div>
        ))}
      </dl>
      {missing > 0 && (
        <p className="muted">
          Not among these: {counted(missing, 'missing item')}.{' '}
          {deactivated < missing && `Of those, ${figure(missing - deactivated)} will stay on sale for now.`}
        </p>
      )}
    </section>
  );
}
