import type { CatalogView } from '@feedwright/client';
import { useState, type ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { useUpload } from '../api/upload';
import { Editing } from '../settings/editor';
import { RulesSettings } from '../settings/rules-settings';
import { samplingOf } from '../settings/sample';
import { useUnsaved } from '../settings/use-unsaved';
import { useFilters } from '../shell/addresses';
import { Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { ColumnsStep } from './columns-step';
import { workOn, type Choice, type Work } from './drafted-setup';
import { FileStep } from './file-step';
import { ReadingStep } from './reading-step';
import { ReadyStep } from './ready-step';
import { FormStep, goTo, STEPS } from './step';
import { TrialStep } from './trial-step';

export function NewFeedPage(): ReactNode {
  const catalogs = useAnswer('GET /v1/catalogs', {});
  return (
    <Page title="New feed" back={{ label: 'Feeds', href: '/' }}>
      <Loaded query={catalogs} what="the catalogs">
        {({ items }) => <Wizard catalogs={items} />}
      </Loaded>
    </Page>
  );
}

function Wizard({ catalogs }: { catalogs: CatalogView[] }): ReactNode {
  const [work, setWork] = useUnsaved<Work>('new feed', { hasFile: true });
  const [done, setDone] = useState<Work>();
  const filters = useFilters();
  const step = STEPS.find((name) => name === filters.step) ?? 'File';
  const drafting = useUpload(
    async (api, { file, catalog, settings, flat }: Choice) => {
      const input = { file, fileName: file.name, catalog: catalog?.name, flat, ...samplingOf(settings) };
      return { choice: { file, catalog, settings, flat }, draft: await api.call('POST /v1/drafts', input) };
    },
    ({ choice, draft }) => {
      const taken = catalogs.map(({ name }) => name);
      setWork((earlier) => workOn(draft, choice, earlier, taken));
      if (step === 'File' || !work) goTo('Reading');
    },
  );

  if (done) return <ReadyStep feed={done.setup.name} file={done.file} />;
  if (!work || step === 'File')
    return (
      <FileStep
        catalogs={catalogs}
        earlier={work}
        drafting={drafting}
        onStartOver={() => setWork(() => undefined)}
      />
    );

  const { file, catalog, draft, setup } = work;
  function finish(): void {
    setDone(work);
    setWork(() => undefined);
  }
  return (
    <Editing
      setup={setup}
      saved={{ catalogs: catalog ? [catalog] : [] }}
      file={{ name: file.name, bytes: file.size, upload: file }}
      draft={draft}
      onChange={(change) => setWork((present) => present && { ...present, setup: change(present.setup) })}
    >
      {step === 'Reading' ? (
        <ReadingStep work={work} drafting={drafting} />
      ) : step === 'Columns' ? (
        <ColumnsStep work={work} drafting={drafting} />
      ) : step === 'Rules' || !setup.feed.mode ? (
        <FormStep name="Rules" title="Say how this supplier’s files are treated">
          <RulesSettings />
        </FormStep>
      ) : (
        <TrialStep onSaved={finish} />
      )}
    </Editing>
  );
}
