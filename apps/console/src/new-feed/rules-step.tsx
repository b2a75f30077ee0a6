import type { Draft, FeedDefinition } from '@feedwright/client';
import type { ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { Checkbox } from '../ui/checkbox';
import { Form } from '../ui/form';
import { RadioGroup } from '../ui/radio-group';
import { optionsOf, Select } from '../ui/select';
import { Failure } from '../ui/states';
import { TextField } from '../ui/text-field';
import { fieldsBesideKey, isNumeric, soundsLikePrice } from '../words/fields';
import { listed } from '../words/figures';
import { APPROVAL_WORDS, MODE_WORDS, ON_INVALID_WORDS } from '../words/policies';
import type { Rules } from './feed-definition';
import type { Mapping } from './mapping';
import { Step, StepFooter } from './step';

const numericFields = ({ catalog, columns }: Mapping): string[] =>
  fieldsBesideKey(catalog).flatMap(([name, field]) => (isNumeric(field) && name in columns ? name : []));

export const firstRules = ({ definition }: Draft, mapping: Mapping): Rules => ({
  name: Object.keys(definition.feeds)[0] ?? '',
  supplier: '',
  newCatalog: Object.keys(definition.catalogs)[0] ?? '',
  mode: undefined,
  onInvalid: 'reject',
  approval: 'manual',
  jumpField: numericFields(mapping).find(soundsLikePrice) ?? '',
  jumpPercent: '50',
  skipsHeadings: true,
});

function skippedInWords({ empty, matching }: NonNullable<FeedDefinition['ignoreRows']>): string {
  const kinds = [
    empty && `headings and footnotes: rows with nothing in ${listed(empty)}`,
    matching &&
      `totals and other rows that are no items, known by their text in ${listed(Object.keys(matching))}`,
  ];
  return `Skip ${kinds.filter(Boolean).join('; and ')}`;
}

/** Saving under a name that is taken would replace what has it. */
function nameMistake(name: string, taken: string[]): string | undefined {
  if (taken.includes(name)) return 'That name is taken.';
  return /^[A-Za-z0-9][\w-]{0,47}$/.test(name)
    ? undefined
    : 'Use up to 48 plain letters, digits, “-” and “_”.';
}

function partMistake(parts: string[], taken: string[]): string | undefined {
  const part = parts.find((name) => nameMistake(name, taken));
  return part && `The catalog ${part} cannot come with it. ${nameMistake(part, taken)}`;
}

interface Props {
  rules: Rules;
  mapping: Mapping;
  /** The columns that are empty in rows that look like headings, if the file has such rows. */
  ignoreRows: FeedDefinition['ignoreRows'];
  /** Given when the feed makes a catalog, which needs a name. */
  takenCatalogs: string[] | undefined;
  /** The other catalogs that are made with one of this name. */
  partsOf: (name: string) => string[];
  save: { mutate: () => void; isPending: boolean; error: Error | null };
  onChange: (changes: Partial<Rules>) => void;
  onBack: () => void;
}

export function RulesStep({
  rules,
  mapping,
  ignoreRows,
  takenCatalogs,
  partsOf,
  save,
  onChange,
  onBack,
}: Props): ReactNode {
  const feeds = useAnswer('GET /v1/feeds', { recent: 0 });
  const takenFeeds = feeds.data?.items.map(({ name }) => name);
  const numeric = numericFields(mapping);
  const parts = partsOf(rules.newCatalog);
  const bound = <Name extends keyof Rules>(
    name: Name,
  ): { value: Rules[Name]; onChange: (value: Rules[Name]) => void } => ({
    value: rules[name],
    onChange: (value) => onChange({ [name]: value }),
  });
  return (
    <Step name="Rules" title="Say how this supplier’s files are treated">
      <Form onSubmit={() => save.mutate()} isPending={save.isPending}>
        <div className="card padded columns">
          <TextField
            label="Name of the feed"
            validate={(name) => nameMistake(name, takenFeeds ?? [])}
            {...bound('name')}
          />
          <TextField
            label="Supplier"
            placeholder={rules.name}
            description="Feeds with the same supplier share their items."
            {...bound('supplier')}
          />
          {takenCatalogs && (
            <TextField
              label="Name of the catalog"
              description={parts.length > 0 ? `With it come ${listed(parts)}.` : undefined}
              validate={(name) =>
                nameMistake(name, takenCatalogs) ?? partMistake(partsOf(name), takenCatalogs)
              }
              {...bound('newCatalog')}
            />
          )}
        </div>
        <div className="card padded stack">
          <RadioGroup
            label="Each file lists"
            options={[
              { id: 'snapshot', ...MODE_WORDS.snapshot },
              { id: 'partial', ...MODE_WORDS.partial },
            ]}
            {...bound('mode')}
          />
          <RadioGroup
            label="Rows with problems"
            options={[
              { id: 'reject', ...ON_INVALID_WORDS.reject },
              { id: 'skip', ...ON_INVALID_WORDS.skip },
            ]}
            {...bound('onInvalid')}
          />
          <RadioGroup
            label="Approval"
            options={[
              { id: 'manual', ...APPROVAL_WORDS.manual },
              { id: 'auto', ...APPROVAL_WORDS.auto },
            ]}
            {...bound('approval')}
          />
          {numeric.length > 0 && (
            <div className="columns">
              <Select
                label="Hold a file for a jump in"
                options={[{ id: '', label: 'No field' }, ...optionsOf(numeric)]}
                {...bound('jumpField')}
              />
              {rules.jumpField && (
                <TextField
                  label="Of more than (percent)"
                  inputMode="decimal"
                  pattern="\d+(\.\d+)?"
                  isRequired
                  {...bound('jumpPercent')}
                />
              )}
            </div>
          )}
          {ignoreRows && (
            <Checkbox isSelected={rules.skipsHeadings} onChange={bound('skipsHeadings').onChange}>
              {skippedInWords(ignoreRows)}
            </Checkbox>
          )}
        </div>
        <Failure error={save.error ?? feeds.error} title="The feed was not saved" />
        <StepFooter
          next="Save the feed"
          isDisabled={!takenFeeds}
          isPending={save.isPending}
          onBack={onBack}
        />
      </Form>
    </Step>
  );
}
