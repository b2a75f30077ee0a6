import type { Rehearsal } from '@feedwright/client';
import { counted } from '@feedwright/words';
import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { Select } from '../ui/select';
import { Failure } from '../ui/states';
import { Table } from '../ui/table';
import { Value } from '../ui/value';
import { shortPlace } from '../words/rows';
import { TEXT, TypedSetting } from './controls';
import { mistakesOf, useEditor } from './editor';
import { columnRead, slotsOf, type Slot } from './parts';
import { addInput, inputType } from './source-select';
import { useTrial, withoutBadRows } from './use-trial';

/** A larger file is read again at each pause in typing only if a person asks for that. */
const LIVE_BYTES_MAX = 5_000_000;
const SHOWN_ROWS = 5;

const FORMULA_HELP =
  "Use + - * /, comparisons, 'text' and functions such as if, concat, round(x, 2) and ending(x, 0.99).";

export function Formula({ slot }: { slot: Slot }): ReactNode {
  const formula = slot.rules.at('compute');
  const others = slotsOf(slot.part).filter(({ name, rules }) => name !== slot.name && rules.value);
  const unnamed = slot.part.sampled.filter((column) => !others.map(columnRead).includes(column));

  function insert(id: string): void {
    const column = unnamed.find(({ letter }) => `column ${letter}` === id);
    const name = column
      ? addInput(slot.part, column.drafted.name, {
          ...column.rules,
          type: inputType(column.drafted.field.type),
        })
      : id;
    formula.update((text = '') => `${text.trimEnd()} ${name}`.trimStart());
  }
  const words = formula.value?.split(/[^\p{L}\p{M}\p{N}_]+/u) ?? [];
  return (
    <div className="formula">
      <div className="stack tight">
        <TypedSetting
          label={`Formula for ${slot.label}`}
          description={FORMULA_HELP}
          spellCheck="false"
          setting={formula}
          as={TEXT}
          empty=""
        />
        <Select
          label={`Put into the formula for ${slot.label}`}
          options={[
            ...others.map(({ name }) => ({ id: name, label: name })),
            ...unnamed.map(({ letter, label }) => ({
              id: `column ${letter}`,
              label: `The column “${label}”`,
            })),
          ]}
          value={undefined}
          onChange={insert}
        />
      </div>
      <Preview slot={slot} shown={others.filter(({ name, isKey }) => isKey || words.includes(name))} />
    </div>
  );
}

/** The formula's result for the file's first rows, beside the values that it uses. */
function Preview({ slot, shown }: { slot: Slot; shown: Slot[] }): ReactNode {
  const { setup, file } = useEditor();
  const [isAsked, setAsked] = useState(false);
  const enabled = file !== undefined && (isAsked || file.bytes <= LIVE_BYTES_MAX);
  const { rehearsal, error, isBehind } = useTrial(withoutBadRows(setup), { enabled });
  if (!file) return <p className="muted">There is no file to show its results for.</p>;
  if (!enabled) return <Button onPress={() => setAsked(true)}>Show the results for {file.name}</Button>;
  if (mistakesOf(error).length > 0)
    return <p className="muted">Its results show here once no setting has a mistake.</p>;

  const records =
    rehearsal?.records.filter(({ catalog }) => catalog === slot.part.name).slice(0, SHOWN_ROWS) ?? [];
  const problems = rehearsal?.problemGroups.filter(
    ({ first }) => records.length === 0 || first.field === slot.label,
  );
  const valueOf = (
    { values, cells }: Rehearsal['records'][number],
    { name, label, isInput }: Slot,
  ): ReactNode => <Value of={isInput ? cells[label] : values[name]} />;
  return (
    <div className="stack tight paged" aria-busy={isBehind}>
      <Failure error={error} title="The formula could not be tried" />
      {records.length > 0 && (
        <div className="card divided">
          <Table
            label={`Results for ${slot.label}`}
            headings={['Row', ...[...shown, slot].map(({ name }) => name)]}
          >
            {records.map((record, place) => (
              <tr key={place} className="figures">
                <td className="muted">{shortPlace(record)}</td>
                {shown.map((one) => (
                  <td key={one.name} className="clipped">
                    {valueOf(record, one)}
                  </td>
                ))}
                <th scope="row" className="clipped result">
                  {slot.isInput ? 'Shows in the fields that use it' : valueOf(record, slot)}
                </th>
              </tr>
            ))}
          </Table>
        </div>
      )}
      {problems?.map(({ count, first }, place) => (
        <p key={place} className="field-error">
          {first.row !== null && `${counted(count, 'row')}, such as row ${shortPlace(first)}: `}
          {first.message}
        </p>
      ))}
    </div>
  );
}
