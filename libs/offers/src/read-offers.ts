import { identitiesWithNotes, inBatches, lookUpItems, scanActiveRows, type Scope } from '@feedwright/catalog';
import { decodeLine, type Value } from '@feedwright/contracts';
import { offerId, splitOfferId } from './offer-index';
import type { Offer } from './offer-rules';
import type { Merging } from './open-merge';

const SCOPES = 'SELECT id, supplier, revision FROM feedwright.scopes WHERE catalog_id = $1 ORDER BY supplier';

export async function readOfferScopes({ tx, offers }: Merging): Promise<Scope[]> {
  const scopes = await tx.rows<Omit<Scope, 'table'>>(SCOPES, [offers.catalog.id]);
  return scopes.map((scope) => ({ ...scope, table: offers }));
}

function offerOf({ rules }: Merging, values: Value[], supplier: string): Offer {
  const offer = new Array<Value>(rules.width).fill(null);
  for (let place = 0; place < values.length; place++) offer[place] = values[place] ?? null;
  offer[values.length] = supplier;
  return offer;
}

/** Shows every active offer. */
export async function scanOffers(merging: Merging, visit: (id: string, offer: Offer) => void): Promise<void> {
  const { tx, offers, rules } = merging;
  for (const scope of await readOfferScopes(merging)) {
    const inactive = new Set(offers.activeColumn ? [] : await identitiesWithNotes(tx, scope, 'inactive'));
    await scanActiveRows(tx, scope, {
      fields: rules.fields,
      visit(lines) {
        for (const line of lines.toString().split('\n').slice(0, -1)) {
          const offer = offerOf(merging, decodeLine(line), scope.supplier);
          const identity = offers.model.identityOf(offer);
          if (!inactive.has(identity)) visit(offerId(scope.id, identity), offer);
        }
      },
    });
  }
}

/** Those of these offers that are active. */
export async function lookUpOffers(merging: Merging, ids: Iterable<string>): Promise<Map<string, Offer>> {
  const { tx, offers, rules } = merging;
  const wanted = [...ids].map(splitOfferId);
  const indexes = rules.fields.map((name) => offers.model.indexOf(name));
  const found = new Map<string, Offer>();
  for (const scope of wanted.length > 0 ? await readOfferScopes(merging) : []) {
    const own = wanted.flatMap(({ scopeId, identity }) => (scopeId === scope.id ? identity : []));
    for (const identities of inBatches(own)) {
      for (const { values, active } of await lookUpItems(tx, scope, identities, rules.fields)) {
        if (!values || !active) continue;
        const read = indexes.map((index) => values[index] ?? null);
        found.set(offerId(scope.id, offers.model.identityOf(read)), offerOf(merging, read, scope.supplier));
      }
    }
  }
  return found;
}
