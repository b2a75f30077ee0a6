import type { FieldChange, PlannedChange } from '@feedwright/contracts';
import { shorten } from '../terminal/text';

/** In a preview. `changes` and `history` print values whole. */
export const SAMPLE_CHARACTERS_MAX = 40;

/** A list has its own brackets and quotes. */
const LIST = /^\[((["\d-]|true|false|null)[^\p{Cc}]*)?\]$/u;

/** Quoted wherever bare text could be misread, as with spaces at its ends or the word "(empty)". */
export function showValue(value: string | null, charactersMax = Infinity): string {
  if (value === null) return '(empty)';
  const text = shorten(value, charactersMax);
  if (LIST.test(value)) return text;
  return /^[\p{L}\p{N}_.:/+-]+$/u.test(text) ? text : JSON.stringify(text);
}

/** Its parts are separate words, as commands take them. */
export const showKey = (key: Record<string, string> | string[]): string =>
  Object.values(key)
    .map((part) => showValue(part))
    .join(' ');

export function showFieldChange(
  change: FieldChange,
  kind: PlannedChange['kind'],
  charactersMax?: number,
): string {
  const { field, effect, override, replacesEdit, newer } = change;
  const old = showValue(change.old, charactersMax);
  const wanted = showValue(change.new, charactersMax);
  const remark = override ? ` (override ${override})` : replacesEdit ? " (replaces a person's edit)" : '';
  switch (effect) {
    case 'written':
      return kind === 'added' ? `${field}: ${wanted}` : `${field}: ${old} → ${wanted}${remark}`;
    case 'shadowed':
      return `${field}: stays ${old}, an override hides ${wanted}${remark}`;
    case 'kept':
      return `${field}: stays ${old}${remark || ', the cell is empty'}`;
    case 'skipped':
      if (change.setAside) return `${field}: stays ${old}, not set to ${wanted}`;
      return `${field}: stays ${old}, ${newer ? `from a newer file of ${newer}` : 'written since'}, so not set to ${wanted}`;
  }
}
