import type { ImportView } from '@feedwright/client';
import { correctionInWords, counted } from '@feedwright/words';
import type { ReactNode } from 'react';

const EXCLUDED = 'excluded: ';
const SHOWN_MAX = 5;

/** Whoever approves may not be the person who left these rows out. */
export function LeftOutRows({ view: { ignoredRows, corrections } }: { view: ImportView }): ReactNode {
  const count = Object.entries(ignoredRows).reduce(
    (sum, [why, rows]) => sum + (why.startsWith(EXCLUDED) ? rows : 0),
    0,
  );
  if (count === 0) return null;
  const exclusions = corrections.filter(({ kind }) => kind === 'exclude').slice(0, SHOWN_MAX);
  return (
    <section className="stack tight">
      <h3>{counted(count, 'row')} left out by hand</h3>
      <ul className="small muted">
        {exclusions.map((exclusion, place) => (
          <li key={place}>{correctionInWords(exclusion)}</li>
        ))}
      </ul>
    </section>
  );
}
