/** The rules of the manual, as plainly as they can be written. It shares no code with the product. */

export type Field = 'title' | 'price' | 'stock';
export type Cells = Partial<Record<Field, string | null>>;

export interface Item {
  values: Record<Field, string | null>;
  /** The supplier's title behind an override. */
  hidden?: { title: string | null; answered: string | null };
  /** A person inserted the row with a title, and no file has supplied one yet. */
  unclaimed: boolean;
  active: boolean;
  absent: number;
}

type Part = Field | 'active' | 'absent';

/** What one import or write did: for each item, which parts, and the item before. */
export type Effect = Map<string, { parts: Set<Part>; before: Item | undefined }>;

/** For each item, the parts on which later files of the other feed have had their say. */
export type Newer = (sku: string, part: Part) => boolean;

export const AFTER_FILES = 2;

export class SupplierModel {
  items = new Map<string, Item>();
  effects: Effect[] = [];

  snapshot(rows: Map<string, Cells | 'invalid'>, newer: Newer) {
    return this.change(() => {
      for (const [sku, item] of this.items) {
        if (!item.active || (!rows.has(sku) && newer(sku, 'active'))) continue;
        item.absent = rows.has(sku) ? 0 : item.absent + 1;
        if (item.absent < AFTER_FILES) continue;
        Object.assign(item, { active: false, absent: 0 });
        if (!newer(sku, 'stock')) item.values.stock = '0';
      }
      for (const [sku, cells] of rows) {
        if (cells === 'invalid') continue;
        const item = this.supply(sku, cells, newer);
        Object.assign(item, { active: item.active || !newer(sku, 'active'), absent: 0 });
      }
    });
  }

  partial(rows: Map<string, Cells | 'invalid'>, newer: Newer) {
    return this.change(() =>
      rows.forEach((cells, sku) => cells !== 'invalid' && this.supply(sku, cells, newer)),
    );
  }

  setTitle(sku: string, title: string | null, byCommand: boolean) {
    return this.change(() => {
      const item = this.items.get(sku)!;
      const supplied = item.unclaimed ? null : item.values.title;
      item.hidden ??= { title: supplied, answered: supplied };
      if (byCommand) item.hidden.answered = item.hidden.title;
      item.unclaimed = false;
      item.values.title = title;
    });
  }

  clearTitle(sku: string) {
    return this.change(() => {
      const item = this.items.get(sku)!;
      if (item.hidden) item.values.title = item.hidden.title;
      delete item.hidden;
    });
  }

  write(sku: string, item: Item | undefined) {
    return this.change(() => (item ? this.items.set(sku, item) : this.items.delete(sku)));
  }

  undo(effect: Effect) {
    const later = this.effects.slice(this.effects.indexOf(effect) + 1);
    return this.change(() => {
      for (const [sku, { parts, before }] of effect) {
        const item = this.items.get(sku);
        const free = (part: Part) => !later.some((other) => other.get(sku)?.parts.has(part));
        if (!item) continue;
        if (!before) {
          if (free('active')) item.active = false;
          continue;
        }
        for (const part of [...parts].filter(free)) {
          if (part === 'active') item.active = before.active;
          else if (part === 'absent') item.absent = free('active') ? before.absent : item.absent;
          else item.values[part] = before.values[part];
          if (part === 'title')
            Object.assign(item, { hidden: structuredClone(before.hidden), unclaimed: before.unclaimed });
        }
      }
    });
  }

  private supply(sku: string, cells: Cells, newer: Newer) {
    const isStored = this.items.has(sku);
    const stays = (field: string) => isStored && newer(sku, field as Field);
    const item = this.items.get(sku) ?? {
      values: { title: null, price: null, stock: null },
      unclaimed: false,
      active: true,
      absent: 0,
    };
    this.items.set(sku, item);
    const { title, ...numbers } = cells;
    for (const [field, value] of Object.entries(numbers))
      if (value !== null && !stays(field)) item.values[field as Field] = value;
    if (!title || (stays('title') && title !== (item.hidden ?? item.values).title)) return item;
    if (item.hidden || (item.unclaimed && item.values.title !== title))
      item.hidden = { answered: title, ...item.hidden, title };
    else item.values.title = title;
    item.unclaimed = false;
    return item;
  }

  private change(act: () => unknown): Effect {
    const earlier = structuredClone(this.items);
    act();
    const effect: Effect = new Map();
    for (const sku of new Set([...earlier.keys(), ...this.items.keys()])) {
      const [before, after] = [earlier.get(sku), this.items.get(sku)];
      const partOf = (item: Item, part: Part) =>
        JSON.stringify(
          part === 'active' || part === 'absent'
            ? item[part]
            : [
                item.values[part],
                part === 'title' && item.hidden && [item.hidden.title, item.hidden.answered],
              ],
        );
      const all: Part[] = ['title', 'price', 'stock', 'active', 'absent'];
      const parts = all.filter((part) => !before || !after || partOf(before, part) !== partOf(after, part));
      if (parts.length > 0) effect.set(sku, { parts: new Set(parts), before });
    }
    this.effects.push(effect);
    return effect;
  }
}
