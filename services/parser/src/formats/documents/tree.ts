import type { Cell } from '@feedwright/contracts';

export type Attributes = Record<string, string | undefined>;

/**
 * XML and JSON as one kind of tree. A JSON member is an element named by its key,
 * and an array is that element repeated.
 */
export interface TreeListener {
  open(name: string, attributes?: Attributes, inArray?: boolean): void;
  /** XML text may come in several pieces. */
  value(cell: Cell): void;
  close(): void;
}

export const JSON_ROOT = '$';

/** In a record path, any key of a JSON object. */
export const ANY_KEY = '*';

export const isNamespaceDeclaration = (attribute: string): boolean =>
  attribute === 'xmlns' || attribute.startsWith('xmlns:');
