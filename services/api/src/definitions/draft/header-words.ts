import type { Column } from './columns';

/** What a header suggests, in the languages of the price lists that people bring most. */
const WORDS = {
  itemCode:
    /(^|_)(sku|plu|art_?(nr|no|code)|(article|artikel|item|product|produkt|stock|order|part|bestell?|catalog(ue)?)_?(n[or]|number|nummer|code|id|ref)|артикул|货号)($|_)|^(id|g_id|code|key|ref|r[ée]f[ée]rence|referencia|codice|c[óo]digo|article|код)$/,
  gtin: /(^|_)(gtin|ean|upc|isbn)\d*($|_)|barcode|штрих/,
  code: /code|nummer|number|код|номер|(^|_)(id|nr|no|ref|mpn|zip|plz|phone|tel|model|version)($|_)/,
  money:
    /price|prijs|preis|prix|precio|prezzo|preço|cost(s|o|e)?($|_)|amount|цена|价|(^|_)(msrp|rrp|uvp|ek|vk|cena|pris)($|_)/,
  /** Says something about a price, and is none. */
  aboutMoney:
    /(price|prijs|preis|cost)_?(unit|einheit|eenheid|group|gruppe|groep|code|type|id|list|currency|quantity|qty|date|valid|cent(er|re)|basis|base|band|factor|(total_)?measure)($|_)|currency|^date_|amount_(per|in)_(pack|box|case|carton|pallet)/,
  quantity: /stock|qty|quantity|(^|_)count($|_)|aantal|menge|bestand|weight|gewicht|остаток|количество/,
  date: /date|datum|fecha|дата|valid|g(ü|ue)ltig|geldig|expir|termin|(^|_)(data|from|until|since|ab|bis|eta|mhd|available|delivery|created|modified)($|_)/,
  name: /name|title|titel|descr|bezeichnung|omschrijving|naam|d[ée]signation|libell|(^|_)(nom|nombre|nome)($|_)|назван|наименован/,
};

type Meaning = Exclude<keyof typeof WORDS, 'aboutMoney'>;

export function suggests({ field }: Column, meaning: Meaning): boolean {
  if (!WORDS[meaning].test(field)) return false;
  if (meaning === 'money') return !WORDS.aboutMoney.test(field);
  // "SKU price" and "SKU name" are no codes, and "Stock code" is no quantity.
  if (meaning === 'itemCode') return !WORDS.money.test(field) && !WORDS.name.test(field);
  return meaning !== 'quantity' || !WORDS.itemCode.test(field);
}

/** Higher for a header that is more likely to name the key; 0 for one that names no code. */
export function codeRank(column: Column): number {
  if (suggests(column, 'itemCode')) return 3;
  if (suggests(column, 'money') || suggests(column, 'quantity')) return 0;
  return suggests(column, 'gtin') ? 2 : Number(suggests(column, 'code'));
}
