export const FIELDS = ['title', 'price', 'stock', 'note'] as const;
export type Field = (typeof FIELDS)[number];
export type Values = Partial<Record<Field, string>>;

export interface ModelItem {
  supplier: string;
  sku: string;
  active: boolean;
  /** Every value that each field has had, oldest first. */
  past: Record<Field, string[]>;
  /** Each time that it was added, deactivated or reactivated. */
  life: string[];
  titleIsOverridden: boolean;
}

export const nameOf = ({ supplier, sku }: { supplier: string; sku: string }) => `${supplier} ${sku}`;

/** What the catalog must hold and have held, from the files and edits alone. It shares no code with the product. */
export class Model {
  readonly items = new Map<string, ModelItem>();

  of(supplier: string) {
    return [...this.items.values()].filter((item) => item.supplier === supplier);
  }

  applyFile(supplier: string, rows: Map<string, Values>, { snapshot }: { snapshot: boolean }) {
    for (const [sku, values] of rows) {
      const item = this.items.get(nameOf({ supplier, sku })) ?? this.add(supplier, sku);
      for (const field of FIELDS) {
        const value = values[field];
        if (value !== undefined && !(field === 'title' && item.titleIsOverridden)) write(item, field, value);
      }
    }
    for (const item of snapshot ? this.of(supplier) : []) {
      if (item.active === rows.has(item.sku)) continue;
      item.active = !item.active;
      item.life.push(item.active ? 'reactivated' : 'deactivated');
    }
  }

  edit(item: ModelItem, field: Field, value: string) {
    write(item, field, value);
    if (field === 'title') item.titleIsOverridden = true;
  }

  private add(supplier: string, sku: string) {
    const past = { title: [], price: [], stock: [], note: [] };
    const item: ModelItem = { supplier, sku, active: true, past, life: ['added'], titleIsOverridden: false };
    this.items.set(nameOf(item), item);
    return item;
  }
}

function write({ past }: ModelItem, field: Field, value: string) {
  if (past[field].at(-1) !== value) past[field].push(value);
}
