import type { Defined, DefinitionOutcome, DefinitionVersion, SettingChange } from '@feedwright/contracts';
import { counted } from '@feedwright/words';
import { moment, shellWord, toned, type Line } from '../terminal/text';
import { renderRehearsal } from './rehearsal';

/** Beyond this many, the unchanged parts would hide the changed ones. */
const UNCHANGED_LISTED_MAX = 10;

export const renderSql = (statements: string[]): Line[] =>
  statements.flatMap((sql) => sql.trim().split('\n')).map((line) => toned('faint', `    ${line}`));

function renderChange({ path, old, new: now }: SettingChange): Line {
  const [setting, before, after] = [path.join('.'), JSON.stringify(old), JSON.stringify(now)];
  if (old === undefined) return `  + ${setting}: ${after}`;
  if (now === undefined) return `  - ${setting}: ${before}`;
  return `  ~ ${setting}: ${before === after ? `${after}, with another hidden value` : `${before} -> ${after}`}`;
}

const actionOf = ({ action, renamedFrom }: Pick<Defined, 'action' | 'renamedFrom'>): string =>
  action === 'renamed' ? `renamed from ${renamedFrom}` : action;

function renderDefined(defined: Defined, dryRun: boolean): Line[] {
  const { kind, name, version, action, differences, notes, losses, sql } = defined;
  const done = action === 'updated' ? `updated to version ${version}` : actionOf(defined);
  const outcome =
    action === 'unchanged' ? `unchanged at version ${version}` : `${dryRun ? 'would be ' : ''}${done}`;
  return [
    `${kind} ${name}: ${outcome}`,
    ...differences.map(renderChange),
    ...notes.map((note) => `  ${note}`),
    ...losses.map(({ message }) => toned('warning', `  ! ${message}`)),
    ...renderSql(sql),
  ];
}

export const confirmFlags = (names: string[]): string =>
  names.map((name) => `--confirm ${shellWord(name)}`).join(' ');

export function renderOutcome({
  dryRun,
  defined,
  rehearsals,
  unconfirmed,
  passes,
}: DefinitionOutcome): Line[] {
  const quiet = defined.filter(({ changed, notes, sql }) => !changed && notes.length + sql.length === 0);
  const folded = new Set(quiet.length > UNCHANGED_LISTED_MAX ? quiet : []);
  const failure =
    unconfirmed.length > 0
      ? `This would lose something. If that is meant, add ${confirmFlags(unconfirmed)}`
      : "A feed's last file would be rejected.";
  return [
    ...defined.flatMap((one) => (folded.has(one) ? [] : renderDefined(one, dryRun))),
    ...(folded.size > 0 ? [`${counted(folded.size, 'definition')} unchanged.`] : []),
    ...rehearsals.flatMap((rehearsal) => ['', ...renderRehearsal(rehearsal)]),
    ...(passes ? [] : ['', toned('bad', failure)]),
  ];
}

export const renderVersion = (entry: DefinitionVersion): Line[] => [
  `Version ${entry.version}: ${actionOf(entry)} by ${entry.by.name}, ${moment(entry.at)}`,
  ...entry.differences.map(renderChange),
];
