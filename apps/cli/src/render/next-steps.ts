import type { ImportView } from '@feedwright/contracts';
import { shellWord, toned, type Line } from '../terminal/text';

type Step = [purpose: string, command: string];

export const renderSteps = (steps: Step[]): Line[] =>
  steps.flatMap(([purpose, command]) => [toned('faint', `${purpose}:`), `  feedwright ${command}`]);

function stepsOf(view: ImportView): Step[] {
  const { id, plan, holds, kind, supersededBy } = view;
  const cancel: Step = ['To drop it', `cancel ${id}`];
  const badRows: Step[] =
    kind === 'file' && view.counts.rejected > 0
      ? [['To get the bad rows with their reasons', `problems ${id} --out problems.csv`]]
      : [];
  switch (view.status) {
    case 'received':
    case 'parsed':
    case 'validated':
    case 'approved':
    case 'applying':
      return [['To carry it on', `retry ${id}`], cancel];
    case 'planned':
      return [
        ...badRows,
        ['To see every change', `changes ${id}`],
        [
          holds.length > 0 ? 'To apply it in spite of the holds' : 'To apply it',
          [`approve ${id} --plan ${shellWord(plan ?? '')}`, ...holds.map((hold) => `--confirm ${hold}`)].join(
            ' ',
          ),
        ],
      ];
    case 'applied':
      return [...badRows, ['A server or the next import checks it. To do so now', `reconcile ${id}`]];
    case 'reconciled':
    case 'rejected':
      return badRows;
    case 'superseded':
      return [['To see that one', `show ${supersededBy}`]];
    case 'cancelled':
      return [];
    case 'failed':
    case 'unresolved':
      return [['To try again', `retry ${id}`]];
    case 'partial':
      return [
        ['To apply the rest', `retry ${id}`],
        ['To reverse what is committed', `undo ${id}`],
      ];
    case 'mismatched':
      return [['To preview a repair', `repair ${id}`]];
  }
}

export const renderNextSteps = (view: ImportView): Line[] => renderSteps(stepsOf(view));
