import {
  decodeLine,
  encodeLine,
  encodeValue,
  type Aside,
  type ChangeKind,
  type Field,
  type FieldChange,
  type PreviewGroup,
  type Problem,
  type SheetSpan,
  type Value,
} from '@feedwright/contracts';
import { renamedKeys, renamedNotes, type ItemModel, type Notes } from '../items/item-model';

/** What happens to one item. The same entry is a line of the plan, of history and of an undo, and an event. */
export interface Change {
  key: string[];
  kind: ChangeKind;
  row: number | null;
  /** The item's version afterwards. */
  version: number;
  fields: FieldChange[];
  /** The published fields' values afterwards, if the change is published. */
  published: Value[];
  /** Before and after, if they differ. */
  notes?: [Notes | null, Notes | null];
  /** Set if a `deactivated` item's row is deleted: all that it held beside its key, for an undo to put back. */
  deleted?: Record<string, string>;
  /** Set if its skipped values are left out for a review. A plan with several parts names the item's `family`. */
  aside?: Aside & { family?: string };
  /** Makes a `deactivated` line the exit of a rename: it ends the old key, and writes nothing. */
  renamedTo?: string[];
  /** Makes the line the arrival of a rename: a change of the stored item, whose row is first given this key. */
  renamed?: Arrival;
  /** Why a `rejected` item is. */
  problem?: Problem;
  /** The fields, or `ACTIVE`, that the table's own triggers, defaults or generated columns wrote beside the plan. */
  byTable?: string[];
  /** For a write that is no import's. Without a `source`, it is an outside write. */
  by?: { actor: string; at: string; source?: 'definition' };
}

export interface Arrival {
  from: string[];
  /** The key once its references have followed other items, if that is not `from`. */
  via?: string[];
  /** By an undo. */
  back?: true;
  wasActive: boolean;
  /** All that the item holds afterwards beside its key, since history has said nothing of it under the new one. */
  values: Record<string, string>;
}

/** What a changeset's lines need in order to be read after the definition has changed. */
export interface LineFormat {
  key: string[];
  /** The fields in a new item's line, key fields first. */
  fields: string[];
  /** Those of them whose null is meant, and must not give way to the column's default. */
  cleared: string[];
  /** An undo takes its new items back by deleting them. */
  deletes?: boolean;
  publish: string[];
  types: Record<string, Field['type']>;
  /** Where the file's sheets start, so that history can name a row after the file is gone. */
  sheets?: SheetSpan[];
  /** The present name of each field that the lines know by another. All else here has the present ones. */
  presentNames?: Record<string, string>;
}

/** Stands in a list of fields for whether the item is active. No field's name starts with "_". */
export const ACTIVE = '_active';

export function lineFormatOf(
  { definition, fieldNames }: ItemModel,
  {
    fields = fieldNames,
    cleared = [],
    deletes,
    sheets,
  }: { fields?: readonly string[] } & Partial<Pick<LineFormat, 'cleared' | 'deletes' | 'sheets'>> = {},
): LineFormat {
  const { key, publish } = definition;
  return {
    key,
    fields: [...new Set([...key, ...fields])],
    cleared,
    deletes,
    sheets,
    publish,
    types: Object.fromEntries(Object.entries(definition.fields).map(([name, { type }]) => [name, type])),
  };
}

export type PublishedKind = Exclude<Change['kind'], 'unchanged' | 'missing' | 'rejected'>;

export const isPublished = (change: Change): change is Change & { kind: PublishedKind } =>
  change.kind !== 'unchanged' && change.kind !== 'missing' && change.kind !== 'rejected';

/** False for a line that only reports, such as a value kept over an empty cell. */
export const altersItem = (change: Change): boolean => isPublished(change) || change.notes !== undefined;

/** True for a line that only publishes an item again, after a field has got another name or type. */
export const restates = ({ by, kind }: Change): boolean =>
  by?.source === 'definition' && kind !== 'unchanged';

/** True for a line that says no more than that stored values stay over empty cells. */
export const onlyKeeps = ({ kind, notes, aside, fields }: Change): boolean =>
  kind === 'unchanged' &&
  !notes &&
  !aside &&
  fields.length > 0 &&
  fields.every(({ effect, override }) => effect === 'kept' && !override);

/** What the import itself did to fields. The rest follows from the table or a rename, in an undo or a repair too. */
export const plannedFields = ({ fields, byTable }: Change): FieldChange[] =>
  byTable || fields[0]?.follows
    ? fields.filter(({ field, follows }) => !follows && !byTable?.includes(field))
    : fields;

