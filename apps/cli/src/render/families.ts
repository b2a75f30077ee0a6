import type { Family, PlannedChange } from '@feedwright/contracts';
import { counted, fateOf } from '@feedwright/words';
import { toned, type Line } from '../terminal/text';
import { renderChange } from './plan';
import { SAMPLE_CHARACTERS_MAX, showFieldChange, showKey } from './values';

const SAMPLE_CHANGES_MAX = 8;
const SAMPLE_FIELDS_MAX = 3;

const heading = ({ catalog, key }: Family): string => `${catalog} ${showKey(key)}`;

/** One family in full, for `changes`. */
export const renderFamily = (family: Family): Line[] => [
  toned('strong', heading(family)),
  ...family.changes.flatMap((change) => renderChange(change, '  ')),
  ...(family.more > 0
    ? [toned('faint', `  and ${counted(family.more, 'more change')}, which --catalog lists`)]
    : []),
];

export const fitsPreview = ({ changes, more }: Family): boolean =>
  changes.length + more <= SAMPLE_CHANGES_MAX;

/** A family in a preview, with a line for each of its first changes. */
export function renderFamilySample(family: Family): Line[] {
  const shown = family.changes.slice(0, SAMPLE_CHANGES_MAX);
  const hidden = family.changes.length + family.more - shown.length;
  return [
    toned('strong', `  ${heading(family)}`),
    ...shown.map((change) => `      ${summaryOf(change)}`),
    ...(hidden > 0 ? [toned('faint', `      and ${counted(hidden, 'more change')}`)] : []),
  ];
}

function summaryOf(change: PlannedChange): string {
  const { catalog, key, kind, deleted } = change;
  const fields = (deleted ? [] : change.fields)
    .filter(({ field, new: wanted }) => kind !== 'added' || (!(field in key) && wanted !== null))
    .map((field) => showFieldChange(field, kind, SAMPLE_CHARACTERS_MAX));
  const shown = [...fields.slice(0, SAMPLE_FIELDS_MAX), ...(fields.length > SAMPLE_FIELDS_MAX ? ['…'] : [])];
  return `${fateOf(change)} ${catalog} ${showKey(key)}  ${shown.join('; ')}`.trimEnd();
}
