import type { CatalogView } from '@feedwright/client';
import { useState, type ReactNode } from 'react';
import type { Upload } from '../api/upload';
import { Button } from '../ui/button';
import { FileDrop } from '../ui/file-drop';
import { optionsOf, Select } from '../ui/select';
import { Failure } from '../ui/states';
import type { Choice } from './drafted-setup';
import { Step } from './step';

interface Props {
  catalogs: CatalogView[];
  /** From before a step back. */
  earlier: Choice | undefined;
  drafting: Upload<Choice>;
  onStartOver: () => void;
}

export function FileStep({ catalogs, earlier, drafting, onStartOver }: Props): ReactNode {
  const [target, setTarget] = useState((earlier ? earlier.catalog : catalogs[0])?.name ?? '');
  const catalog = catalogs.find(({ name }) => name === target);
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
        onFile={(file) => drafting.send({ file, catalog, settings: {} })}
        sentFraction={drafting.sentFraction}
      />
      <Failure error={drafting.error} title="This file could not be read" />
      {earlier && (
        <div className="row apart">
          <Button onPress={onStartOver}>Start over</Button>
          <Button variant="primary" onPress={() => drafting.send({ ...earlier, catalog })}>
            Go on with {earlier.file.name}
          </Button>
        </div>
      )}
    </Step>
  );
}
