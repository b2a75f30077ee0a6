import { decodeChange, lineFormatOf, type Change, type Handovers, type NewItems } from '@feedwright/catalog';
import type { PlanContext, Proposal } from '../proposal';
import { checkReferences, type ReferenceCheck } from '../references/references';
import { indexesAtRisk } from './at-risk';
import { Collisions } from './collisions';
import { planHandovers } from './handovers';
import { StagedWrites } from './staged-writes';

export interface UniqueCheck {
  /** With a rejection for each item whose value collides. */
  proposal: Proposal;
  references: ReferenceCheck;
  handovers?: Handovers;
  /** Sees every final change in order. True if the batch must go on, since a later item gives up a value for it. */
  needsMore(change: Change): boolean;
}

/** Holds written values against the table's unique indexes, and their references too: a rejection by one can cause one by the other. */
export async function checkUniqueValues(context: PlanContext, wanted: Proposal): Promise<UniqueCheck> {
  const indexes = await indexesAtRisk(context, wanted);
  if (indexes.length === 0)
    return { proposal: wanted, references: await checkReferences(context, wanted), needsMore: () => false };

  const { table } = context.scope;
  const { model } = table;
  const layout = lineFormatOf(model, wanted);
  function decoded(piece: Change[] | NewItems): Change[] {
    if (Array.isArray(piece)) return piece;
    const lines = piece.lines.toString().split('\n');
    return piece.rowNumbers.map((row, place) => decodeChange(lines[place] ?? '', row, layout));
  }

  const source = remembering(wanted);
  let references = await checkReferences(context, source);
  const staged = new StagedWrites(context, indexes, layout.cleared);
  for await (const piece of source.changes())
    await staged.add(await references.rejectUnresolved(decoded(piece)));
  const collisions = new Collisions(model, await staged.moves());

  const proposal: Proposal = {
    ...source,
    checks: [
      ...source.checks,
      ...indexes.map(({ name }) => `Held each written value against the unique index ${name}.`),
    ],
    async *changes() {
      for await (const piece of source.changes()) {
        const isClear =
          collisions.size === 0 ||
          (!Array.isArray(piece) && !piece.identities.some((identity) => collisions.rejects(identity)));
        yield isClear ? piece : decoded(piece).map((change) => collisions.judge(change));
      }
    },
  };
  for (let known = 0; collisions.size > known;) {
    known = collisions.size;
    references = await checkReferences(context, proposal);
    collisions.withdraw(references.brokenLinks);
  }

  const { waits } = collisions;
  for (const { taker, giver } of waits) context.commitTogether?.(taker.identity, giver.identity);
  const laterGivers = new Map<string, string[]>();
  for (const { taker, giver } of waits.filter((wait) => wait.giver.turn > wait.taker.turn))
    laterGivers.set(taker.identity, [...(laterGivers.get(taker.identity) ?? []), giver.identity]);
  const awaited = new Set<string>();
  function needsMore({ key }: Change): boolean {
    if (laterGivers.size === 0) return false;
    const identity = model.identityOf(key);
    awaited.delete(identity);
    for (const giver of laterGivers.get(identity) ?? []) awaited.add(giver);
    return awaited.size > 0;
  }
  return { proposal, references, handovers: planHandovers(table, waits), needsMore };
}

const REMEMBERED_CHANGES_MAX = 50_000;

/** The changes are gone through twice. Unless they are very many, that compares the items only once. */
function remembering(proposal: Proposal): Proposal {
  let whole: Change[][] | undefined;
  return {
    ...proposal,
    async *changes() {
      if (whole) return yield* whole;
      let pieces: Change[][] | undefined = [];
      let size = 0;
      for await (const piece of proposal.changes()) {
        if (Array.isArray(piece) && (size += piece.length) <= REMEMBERED_CHANGES_MAX) pieces?.push(piece);
        else pieces = undefined;
        yield piece;
      }
      whole = pieces;
    },
  };
}
