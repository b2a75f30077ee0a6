import type { CatalogView, Draft, FileSettings } from '@feedwright/client';
import { useState, type ReactNode } from 'react';
import { useCommand } from '../api/queries';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { Failure } from '../ui/states';
import { catalogName, draftedParts, mappingOfFamily } from './family';
import { FamilyTable } from './family-table';
import { definitionText, type Rules } from './feed-definition';
import { MatchTable } from './match-table';
import { mappingOfMatches, NO_MATCHES } from './matching';
import { draftedFields, mappingOfNewFields } from './new-fields';
import { NewFieldsTable } from './new-fields-table';
import { ReadyStep } from './ready-step';
import { firstRules, RulesStep } from './rules-step';
import { columnsOf, draftedFeed } from './sample';
import { Step, StepFooter } from './step';

interface Props {
  file: File;
  settings: FileSettings;
  draft: Draft;
  isShown: boolean;
  /** Without one, the feed makes its own. */
  catalog: CatalogView | undefined;
  takenCatalogs: string[];
  /** Drafts the file again, as one catalog. */
  flattening: { start: () => void; isPending: boolean; error: Error | null };
  onBack: () => void;
}

/** The steps after the file has been read: its columns, the feed's rules, and saving. */
export function SetUp({
  file,
  settings,
  draft,
  isShown,
  catalog,
  takenCatalogs,
  flattening,
  onBack,
}: Props): ReactNode {
  const [columns] = useState(() => columnsOf(draft));
  const [matching, setMatching] = useState(NO_MATCHES);
  const [newFields, setNewFields] = useState(() => draftedFields(draft, columns));
  const [isMapped, setMapped] = useState(false);
  const [chosen, setChosen] = useState<Partial<Rules>>({});

  const family = mappingOfFamily(draft);
  const mapping = catalog
    ? mappingOfMatches(catalog.definition, matching, columns)
    : (family ?? mappingOfNewFields(newFields));
  const rules = { ...firstRules(draft, mapping), ...chosen };
  const save = useCommand((api) =>
    api.call('POST /v1/definition', {
      text: definitionText({ draft, settings, existingCatalog: catalog?.name, mapping, rules }),
    }),
  );

  if (!isShown) return null;
  if (save.isSuccess) return <ReadyStep feed={rules.name} file={file} />;
  if (isMapped) {
    return (
      <RulesStep
        rules={rules}
        mapping={mapping}
        ignoreRows={draftedFeed(draft)?.ignoreRows}
        takenCatalogs={catalog ? undefined : takenCatalogs}
        partsOf={(name) => draftedParts(draft).map((part) => catalogName(draft, part, name))}
        save={save}
        onChange={(changes) => setChosen({ ...chosen, ...changes })}
        onBack={() => setMapped(false)}
      />
    );
  }
  if (family) {
    return (
      <Step
        name="Columns"
        title="This file fills several catalogs"
        about="They are previewed, approved and undone together. To change a field, download the definition at the end."
      >
        <FamilyTable draft={draft} />
        <div className="row">
          <Button isPending={flattening.isPending} onPress={flattening.start}>
            Make one catalog instead
          </Button>
        </div>
        <Failure error={flattening.error} title="This file could not be read" />
        <StepFooter onBack={onBack} onNext={() => setMapped(true)} />
      </Step>
    );
  }
  return (
    <Step
      name="Columns"
      title={catalog ? `Match the file’s columns to ${catalog.name}` : 'Choose the catalog’s fields'}
      about={
        catalog
          ? 'The feed writes only the fields that you give a column here.'
          : 'Names and types are guessed from the file. Check them.'
      }
    >
      {catalog ? (
        <MatchTable
          catalog={catalog.definition}
          columns={columns}
          suggestions={draft.matches}
          matching={matching}
          onChange={setMatching}
        />
      ) : (
        <NewFieldsTable fields={newFields} onChange={setNewFields} />
      )}
      {mapping.obstacles.length > 0 && (
        <Notice tone="warn" title="Before you go on">
          {mapping.obstacles.join('\n')}
        </Notice>
      )}
      <StepFooter isDisabled={mapping.obstacles.length > 0} onBack={onBack} onNext={() => setMapped(true)} />
    </Step>
  );
}
