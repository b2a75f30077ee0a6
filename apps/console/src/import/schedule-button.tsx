import type { HoldName, ImportView } from '@feedwright/client';
import { CalendarClock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/text-field';
import { timeWithZone } from '../ui/time';

interface Props {
  view: ImportView;
  confirm: HoldName[];
  isDisabled?: boolean;
  children: ReactNode;
}

/** As a `datetime-local` input spells it: by this browser's clock, with no zone. */
const onLocalClock = (time: Date): string =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

function nextMidnight(): Date {
  const time = new Date();
  time.setHours(24, 0, 0, 0);
  return time;
}

/** Asks for a time, and approves the import for it. */
export function ScheduleButton({ view, confirm, isDisabled, children }: Props): ReactNode {
  const { id, plan, isEarly, asOf } = view;
  const [typed, setTyped] = useState<string>();
  const effective = typed ? new Date(typed).toJSON() : null;
  const approval = useCommand(
    (api) =>
      api.call('POST /v1/imports/{id}/approve', {
        id,
        plan: plan ?? '',
        confirm,
        effective: effective ?? '',
      }),
    () => setTyped(undefined),
  );
  return (
    <>
      <Button
        icon={CalendarClock}
        isDisabled={isDisabled}
        onPress={() => setTyped(onLocalClock(isEarly ? new Date(asOf) : nextMidnight()))}
      >
        {children}
      </Button>
      {typed !== undefined && (
        <Dialog
          title="When should it take effect?"
          submit="Approve for that time"
          command={approval}
          onSubmit={() => approval.mutate()}
          onClose={() => setTyped(undefined)}
        >
          <TextField
            type="datetime-local"
            label="Date and time"
            description={effective ? `That is ${timeWithZone(effective)}.` : undefined}
            value={typed}
            onChange={setTyped}
            validate={() =>
              effective && Date.parse(effective) > Date.now() ? null : 'Choose a time that is still to come.'
            }
          />
          <p>
            The file is then compared with the catalog again and applied. If that raises a hold that you have
            not confirmed, it stops and asks for a person.
          </p>
        </Dialog>
      )}
    </>
  );
}
