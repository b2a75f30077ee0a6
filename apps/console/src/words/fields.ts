import type { CatalogDefinition, Field } from '@feedwright/client';

export const TYPE_WORDS: Record<Field['type'], string> = {
  text: 'Text',
  integer: 'Whole number',
  decimal: 'Decimal number',
  boolean: 'Yes or no',
  date: 'Date',
  timestamp: 'Date and time',
  enum: 'One of a list',
  gtin: 'Barcode (GTIN)',
  list: 'List of values',
  reference: 'Link to another item',
};

export const OWNER_WORDS: Record<Field['owner'], string> = {
  supplier: 'Follows the supplier',
  shared: 'Follows the supplier until you edit it',
  shop: 'Yours alone: no file writes it',
};

export const isNumeric = (field: Partial<Pick<Field, 'type'>> | undefined): boolean =>
  field?.type === 'integer' || field?.type === 'decimal';

export const fieldsBesideKey = ({ fields, key }: CatalogDefinition): [name: string, field: Field][] =>
  Object.entries(fields).filter(([name]) => !key.includes(name));

/** Only ever picks a default, which a person can change. */
export const soundsLikePrice = (name: string): boolean =>
  /price|cost|preis|prix|precio|prezzo|цена/i.test(name);
