import { randomUUID } from 'node:crypto';
import { readJson } from '@feedwright/blobs';
import { loadCatalog, loadParts, plannedFields, readChanges, readPlanDetails } from '@feedwright/catalog';
import { identityOf, Refusal, type BlobRef, type ChosenItem, type HoldName } from '@feedwright/contracts';
import type { ImportCommand, ImportState } from '@feedwright/journal';
import { keyInWords } from '@feedwright/words';
import { candidatesIn, type Candidate, type NamedItem } from '../catalogs/named-items';
import type { Context } from '../command';

type Typed = NamedItem & { field?: string };

interface Choice {
  planHash: string;
  holds: HoldName[];
  items: Typed[];
  /** Given if the rest is approved too. The choice then adds to the earlier one, which that plan has left out. */
  confirmed?: HoldName[];
}

/** Checks what a person wants to leave out of an import, and stores it. */
export async function setAsideCommand(
  context: Context,
  state: ImportState,
  { planHash, confirmed, ...wanted }: Choice,
): Promise<Extract<ImportCommand, { type: 'SetAside' }>> {
  const { database, blobs, caller } = context;
  if (state.source.kind !== 'file')
    throw new Refusal(
      'request.invalid',
      'Only the items of a file can be set aside. Cancel this import instead.',
    );
  const earlier = confirmed && state.setAside;
  const holds = [...new Set([...(earlier?.holds ?? []), ...wanted.holds])].sort();
  const command = { type: 'SetAside', planHash, holds, confirmed, actor: caller.actor } as const;
  // Keys mean nothing against another plan. The journal refuses the command, unless it is a repeat.
  if (state.plan?.hash !== planHash || state.restApproval) return { ...command, items: earlier?.items };

  const whole = (await readPlanDetails(database, state.plan.id)).holds.find(
    ({ name, items }) => wanted.holds.includes(name) && items === undefined,
  );
  if (whole) {
    throw new Refusal(
      'request.invalid',
      `The hold ${whole.name} is about the whole file, so it has no items to set aside. Confirm it, or cancel the import.`,
    );
  }
  const items = [
    ...(earlier?.items ? await readJson<ChosenItem[]>(blobs, earlier.items) : []),
    ...(await findInPlan(context, state.plan.id, wanted.items, confirmed === undefined ? state : undefined)),
  ];
  return { ...command, items: await storeChoice(context, state.id, items) };
}

const storeChoice = async (
  { blobs }: Pick<Context, 'blobs'>,
  importId: string,
  items: ChosenItem[],
): Promise<BlobRef | undefined> =>
  items.length > 0
    ? blobs.put(`imports/${importId}/set-aside-${randomUUID()}.json`, JSON.stringify(items))
    : undefined;

/** A mistyped key must not let the change through that it was meant to stop. */
async function findInPlan(
  context: Context,
  planId: string,
  items: Typed[],
  replaced: ImportState | undefined,
): Promise<ChosenItem[]> {
  const { database, blobs, caller } = context;
  const blob = replaced?.setAside?.items;
  // An item that was chosen before may since have dropped out of the plan.
  const known = new Set((blob ? await readJson<ChosenItem[]>(blobs, blob) : []).map(nameOf));
  const chosen = items.flatMap(({ catalog, ...item }) =>
    catalog && known.has(nameOf({ catalog, ...item })) ? { catalog, ...item } : [],
  );
  const unfound = new Set(items.filter((item) => !known.has(nameOf(item))));
  const onlyRenamed = new Set<Typed>();
  for (const plan of await loadParts(database, planId)) {
    const { catalog } = plan;
    const sought = new Map<string, Candidate<Typed>[]>();
    for (const candidate of await candidatesIn(context, catalog, unfound))
      sought.set(candidate.identity, [...(sought.get(candidate.identity) ?? []), candidate]);
    const identify = identityOf((await loadCatalog(database, caller.tenant, catalog)).definition);
    for await (const changes of sought.size > 0 ? readChanges(database, plan) : []) {
      for (const change of changes.filter(({ kind }) => kind !== 'rejected')) {
        for (const { item, key } of sought.get(identify(change.key)) ?? []) {
          const isBare = change.kind === 'changed' && plannedFields(change).length === 0;
          if (change.renamedTo || (change.renamed && isBare)) {
            onlyRenamed.add(item);
            continue;
          }
          const isChanged = change.fields.some(({ field }) => field === item.field);
          chosen.push({ catalog, key, field: isChanged ? item.field : undefined });
          unfound.delete(item);
        }
      }
      if (unfound.size === 0) break;
    }
  }
  const [missed] = unfound;
  if (missed && onlyRenamed.has(missed)) {
    throw new Refusal(
      'request.invalid',
      `${keyInWords(missed.key)} is renamed, and a rename cannot be left out. Exclude its row, or cancel the import.`,
    );
  }
  if (missed)
    throw new Refusal('request.invalid', `The plan does not change an item ${keyInWords(missed.key)}.`);
  return chosen;
}

const nameOf = ({ catalog, key }: NamedItem): string => JSON.stringify([catalog, key]);
