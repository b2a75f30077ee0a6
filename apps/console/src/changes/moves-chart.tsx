import type { MOVE_BIN_EDGES, PlanDetails } from '@feedwright/client';
import { figure } from '@feedwright/words';
import type { ReactNode } from 'react';
import { setFilters } from '../shell/addresses';
import { Button } from '../ui/button';
import { soundsLikePrice } from '../words/fields';
import { moveInWords } from '../words/figures';

// Importing the value would bundle every schema. The type keeps the two equal.
const EDGES: typeof MOVE_BIN_EDGES = [-50, -20, -10, -5, 0, 5, 10, 20, 50];
const FALLING_BINS = EDGES.indexOf(0) + 1;

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

function rangeOf(bin: number): string {
  const [from, to] = [EDGES[bin - 1], EDGES[bin]].map((edge) =>
    edge === undefined ? '' : moveInWords(edge / 100),
  );
  if (!from) return `${to} or lower`;
  return to ? `${from} to ${to}` : `over ${from}`;
}

/** How far the numbers of one field move: the filtered field, or else the one that sounds like a price. */
export function MovesChart({
  moves,
  field: filtered,
}: {
  moves: PlanDetails['moves'];
  field: string | undefined;
}): ReactNode {
  const fields = Object.keys(moves);
  const field = filtered ?? fields.find(soundsLikePrice) ?? fields[0] ?? '';
  const bins = fields.includes(field) ? moves[field] : undefined;
  if (!bins) return null;
  const largest = Math.max(...bins);
  return (
    <section className="card moves">
      <div className="row apart">
        <h2>
          How {field} moves{' '}
          <span className="muted figures moves-totals">
            {figure(sum(bins.slice(0, FALLING_BINS)))} down · {figure(sum(bins.slice(FALLING_BINS)))} up
          </span>
        </h2>
        <div className="row">
          {fields
            .filter((name) => name !== field)
            .slice(0, 3)
            .map((name) => (
              <Button key={name} variant="quiet" onPress={() => setFilters({ field: name })}>
                Show {name}
              </Button>
            ))}
        </div>
      </div>
      <div
        className="moves-bins small figures"
        role="img"
        aria-label={bins
          .flatMap((count, bin) => (count > 0 ? `${rangeOf(bin)}: ${figure(count)}` : []))
          .join('; ')}
      >
        {bins.map((count, bin) => (
          <div
            key={bin}
            title={`${rangeOf(bin)}: ${figure(count)}`}
            data-tone={bin === 0 || bin === EDGES.length ? 'warn' : 'info'}
          >
            {count > 0 && (
              <>
                {figure(count)}
                <span className="moves-bar" style={{ height: `${(75 * count) / largest}%` }} />
              </>
            )}
            {EDGES[bin] !== undefined && (
              <span className="moves-edge muted">{moveInWords(EDGES[bin] / 100)}</span>
            )}
          </div>
        ))}
      </div>
    </section>
  );
}
