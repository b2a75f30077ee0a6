import { ACTIVE, ItemEdit, KEY, type Change, type ItemModel, type StoredItem } from '@feedwright/catalog';
import {
  ACTION,
  deactivates,
  keyFieldOfPrevious,
  Refusal,
  saysWhatIsOnSale,
  type FeedDefinition,
  type FieldChange,
  type Value,
} from '@feedwright/contracts';
import { readLiteral } from '@feedwright/values';
import { keyInWords } from '@feedwright/words';
import { rejection } from '../proposal';
import type { Newer } from './newer-values';

/** What a feed's record, or the lack of one, does to an item. It is pure. */
export class FeedRules {
  /** The fields other than the key, with their place in a record. */
  readonly supplied: { field: string; place: number; clears: boolean }[];
  readonly valuesWhenMissing: [field: string, value: Value][];

  constructor(
    private readonly model: ItemModel,
    private readonly feed: FeedDefinition,
    private readonly fields: readonly string[],
    /** Also true for children that come with their parents, since the file then lists them all. */
    private readonly putsOnSale = saysWhatIsOnSale(feed),
  ) {
    this.supplied = fields
      .map((field, place) => ({ field, place, clears: feed.columns?.[field]?.onEmpty === 'clear' }))
      .slice(model.definition.key.length)
      .filter(({ field }) => field !== ACTION && !keyFieldOfPrevious(field));
    this.valuesWhenMissing = Object.entries(feed.missing.set).map(([name, text]) => {
      const field = model.definition.fields[name];
      const read = field && readLiteral(field, text);
      if (read && 'value' in read) return [name, read.value];
      throw new Refusal('definition.invalid', `The value of missing.set.${name} does not fit its column.`);
    });
  }

  /** The stored values that `absent` needs. */
  get fieldsWhenMissing(): string[] {
    return this.feed.missing.delete ? this.model.fieldNames : this.valuesWhenMissing.map(([field]) => field);
  }

  /** True if every record adds its item as it stands: it has only values, and cannot lack one that is needed. */
  get addsAnyRecord(): boolean {
    const alwaysFilled = (name: string): boolean =>
      this.supplied.some(({ field }) => field === name) &&
      this.model.definition.fields[name]?.required === true &&
      this.feed.columns?.[name]?.onEmpty !== 'keep';
    return (
      this.feed.operation !== 'update' &&
      !this.feed.action &&
      !this.fields.some(keyFieldOfPrevious) &&
      this.model.mandatory.every(alwaysFilled)
    );
  }

  /** `newer` names what later files have said of the item, which stays. */
  present(wanted: readonly Value[], stored: StoredItem, row: number, newer?: Newer): Change | undefined {
    if (deactivates(this.fields, wanted)) return this.withdrawn(stored, row, newer);
    if (
      !stored.values &&
      newer &&
      (newer[KEY] ?? (newer[ACTIVE] && (this.putsOnSale || this.feed.missing.delete)))
    )
      return leftUnadded(this.keyOf(wanted), stored, row, newer);
    const edit = new ItemEdit(this.model, stored, wanted);
    for (const { field, place, clears } of this.supplied) {
      const value = wanted[place] ?? null;
      if (value !== null || clears) supply(edit, field, value, newer);
      else edit.keep(field);
    }
    if (this.putsOnSale) {
      if (newer?.[ACTIVE] && !stored.active) edit.skip(ACTIVE, 'false', 'true');
      else edit.setActive(true);
      edit.setAbsent(0);
    } else if (this.feed.missing.delete) {
      edit.setAbsent(0);
    }
    const change = finish(edit, row, newer);
    return change && (this.objection(change, edit) ?? change);
  }

  /** For an active item that a snapshot does not accept. One whose row was rejected is not missing. */
  absent(stored: StoredItem, withheld: boolean, newer?: Newer): Change | undefined {
    const edit = new ItemEdit(this.model, stored);
    if (withheld) {
      edit.setAbsent(0);
    } else if (newer?.[ACTIVE]) {
      edit.skip(ACTIVE, 'true', 'false');
    } else if (edit.markMissing() >= this.feed.missing.afterFiles) {
      edit.setAbsent(0);
      this.deactivate(edit, newer);
    }
    return finish(edit, null, newer);
  }

  /** The key of a record that deactivates an item which does not exist. */
  unknownKey(wanted: readonly Value[], stored: StoredItem): string[] | undefined {
    return !stored.values && deactivates(this.fields, wanted) ? this.keyOf(wanted) : undefined;
  }

  private keyOf(wanted: readonly Value[]): string[] {
    return this.model.definition.key.map((_, place) => wanted[place] ?? '');
  }

  /** For a row that deactivates its item. Unlike an absence, it need not be repeated. */
  private withdrawn(stored: StoredItem, row: number, newer?: Newer): Change | undefined {
    if (!stored.active) return undefined;
    const edit = new ItemEdit(this.model, stored);
    if (newer?.[ACTIVE]) {
      edit.skip(ACTIVE, 'true', 'false');
    } else {
      edit.setAbsent(0);
      this.deactivate(edit, newer);
    }
    return finish(edit, row, newer);
  }

  deactivate(edit: ItemEdit, newer?: Newer): void {
    if (this.feed.missing.delete) return edit.delete();
    edit.setActive(false);
    for (const [field, value] of this.valuesWhenMissing) supply(edit, field, value, newer);
  }

  private objection(change: Change, edit: ItemEdit): Change | undefined {
    const { operation } = this.feed;
    if (change.kind !== 'added') {
      const staysAsItIs = ({ effect }: FieldChange): boolean => effect === 'kept' || effect === 'skipped';
      if (operation !== 'insert' || change.fields.every(staysAsItIs)) return undefined;
      return rejection(
        change,
        'item.exists',
        `${keyInWords(change.key)} exists with other values, and this feed only inserts.`,
        {
          hint: 'Remove the row, or set "operation: upsert" in the feed.',
        },
      );
    }
    if (operation === 'update') {
      return rejection(
        change,
        'item.unknown',
        `${keyInWords(change.key)} is not in the catalog, and this feed only updates.`,
        {
          hint: 'Check the key, or set "operation: upsert" in the feed.',
        },
      );
    }
    const field = this.model.mandatory.find((name) => edit.valueOf(name) === null);
    if (field === undefined) return undefined;
    return rejection(
      change,
      'item.incomplete',
      `${keyInWords(change.key)} is new, and a new item needs ${field}.`,
      {
        field,
        hint: `Give it a value for ${field}, or add the item first through a feed that fills it.`,
      },
    );
  }
}

/** A later file has said that the supplier no longer carries the item, or has it under another key. */
function leftUnadded(key: string[], { version }: StoredItem, row: number, newer: Newer): Change {
  const skipped = {
    field: ACTIVE,
    effect: 'skipped',
    old: null,
    new: 'true',
    newer: newer[ACTIVE] ?? newer[KEY],
  } as const;
  return { key, kind: 'unchanged', row, version, fields: [skipped], published: [] };
}

function supply(edit: ItemEdit, field: string, value: Value, newer: Newer | undefined): void {
  if (newer?.[field] && edit.stored.values && value !== edit.suppliedValueOf(field))
    edit.skip(field, edit.valueOf(field), value);
  else edit.supply(field, value);
}

function finish(edit: ItemEdit, row: number | null, newer: Newer | undefined): Change | undefined {
  const change = edit.finish(row);
  if (!change || !newer) return change;
  for (const field of change.fields) if (field.effect === 'skipped') field.newer = newer[field.field];
  return change;
}
