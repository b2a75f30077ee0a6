import type { Field } from './catalog';

interface Action {
  upsert: string[];
  deactivate: string[];
}

/**
 * A delta feed's records end with a value of this name, which no field can have. It is null in a row that upserts,
 * so that such a record's line is that of an equal active item, as in any other feed.
 */
export const ACTION = '_action';
export const DEACTIVATE = 'deactivate';

/** Any other feed's row leaves an item on sale or off it, as it is. */
export const saysWhatIsOnSale = ({ mode, action }: { mode: string; action?: Action }): boolean =>
  mode === 'snapshot' || action !== undefined;

/** The field as which the action's cell is read. */
export const actionField = ({ upsert, deactivate }: Action): Field => ({
  type: 'enum',
  owner: 'supplier',
  values: [...upsert, ...deactivate].filter(Boolean),
  required: !upsert.includes(''),
});

export const deactivates = (fields: readonly string[], values: readonly (string | null)[]): boolean =>
  fields.at(-1) === ACTION && values[fields.length - 1] === DEACTIVATE;
