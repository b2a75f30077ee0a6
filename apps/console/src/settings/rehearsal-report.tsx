import type { Rehearsal } from '@feedwright/client';
import { counted, countsInWords, HOLD_WORDS, PROBLEM_WORDS, REHEARSAL_WORDS } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Notice } from '../ui/notice';
import { Table } from '../ui/table';
import { Value } from '../ui/value';
import { shortPlace } from '../words/rows';

const SHOWN_ROWS = 5;
const SHOWN_CHANGES = 3;

const OF_PLAN = [
  'added',
  'changed',
  'reactivated',
  'renamed',
  'unchanged',
  'missing',
  'rejected',
  'ignored',
] as const;
const OF_FILE = ['accepted', 'rejected', 'ignored'] as const;

export function Verdict({ rehearsal, of }: { rehearsal: Rehearsal; of?: string }): ReactNode {
  const { outcome, file, note, counts, parts = {}, holds, problemGroups, changes } = rehearsal;
  const examples = changes
    .filter(({ kind }) => kind === 'changed')
    .flatMap(({ key, fields }) =>
      fields.filter(({ effect }) => effect === 'written').map((change) => ({ key, ...change })),
    );
  const { tone, label } = REHEARSAL_WORDS[outcome];
  const tally = (own: typeof counts): string =>
    countsInWords(own, outcome === 'planned' || outcome === 'held' ? OF_PLAN : ['records', ...OF_FILE]).join(
      ', ',
    );
  const tallies = [tally(counts), ...Object.entries(parts).map(([name, own]) => `${name}: ${tally(own)}`)];
  return (
    <Notice
      tone={tone === 'good' && problemGroups.length > 0 ? 'warn' : tone}
      title={`${file?.fileName ?? 'The last file'}${of ? `, of the feed ${of},` : ''} ${label}`}
    >
      {outcome === 'not-rehearsed' ? note : tallies.join('; ')}
      <ul className="findings">
        {problemGroups.map(({ count, first }, place) => (
          <li key={place}>
            <strong>{PROBLEM_WORDS[first.code].title}</strong>
            {first.row !== null && ` in ${counted(count, 'row')}, first in row ${shortPlace(first)}`}
            {first.row !== null && first.column && `, under “${first.column}”`}. {first.message}
          </li>
        ))}
        {holds.map(({ name, message }, place) => (
          <li key={place}>
            <strong>{HOLD_WORDS[name].title}</strong>. {message}
          </li>
        ))}
        {examples.slice(0, SHOWN_CHANGES).map(({ key, field, old, new: now }, place) => (
          <li key={place} className="clipped">
            <bdi>{Object.values(key).join(' ')}</bdi>: {field} from <Value of={old} /> to <Value of={now} />
          </li>
        ))}
      </ul>
    </Notice>
  );
}

/** The first items of each catalog, as they would be stored. */
export function FirstItems({ rehearsal: { records } }: { rehearsal: Rehearsal }): ReactNode {
  return [...Map.groupBy(records, ({ catalog }) => catalog)].map(([catalog, own]) => {
    const fields = Object.keys(own[0]?.values ?? {}).filter((field) => !field.startsWith('_'));
    return (
      <div key={catalog} className="card divided">
        <h3 className="toolbar">The first items for {catalog}</h3>
        <Table label={`The first items for ${catalog}`} headings={fields}>
          {own.slice(0, SHOWN_ROWS).map(({ values }, place) => (
            <tr key={place}>
              {fields.map((field) => (
                <td key={field} className="clipped">
                  <Value of={values[field]} />
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    );
  });
}
