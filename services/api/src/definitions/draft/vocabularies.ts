import type { FeedDefinition, FileSettings } from '@feedwright/contracts';
import type { FileSample } from '@feedwright/reading';

/** What the standard of a document says about its paths. */
export interface Vocabulary {
  /** Matches the record path. */
  records: RegExp;
  /** The field for each path, which is matched without namespace prefixes. `sku` is the key. */
  fields: Record<string, RegExp>;
  /** The amount of a price. Its selectors say which price it is. */
  price: RegExp;
  /** Steps that only group others, and add nothing to a field's name. */
  groups: RegExp;
  /** How the standard writes values, for a file that does not show it. */
  notation: FileSettings;
  /** How an update says what each record does. */
  action?: FeedDefinition['action'];
  /** A record replaces an earlier one that has its key. */
  laterRecordWins?: boolean;
  /** What a person must know before importing such a file. */
  caution: string;
}

const SELECTORS = /\[[^\]]*\]/g;

const VOCABULARIES: Vocabulary[] = [
  {
    records: /^(\/?BMECAT\/)?(T_\w+\/)?(ARTICLE|PRODUCT)$/,
    fields: {
      sku: /^SUPPLIER_[AP]ID$/,
      title: /^\w+_DETAILS\/DESCRIPTION_SHORT$/,
      gtin: /^\w+_DETAILS\/(EAN|INTERNATIONAL_PID\[@type=(ean|gtin)\])$/i,
    },
    price: /\/(ARTICLE|PRODUCT)_PRICE\/PRICE_AMOUNT$/,
    groups:
      /^(ARTICLE|PRODUCT)_(\w*DETAILS|FEATURES)(\[[^\]]*\])*\/|^MIME_INFO\/|\/FVALUE$|\b(ARTICLE|PRODUCT)_(?=PRICE)/g,
    notation: { decimal: '.' },
    action: { from: ['@mode'], upsert: ['new', 'update', ''], deactivate: ['delete'] },
    caution: 'BMEcat: a price is for PRICE_QUANTITY units, before PRICE_FACTOR.',
  },
  {
    records: /^(\/?ONIXMessage\/product|Product)$/i,
    fields: {
      sku: /^(RecordReference|a001)$/,
      title:
        /^(DescriptiveDetail\/)?Title(Detail)?(\[\w+=01\])?\/(TitleElement(\[\w+=01\])?\/)?(TitleText|b203)$|^(DistinctiveTitle|b028)$/i,
      gtin: /^ProductIdentifier\[\w+=(03|15)\]\/(IDValue|b244)$|^(EAN13|b005)$/i,
    },
    price: /\/Price\/(PriceAmount|j151)$/i,
    groups: /^((Descriptive|Collateral|Publishing)Detail|ProductSupply)\//gi,
    notation: { decimal: '.' },
    laterRecordWins: true,
    caution: 'ONIX: a record whose NotificationType is 05, which deletes it, is read like any other.',
  },
];

const withoutPrefixes = (path: string): string => path.replace(/(^|\/)[\w.-]+:/g, '$1');

export function vocabularyOf({ format, sheet = '', headers }: FileSample): Vocabulary | undefined {
  if (format !== 'xml') return undefined;
  return VOCABULARIES.find(
    ({ records, fields }) =>
      records.test(withoutPrefixes(sheet)) &&
      headers.some((header) => fields.sku?.test(withoutPrefixes(header))),
  );
}

/** The standard's action, if the file is an update. A whole catalog may call each of its records new. */
export function actionOf(sample: FileSample): FeedDefinition['action'] {
  const action = vocabularyOf(sample)?.action;
  const column = sample.headers.indexOf(action?.from[0] ?? '');
  if (!action || column < 0) return undefined;
  const isUpdate =
    sample.sheet?.includes('T_UPDATE') === true ||
    sample.records.some((row) => row[column] && row[column] !== action.upsert[0]);
  return isUpdate ? action : undefined;
}

/** For each header, the words to name its field by. Of a selector only the value counts: `price[net]`. */
export function fieldWords(sample: FileSample): string[] {
  if (sample.headerRow !== undefined) return sample.headers;
  const byValues = (path: string): string =>
    path
      .replace(/\[[^\]=]*=/g, '[')
      // A "price list" would be taken for the name of a list.
      .replace(/price\[list\]/i, 'list price');
  const vocabulary = vocabularyOf(sample);
  if (!vocabulary) return sample.headers.map(byValues);

  const paths = sample.headers.map(withoutPrefixes);
  const prices = paths.filter((path) => vocabulary.price.test(path.replace(SELECTORS, '')));
  return paths.map((path) => {
    if (prices.includes(path))
      return prices.length === 1 ? 'price' : `price ${byValues(path.match(SELECTORS)?.join('') ?? '')}`;
    const known = Object.entries(vocabulary.fields).find(([, pattern]) => pattern.test(path));
    return known?.[0] ?? byValues(path.replace(vocabulary.groups, ''));
  });
}
