import {
  freezeLookups,
  inSnapshot,
  loadCatalog,
  loadFeed,
  openTable,
  readScope,
  sha256Of,
  specOf,
  type CatalogTable,
  type FeedName,
  type Scope,
} from '@feedwright/catalog';
import { offersOf, Refusal, type FeedSpec } from '@feedwright/contracts';
import type { Database, Session } from '@feedwright/database';
import { valueTypeOf } from '@feedwright/values';
import { compileOffers, withOfferInputs, type OfferRules } from './offer-rules';
import { Chooser } from './product';

/** A feed's offers and products, in one snapshot. */
export interface Merging {
  tx: Session;
  feed: FeedName;
  spec: FeedSpec;
  rules: OfferRules;
  chooser: Chooser;
  offers: CatalogTable;
  products: Scope;
  /** Covers all but the offers that decides the result. When it changes, every product is merged again. */
  basis: string;
}

export async function inMergeSnapshot<Result>(
  database: Database,
  { tenant, name }: { tenant: string; name: string },
  work: (merging: Merging) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const { definition, supplier } = await loadFeed(database, tenant, name);
  const catalog = offersOf(definition);
  if (catalog === undefined)
    throw new Refusal('request.invalid', `The source of the feed ${name} is not a catalog.`);

  async function open(tx: Session): Promise<Merging> {
    const offers = await openTable(tx, await loadCatalog(tx, tenant, catalog ?? ''));
    const table = await openTable(tx, await loadCatalog(tx, tenant, definition.catalog));
    const defined = withOfferInputs(specOf(table, definition), offers.definition);
    const spec = { ...defined, lookups: await freezeLookups(tx, tenant, defined) };
    const rules = compileOffers(spec, offers.definition);
    const [mistake] = rules.mistakes;
    if (mistake) {
      const message = `The feed's ${mistake.path.join('.')} no longer fits. ${mistake.message}`;
      throw new Refusal('definition.invalid', message);
    }
    const keyIsNumber = offers.definition.key.map(
      (part) => valueTypeOf(offers.column(part).field) === 'number',
    );
    return {
      tx,
      feed: { tenant, feed: name },
      spec,
      rules,
      offers,
      chooser: new Chooser(rules, keyIsNumber),
      products: await readScope(tx, table, supplier),
      basis: sha256Of([spec.basis, spec.lookups, supplier, offers.catalog.id, offers.definition]),
    };
  }
  const both = [catalog, definition.catalog].map((own) => ({ tenant, catalog: own }));
  return inSnapshot(database, both, async (tx) => work(await open(tx)), signal);
}
