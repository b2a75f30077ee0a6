import type { Field } from './catalog';

export type ListField = Extract<Field, { type: 'list' }> & {
  /** Set for a column that is NOT NULL, in which a cleared list is an empty one. */
  neverNull?: true;
};

/** A list without members is a value, unlike an empty cell. */
export const EMPTY_LIST = '[]';

/** The field as which each member is read. */
export function memberOf({ of: type, required: _ofTheList, ...settings }: ListField): Field {
  // `define` refuses the settings that the type does not have.
  return { ...settings, type } as Field;
}

/** A member's canonical value as it stands in its list: as in an event, where only integers and booleans are bare. */
export const spellMember = ({ of }: ListField, member: string): string =>
  of === 'integer' || of === 'boolean' ? member : JSON.stringify(member);

/** Spelled as PostgreSQL prints `jsonb`, so that a stored list is compared without being parsed. */
export const spellList = (members: readonly string[]): string => `[${members.join(', ')}]`;
