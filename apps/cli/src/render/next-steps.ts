import type { ImportView } from '@feedwright/contracts';
import { explain, HOLD_WORDS, NEXT_STEP_WORDS, type NextStep } from '@feedwright/words';
import { shellWord, toned, type Line } from '../terminal/text';

type Step = [purpose: string, command: string];

export const renderSteps = (steps: Step[]): Line[] =>
  steps.flatMap(([purpose, command]) => [toned('faint', `${purpose}:`), `  feedwright ${command}`]);

function commandsFor({
  id,
  feed,
  plan,
  holds,
  supersededBy,
  waitsFor,
  undoneBy,
  repairedBy,
}: ImportView): Record<NextStep, string> {
  const approve = `approve ${id} --plan ${shellWord(plan ?? '')}`;
  const approveHeld = [approve, ...holds.map((hold) => `--confirm ${hold}`)].join(' ');
  return {
    resume: `retry ${id}`,
    cancel: `cancel ${id}`,
    getBadRows: `problems ${id} --out problems.csv`,
    seeChanges: `changes ${id}`,
    approve,
    approveHeld,
    approveForLater: approve,
    applyNow: `${approveHeld} --effective now`,
    dismiss: `dismiss ${id}`,
    approveRest: [
      approve,
      ...holds.map((hold) => `--${HOLD_WORDS[hold].hasItems ? 'set-aside' : 'confirm'} ${hold}`),
    ].join(' '),
    review: `review list ${feed}`,
    verifyNow: `reconcile ${id}`,
    verifyAgain: `reconcile ${id}`,
    retry: `retry ${id}`,
    repair: `repair ${id}`,
    undo: `undo ${id}`,
    openEarlier: `show ${waitsFor}`,
    openNewer: `show ${supersededBy}`,
    openUndo: `show ${undoneBy}`,
    openRepair: `show ${repairedBy}`,
    compareAgain: `retry ${id}`,
  };
}

export function renderNextSteps(view: ImportView): Line[] {
  const commands = commandsFor(view);
  return renderSteps(
    explain(view).next.map((step) => [`To ${NEXT_STEP_WORDS[step].toLowerCase()}`, commands[step]]),
  );
}
