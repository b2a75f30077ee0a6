import type { PlannedChange } from '@feedwright/client';
import { keyInWords } from '@feedwright/words';
import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { SetAsideButton } from '../import/set-aside-button';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Checkbox } from '../ui/checkbox';
import type { Heading } from '../ui/table';
import { isSameItem, itemOf, useAmendments, type Amendments } from './amendments';
import { CorrectRowDialog } from './correct-row-dialog';

/** The heading over `ChangeActions`, if there are any. */
export const useActionsHeading = (): Heading[] => (useAmendments() ? ['Leave out'] : []);

interface Props {
  change: PlannedChange;
  /** The one field that the list shows, and so the one that is wrong. */
  field?: string;
  rowSpan?: number;
}

/** A cell in which to leave a change out, correct it, or put it back. */
export function ChangeActions({ rowSpan, ...props }: Props): ReactNode {
  const amendments = useAmendments();
  if (!amendments) return null;
  return (
    <td rowSpan={rowSpan} className="change-actions">
      {props.change.kind !== 'rejected' && <Controls {...props} amendments={amendments} />}
    </td>
  );
}

function Controls({ change, field, amendments }: Props & { amendments: Amendments }): ReactNode {
  const { view, leftOut, corrections, set } = amendments;
  const { row, sheet, aside, kind } = change;
  const [isCorrecting, setCorrecting] = useState(false);
  const item = { ...itemOf(view, change), field };
  const name = keyInWords(item.key);
  const others = (items: (typeof leftOut)[number][]): typeof leftOut =>
    items.filter((one) => !isSameItem(one, item));
  const isChosen = view.setAside.items.some((one) => isSameItem(one, item));
  // A merge has no file that a supplier wrote.
  const mayCorrect = row !== null && !view.isMerge;
  return (
    <span className="row">
      {isChosen && (
        <SetAsideButton
          view={view}
          variant="quiet"
          label={`Put back ${name}`}
          items={others(view.setAside.items)}
        >
          Put back
        </SetAsideButton>
      )}
      {!isChosen && !(aside && kind === 'unchanged') && (
        <Checkbox
          aria-label={`Leave out ${name}`}
          isSelected={leftOut.some((one) => isSameItem(one, item))}
          onChange={(yes) => set({ leftOut: [...others(leftOut), ...(yes ? [item] : [])] })}
        />
      )}
      {mayCorrect && (
        <Button
          variant="quiet"
          icon={Pencil}
          aria-label={`Correct ${name}`}
          onPress={() => setCorrecting(true)}
        />
      )}
      {corrections.some((fix) => fix.row === row && fix.sheet === sheet) && (
        <Badge tone="info" label="Corrected" />
      )}
      {isCorrecting && row !== null && (
        <CorrectRowDialog
          name={name}
          place={{ row, sheet }}
          amendments={amendments}
          onClose={() => setCorrecting(false)}
        />
      )}
    </span>
  );
}
