import { memberOf, type Field, type ListField } from '@feedwright/contracts';
import type { ColumnShape } from './inspect';

const TEXT_ARRAYS = ['text[]', 'character varying[]'];
const INTEGER_ARRAYS = ['smallint[]', 'integer[]', 'bigint[]'];
/** How the members that JSON spells without quotes look in an array of text. */
const BARE: Partial<Record<ListField['of'], string>> = {
  integer: '^(0|-?[1-9][0-9]*)$',
  boolean: '^(true|false)$',
};

/** A list in `jsonb` is stored as it is spelled. One in an array is converted, so COPY cannot load it. */
export const isArrayColumn = ({ shape }: { shape: ColumnShape }): boolean => shape.type.endsWith('[]');

/** `fitMember` narrows a member to what an element of the array holds. */
export function fitList(
  field: ListField,
  column: ColumnShape,
  fitMember: (member: Field, element: ColumnShape) => Field | undefined,
): ListField | undefined {
  const list: ListField = column.notNull ? { ...field, neverNull: true } : field;
  if (column.type === 'jsonb') return list;
  const isText = TEXT_ARRAYS.includes(column.type);
  if (isText && field.of !== 'text') return list;
  if (!isText && !(INTEGER_ARRAYS.includes(column.type) && field.of === 'integer')) return undefined;
  const element = { ...column, type: column.type.slice(0, -'[]'.length), category: isText ? 'S' : 'N' };
  const member = fitMember(memberOf(field), element);
  return member && { ...list, ...member, type: 'list' };
}

export function listSql(
  { of }: ListField,
  { type }: ColumnShape,
  value: string,
): { read: string; write(textSql: string): string } {
  if (type === 'jsonb') return { read: `${value}::text`, write: (text) => `${text}::jsonb` };
  const bare = TEXT_ARRAYS.includes(type) && BARE[of];
  const array = bare
    ? `CASE WHEN ${value} IS NOT NULL THEN ARRAY(
         SELECT CASE WHEN member ~ '${bare}' THEN member::jsonb ELSE to_jsonb(member) END FROM unnest(${value}) AS member) END`
    : value;
  return {
    read: `to_jsonb(${array})::text`,
    // This also brings back the nulls and dimensions of an array that plain SQL wrote, as an undo must.
    write: (text) =>
      `(SELECT members FROM jsonb_to_record(jsonb_build_object('members', ${text}::jsonb)) AS list (members ${type}))`,
  };
}
