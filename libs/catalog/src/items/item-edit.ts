import type { ChangeKind, FieldChange, Value } from '@feedwright/contracts';
import type { Change } from '../change-log/change';
import type { ItemModel, Notes, OverrideNote, StoredItem } from './item-model';

type FieldList = 'unclaimed' | 'edited';

/** Whether a stored value says something that the cell does not. Reading a cell trims it and unifies its line breaks. */
function contradicts(stored: Value, cell: Value): boolean {
  const asCell = stored?.trim().replace(/\r\n?/g, '\n');
  return Boolean(asCell) && asCell !== cell;
}

/** Works out one item's change, in memory. Every rule of who owns a field is here. */
export class ItemEdit {
  private readonly values: Value[];
  private readonly fields: FieldChange[] = [];
  private notes: Notes | null;
  private active: boolean;
  private missing = false;
  private deleted = false;

  /** `key` is needed for an item that has no row; a stored item keeps its own spelling. */
  constructor(
    private readonly model: ItemModel,
    readonly stored: StoredItem,
    key: readonly Value[] = [],
  ) {
    this.values =
      stored.values?.slice() ??
      model.fieldNames.map((name) => key[model.definition.key.indexOf(name)] ?? null);
    this.notes = stored.notes;
    this.active = stored.values ? stored.active : true;
  }

  valueOf(field: string): Value {
    return this.values[this.model.indexOf(field)] ?? null;
  }

  /** What the supplier last said, even where an override hides it. */
  suppliedValueOf(field: string): Value {
    const override = this.notes?.overrides?.[field];
    return override ? override.supplier : this.valueOf(field);
  }

  /** A supplier's value. It reaches the table unless a person's value is in the way. */
  supply(field: string, value: Value): void {
    if (!this.notes) return this.write(field, value);
    const old = this.valueOf(field);
    const override = this.notes.overrides?.[field];
    const replacesEdit = this.unlist('edited', field);
    if (override) {
      if (override.supplier === value) return;
      this.setOverride(field, { ...override, supplier: value });
      this.fields.push({ field, effect: 'shadowed', old, new: value });
    } else if (
      this.unlist('unclaimed', field) &&
      contradicts(old, value) &&
      !this.model.isEmptyList(field, old)
    ) {
      this.setOverride(field, { supplier: value, original: value });
      this.fields.push({ field, effect: 'shadowed', old, new: value, override: 'set' });
    } else {
      this.write(field, value, replacesEdit ? { replacesEdit } : undefined);
    }
  }

  /** An empty cell that must not erase anything. It writes nothing, not even behind an override. */
  keep(field: string): void {
    const supplied = this.suppliedValueOf(field);
    if (supplied && !this.model.isEmptyList(field, supplied))
      this.fields.push({ field, effect: 'kept', old: this.valueOf(field), new: null });
  }

  /** A person's value, from an override command or plain SQL. */
  edit(field: string, value: Value): void {
    const owner = this.model.definition.fields[field]?.owner;
    if (!this.stored.values) {
      if (owner === 'shared' && value !== null) this.list('unclaimed', field);
    } else if (owner === 'supplier') {
      this.list('edited', field);
    } else if (owner === 'shared' && !this.notes?.overrides?.[field]) {
      const supplier = this.unlist('unclaimed', field) ? null : this.valueOf(field);
      this.setOverride(field, { supplier, original: supplier });
      return this.write(field, value, { override: 'set' });
    }
    this.write(field, value);
  }

  /** Setting an override again answers the supplier's latest value, which takes it off the worklist. */
  override(field: string, value: Value): void {
    const override = this.notes?.overrides?.[field];
    if (!override || override.original === override.supplier) return this.edit(field, value);
    this.setOverride(field, { ...override, original: override.supplier });
    if (value !== this.valueOf(field)) return this.write(field, value, { override: 'set' });
    this.fields.push({ field, effect: 'shadowed', old: value, new: override.supplier, override: 'set' });
  }

  clearOverride(field: string): void {
    const override = this.notes?.overrides?.[field];
    if (!override) return;
    this.setOverride(field, undefined);
    this.write(field, override.supplier, { override: 'cleared' });
  }

  /** For a field that stopped being shared. The person's value stays as an edit, so that a plan says when it replaces it. */
  endOverride(field: string): void {
    if (!this.notes?.overrides?.[field]) return;
    this.setOverride(field, undefined);
    this.list('edited', field);
    this.write(field, this.valueOf(field), { override: 'cleared' });
  }

