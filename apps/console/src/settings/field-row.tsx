import { ChevronDown, ChevronUp, Sparkles, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { OWNER_WORDS } from '../words/fields';
import { Mistakes, NameField, TEXT, TypedSetting } from './controls';
import { useEditor } from './editor';
import { Examples } from './examples';
import { FieldSettings, TypeSelect } from './field-settings';
import { Formula } from './formula';
import { columnRead, guardAs, isSaved, remove, slotsOf, type Slot } from './parts';
import { renameField } from './renaming';
import type { SampleColumn } from './sample';
import { lacksColumn, SourceSelect, takeColumn } from './source-select';

/** These show their own mistakes while the row is open. */
const WITH_CONTROL =
  /^(owner|scale|min|max|values|description|required|onEmpty|percent|split|from|emptyValues|round|fillDown|optional)$/;

interface Props {
  slot: Slot;
  suggestion: SampleColumn | undefined;
}

export function FieldRow({ slot, suggestion }: Props): ReactNode {
  const { label, field, rules, isInput } = slot;
  const [isOpen, setOpen] = useState(false);
  const mistakes = [...rules.mistakes, ...(isInput ? [] : field.mistakes)].filter(
    ({ path: [setting] }) =>
      setting !== 'compute' && setting !== 'value' && !(isOpen && WITH_CONTROL.test(String(setting))),
  );
  const isComputed = rules.value?.compute !== undefined;
  return (
    <>
      <tr className="centred">
        <th scope="row" className="roomy">
          <FieldName slot={slot} />
        </th>
        <td className="source-cell whole-line" data-label="Filled from">
          {field.value?.owner === 'shop' && !rules.value ? (
            <span className="muted">{OWNER_WORDS.shop}</span>
          ) : (
            <SourceSelect slot={slot} hideLabel />
          )}
        </td>
        <td className="type-cell whole-line" data-label="Holds">
          <TypeSelect slot={slot} hideLabel />
        </td>
        <td>
          {rules.value?.value !== undefined ? (
            <TypedSetting
              label={`Value for ${label}`}
              hideLabel
              isRequired
              setting={rules.at('value')}
              as={TEXT}
              empty=""
            />
          ) : (
            <div className="row">
              {suggestion ? (
                <Button variant="quiet" icon={Sparkles} onPress={() => takeColumn(slot, suggestion)}>
                  Use “{suggestion.label}”
                </Button>
              ) : (
                lacksColumn(slot) && !rules.value?.optional && <Badge tone="warn" label="Column not found" />
              )}
              <Examples column={columnRead(slot) ?? suggestion} />
            </div>
          )}
        </td>
        <td className="numeric field-actions">
          {!isSaved(slot) && (
            <Button
              variant="quiet"
              icon={Trash2}
              aria-label={`Remove ${label}`}
              onPress={() => remove(slot)}
            />
          )}
          <Button
            variant="quiet"
            aria-label={`More about ${label}`}
            aria-expanded={isOpen}
            onPress={() => setOpen(!isOpen)}
          >
            More {isOpen ? <ChevronUp /> : <ChevronDown />}
          </Button>
        </td>
      </tr>
      {(isOpen || isComputed || mistakes.length > 0) && (
        <tr className="continued">
          <td colSpan={5} className="whole-line">
            <div className="stack tight">
              <Mistakes of={mistakes} />
              {isComputed && <Formula slot={slot} />}
              {isOpen && <FieldSettings slot={slot} />}
              {isOpen && isSaved(slot) && !slot.isKey && !slot.part.isLocked && (
                <div className="row end">
                  <Button
                    variant="quiet"
                    icon={Trash2}
                    onPress={() => {
                      setOpen(false);
                      remove(slot);
                    }}
                  >
                    Remove {label} from the catalog
                  </Button>
                </div>
              )}
            </div>
          </td>
        </tr>
      )}
    </>
  );
}

function FieldName({ slot }: { slot: Slot }): ReactNode {
  const { onChange } = useEditor();
  const { part, name, label, field, isKey, isInput } = slot;
  const { required, owner, description } = field.value ?? {};
  const traits = [
    isKey ? 'Identifies the item' : required && 'Required',
    owner === 'shared' && 'Editable by hand',
    isInput && 'Only for formulas',
    description,
  ].filter(Boolean);

  function rename(typed: string): void {
    onChange((setup) => renameField(setup, part.name, name, typed));
    guardAs(slot, typed);
  }
  function mistakeIn(typed: string): string | undefined {
    if (typed !== name && slotsOf(part).some((other) => other.name === typed))
      return `Another field is named ${typed}.`;
    return /^\p{L}[\p{L}\p{M}\p{N}_-]*$/u.test(typed) ? undefined : 'Start with a letter, and use no spaces.';
  }
  return (
    <>
      {!isInput && !isSaved(slot) ? (
        <NameField
          label={`Name of the field ${label}`}
          hideLabel
          value={name}
          mistakeIn={mistakeIn}
          onChange={rename}
        />
      ) : (
        name
      )}
      <div className="muted small">{traits.join(' · ')}</div>
    </>
  );
}
