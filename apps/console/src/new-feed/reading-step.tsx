import type { FileSettings } from '@feedwright/client';
import type { ReactNode } from 'react';
import type { Upload } from '../api/upload';
import { FirstRows, ReadingSettings } from '../settings/reading-settings';
import { Setting } from '../settings/setting';
import { Failure } from '../ui/states';
import { readingInWords } from '../words/reading';
import { Doubts } from './doubts';
import type { Choice, Work } from './drafted-setup';
import { FormStep } from './step';

/** A change of these settings makes a new draft, since the guessed fields and types depend on them. */
export function ReadingStep({ work, drafting }: { work: Work; drafting: Upload<Choice> }): ReactNode {
  const { file, draft, settings, setup } = work;
  const isReading = drafting.sentFraction !== undefined;
  const shown = new Setting(setup.feed.file, (change) => {
    // The controls give back settings of the same shape.
    const wanted = change(setup.feed.file) as FileSettings;
    const names = Object.keys({ ...setup.feed.file, ...wanted }) as (keyof FileSettings)[];
    const chosen = names
      .filter((name) => wanted[name] !== setup.feed.file[name])
      .map((name) => [name, wanted[name]]);
    drafting.send({ ...work, settings: { ...settings, ...Object.fromEntries(chosen) } });
  });
  return (
    <FormStep
      name="Reading"
      title={`Does ${file.name} look right?`}
      about={readingInWords(draft.sample)}
      isPending={isReading}
    >
      <Doubts doubts={draft.doubts.filter(({ about }) => about === 'reading')} />
      <ReadingSettings file={shown} sample={draft.sample} />
      <Failure error={drafting.error} title="The file cannot be read that way" />
      <FirstRows draft={draft} isStale={isReading} />
    </FormStep>
  );
}
