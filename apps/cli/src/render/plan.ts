import {
  placeInWords,
  type Counts,
  type Hold,
  type HoldName,
  type PartDetails,
  type PlannedChange,
  type PreviewGroup,
} from '@feedwright/contracts';
import {
  asideInWords,
  counted,
  countInWords,
  fateOf,
  figure,
  GROUP_WORDS,
  HOLD_WORDS,
  namesIn,
} from '@feedwright/words';
import { shorten, toned, type Line } from '../terminal/text';
import { listed } from './reading';
import { SAMPLE_CHARACTERS_MAX, showFieldChange, showKey } from './values';

export type Samples = Partial<Record<PreviewGroup, PlannedChange[]>>;

const SAMPLE_FIELDS_MAX = 3;
const EXAMPLE_CHARACTERS_MAX = 160;

export const GROUPS = namesIn(GROUP_WORDS);

const GROUP_EFFECTS: Partial<Record<PreviewGroup, string>> = {
  shadowed: 'shadowed',
  keptEmpty: 'kept',
  skipped: 'skipped',
  setAside: 'skipped',
};

const showKeys = ({ key, renamedFrom }: PlannedChange): string =>
  renamedFrom ? `${showKey(renamedFrom)} → ${showKey(key)}` : showKey(key);

function renderSample(planned: PlannedChange, group: PreviewGroup): string {
  const { key, kind, fields, deleted, aside } = planned;
  const shown = (deleted ? [] : fields)
    .filter(({ effect, field }) => effect === (GROUP_EFFECTS[group] ?? 'written') && !(field in key))
    .map((change) => showFieldChange(change, kind, SAMPLE_CHARACTERS_MAX));
  const rest = shown.length > SAMPLE_FIELDS_MAX ? ['…'] : [];
  const why = aside && group === 'setAside' ? [asideInWords(aside)] : [];
  return `      ${showKeys(planned)}  ${[...why, ...shown.slice(0, SAMPLE_FIELDS_MAX), ...rest].join('; ')}`.trimEnd();
}

function remarkOn(group: PreviewGroup, counts: Counts, { fields }: PartDetails): string {
  if (group === 'missing' && counts.deleted) return `, of which ${countInWords('deleted', counts.deleted)}`;
  if (group === 'missing') return `, of which ${countInWords('deactivated', counts.deactivated)}`;
  const written = Object.entries(fields).map(([field, count]) => `${field} ${figure(count)}`);
  return group === 'changed' && written.length > 0 ? ` (${listed(written)})` : '';
}

export function renderGroups(counts: Counts, details: PartDetails, samples: Samples): Line[] {
  const groups = GROUPS.filter((group) => details.groups[group] > 0).flatMap((group) => {
    const count = details.groups[group];
    const examples = samples[group] ?? [];
    const hidden = examples.length > 0 ? count - examples.length : 0;
    return [
      toned('strong', `  ${figure(count)} ${GROUP_WORDS[group].phrase}${remarkOn(group, counts, details)}`),
      ...examples.map((change) => renderSample(change, group)),
      ...(hidden > 0 ? [toned('faint', `      and ${figure(hidden)} more`)] : []),
    ];
  });
  const { replacedEdits } = details;
  return [
    ...groups,
    `  ${countInWords('unchanged', counts.unchanged)}`,
    ...(details.newLookupRows ?? []).flatMap(({ field, table, keys }) => [
      toned('strong', `  ${counted(keys.length, 'new row')} in ${table}, for ${field}`),
      `      ${listed(keys.map((key) => shorten(key, SAMPLE_CHARACTERS_MAX)))}`,
    ]),
    ...(replacedEdits > 0
      ? [toned('warning', `  Replaces ${counted(replacedEdits, 'edit')} that people made.`)]
      : []),
  ];
}

export const renderHoldName = (name: HoldName): Line =>
  toned('warning', `Hold ${name}: ${HOLD_WORDS[name].title}`);

export const renderHold = ({ name, message, examples, items = 0 }: Hold): Line[] => [
  renderHoldName(name),
  `  ${message}`,
  ...[HOLD_WORDS[name].why, HOLD_WORDS[name].setting].flatMap((text) =>
    text ? toned('faint', `  ${text}`) : [],
  ),
  ...examples.map((example) => `      ${shorten(example, EXAMPLE_CHARACTERS_MAX)}`),
  ...(items > examples.length
    ? [toned('faint', `      "changes" with --hold ${name} lists all ${figure(items)} items`)]
    : []),
];

/** One item in full, for `changes`. */
export function renderChange(change: PlannedChange, indent = ''): Line[] {
  const { catalog, key, kind, row, sheet, fields } = change;
  const item = `${catalog ? `${catalog} ` : ''}${showKeys(change)}`;
  return [
    toned(
      'strong',
      `${indent}${fateOf(change)} ${item}${row === null ? '' : `  (${placeInWords({ row, sheet })})`}`,
    ),
    ...(change.aside ? [`${indent}    ${asideInWords(change.aside)}`] : []),
    ...fields
      .filter(({ field }) => (kind !== 'added' && !change.renamedFrom) || !(field in key))
      .map((field) => `${indent}    ${showFieldChange(field, kind)}`),
  ];
}
