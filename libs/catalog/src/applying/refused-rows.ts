import { problem, type Problem } from '@feedwright/contracts';
import { INSUFFICIENT_PRIVILEGE, constraintOf, sqlStateOf, type Session } from '@feedwright/database';
import { storedKeyOf, type Change } from '../change-log/change';
import { readChanges, type SeqRange } from '../change-log/changesets';
import type { Scope } from '../items/scopes';
import { REFUSED_ROWS_MAX } from './read-back';
import type { Lines } from './insert-rows';

/** Bad data, a broken constraint, a trigger's RAISE, or a row-level security policy. */
export function isRefusal(error: unknown): boolean {
  const sqlState = sqlStateOf(error) ?? '';
  return (
    /^(22|23|44|P0)/.test(sqlState) ||
    (sqlState === INSUFFICIENT_PRIVILEGE && constraintOf(error).routine === 'ExecWithCheckOptions')
  );
}

const causeOf = (error: unknown): string =>
  [sqlStateOf(error), constraintOf(error).name, constraintOf(error).column].join();

/** Halves the range until single rows fail as the whole did. The caller must roll back. */
export async function findRefusedRows(
  tx: Session,
  scope: Scope,
  lines: Lines,
  original: unknown,
  write: (tx: Session, scope: Scope, lines: Lines) => Promise<void>,
): Promise<Problem[]> {
  const problems: Problem[] = [];

  async function fails(range: SeqRange): Promise<boolean> {
    await tx.run('SAVEPOINT halving');
    try {
      await write(tx, scope, { ...lines, range });
      await tx.run('SET CONSTRAINTS ALL IMMEDIATE; RELEASE halving');
      return false;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      await tx.run('ROLLBACK TO halving; RELEASE halving');
      // Another cause may come from the halving itself, such as a reference to a later row.
      return causeOf(error) === causeOf(original) || range.endSeq - range.firstSeq > 1;
    }
  }

  async function search(range: SeqRange): Promise<void> {
    const { firstSeq, endSeq } = range;
    if (endSeq - firstSeq === 1) {
      for await (const [change] of readChanges(lines.db, lines.changeset, range))
        problems.push(
          (change?.deleted && stillReferredTo(change.key, original)) ??
            (change?.renamed && keyReferredTo(change, original)) ??
            describeRefusal(scope, original, change?.row ?? null),
        );
      return;
    }
    const middle = (firstSeq + endSeq) >> 1;
    for (const half of [
      { firstSeq, endSeq: middle },
      { firstSeq: middle, endSeq },
    ]) {
      if (problems.length < REFUSED_ROWS_MAX && (await fails(half))) await search(half);
    }
  }

  await search(lines.range);
  return problems.length > 0 ? problems : [describeRefusal(scope, original, null)];
}

function stillReferredTo(key: string[], error: unknown): Problem | undefined {
  if (sqlStateOf(error) !== '23503') return undefined;
  const message = `${key.join(', ')} cannot be deleted: another row refers to it (${constraintOf(error).name}).`;
  return problem('item.referred_to', message, {
    hint: 'Put it back into the file, or remove what refers to it.',
  });
}

function keyReferredTo(change: Change, error: unknown): Problem | undefined {
  if (sqlStateOf(error) !== '23503') return undefined;
  const message = `${storedKeyOf(change).join(', ')} cannot become ${change.key.join(', ')}: the foreign key ${constraintOf(error).name} forbids it.`;
  return problem('table.constraint', message, {
    row: change.row,
    hint: 'If it refers to the key, make it ON UPDATE CASCADE, and retry the import.',
  });
}

/** PostgreSQL's own message and detail may quote another tenant's row, so only names are used. */
export function describeRefusal({ table }: Scope, error: unknown, row: number | null): Problem {
  const { name, column } = constraintOf(error);
  const field = table.columns.find(({ shape }) => shape.name === column)?.name ?? null;
  const causes: Record<string, string> = {
    '23502': `the column ${column} needs a value`,
    '23503': `it refers to something that does not exist (${name})`,
    '23505': `one of its values must be unique and is taken (${name})`,
    '23514': name ? `it breaks the check ${name}` : 'there is no partition for it',
    P0001: 'a trigger rejected it',
    [INSUFFICIENT_PRIVILEGE]: 'a row-level security policy forbids it',
  };
  const cause =
    causes[sqlStateOf(error) ?? ''] ??
    `PostgreSQL reported SQLSTATE ${sqlStateOf(error)}${name ? ` (${name})` : ''}`;
  const hint = 'Correct the file and send it again, or correct the table and retry the import.';
  return problem('table.constraint', `The table refused the row: ${cause}.`, { row, field, hint });
}