/** The key under which the table knows a line's item until the line is applied. */
export const storedKeyOf = ({ key, renamed }: Change): string[] => renamed?.from ?? key;

export const writtenFields = ({ fields }: Pick<Change, 'fields'>): FieldChange[] =>
  fields.filter(({ effect }) => effect === 'written');

/** For a preview or history. A rename shows as a write to the key, and a deleted row as losing each of its values. */
export function shownEffect(
  { key, fields, deleted, renamed, aside }: Change,
  keyFields: readonly string[],
): { fields: FieldChange[]; deleted?: true; renamedFrom?: Record<string, string> } {
  const isAside = ({ effect, newer }: FieldChange): boolean => effect === 'skipped' && !newer;
  if (aside)
    fields = fields
      .filter(({ field }) => field !== ACTIVE)
      .map((change) => (isAside(change) ? { ...change, setAside: true } : change));
  if (renamed) {
    const writes = keyFields
      .map((field, part): FieldChange => ({
        field,
        effect: 'written',
        old: renamed.from[part] ?? '',
        new: key[part] ?? '',
      }))
      .filter((write) => write.old !== write.new);
    return { fields: [...writes, ...fields], renamedFrom: keyObject(keyFields, renamed.from) };
  }
  if (!deleted) return { fields };
  const lost = Object.entries(deleted).map(([field, old]): FieldChange => ({
    field,
    effect: 'written',
    old,
    new: null,
  }));
  return { fields: lost, deleted: true };
}

export function groupsOf({ kind, fields, renamed, renamedTo, aside }: Change): PreviewGroup[] {
  if (renamedTo) return [];
  const groups: PreviewGroup[] = renamed ? ['renamed'] : [];
  if (kind === 'deactivated') groups.push('missing');
  else if (kind !== 'unchanged' && !renamed) groups.push(kind);
  for (const { effect, override } of fields) {
    if (effect === 'written' || aside) continue;
    const group = effect !== 'kept' ? effect : override ? 'changed' : 'keptEmpty';
    if (!groups.includes(group)) groups.push(group);
  }
  return aside ? [...groups, 'setAside'] : groups;
}

/** A new item's values as a COPY line. */
export function lineOf({ key, fields }: Change, layout: LineFormat): string {
  const values = new Map(fields.map((change) => [change.field, change.new]));
  return encodeLine(layout.fields.map((name, index) => key[index] ?? values.get(name) ?? null));
}

/**
 * A brand-new item is stored as its bare COPY line, so a first load passes from file to plan to table
 * without being parsed again. Every other line starts with this mark, which no key can hold.
 */
export const MARK = '\x01';

type Marks = Omit<FieldChange, 'field' | 'old' | 'new'>;
type Remarks = Pick<Change, 'notes' | 'problem' | 'byTable' | 'deleted' | 'aside' | 'renamed' | 'renamedTo'>;

/** What few lines have is JSON, and otherwise empty. */
const rare = (content: object | undefined): string => (content ? encodeValue(JSON.stringify(content)) : '');
// Only encodeChange writes these.
const fromRare = <Content>(text: Value | undefined): Content | undefined =>
  text ? (JSON.parse(text) as Content) : undefined;

function marksOf({ effect, override, replacesEdit, newer, follows }: FieldChange): Marks | undefined {
  const isPlain = effect === 'written' && !override && !replacesEdit && !follows;
  return isPlain ? undefined : { effect, override, replacesEdit, newer, follows };
}

/**
 * A marked line is a COPY line too: kind, key, the number of fields, for each its name, marks, old and new
 * value, and remarks. That is `effect`, which an approval covers. Version, author and published values follow.
 */
export function encodeChange(present: Change, layout: LineFormat): { line: string; effect: string } {
  const change = layout.presentNames ? withFieldNames(present, storedName(layout)) : present;
  const { kind, fields, notes, version, published, by, byTable, renamed } = change;
  if (kind === 'added' && version === 1 && !notes && !by && !byTable) {
    const line = lineOf(present, layout);
    return { line, effect: line };
  }
  // An approval does not cover the values that a rename leaves as they are.
  const effect = effectOf(renamed ? { ...change, renamed: { ...renamed, values: {} } } : change);
  // Each of a feed's files may keep the same long texts. The version is enough to find them again.
  const stored = onlyKeeps(change)
    ? effectOf({ ...change, fields: fields.map((field) => ({ ...field, old: null })) })
    : renamed
      ? effectOf(change)
      : effect;
  let line = `${stored}\t${version}\t${rare(by)}`;
  for (const value of published) line += `\t${encodeValue(value)}`;
  return { line, effect };
}

