import { loadCatalog } from '@feedwright/catalog';
import {
  ACTION,
  DEACTIVATE,
  feedColumns,
  fieldOfColumn,
  OFFER_FAULT,
  OFFER_SUPPLIER,
  offersOf,
  Refusal,
  type FileSource,
  type CatalogDefinition,
  type ColumnRules,
  type FeedSpec,
  type ImportSource,
  type Reading,
  type Value,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { protectApostrophe } from '@feedwright/values';
import type { Merged } from './merge';
import { isSettled, withOfferInputs, type Offer } from './offer-rules';
import type { Merging } from './open-merge';

// A merge is handed to the pipeline as a CSV file with one row for each product. So it is checked, planned, guarded,
// published and undone by the code that does so for any file.

/** Begins the header of each part of the key of the offer that won. */
const WINNER = '_offer.';
const CHUNK_CHARACTERS = 2 ** 15;
const NEEDS_CARE = /^[\s'=]|[",\r\n]/;

function csvCell(value: Value | undefined): string {
  if (!value || !NEEDS_CARE.test(value)) return value ?? '';
  return `"${protectApostrophe(value).replaceAll('"', '""')}"`;
}

export function* mergedFile(
  { rules, offers }: Merging,
  { products, keyless, ids }: Merged,
): Iterable<Buffer> {
  const cells = [...rules.cells].filter(([name]) => name !== OFFER_SUPPLIER);
  cells.push([OFFER_SUPPLIER, rules.fields.length]);
  offers.definition.key.forEach((name, place) => cells.push([WINNER + name, place]));
  const places = cells.slice(rules.key.length).map(([, place]) => place);
  function line(key: readonly string[], offer: Offer | undefined, fault = '', action = ''): string {
    let text = '';
    for (const part of key) text += `${csvCell(part)},`;
    for (const place of places) text += `${csvCell(offer?.[place])},`;
    return `${text}${csvCell(fault)},${action}\n`;
  }
  function* lines(): Iterable<string> {
    for (const [, product] of products) {
      const merged = product.result();
      if (merged ?? product.fault !== undefined) yield line(product.key, merged, product.fault);
      else if (ids) yield line(product.key, undefined, '', DEACTIVATE);
    }
    const noKey = rules.key.map(() => '');
    for (const offer of keyless) yield line(noKey, offer);
  }

  let chunk = `${[...cells.map(([name]) => name), OFFER_FAULT, ACTION].join()}\n`;
  for (const text of lines()) {
    if ((chunk += text).length < CHUNK_CHARACTERS) continue;
    yield Buffer.from(chunk);
    chunk = '';
  }
  yield Buffer.from(chunk);
}

/** The offer that a row of a merge's file names as the winner. */
export function winnerInRow(
  header: string[],
  row: string[],
): { supplier: string; key: string[] } | undefined {
  const supplier = row[header.indexOf(OFFER_SUPPLIER)];
  return supplier ? { supplier, key: row.filter((_, at) => header[at]?.startsWith(WINNER)) } : undefined;
}

/** The columns that a merge adds to its file are nobody else's concern. */
export function shownReading(reading: Reading, source: ImportSource): Reading {
  if (source.kind !== 'file' || !source.merge) return reading;
  const columns = Object.entries(reading.columns).filter(([name]) => name !== OFFER_FAULT && name !== ACTION);
  return { ...reading, columns: Object.fromEntries(columns), ignoredColumns: [] };
}

/** The spec under which a feed's file is read, whether a merge made it or not. */
export async function specOfFile(
  db: Queryable,
  tenant: string,
  spec: FeedSpec,
  { feed, merge }: FileSource,
): Promise<FeedSpec> {
  const offers = offersOf(spec.feed);
  if (offers === undefined && !merge) return spec;
  if (offers !== undefined && merge?.basis === spec.basis)
    return mergedSpec(spec, (await loadCatalog(db, tenant, offers)).definition, merge.whole);
  const next =
    offers === undefined ? 'It no longer merges offers' : 'Its next merge takes the place of this import';
  throw new Refusal('definition.invalid', `The feed ${feed} or its table has changed. ${next}.`);
}

/** A file with only the changed products is a delta file. */
export function mergedSpec(defined: FeedSpec, source: CatalogDefinition, whole: boolean): FeedSpec {
  const spec = withOfferInputs(defined, source);
  const { catalog, feed } = spec;
  const all = feedColumns(spec).map(([name, rules]): [string, ColumnRules] => {
    const { round, compute, value } = rules;
    // Where the winner has no value, an earlier winner's must not stay.
    const mayBeEmpty = !catalog.key.includes(name) && !fieldOfColumn(spec, name).required;
    const onEmpty = rules.onEmpty ?? (mayBeEmpty ? 'clear' : undefined);
    if (isSettled(spec, name, rules)) return [name, { from: [name], round, onEmpty }];
    return [name, { ...rules, from: (compute ?? value) === undefined ? [name] : undefined, onEmpty }];
  });
  const inputs = all
    .filter(([name]) => !Object.hasOwn(catalog.fields, name))
    .map(([name, rules]) => {
      const { type, required, scale, min, max, pattern } = feed.inputs?.[name] ?? {};
      return [name, { ...rules, type, required, scale, min, max, pattern }] as const;
    });
  const deactivates = !whole && feed.mode === 'snapshot';
  return {
    ...spec,
    feed: {
      ...feed,
      mode: whole ? feed.mode : 'partial',
      columns: Object.fromEntries(all.filter(([name]) => Object.hasOwn(catalog.fields, name))),
      inputs: { ...Object.fromEntries(inputs), [OFFER_FAULT]: {} },
      where: undefined,
      file: { timeZone: feed.file.timeZone, delimiter: ',', decimal: '.', headerRow: 1 },
      ignoreRows: { empty: catalog.key },
      action: deactivates ? { from: [ACTION], upsert: [''], deactivate: [DEACTIVATE] } : undefined,
    },
  };
}
