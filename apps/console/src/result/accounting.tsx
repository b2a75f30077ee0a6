import './accounting.css';
import type { ImportView } from '@feedwright/client';
import { COUNT_WORDS, counted, figure, type CountName, type Tone } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Swatch } from '../ui/badge';

type Line = [label: string, count: number, tone: Tone];

export function Accounting({ view }: { view: ImportView }): ReactNode {
  const { ignoredRows, file, status } = view;
  const { counts, parts = {} } = view.committed ?? view;
  const isFamily = Object.keys(parts).length > 0;

  return (
    <>
      <Account
        {...{ counts, ignoredRows, status }}
        unit={file ? 'row' : 'item'}
        catalog={isFamily ? view.catalog : undefined}
      />
      {Object.entries(parts).map(([catalog, own]) => (
        <Account key={catalog} {...{ catalog, status }} unit="item" counts={own} ignoredRows={{}} />
      ))}
    </>
  );
}

interface AccountProps extends Pick<ImportView, 'counts' | 'ignoredRows' | 'status'> {
  catalog?: string;
  unit: string;
}

/** Every record in exactly one line, so that the lines add up. */
function Account({ catalog, counts, ignoredRows, status, unit }: AccountProps): ReactNode {
  const { records, accepted, added, changed, reactivated, renamed = 0, missing, deactivated } = counts;
  const differing = added + changed + reactivated + renamed + (counts.setAside ?? 0);
  // A plan for the rest takes what the first batches wrote for unchanged.
  const unchanged = Math.min(counts.unchanged, accepted - differing);
  const lineOf = (name: CountName): Line => [
    COUNT_WORDS[name].label,
    counts[name] ?? 0,
    COUNT_WORDS[name].tone,
  ];
  const rest = accepted - differing - unchanged;
  // A delta file deactivates by its rows, and a snapshot by what it lacks.
  const byRows = Math.min(rest, deactivated);
  const lines: Line[] = [
    ...(['added', 'reactivated', 'renamed', 'changed', 'setAside'] as const).map(lineOf),
    [COUNT_WORDS.unchanged.label, unchanged, COUNT_WORDS.unchanged.tone],
    [COUNT_WORDS.deactivated.label, byRows, COUNT_WORDS.deactivated.tone],
    status === 'partial'
      ? ['Not written', rest - byRows, 'bad']
      : ['In order, but not compared', rest - byRows, 'plain'],
    lineOf('rejected'),
    ...Object.entries(ignoredRows).map(([why, count]): Line => [
      `${COUNT_WORDS.ignored.label}: ${why.replace(/^excluded: /, '')}`,
      count,
      COUNT_WORDS.ignored.tone,
    ]),
  ];
  const staying = missing - deactivated - (counts.deleted ?? 0);
  const filled = lines.filter(([, count]) => count > 0);
  if (records + missing === 0) return null;
  return (
    <section className="card padded stack">
      <h2>
        {counted(records, unit)}
        {catalog && ` for ${catalog}`}, accounted for
      </h2>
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
      {missing > byRows && (
        <p className="muted">
          Not among these: {counted(missing, 'missing item')}.{' '}
          {staying > 0 && `Of those, ${figure(staying)} will stay on sale for now.`}
        </p>
      )}
    </section>
  );
}
