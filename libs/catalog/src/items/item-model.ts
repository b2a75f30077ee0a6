import {
  EMPTY_LIST,
  fieldRenames,
  identityOf,
  type CatalogDefinition,
  type Field,
  type JsonValue,
  type Value,
} from '@feedwright/contracts';
import { withScaleOf } from './retyped-values';

export interface OverrideNote {
  /** The supplier's latest value, which the table does not show. */
  supplier: Value;
  /** What that was when the override was set. */
  original: Value;
}

/** What Feedwright remembers about an item beside its row. Most items have none. */
export interface Notes {
  /** Snapshots in a row that lacked it, while it is still active. */
  absent?: number;
  /** Only where the table has no active column. */
  inactive?: true;
  overrides?: Record<string, OverrideNote>;
  /** Shared fields that held a value before any file supplied one. */
  unclaimed?: string[];
  /** Supplier fields that a person wrote last. */
  edited?: string[];
}

export const renamedKeys = <Entry>(
  entries: Record<string, Entry>,
  rename: (name: string) => string,
): Record<string, Entry> =>
  Object.fromEntries(Object.entries(entries).map(([name, entry]) => [rename(name), entry]));

export const renamedNotes = (notes: Notes, rename: (name: string) => string): Notes => ({
  ...notes,
  ...(notes.overrides && { overrides: renamedKeys(notes.overrides, rename) }),
  ...(notes.unclaimed && { unclaimed: notes.unclaimed.map(rename) }),
  ...(notes.edited && { edited: notes.edited.map(rename) }),
});

export interface StoredItem {
  /** In the order of the definition's fields; null if the table has no such row. */
  values: Value[] | null;
  active: boolean;
  /** Outlives the row. 0 for an item that never existed. */
  version: number;
  notes: Notes | null;
}

export const NO_ITEM: StoredItem = { values: null, active: false, version: 0, notes: null };

/** A catalog's definition in the form that item-by-item work needs. */
export class ItemModel {
  readonly fieldNames: string[];
  readonly keyIndexes: number[];
  readonly publishedIndexes: number[];
  /** A new item must have a value for these. */
  readonly mandatory: string[];
  readonly identityOf: (key: readonly Value[]) => string;
  private readonly indexes: Map<string, number>;
  /** Only a rehearsal has any. Saving a definition renames the stored notes. */
  private readonly renames: Map<string, string>;

  constructor(
    readonly definition: CatalogDefinition,
    readonly hasActiveColumn: boolean,
    notNull: string[] = [],
  ) {
    const { key, publish, fields } = definition;
    this.fieldNames = Object.keys(fields);
    this.indexes = new Map(this.fieldNames.map((name, index) => [name, index]));
    this.keyIndexes = key.map((name) => this.indexOf(name));
    this.publishedIndexes = publish.map((name) => this.indexOf(name));
    this.mandatory = this.fieldNames.filter(
      (name) =>
        !key.includes(name) &&
        (notNull.includes(name) || (fields[name]?.required && fields[name].owner !== 'shop')),
    );
    this.identityOf = identityOf(definition);
    this.renames = fieldRenames(definition);
  }

  indexOf(field: string): number {
    return this.indexes.get(field) ?? -1;
  }

  /** An empty list is a value that an empty cell loses nothing by, and that nobody has chosen. */
  isEmptyList(field: string, value: Value): boolean {
    return value === EMPTY_LIST && this.definition.fields[field]?.type === 'list';
  }

  keyOf(values: readonly Value[]): string[] {
    return this.keyIndexes.map((index) => values[index] ?? '');
  }

  /** By field, less the empty ones. */
  besideKey(values: readonly Value[]): Record<string, string> {
    const named: Record<string, string> = {};
    for (const [index, field] of this.fieldNames.entries()) {
      const value = values[index] ?? null;
      if (value !== null && !this.keyIndexes.includes(index)) named[field] = value;
    }
    return named;
  }

  /** A value from history or notes, with the scale that its field has now. */
  current(field: string, value: Value): Value {
    const rules = this.definition.fields[field];
    return value === null || !rules ? value : withScaleOf(rules, value);
  }

  currentNotes(notes: Notes | null): Notes | null {
    if (notes && this.renames.size > 0) notes = renamedNotes(notes, (name) => this.renames.get(name) ?? name);
    if (!notes?.overrides) return notes;
    const overrides = Object.entries(notes.overrides).map(([field, note]): [string, OverrideNote] => [
      field,
      { supplier: this.current(field, note.supplier), original: this.current(field, note.original) },
    ]);
    return { ...notes, overrides: Object.fromEntries(overrides) };
  }

  stored(values: Value[] | null, activeInTable: boolean, version: number, notes: Notes | null): StoredItem {
    if (!values) return { ...NO_ITEM, version };
    return {
      values,
      active: activeInTable && !notes?.inactive,
      version,
      notes: this.currentNotes(notes),
    };
  }
}

export function jsonValueOf({ type }: Pick<Field, 'type'>, value: Value): JsonValue {
  if (value === null) return null;
  if (type === 'boolean') return value === 'true';
  // Plain SQL can store something else than an array in jsonb, which is then given as its text.
  if (type === 'list' && value.startsWith('[')) return JSON.parse(value) as unknown[];
  // Plain SQL can store an integer that JSON readers would round.
  return type === 'integer' && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}