  /** Puts a field back as an earlier change found it: its value, and its part of the notes. */
  restore(field: string, value: Value, earlier: Notes | null): void {
    // The field may have stopped being shared since, and then a person's value is only an edit.
    const shared = this.model.definition.fields[field]?.owner === 'shared';
    const noted = this.model.currentNotes(earlier)?.overrides?.[field];
    const [override, earlierOverride] = [this.notes?.overrides?.[field], shared ? noted : undefined];
    this.setOverride(field, earlierOverride);
    for (const name of ['unclaimed', 'edited'] as const) {
      if (earlier?.[name]?.includes(field)) this.list(name, field);
      else this.unlist(name, field);
    }
    if (!shared) this.unlist('unclaimed', field);
    if (!shared && noted) this.list('edited', field);
    if (override && earlierOverride && override.supplier !== earlierOverride.supplier) {
      this.fields.push({
        field,
        effect: 'shadowed',
        old: this.valueOf(field),
        new: earlierOverride.supplier,
      });
    }
    const toggled = Boolean(override) !== Boolean(earlierOverride);
    this.write(field, value, toggled ? { override: override ? 'cleared' : 'set' } : undefined);
  }

  /** Lists something that was wanted and is left as it is. */
  skip(field: string, old: Value, wanted: Value): void {
    this.fields.push({ field, effect: 'skipped', old, new: wanted });
  }

  /** A write that says nothing about ownership. */
  write(field: string, value: Value, marks?: Pick<FieldChange, 'override' | 'replacesEdit'>): void {
    const index = this.model.indexOf(field);
    const old = this.values[index] ?? null;
    if (old === value) {
      if (marks?.override)
        this.fields.push({ field, effect: 'kept', old, new: value, override: marks.override });
      return;
    }
    this.values[index] = value;
    this.fields.push(
      marks
        ? { field, effect: 'written', old, new: value, ...marks }
        : { field, effect: 'written', old, new: value },
    );
  }

  setActive(active: boolean): void {
    this.active = active;
    if (!this.model.hasActiveColumn) this.note('inactive', active ? undefined : true);
  }

  /** The item must have been looked up with all its values. Nothing else that was done to it counts then. */
  delete(): void {
    this.deleted = true;
  }

  setAbsent(files: number): void {
    this.note('absent', files || undefined);
  }

  /** Counts one more snapshot without this item, and gives the count. */
  markMissing(): number {
    this.missing = true;
    const files = (this.notes?.absent ?? 0) + 1;
    this.setAbsent(files);
    return files;
  }

  /** Nothing, if there is nothing to do or to report. */
  finish(row: number | null): Change | undefined {
    const { model, stored, fields, values } = this;
    if (this.deleted && stored.values) return this.deletion(stored.values, row);
    const notesDiffer = this.notes !== stored.notes;
    const kind = this.kind();
    if (kind === 'unchanged' && fields.length === 0 && !notesDiffer) return undefined;
    const publishes = kind !== 'unchanged' && kind !== 'missing';
    return {
      key: model.keyOf(values),
      kind,
      row,
      version: stored.version + (publishes ? 1 : 0),
      fields,
      published: publishes ? model.publishedIndexes.map((index) => values[index] ?? null) : [],
      notes: notesDiffer ? [stored.notes, this.notes] : undefined,
    };
  }

  /** The notes go with the row, and the version goes on if the item returns. */
  private deletion(values: Value[], row: number | null): Change {
    const { model, stored } = this;
    return {
      key: model.keyOf(values),
      kind: 'deactivated',
      row,
      version: stored.version + 1,
      fields: [],
      published: model.publishedIndexes.map((index) => values[index] ?? null),
      notes: stored.notes ? [stored.notes, null] : undefined,
      deleted: model.besideKey(values),
    };
  }

  private kind(): ChangeKind {
    if (!this.stored.values) return 'added';
    if (this.active !== this.stored.active) return this.active ? 'reactivated' : 'deactivated';
    if (this.fields.some(({ effect }) => effect === 'written')) return 'changed';
    return this.missing ? 'missing' : 'unchanged';
  }

  private setOverride(field: string, override: OverrideNote | undefined): void {
    const { [field]: current, ...others } = this.notes?.overrides ?? {};
    if (!current && !override) return;
    const overrides = override ? { ...others, [field]: override } : others;
    this.note('overrides', Object.keys(overrides).length > 0 ? overrides : undefined);
  }

  private list(name: FieldList, field: string): void {
    const fields = this.notes?.[name] ?? [];
    if (!fields.includes(field)) this.note(name, [...fields, field]);
  }

  /** True if the field was listed. */
  private unlist(name: FieldList, field: string): boolean {
    const fields = this.notes?.[name];
    if (!fields?.includes(field)) return false;
    this.note(name, fields.length > 1 ? fields.filter((listed) => listed !== field) : undefined);
    return true;
  }

  private note<Name extends keyof Notes>(name: Name, value: Notes[Name]): void {
    if (this.notes?.[name] === value) return;
    const notes = Object.entries({ ...this.notes, [name]: value }).filter(([, kept]) => kept !== undefined);
    this.notes = notes.length > 0 ? Object.fromEntries(notes) : null;
  }
}
