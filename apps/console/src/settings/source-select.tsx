import type { ColumnRules, InputRules } from '@feedwright/client';
import type { ReactNode } from 'react';
import { Select } from '../ui/select';
import { columnRead, fill, slotsOf, type Part, type Slot } from './parts';
import { freeName } from './renaming';
import { columnOf, readsCell, type SampleColumn } from './sample';

const [NONE, ELSEWHERE, FIXED, FORMULA] = ['none', 'elsewhere', 'fixed', 'formula'];
/** A row's context, or a path that selects or leaves the record. A sample lists neither. */
const NO_HEADING = /^(\$|\/|\.\.\/)|\S\[/;
const CONTEXT_WORDS: Partial<Record<string, string>> = {
  $sheet: 'The name of the sheet',
  $heading: 'The heading above the row',
  $file: 'The name of the file',
  $value: 'Each part of a cell',
  $index: 'The number of that part',
  $name: 'The name of that part',
};

/** True if the feed looks for a column that the tried file does not have. */
export function lacksColumn(slot: Slot): boolean {
  const rules = slot.rules.value;
  const isSought = readsCell(rules) && !rules.from?.some((header) => NO_HEADING.test(header));
  return isSought && slot.part.sampled.length > 0 && !columnRead(slot);
}

/** A heading that this file lacks stays as an alternative, so that older files can still be read. */
export function takeColumn(slot: Slot, column: SampleColumn): void {
  const rules = slot.rules.value;
  if (!readsCell(rules)) return fill(slot, column.rules);
  const { from, at } = column.rules;
  const former = (rules.from ?? []).filter(
    (header) => !NO_HEADING.test(header) && !columnOf(header, {}, slot.part.sampled),
  );
  fill(slot, { ...rules, from: from && [...from, ...former], at });
}

/** Gives the name under which a formula can use the column. */
export function addInput(part: Part, name: string, rules: InputRules): string {
  const taken = slotsOf(part).map((slot) => slot.name);
  const plain = name.replaceAll('-', '_');
  const free = freeName(taken.includes(plain) ? `${plain}_in_file` : plain, taken);
  part.inputs.at(free).set(rules);
  return free;
}

export const inputType = (type: string | undefined): InputRules['type'] =>
  (['integer', 'decimal', 'boolean', 'date', 'timestamp'] as const).find((one) => one === type);

/** A formula starts from the column that filled the field until now. */
function firstFormula({ part, name, field, rules: { value: rules } }: Slot): ColumnRules {
  if (!readsCell(rules)) return { compute: '' };
  const { onEmpty, round, split, prefer, combine, ...reading } = rules;
  const from = reading.from ?? (reading.at ? undefined : [name]);
  const input = addInput(part, name, { ...reading, from, type: inputType(field.value?.type) });
  return { compute: input, onEmpty, split, prefer, combine, round };
}

export function SourceSelect({ slot, hideLabel }: { slot: Slot; hideLabel?: boolean }): ReactNode {
  const columns = slot.part.sampled;
  const rules = slot.rules.value;
  const column = columnRead(slot);
  const sought = rules?.at ? `Column ${rules.at}` : (rules?.from?.[0] ?? slot.name);
  const kind = !rules
    ? NONE
    : rules.compute !== undefined
      ? FORMULA
      : rules.value !== undefined
        ? FIXED
        : ELSEWHERE;
  const elsewhere = lacksColumn(slot) ? `${sought} (not in this file)` : (CONTEXT_WORDS[sought] ?? sought);

  function choose(id: string): void {
    const chosen = columns.find(({ letter }) => letter === id);
    if (chosen) takeColumn(slot, chosen);
    else if (id === NONE) fill(slot, undefined);
    else if (id === FIXED) fill(slot, { value: '' });
    else if (id === FORMULA) fill(slot, firstFormula(slot));
    else fill(slot, { from: [slot.name] });
  }
  return (
    <Select
      label={`Column for ${slot.label}`}
      hideLabel={hideLabel}
      options={[
        ...(slot.isKey || slot.isInput ? [] : [{ id: NONE, label: 'Not filled' }]),
        ...((kind === ELSEWHERE && !column) || columns.length === 0
          ? [{ id: ELSEWHERE, label: elsewhere }]
          : []),
        ...columns.map(({ letter, label }) => ({ id: letter, label })),
        { id: FIXED, label: 'The same value for every row' },
        { id: FORMULA, label: 'A formula' },
      ]}
      value={column?.letter ?? kind}
      onChange={choose}
    />
  );
}
