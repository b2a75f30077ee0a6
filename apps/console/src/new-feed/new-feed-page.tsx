import './new-feed.css';
import type { CatalogView, Draft, FileSettings } from '@feedwright/client';
import { useState, type ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { useUpload } from '../api/upload';
import { FileDrop } from '../ui/file-drop';
import { Page } from '../ui/page';
import { optionsOf, Select } from '../ui/select';
import { Failure, Loaded } from '../ui/states';
import { ReadingStep } from './reading-step';
import { SetUp } from './set-up';
import { Step } from './step';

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

interface Sampled {
  file: File;
  settings: FileSettings;
  flat?: boolean;
  draft: Draft;
}

function Wizard({ catalogs }: { catalogs: CatalogView[] }): ReactNode {
  const [target, setTarget] = useState(catalogs[0]?.name ?? '');
  const [sampled, setSampled] = useState<Sampled>();
  const [isReadRight, setReadRight] = useState(false);
  const sampling = useUpload(async (api, { file, settings, flat }: Omit<Sampled, 'draft'>) => {
    const { headerRow, headerRows, encoding, delimiter } = settings;
    const [sheet] = [settings.sheet].flat();
    const input = {
      file,
      fileName: file.name,
      catalog: target || undefined,
      flat,
      sheet,
      headerRow,
      headerRows,
      encoding,
      delimiter,
    };
    return { file, settings, flat, draft: await api.call('POST /v1/drafts', input) };
  }, setSampled);

  if (!sampled) {
    return (
      <Step name="File" title="Start with one of the supplier’s files">
        {catalogs.length > 0 && (
          <div className="narrow">
            <Select
              label="Catalog to fill"
              options={[
                ...optionsOf(catalogs.map(({ name }) => name)),
                { id: '', label: 'A new catalog, shaped like the file' },
              ]}
              value={target}
              onChange={setTarget}
            />
          </div>
        )}
        <FileDrop
          label="Drop a price list here"
          onFile={(file) => sampling.send({ file, settings: {} })}
          sentFraction={sampling.sentFraction}
        />
        <Failure error={sampling.error} title="This file could not be read" />
      </Step>
    );
  }
  return (
    <>
      {!isReadRight && (
        <ReadingStep
          {...sampled}
          sampling={sampling}
          onReread={(settings) => sampling.send({ ...sampled, settings })}
          onSettings={(settings) => setSampled({ ...sampled, settings })}
          onBack={() => setSampled(undefined)}
          onNext={() => setReadRight(true)}
        />
      )}
      {/* It stays mounted, so that a look back loses no choice unless the file reads otherwise. */}
      <SetUp
        key={JSON.stringify([sampled.draft.sample, sampled.flat])}
        {...sampled}
        isShown={isReadRight}
        catalog={catalogs.find(({ name }) => name === target)}
        takenCatalogs={catalogs.map(({ name }) => name)}
        flattening={{
          start: () => sampling.send({ ...sampled, flat: true }),
          isPending: sampling.sentFraction !== undefined,
          error: sampling.error,
        }}
        onBack={() => setReadRight(false)}
      />
    </>
  );
}
