import type { Value } from '@feedwright/contracts';
import { restates, writtenFields, type Change, type LineFormat } from '../change-log/change';
import type { ItemModel } from '../items/item-model';
import type { NetWrite, RowImage } from './net-writes';

/** Stands for what history does not say, such as a field that was added to the definition later. */
const UNSAID = 0;

/** Whether the item is active, and then its values in the order of the model's fields. */
export type Said = (Value | typeof UNSAID)[];

/** One thing that happened to an item. Its first line, `added` at version 1, is a bare `Said`. */
export type Step = Said | { said: Said; row: Presence } | { write: NetWrite };

/** History spells a deleted row like one that plain SQL made inactive, hence `maybe`. */
type Presence = 'present' | 'maybe' | 'gone';

/** Values that are listed by other fields than the model's, as a `Said`. */
export function saidOf(model: ItemModel, active: Said[number], values: Map<string, Value>): Said {
  return [
    active,
    ...model.fieldNames.map((name) => (values.has(name) ? (values.get(name) ?? null) : UNSAID)),
  ];
}

export function stepOf(model: ItemModel, change: Change, layout: LineFormat): Step {
  const { kind, key, published, version, notes, by, renamed } = change;
  const values = new Map<string, Value>();
  if (kind === 'added' || renamed)
    for (const name of Object.keys(layout.types)) values.set(name, renamed?.values[name] ?? null);
  layout.key.forEach((name, place) => values.set(name, key[place] ?? null));
  for (const { field, new: value } of writtenFields(change)) values.set(field, value);
  layout.publish.forEach((name, place) => values.set(name, published[place] ?? null));
  const active = kind === 'changed' ? renamed?.wasActive : kind !== 'deactivated';
  const said = saidOf(model, active === undefined ? UNSAID : String(active), values);
  if (kind === 'added' && version === 1) return said;
  if (change.deleted ?? change.renamedTo) return { said, row: 'gone' };
  if (kind !== 'deactivated' || !by || renamed || change.fields.length > 0 || restates(change))
    return { said, row: 'present' };
  return { said, row: !model.hasActiveColumn || (notes && !notes[1]) ? 'gone' : 'maybe' };
}

/** Follows one item through its history, and fills in the writes that the history lacks. */
export class PublishedItem {
  readonly writes: NetWrite[] = [];
  private said: Said | undefined;
  private row: Presence = 'gone';

  constructor(
    private readonly model: ItemModel,
    private readonly identity: string,
    private readonly unseen: Pick<NetWrite, 'by' | 'byPerson'> & { adopts: boolean },
  ) {}

  follow(step: Step): void {
    if (Array.isArray(step)) {
      // Subscribers drop a second version 1, which an earlier release gave to a row that was deleted unseen.
      if (!this.said) this.hear(step, 'present');
    } else if ('said' in step) {
      this.hear(step.said, step.row);
    } else {
      const { before, after } = step.write;
      this.meet(before);
      this.writes.push(step.write);
      this.hear(after ? [String(after.active), ...after.values] : [], after ? 'present' : 'gone');
    }
  }

  /** Adds the write, if any, that leads from what was published to a state in which the row really was. */
  meet(real: RowImage | null): void {
    if (!this.said && this.unseen.adopts) return;
    if (!real && this.row !== 'present') return;
    const before = this.row === 'gone' ? null : this.imageBeside(real);
    if (before?.active === real?.active && before?.values.every((value, at) => value === real?.values[at]))
      return;
    // A new row's shared values are always protected: they may be edits that were made under another key.
    const byPerson = this.unseen.byPerson || !before;
    this.writes.push({
      identity: this.identity,
      before,
      after: real,
      byPerson,
      by: this.unseen.by,
      planned: null,
    });
  }

  private hear(said: Said, row: Presence): void {
    const earlier = this.said ?? [];
    this.said = said.map((value, at) =>
      value === UNSAID && at < earlier.length ? (earlier[at] ?? null) : value,
    );
    this.row = row;
  }

  /** What was never said cannot be wrong, so it is taken from the real row. */
  private imageBeside(real: RowImage | null): RowImage {
    const { model } = this;
    const [active, ...values] = this.said ?? [];
    return {
      // Without an active column a row's image is always active, and the item's notes decide.
      active: active === UNSAID || !model.hasActiveColumn ? (real?.active ?? true) : active === 'true',
      values: values.map((value, at) => {
        const stored = real?.values[at] ?? null;
        if (value === UNSAID) return stored;
        return value === stored ? value : model.current(model.fieldNames[at] ?? '', value);
      }),
    };
  }
}
