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

/** The bin that the address names, as the list of changes is asked for it. */
export function binIn(text: string | undefined): { bin?: number; moveAbove?: number; moveUpTo?: number } {
  const bin = Number(text);
  return bin in EDGES || bin === EDGES.length ? { bin, moveAbove: EDGES[bin - 1], moveUpTo: EDGES[bin] } : {};
}

/** The filtered field, or else the one that sounds like a price. */
export function chartedField(moves: PlanDetails['moves'], filtered: string | undefined): string {
  const fields = Object.keys(moves);
  return filtered ?? fields.find(soundsLikePrice) ?? fields[0] ?? '';
}

export function rangeOf(bin: number): string {
  const [from, to] = [EDGES[bin - 1], EDGES[bin]].map((edge) =>
    edge === undefined ? '' : moveInWords(edge / 100),
  );
  if (!from) return `${to} or lower`;
  return to ? `${from} to ${to}` : `over ${from}`;
}

/** How far the numbers of one field move. Pressing a bar lists its items. */
export function MovesChart({
  moves,
  field: filtered,
  chosen,
}: {
  moves: PlanDetails['moves'];
  field: string | undefined;
  chosen: number | undefined;
}): ReactNode {
  const fields = Object.keys(moves);
  const field = chartedField(moves, filtered);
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
              <Button key={name} variant="quiet" onPress={() => setFilters({ field: name, bin: undefined })}>
                Show {name}
              </Button>
            ))}
        </div>
      </div>
      <div className="moves-bins small figures" role="group" aria-label="Size of move">
        {bins.map((count, bin) => (
          <div key={bin} data-tone={bin === 0 || bin === EDGES.length ? 'warn' : 'info'}>
            {count > 0 && (
              <button
                type="button"
                title={`${rangeOf(bin)}: ${figure(count)}`}
                aria-label={`${rangeOf(bin)}: ${figure(count)}`}
                aria-pressed={bin === chosen}
                onClick={() => setFilters({ field, bin: bin === chosen ? undefined : String(bin) })}
              >
                {figure(count)}
                <span className="moves-bar" style={{ height: `${(75 * count) / largest}%` }} />
              </button>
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