function effectOf({
  key,
  kind,
  fields,
  notes,
  problem,
  byTable,
  deleted,
  aside,
  renamed,
  renamedTo,
}: Change): string {
  let effect = `${MARK}${kind}\t${encodeLine(key)}\t${fields.length}`;
  for (const field of fields)
    effect += `\t${field.field}\t${rare(marksOf(field))}\t${encodeValue(field.old)}\t${encodeValue(field.new)}`;
  // Both lines of a rename have notes.
  const remarks = (notes ?? problem ?? byTable ?? deleted ?? aside) && {
    notes,
    problem,
    byTable,
    deleted,
    aside,
    renamed,
    renamedTo,
  };
  return `${effect}\t${rare(remarks)}`;
}

export function decodeChange(line: string, rowNumber: number, layout: LineFormat): Change {
  const row = rowNumber || null;
  const values = decodeLine(line);
  if (line[0] !== MARK) return decodeNewItem(values, row, layout);
  let place = 0;
  const next = (): Value => values[place++] ?? null;

  const kind = next()?.slice(MARK.length) as ChangeKind;
  const key = layout.key.map(() => next() ?? '');
  const fields: FieldChange[] = [];
  for (let left = Number(next()); left > 0; left--) {
    const [field, marks] = [next() ?? '', fromRare<Marks>(next())];
    const change: FieldChange = { field, effect: 'written', old: next(), new: next() };
    fields.push(marks ? Object.assign(change, marks) : change);
  }
  const remarks = fromRare<Remarks>(next());
  const [version, by] = [Number(next()), fromRare<Change['by']>(next())];
  const change: Change = {
    key,
    kind,
    row,
    version,
    fields,
    published: values.slice(place),
    notes: remarks?.notes,
    problem: remarks?.problem,
    byTable: remarks?.byTable,
    deleted: remarks?.deleted,
    aside: remarks?.aside,
    renamed: remarks?.renamed,
    renamedTo: remarks?.renamedTo,
    by,
  };
  return layout.presentNames ? withFieldNames(change, presentName(layout)) : change;
}

type Rename = (name: string) => string;

export const presentName =
  ({ presentNames = {} }: LineFormat): Rename =>
  (name) =>
    presentNames[name] ?? name;

export const storedName =
  ({ presentNames = {} }: LineFormat): Rename =>
  (name) =>
    Object.keys(presentNames).find((stored) => presentNames[stored] === name) ?? name;

function withFieldNames(change: Change, rename: Rename): Change {
  const { fields, notes, deleted, byTable, problem, aside, renamed } = change;
  return {
    ...change,
    renamed: renamed && { ...renamed, values: renamedKeys(renamed.values, rename) },
    fields: fields.map((one) => ({ ...one, field: rename(one.field) })),
    notes: notes && [notes[0] && renamedNotes(notes[0], rename), notes[1] && renamedNotes(notes[1], rename)],
    deleted: deleted && renamedKeys(deleted, rename),
    byTable: byTable?.map(rename),
    problem: problem?.field ? { ...problem, field: rename(problem.field) } : problem,
    aside: aside && { ...aside, causes: aside.causes.map(rename) },
  };
}

function decodeNewItem(values: Value[], row: number | null, layout: LineFormat): Change {
  const fields: FieldChange[] = [];
  for (let index = layout.key.length; index < layout.fields.length; index++) {
    const value = values[index] ?? null;
    if (value !== null)
      fields.push({ field: layout.fields[index] ?? '', effect: 'written', old: null, new: value });
  }
  const key = layout.key.map((_, index) => values[index] ?? '');
  const published = layout.publish.map((name) => values[layout.fields.indexOf(name)] ?? null);
  return { key, kind: 'added', row, version: 1, fields, published };
}

/** With this, a new item's line is decoded as its key alone, in a fraction of the time. */
export const withoutNewValues = (layout: LineFormat): LineFormat => ({
  ...layout,
  fields: layout.key,
  publish: [],
});

export const keyObject = (names: readonly string[], key: readonly string[]): Record<string, string> =>
  Object.fromEntries(names.map((name, index) => [name, key[index] ?? '']));
