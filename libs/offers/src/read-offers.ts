import {
  identitiesWithNotes,
  LineCursor,
  scanActiveRows,
  type CatalogTable,
  type Scope,
} from '@feedwright/catalog';
import { decodeLine, type Value } from '@feedwright/contracts';
import { offerId, splitOfferId, type NewIndex } from './offer-index';
import type { OfferPiles, Pile } from './offer-piles';
import type { Offer } from './offer-rules';
import type { Merging } from './open-merge';
import { lookUpOnSale, underInactiveItems } from './parents';
import { productOf } from './product-keys';

const SCOPES = 'SELECT id, supplier, revision FROM feedwright.scopes WHERE catalog_id = $1 ORDER BY supplier';

/** Or those of a catalog that the offers belong to. */
export async function readOfferScopes(
  { tx, offers }: Merging,
  table: CatalogTable = offers,
): Promise<Scope[]> {
  const scopes = await tx.rows<Omit<Scope, 'table'>>(SCOPES, [table.catalog.id]);
  return scopes.map((scope) => ({ ...scope, table }));
}

/** Extends the values in place. */
function offerOf({ rules }: Merging, values: Value[], supplier: string): Offer {
  values.push(supplier);
  while (values.length < rules.width) values.push(null);
  return values;
}

/** Sorts every active offer onto its product's pile, and notes it in the index. */
export async function scanOffers(merging: Merging, piles: OfferPiles, index: NewIndex): Promise<void> {
  const { tx, offers, rules } = merging;
  const needed = [...new Set([...offers.definition.key.keys(), ...rules.keyReads])];
  for (const scope of await readOfferScopes(merging)) {
    const inactive = new Set(offers.activeColumn ? [] : await identitiesWithNotes(tx, scope, 'inactive'));
    for (const identity of await underInactiveItems(tx, scope)) inactive.add(identity);
    const offer = offerOf(
      merging,
      rules.fields.map(() => null),
      scope.supplier,
    );
    function visit(lines: Buffer): void {
      const bundle = { supplier: scope.supplier, lines };
      const line = new LineCursor(lines, rules.fields.length);
      while (line.end < lines.length) {
        const start = line.end;
        line.next();
        for (const place of needed) offer[place] = line.value(place);
        const identity = offers.model.identityOf(offer);
        if (inactive.size > 0 && inactive.has(identity)) continue;
        const { id } = productOf(merging, offer);
        index.add(offerId(scope.id, identity), id);
        piles.add(id, bundle, start, line.end - 1);
      }
    }
    await scanActiveRows(tx, scope, { fields: rules.fields, visit });
  }
}

export function* offersIn(merging: Merging, pile: Pile): Iterable<Offer> {
  for (const [supplier, line] of pile) yield offerOf(merging, decodeLine(line), supplier);
}

/** Those of these offers that are on sale. */
export async function lookUpOffers(merging: Merging, ids: Iterable<string>): Promise<Map<string, Offer>> {
  const { tx, offers, rules } = merging;
  const wanted = [...ids].map(splitOfferId);
  const indexes = rules.fields.map((name) => offers.model.indexOf(name));
  const found = new Map<string, Offer>();
  for (const scope of wanted.length > 0 ? await readOfferScopes(merging) : []) {
    const own = wanted.flatMap(({ scopeId, identity }) => (scopeId === scope.id ? identity : []));
    for (const values of await lookUpOnSale(tx, scope, own, rules.fields)) {
      const read = indexes.map((index) => values[index] ?? null);
      found.set(offerId(scope.id, offers.model.identityOf(read)), offerOf(merging, read, scope.supplier));
    }
  }
  return found;
}
