import { isSameKey, type Change } from '@feedwright/catalog';
import type { OverrideRequest } from '@feedwright/contracts';
import { readLiteral } from '@feedwright/values';
import { rejection, type PlanContext, type Proposal } from '../proposal';
import { Renames } from './renames';

export async function proposeRename(
  context: PlanContext,
  { key, to }: Extract<OverrideRequest, { action: 'rename' }>,
): Promise<Proposal> {
  const { model, basis } = context.scope.table;
  const from = model.identityOf(key);
  const renames = await Renames.open(context);
  const unfit = unfitParts(context, to);
  const isDone = isSameKey(key, to) && (await renames.holdersOf([from]))[0];
  await renames.grant(isDone || unfit.length > 0 ? [] : [{ from, to, row: null }]);
  return {
    basis,
    strict: true,
    checks: ['Compared with the stored items.'],
    renames,
    async *changes() {
      yield* renames.lines();
      yield [...unfit, ...renames.refused.values()];
    },
  };
}

/** The real columns may hold less than the definition allows. */
function unfitParts({ scope: { table } }: PlanContext, key: string[]): Change[] {
  return table.definition.key.flatMap((field, part) => {
    const read = readLiteral(table.column(field).field, key[part] ?? null, {
      key: true,
      unstorable: table.unstorable,
    });
    if (!('problem' in read)) return [];
    const { code, message, hint } = read.problem;
    return rejection({ key, row: null }, code, message, { field, hint });
  });
}
