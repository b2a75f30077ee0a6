import type { Rehearsal } from '@feedwright/contracts';
import { REHEARSAL_WORDS } from '@feedwright/words';
import { moment, toned, TONES, type Line } from '../terminal/text';
import { tally } from './import';
import { renderChange, renderHold } from './plan';
import { renderProblemGroups } from './problems';
import { renderRecordCounts } from './reading';

const CHANGES_SHOWN_MAX = 3;

const indented = (line: Line): Line =>
  typeof line === 'string' ? `  ${line}` : { ...line, text: `  ${line.text}` };

export function renderRehearsal(rehearsal: Rehearsal): Line[] {
  const { feed, outcome, note, file, counts, holds, problemGroups, changes } = rehearsal;
  const { tone, label } = REHEARSAL_WORDS[outcome];
  const subject = file ? `Feed ${feed}: ${file.fileName} of ${moment(file.receivedAt)}` : `Feed ${feed}`;
  const hasPlan = outcome === 'planned' || outcome === 'held';
  return [
    toned(
      TONES[tone],
      `${subject} ${label}${hasPlan ? `: ${tally(rehearsal)}` : ''}.${note ? ` ${note}` : ''}`,
    ),
    ...(counts.records > 0 ? renderRecordCounts(counts) : []),
    ...[
      ...changes.slice(0, CHANGES_SHOWN_MAX).flatMap((change) => renderChange(change)),
      ...renderProblemGroups(problemGroups),
      ...holds.flatMap(renderHold),
    ].map(indented),
  ];
}
