import type { Column } from './columns';

/** What a header suggests, in the languages of the price lists that people bring most. */
const WORDS = {
  itemCode:
    /(^|_)(sku|plu|art_?(nr|no|code)|(article|artikel|item|product|order|part|bestell?)_?(n[or]|number|nummer|code|id)|article|артикул|货号)($|_)|^(id|g_id|code|key|ref|код)$/,
  gtin: /(^|_)(gtin|ean|upc|isbn)\d*($|_)|barcode|штрих/,
  code: /code|nummer|number|код|номер|(^|_)(id|nr|no|ref|mpn|zip|plz|phone|tel|model|version)($|_)/,
  money: /price|prijs|preis|prix|precio|prezzo|cost|amount|msrp|цена|价/,
  quantity: /stock|qty|quantity|count|aantal|menge|bestand|weight|gewicht|остаток|количество/,
};

export const suggests = (column: Column, meaning: keyof typeof WORDS): boolean =>
  WORDS[meaning].test(column.field);

/** Higher for a header that is more likely to name the key; 0 for one that names no code. */
export function codeRank(column: Column): number {
  if (suggests(column, 'itemCode')) return 3;
  if (suggests(column, 'money') || suggests(column, 'quantity')) return 0;
  return suggests(column, 'gtin') ? 2 : Number(suggests(column, 'code'));
}
