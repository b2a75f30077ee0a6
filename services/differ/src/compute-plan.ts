import { sha256Of, type Change, type NewItems, type PlanRecord } from '@feedwright/catalog';
import type { Counts, HoldName } from '@feedwright/contracts';
import type { HeldItems } from './holds/findings';
import { boundByRules } from './item-rules';
import { PlanTally } from './plan-tally';
import type { PlanContext, Proposal } from './proposal';
import { checkUniqueValues } from './unique/unique-values';

/** Where a plan's lines go: the change log, or nowhere for a rehearsal. */
export interface PlanSink {
  add(changes: readonly Change[], families?: readonly string[]): Promise<void>;
  addNewItems(items: NewItems, families?: readonly string[]): Promise<void>;
  digest(): string;
}

/** Short enough to type, and still 96 bits. */
const HASH_CHARACTERS = 24;

export const planHashOf = (content: unknown[]): string => sha256Of(content).slice(0, HASH_CHARACTERS);

/** A count that earlier releases lack is left out while it is zero, so that their plans keep their hashes. */
const hashed = (counts: Counts): Counts => ({
  ...counts,
  renamed: counts.renamed || undefined,
  setAside: counts.setAside || undefined,
  alsoSetAside: undefined,
});

/** Plans one part. */
export async function computePlan(
  context: PlanContext,
  wanted: Proposal,
  sink: PlanSink,
): Promise<{ record: PlanRecord; held: Map<HoldName, HeldItems> }> {
  const { table, revision } = context.scope;
  const { proposal, references, handovers, needsMore } = await checkUniqueValues(
    context,
    boundByRules(context, wanted),
  );
  const { basis, file } = proposal;
  const tally = new PlanTally(table.model, file?.batchRows);

  for await (const piece of proposal.changes()) {
    if (!Array.isArray(piece)) {
      tally.addNewItems(piece);
      await sink.addNewItems(piece);
      continue;
    }
    const changes = await references.rejectUnresolved(piece);
    for (const change of changes) {
      tally.add(change);
      tally.keepsBatchOpen = needsMore(change);
      for (const creator of references.creators) creator.watch(change);
      proposal.renames?.watch(change);
      if (!change.renamedTo) file?.watch(change);
    }
    await sink.add(changes);
  }

  const counts = tally.counts(file?.counts);
  const raised = (await file?.holds(tally)) ?? [];
  const holds = raised.map(({ held, ...hold }) => ({ ...hold, items: held?.size }));
  const checks = [
    ...proposal.checks,
    ...(file?.remarks() ?? []),
    ...references.checks,
    ...tableChecks(context),
  ];
  const newRows = references.creators.flatMap(({ listed }) => listed);
  const newLookupRows = newRows.length > 0 ? newRows : undefined;
  const record: PlanRecord = {
    // Never the revision: a plan that is made again with the same effect keeps its approval.
    hash: planHashOf([basis, sink.digest(), hashed(counts), holds.map(({ name }) => name), ...newRows]),
    basis,
    revision,
    captureStamp: table.capture.stamp,
    lookupsHash: file?.lookupsHash ?? '',
    contentHash: file?.contentHash,
    spared: file?.spared,
    batches: tally.batches,
    handovers,
    counts,
    details: {
      ...tally.details(),
      holds,
      checks,
      newLookupRows,
      repeats: file?.repeats,
      currencies: file?.currencies,
    },
  };
  return { record, held: new Map(raised.flatMap(({ name, held }) => (held ? [[name, held]] : []))) };
}

function tableChecks({ scope: { table } }: PlanContext): string[] {
  const checks = table.catalog.definition.table
    ? [
        `Values fit the column types of ${table.name}. Its constraints and triggers run when the plan is applied.`,
      ]
    : [];
  if (!table.capture.installed) {
    checks.push(
      'The trigger that sees outside writes is missing, so edits made with SQL are not protected. Run `feedwright define` again.',
    );
  }
  return checks;
}
