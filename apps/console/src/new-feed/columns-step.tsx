import { useState, type ReactNode } from 'react';
import type { Upload } from '../api/upload';
import { useEditor, type Editor } from '../settings/editor';
import { FieldsTables } from '../settings/fields-table';
import { columnRead, partsOf, slotsOf, type Slot } from '../settings/parts';
import { lacksColumn } from '../settings/source-select';
import { Button } from '../ui/button';
import { Checkbox } from '../ui/checkbox';
import { Notice } from '../ui/notice';
import { Failure } from '../ui/states';
import { listed } from '../words/figures';
import { Doubts } from './doubts';
import type { Choice, Work } from './drafted-setup';
import { FormStep } from './step';

export function ColumnsStep({ work, drafting }: { work: Work; drafting: Upload<Choice> }): ReactNode {
  const editor = useEditor();
  const { catalog, draft, setup } = work;
  const [mayShare, setMayShare] = useState(false);
  const operation = editor.root.at('feed').at('operation');
  const { keyless, unfilled, shared } = obstaclesOf(editor);
  const obstacles = [
    ...keyless,
    ...(operation.value === 'update' ? [] : unfilled),
    ...(mayShare ? [] : shared),
  ];
  const isFamily = setup.feed.also !== undefined;
  // The types of a catalog that exists are not guessed.
  const doubts = draft.doubts.filter(({ about }) => about !== 'reading' && !(catalog && about === 'type'));
  return (
    <FormStep
      name="Columns"
      title={
        catalog
          ? `Match the file’s columns to ${catalog.name}`
          : isFamily
            ? 'This file fills several catalogs'
            : 'Choose the catalog’s fields'
      }
      about={
        catalog
          ? 'The feed writes only the fields that you give a column here.'
          : 'Names and types are guessed from the file. Check them.'
      }
      isDisabled={obstacles.length > 0}
      isPending={drafting.sentFraction !== undefined}
      actions={
        isFamily && (
          <Button onPress={() => drafting.send({ ...work, flat: true })}>Make one catalog instead</Button>
        )
      }
    >
      <Doubts doubts={doubts} />
      <FieldsTables />
      {unfilled.length > 0 && (
        <Checkbox
          isSelected={operation.value === 'update'}
          onChange={(only) => operation.set(only ? 'update' : 'upsert')}
        >
          This feed only updates items that exist, so it needs no column for a required field
        </Checkbox>
      )}
      {shared.length > 0 && (
        <Checkbox isSelected={mayShare} onChange={setMayShare}>
          One column is meant to fill several fields
        </Checkbox>
      )}
      {obstacles.length > 0 && (
        <Notice tone="warn" title="Before you go on">
          {obstacles.join('\n')}
        </Notice>
      )}
      <Failure error={drafting.error} title="This file could not be read" />
    </FormStep>
  );
}

function obstaclesOf(editor: Editor): Record<'keyless' | 'unfilled' | 'shared', string[]> {
  const slots = partsOf(editor)
    .filter(({ prefix }) => prefix === '')
    .flatMap(slotsOf)
    .filter(({ isInput }) => !isInput);
  const keys = slots.filter(({ isKey }) => isKey);
  const isFilled = (slot: Slot): boolean => slot.rules.value !== undefined && !lacksColumn(slot);
  return {
    keyless:
      keys.length === 0
        ? ['Under “More”, tick the field that identifies each item, such as an article number.']
        : keys
            .filter((slot) => !isFilled(slot))
            .map(({ name }) => `Choose a column for ${name}: it identifies each item.`),
    unfilled: slots
      .filter(
        (slot) =>
          slot.field.value?.required && slot.field.value.owner !== 'shop' && !slot.isKey && !isFilled(slot),
      )
      .map(({ name }) => `Choose a column for ${name}: no new item can do without it.`),
    shared: [...Map.groupBy(slots, columnRead)].flatMap(([column, readers]) => {
      const names = readers.map(({ name }) => name);
      return column && names.length > 1
        ? `“${column.label}” fills ${listed(names)}. Change one, or say that this is meant.`
        : [];
    }),
  };
}
