/** A product as a file has it. */
export interface Family {
  handle: string;
  title: string;
  images: string[];
  variants: { sku: string; stock: number; prices: Record<string, string> }[];
  /** One of its cells is not a number. */
  bad?: boolean;
}

type Rows = Map<string, Record<string, unknown>>;

/** What is on sale, by the rules of the manual and with no code of the product's. */
export class FamilyModel {
  tables: Record<'products' | 'variants' | 'prices' | 'images', Rows> = {
    products: new Map(),
    variants: new Map(),
    prices: new Map(),
    images: new Map(),
  };
  /** They outlast a product's time off sale. */
  private readonly editedTitles = new Map<string, string>();

  import(families: Family[], mode: 'snapshot' | 'partial') {
    const { products, variants, prices, images } = this.tables;
    const skus = new Set(families.flatMap((family) => family.variants.map(({ sku }) => sku)));
    if (mode === 'snapshot')
      remove(products, ({ handle }) => !families.some((family) => family.handle === handle));
    for (const { handle, title, bad, ...family } of families) {
      if (bad) continue;
      products.set(handle, { handle, title: this.editedTitles.get(handle) ?? title });
      remove(images, ({ product }) => product === handle);
      family.images.forEach((url, index) =>
        images.set(`${handle} ${url}`, { product: handle, url, position: index + 1 }),
      );
      remove(variants, ({ product, sku }) => product === handle && !skus.has(sku));
      for (const { sku, stock, prices: breaks } of family.variants) {
        variants.set(sku, { sku, product: handle, stock });
        remove(prices, ({ variant }) => variant === sku);
        for (const [quantity, amount] of Object.entries(breaks))
          prices.set(`${sku} ${quantity}`, { variant: sku, quantity: Number(quantity), amount });
      }
    }
  }

  copyOfTables() {
    return Object.fromEntries(Object.entries(this.tables).map(([name, rows]) => [name, new Map(rows)]));
  }

  editTitle(handle: string, title: string) {
    this.editedTitles.set(handle, title);
    this.tables.products.set(handle, { handle, title });
  }
}

function remove(rows: Rows, isGone: (row) => boolean) {
  for (const [key, row] of rows) if (isGone(row)) rows.delete(key);
}
