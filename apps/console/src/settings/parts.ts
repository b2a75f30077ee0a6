import type { ColumnRules, InputRules } from '@feedwright/client';
import { isNumeric, soundsLikePrice } from '../words/fields';
import type { Editor } from './editor';
import { columnOf, columnsOf, type SampleColumn } from './sample';
import type { Setting } from './setting';
import type { AnyField, Catalog, Feed } from './setup';

const PRICE_JUMP = '50%';

/** One catalog that the feed fills, with the feed's settings for it. */
export interface Part {
  name: string;
  /** What a problem writes before the name of its field. */
  prefix: string;
  catalog: Setting<Catalog>;
  /** Nothing if it is yet to be made. */
  savedFields: Record<string, unknown> | undefined;
  /** It names an existing table, so only the operator may change it. */
  isLocked: boolean;
  /** Where its paths start, if it has a record for each element of a list. */
  path: string | undefined;
  /** The tried file's columns. A sample does not look into such lists, so their parts have none. */
  sampled: SampleColumn[];
  columns: Setting<Record<string, ColumnRules>>;
  inputs: Setting<Record<string, InputRules>>;
  maxJump: Setting<Record<string, string>>;
}

export function partsOf({ setup, saved, draft, root }: Editor): Part[] {
  const sampled = columnsOf(draft);
  const feed = root.at('feed');
  return Object.entries(setup.catalogs).flatMap(([name, { table, key, fields }]) => {
    const isOwn = name === setup.feed.catalog;
    if (!isOwn && !setup.feed.also?.[name]) return [];
    const own: Setting<NonNullable<Feed['also']>[string]> = isOwn ? feed : feed.at('also').at(name);
    const path = own.value?.each?.path;
    const byName = Object.keys(fields).filter(
      (field) => key.includes(field) || fields[field]?.owner !== 'shop',
    );
    return {
      name,
      prefix: isOwn ? '' : `${name}.`,
      catalog: root.at('catalogs').at(name),
      savedFields: saved.catalogs.find((one) => one.name === name)?.definition.fields,
      isLocked: table !== undefined || Object.values(fields).some(({ to }) => typeof to === 'object'),
      path,
      sampled: path === undefined ? sampled : [],
      columns: own.at('columns').or(Object.fromEntries(byName.map((field) => [field, {}]))),
      inputs: own.at('inputs'),
      maxJump: own.at('guards').at('maxJump'),
    };
  });
}

/** A field of a part, or one of the inputs of its formulas. */
export interface Slot {
  part: Part;
  name: string;
  /** Unique among all parts. */
  label: string;
  isKey: boolean;
  isInput: boolean;
  field: Setting<Partial<AnyField>>;
  rules: Setting<ColumnRules>;
}

export function slotsOf(part: Part): Slot[] {
  const { prefix, catalog, columns, inputs } = part;
  const fields = Object.keys(catalog.value?.fields ?? {}).map((name): Slot => {
    const isKey = catalog.value?.key.includes(name) ?? false;
    const rules = isKey ? columns.at(name).or({}) : columns.at(name);
    return {
      part,
      name,
      label: prefix + name,
      isKey,
      isInput: false,
      field: catalog.at('fields').at(name),
      rules,
    };
  });
  const forFormulas = Object.keys(inputs.value ?? {}).map((name): Slot => {
    const input = inputs.at(name);
    return { part, name, label: prefix + name, isKey: false, isInput: true, field: input, rules: input };
  });
  return [...fields, ...forFormulas];
}

export const columnRead = ({ part, name, rules }: Slot): SampleColumn | undefined =>
  columnOf(name, rules.value, part.sampled);

export const isSaved = ({ part, name }: Slot): boolean => Object.hasOwn(part.savedFields ?? {}, name);

export const allSlots = (editor: Editor): Slot[] => partsOf(editor).flatMap(slotsOf);

/** A price is guarded from the moment that it is a number which files fill. Nothing else can keep a guard. */
function followWithGuard({ part, name, isKey, isInput }: Slot, was: boolean, is: boolean): void {
  if (isInput || isKey || was === is) return;
  part.maxJump
    .at(name)
    .update((limit) => (is ? (limit ?? (soundsLikePrice(name) ? PRICE_JUMP : undefined)) : undefined));
}

export const mayJump = ({ field, rules }: Slot): boolean =>
  isNumeric(field.value) && rules.value !== undefined;

export function fill(slot: Slot, rules: ColumnRules | undefined): void {
  const { type, required, scale, min, max, pattern } = slot.field.value ?? {};
  // An input's type stands among its rules.
  slot.rules.set(slot.isInput ? { ...rules, ...{ type, required, scale, min, max, pattern } } : rules);
  followWithGuard(slot, mayJump(slot), isNumeric(slot.field.value) && rules !== undefined);
}

/** Drops the settings that only the old type had. */
export function retype(slot: Slot, type: AnyField['type']): void {
  const { field, rules } = slot;
  const staysNumber = isNumeric(field.value) && isNumeric({ type });
  for (const name of [
    'scale',
    'pattern',
    'minLength',
    'maxLength',
    'caseInsensitive',
    'values',
    'of',
    'to',
  ] as const)
    field.at(name).set(undefined);
  for (const name of staysNumber ? [] : (['min', 'max'] as const)) field.at(name).set(undefined);
  for (const name of ['round', 'pad', 'split', 'percent'] as const)
    if (rules.value?.[name] !== undefined && !(staysNumber && name === 'percent'))
      rules.at(name).set(undefined);
  field.at('type').set(type);
  if (type === 'list') field.at('of').set('text');
  followWithGuard(slot, mayJump(slot), isNumeric({ type }) && rules.value !== undefined);
}

/** For a field that has just got this name. */
export const guardAs = (slot: Slot, name: string): void =>
  followWithGuard({ ...slot, name }, false, mayJump(slot));

export function remove(slot: Slot): void {
  if (!slot.isInput) fill(slot, undefined);
  slot.part.catalog.at('key').update((key) => key?.filter((name) => name !== slot.name));
  slot.field.set(undefined);
}
