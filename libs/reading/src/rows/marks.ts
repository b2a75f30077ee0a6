/**
 * What the validator must know of a record beside its key and digest. A mark is written into the record's evidence,
 * as a clue about no field, so the cache remembers it for a row that is not parsed again.
 */
export const MARKS = {
  /** Under `onDuplicate: merge`: the row has nothing but the key. */
  bare: '$record=bare=yes ',
  /** Under `onDuplicate: merge`: it lacks a required value, which another row may have. */
  incomplete: '$record=incomplete=yes ',
  excluded: '$record=excluded=yes ',
  /** It only stands for a row in which `each` found nothing. */
  placeholder: '$record=placeholder=yes ',
} as const;
export type Mark = keyof typeof MARKS;
