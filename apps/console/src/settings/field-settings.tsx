import type { ReactNode } from 'react';
import { Checkbox } from '../ui/checkbox';
import { Select } from '../ui/select';
import { isNumeric, OWNER_WORDS, TYPE_WORDS } from '../words/fields';
import { ON_EMPTY_WORDS, SETTING_WORDS as WORDS } from '../words/settings';
import { ChosenSetting, COUNT, LINES, Mistakes, TEXT, TickedSetting, TypedSetting } from './controls';
import { fill, retype, type Slot } from './parts';
import { readsCell } from './sample';

const INPUT_TYPES = ['text', 'integer', 'decimal', 'boolean', 'date', 'timestamp', 'gtin'] as const;
const FIELD_TYPES = [...INPUT_TYPES, 'enum', 'list'] as const;
const OWNERS = ['supplier', 'shared', 'shop'] as const;

const isLocked = ({ part, isInput }: Slot): boolean => part.isLocked && !isInput;

export function TypeSelect({ slot, hideLabel }: { slot: Slot; hideLabel?: boolean }): ReactNode {
  const type = slot.field.value?.type ?? 'text';
  if (isLocked(slot) || type === 'reference')
    return hideLabel && <span className="muted">{TYPE_WORDS[type]}</span>;
  return (
    <Select
      label={`What ${slot.label} holds`}
      hideLabel={hideLabel}
      options={(slot.isInput ? INPUT_TYPES : FIELD_TYPES).map((id) => ({ id, label: TYPE_WORDS[id] }))}
      value={type}
      onChange={(chosen) => retype(slot, chosen)}
    />
  );
}

export function OwnerSelect({ slot }: { slot: Slot }): ReactNode {
  const owner = slot.field.at('owner');
  return (
    <div className="field">
      <Select
        label={WORDS.owner}
        options={OWNERS.map((id) => ({ id, label: OWNER_WORDS[id] }))}
        value={owner.value}
        onChange={(chosen) => {
          if (chosen === 'shop') fill(slot, undefined);
          owner.set(chosen);
        }}
      />
      <Mistakes of={owner.mistakes} />
    </div>
  );
}

export function OnEmptySelect({ slot, label = WORDS.onEmpty }: { slot: Slot; label?: string }): ReactNode {
  return (
    <ChosenSetting<string>
      label={label}
      setting={slot.rules.at('onEmpty')}
      choices={[
        [
          undefined,
          slot.field.value?.required ? 'Is a problem, since it is required' : 'Holds the file, to ask',
        ],
        ...Object.entries(ON_EMPTY_WORDS),
      ]}
    />
  );
}

/** All of a field's controls but its column and its type. */
export function FieldSettings({ slot }: { slot: Slot }): ReactNode {
  return (
    <div className="field-settings">
      {isLocked(slot) ? (
        <p className="muted">
          This catalog is one of the shop’s own tables. Only its operator can change its fields.
        </p>
      ) : (
        <ValueSettings slot={slot} />
      )}
      {slot.rules.value && slot.rules.value.value === undefined && <CellSettings slot={slot} />}
    </div>
  );
}

function ValueSettings({ slot }: { slot: Slot }): ReactNode {
  const { part, name, field, isKey, isInput } = slot;
  const { type, of } = field.value ?? {};
  function setKey(identifies: boolean): void {
    part.catalog
      .at('key')
      .update((key = []) => (identifies ? [...key, name] : key.filter((one) => one !== name)));
    if (!identifies) return;
    // A code that looks like a number must keep its zeros.
    if (type !== 'reference') retype(slot, 'text');
    field.at('owner').set('supplier');
  }
  return (
    <section className="stack tight">
      <h3>{isInput ? 'As formulas see it' : 'In the catalog, for every feed'}</h3>
      <div className="columns filled">
        {!isKey && !isInput && <OwnerSelect slot={slot} />}
        {type === 'decimal' && (
          <TypedSetting
            label={WORDS.scale}
            placeholder="Any"
            inputMode="numeric"
            setting={field.at('scale')}
            as={COUNT}
          />
        )}
        {isNumeric(field.value) && (
          <>
            <TypedSetting label={WORDS.min} inputMode="decimal" setting={field.at('min')} as={TEXT} />
            <TypedSetting label={WORDS.max} inputMode="decimal" setting={field.at('max')} as={TEXT} />
          </>
        )}
        {(of ?? type) === 'enum' && (
          <TypedSetting
            label={WORDS.values}
            description="One on each line."
            multiline
            setting={field.at('values')}
            as={LINES}
          />
        )}
        {!isInput && <TypedSetting label={WORDS.description} setting={field.at('description')} as={TEXT} />}
      </div>
      {!isKey && <TickedSetting setting={field.at('required')}>{WORDS.required}</TickedSetting>}
      {!part.savedFields && !isInput && (
        <Checkbox isSelected={isKey} onChange={setKey}>
          {WORDS.key}
        </Checkbox>
      )}
    </section>
  );
}

function CellSettings({ slot }: { slot: Slot }): ReactNode {
  const { field, rules, isKey, isInput } = slot;
  const { type, scale } = field.value ?? {};
  const isCell = readsCell(rules.value);
  return (
    <section className="stack tight">
      <h3>In this feed’s files</h3>
      <div className="columns filled">
        {!isKey && !isInput && <OnEmptySelect slot={slot} />}
        {isCell && isNumeric(field.value) && (
          <ChosenSetting
            label={WORDS.percent}
            setting={rules.at('percent')}
            choices={[
              [undefined, 'Nothing: it is a problem'],
              ['points', '19'],
              ['fraction', '0.19'],
            ]}
          />
        )}
        {type === 'list' && <TypedSetting label={WORDS.split} setting={rules.at('split')} as={TEXT} />}
        {isCell && !rules.value?.at && (
          <TypedSetting
            label="Headings that it may have"
            description="One on each line."
            placeholder={slot.name}
            multiline
            setting={rules.at('from')}
            as={LINES}
          />
        )}
        {isCell && (
          <TypedSetting
            label={WORDS.emptyValues}
            description="Such as “n/a”. One on each line."
            multiline
            setting={rules.at('emptyValues')}
            as={LINES}
          />
        )}
      </div>
      {(type === 'integer' || scale !== undefined || rules.value?.round) && (
        <TickedSetting setting={rules.at('round')}>{WORDS.round}</TickedSetting>
      )}
      {isCell && <TickedSetting setting={rules.at('fillDown')}>{WORDS.fillDown}</TickedSetting>}
      {isCell && !isKey && <TickedSetting setting={rules.at('optional')}>{WORDS.optional}</TickedSetting>}
    </section>
  );
}
