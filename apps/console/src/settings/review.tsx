import type { Defined, DefinitionOutcome, Rehearsal, SettingChange } from '@feedwright/client';
import type { ReactNode } from 'react';
import { mayPass } from '../api/errors';
import { Button } from '../ui/button';
import { Checkbox } from '../ui/checkbox';
import { Notice } from '../ui/notice';
import { Failure, Loaded } from '../ui/states';
import { placeInWords } from '../words/settings';
import { mistakesOf, useEditor } from './editor';
import { Verdict } from './rehearsal-report';
import { SettingChanges } from './setting-changes';
import { TwinWarning, useTwin } from './twins';
import { useTrial, withoutBadRows, type Trial } from './use-trial';

export interface Review extends Trial {
  /** The rehearsal that has items to show. */
  goodRows: Rehearsal | undefined;
  twin: string | null | undefined;
}

/** All that a person must have seen before settings are saved. While `isBehind`, they have not. */
export function useReview(): Review {
  const { setup, saved } = useEditor();
  const trial = useTrial(setup);
  // A new feed would add its items twice once its file is corrected, so that is looked for now.
  const enabled = !saved.feed && trial.rehearsal?.outcome === 'rejected';
  const lenient = useTrial(withoutBadRows(setup), { enabled });
  const goodRows = (enabled ? lenient : trial).rehearsal;
  const twin = useTwin(goodRows);
  return {
    ...trial,
    goodRows,
    twin: twin.data,
    isBehind: trial.isBehind || lenient.isBehind || twin.isPending,
  };
}

/** It stands in the form that saves, which its boxes stop until they are ticked. */
export function ReviewReport({ review }: { review: Review }): ReactNode {
  const { setup } = useEditor();
  const { error, rehearsal, twin, isBehind } = review;
  if (mistakesOf(error).length > 0) {
    return (
      <Notice tone="bad" title="These settings cannot be saved" announce>
        {mistakesOf(error).map(({ path, message }, place) => (
          <p key={place} className="mistake">
            <strong>{placeInWords(path.slice(path[1] === setup.name ? 2 : 1))}</strong> {message}
          </p>
        ))}
      </Notice>
    );
  }
  if (error) {
    return (
      <>
        <Failure error={error} title="These settings could not be tried" />
        {mayPass(error) && <Button onPress={() => void review.refetch()}>Try again</Button>}
      </>
    );
  }
  return (
    <Loaded query={review} what="the trial">
      {({ defined, rehearsals }) => (
        <div className="stack paged" aria-busy={isBehind} aria-live="polite">
          <SettingChanges changes={defined.flatMap(changesOf)} />
          {rehearsal && <Verdict rehearsal={rehearsal} />}
          {rehearsals
            .filter(
              (other) => other !== rehearsal && (other.outcome === 'rejected' || other.outcome === 'held'),
            )
            .map((other) => (
              <Verdict key={other.feed} rehearsal={other} of={other.feed} />
            ))}
          {twin && <TwinWarning supplier={twin} />}
          <Consequences defined={defined.filter(({ action }) => action !== 'created')} />
        </div>
      )}
    </Loaded>
  );
}

const changesOf = ({ name, renamedFrom, differences }: Defined): SettingChange[] =>
  renamedFrom ? [{ path: ['Name'], old: renamedFrom, new: name }, ...differences] : differences;

/** What else a change does. Each loss has a box that must be ticked. */
export function Consequences({ defined }: { defined: Defined[] }): ReactNode {
  const losses = defined.flatMap((one) => one.losses);
  return (
    <>
      {defined
        .flatMap(({ notes }) => notes)
        .map((note) => (
          <p key={note}>{note}</p>
        ))}
      {losses.length > 0 && (
        <Notice tone="warn" title="Tick each of these if it is meant">
          {losses.map(({ name, message }) => (
            <Checkbox key={name + message} isRequired>
              {name}: {message}
            </Checkbox>
          ))}
        </Notice>
      )}
    </>
  );
}

/** The names of the losses that were shown. Their boxes have been ticked, or the form would not have been sent. */
export const confirmed = (shown: DefinitionOutcome | undefined): string[] => shown?.unconfirmed ?? [];
