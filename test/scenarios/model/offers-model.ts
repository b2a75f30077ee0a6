export interface ModelOffer {
  supplier: string;
  sku: string;
  gtin: string | null;
  title: string | null;
  cents: number;
  stock: number;
  pack: number | null;
  active: boolean;
  /** A person's cost, which outlasts the supplier's. */
  editedCents?: number;
}

export const withoutZeros = (gtin: string) => gtin.replace(/^0+/, '');
export const money = (cents: number) => (cents / 100).toFixed(2);

const costOf = ({ cents, editedCents = cents }: ModelOffer) => editedCents;
const byName = (a: ModelOffer, b: ModelOffer) =>
  `${a.supplier} ${a.sku}` < `${b.supplier} ${b.sku}` ? -1 : 1;

/** What docs/offers.md says is on sale under the feed `best`. It shares no code with the product. */
export function productsOf(offers: ModelOffer[], editedTitles: Map<string, string>) {
  const live = offers.filter(({ active, gtin }) => active && gtin).sort(byName);
  const gtins = new Set(live.map(({ gtin }) => withoutZeros(gtin!)));
  return Object.fromEntries(
    [...gtins].map((gtin) => {
      const own = live.filter((offer) => withoutZeros(offer.gtin!) === gtin);
      const [best] = own.toSorted((a, b) => Number(!a.stock) - Number(!b.stock) || costOf(a) - costOf(b));
      const product = {
        // "acme" is also the first by name.
        title: editedTitles.get(gtin) ?? own.find(({ title }) => title)?.title ?? null,
        cost: money(costOf(best!)),
        price: money(Math.floor((costOf(best!) * 13 + 5) / 10)),
        pack: best!.pack,
        all_stock: own.reduce((sum, { stock }) => sum + stock, 0),
        supplied_by: best!.supplier,
        article: best!.sku,
      };
      return [gtin, product];
    }),
  );
}
