import type { ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { useEditor } from '../settings/editor';
import { FirstItems } from '../settings/rehearsal-report';
import { confirmed, ReviewReport, useReview } from '../settings/review';
import { proposalOf } from '../settings/setup';
import { EditAsText } from '../settings/text-dialog';
import { Checkbox } from '../ui/checkbox';
import { Failure } from '../ui/states';
import { Doubts } from './doubts';
import { FormStep } from './step';

export function TrialStep({ onSaved }: { onSaved: () => void }): ReactNode {
  const { setup, saved, draft } = useEditor();
  const review = useReview();
  const { rehearsal, goodRows, error, isBehind } = review;
  const save = useCommand(
    (api) =>
      api.call('POST /v1/definition', { ...proposalOf(setup, saved), confirm: confirmed(review.data) }),
    onSaved,
  );
  return (
    <FormStep
      name="Trial"
      title="What the feed makes of this file"
      about="The whole file is read as an import would read it. Nothing is saved yet."
      next="Save the feed"
      isDisabled={error !== null}
      isPending={isBehind || save.isPending}
      onSubmit={() => save.mutate()}
      actions={<EditAsText />}
    >
      <ReviewReport review={review} />
      {/* Such a column is kept as text, so the trial has nothing against it, and no guard watches it. */}
      <Doubts doubts={draft?.doubts.filter(({ about, stops }) => about === 'reading' && stops) ?? []} />
      {goodRows && <FirstItems rehearsal={goodRows} />}
      {rehearsal?.outcome === 'rejected' && (
        <Checkbox isRequired>
          Save the feed all the same. I will correct this file, or wait for a better one
        </Checkbox>
      )}
      <Failure error={save.error} title="The feed was not saved" />
    </FormStep>
  );
}
