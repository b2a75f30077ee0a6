import { inBatches, lookUpItems, storedKeyOf, type Change } from '@feedwright/catalog';
import type { FieldChange } from '@feedwright/contracts';
import { keyInWords } from '@feedwright/words';
import { rejection, type PlanContext } from '../proposal';

export const writtenTarget = ({ fields }: Change, name: string): string | null | undefined =>
  fields.find(({ field, effect, follows }) => field === name && effect === 'written' && !follows)?.new;

export function noMatch(
  change: Pick<Change, 'key' | 'row'>,
  field: string,
  key: string,
  target: string,
): Change {
  return rejection(
    change,
    'reference.no_match',
    `${keyInWords(change.key)} refers to "${key}", which is not in ${target}.`,
    {
      field,
      hint: 'Correct the cell, or add what it refers to first.',
    },
  );
}

export function severalMatches(
  change: Pick<Change, 'key' | 'row'>,
  field: string,
  key: string,
  target: string,
  matches: number,
): Change {
  const message = `${keyInWords(change.key)} refers to "${key}", which ${matches} rows of ${target} have as their key.`;
  return rejection(change, 'reference.several_matches', message, {
    field,
    hint: 'Make that key unique there.',
  });
}

/** An item's references, one for each field. Undefined where the plan leaves the stored one. */
type Targets = (string | null | undefined)[];

/** For each key that renames reach: the stored item that has it afterwards, if any, and its references that follow. */
type Renamed = Map<string, { origin: string; follows: FieldChange[] } | null>;

interface Planned extends Pick<Change, 'key' | 'row'> {
  targets: Targets;
}

/**
 * References within one supplier's items may come in any row order, so they are judged on the items as
 * the whole plan leaves them. Gives a rejection for each item with a dangling or circular one.
 */
export async function findBrokenLinks(
  context: PlanContext,
  fields: string[],
  pieces: AsyncIterable<Change[]>,
): Promise<Map<string, Change>> {
  const { model, catalog } = context.scope.table;
  const planned = new Map<string, Planned>();
  const renamed: Renamed = new Map();
  for await (const changes of pieces) {
    for (const change of changes) {
      if (change.renamedTo) renamed.set(model.identityOf(change.key), null);
      const follows = change.fields.filter((write) => write.follows);
      if (change.renamed ?? follows[0]) {
        const origin = model.identityOf(storedKeyOf(change));
        renamed.set(model.identityOf(change.key), { origin, follows });
      }
      const targets = fields.map((field) => writtenTarget(change, field));
      if (change.kind === 'added' || targets.some((target) => target !== undefined)) {
        planned.set(model.identityOf(change.key), { key: change.key, row: change.row, targets });
      }
    }
  }
  const stored = await loadReachable(context, fields, planned, renamed);
  const broken = new Map<string, Change>();
  const reject = (identity: string, change: Change): void => {
    broken.set(identity, change);
    planned.delete(identity);
  };

  function targetOf(identity: string, place: number): string | undefined {
    const written = planned.get(identity)?.targets[place];
    const key = written === undefined ? stored.get(identity)?.[place] : written;
    return typeof key === 'string' ? model.identityOf([key]) : undefined;
  }

  /** Follows one field from every planned item, each link once. */
  function rejectAlong(field: string, place: number): void {
    const visited = new Set<string>();
    for (const start of [...planned.keys()]) {
      const path: string[] = [];
      let next: string | undefined = start;
      for (; next !== undefined && !visited.has(next); next = targetOf(next, place)) {
        visited.add(next);
        path.push(next);
      }
      const cycleStart = next === undefined ? -1 : path.indexOf(next);
      // From the far end, so that a rejected parent takes its children with it in one pass.
      for (const [step, identity] of [...path.entries()].reverse()) {
        const item = planned.get(identity);
        const key = item?.targets[place];
        if (!item || typeof key !== 'string') continue;
        const target = model.identityOf([key]);
        if (cycleStart >= 0 && step >= cycleStart) {
          const message = `${keyInWords(item.key)} refers to "${key}", which leads back to it.`;
          reject(
            identity,
            rejection(item, 'reference.cycle', message, {
              field,
              hint: 'Empty one of the references in the circle.',
            }),
          );
        } else if (!planned.has(target) && !stored.has(target)) {
          reject(identity, noMatch(item, field, key, catalog.name));
        }
      }
    }
  }

  // A rejected item keeps its stored references, which can break or close others.
  for (let before = -1; broken.size > before;) {
    before = broken.size;
    fields.forEach(rejectAlong);
  }
  return broken;
}

/** The stored references of every item that the planned ones lead to. */
async function loadReachable(
  { tx, scope }: PlanContext,
  fields: string[],
  planned: Map<string, Planned>,
  renamed: Renamed,
): Promise<Map<string, Targets>> {
  const { model } = scope.table;
  const stored = new Map<string, Targets>();
  const asked = new Set<string>();
  const unasked = (targets: Targets): string[] =>
    targets.flatMap((key) => {
      if (typeof key !== 'string') return [];
      const identity = model.identityOf([key]);
      return asked.size < asked.add(identity).size ? [identity] : [];
    });

  for (let wanted = [...planned.values()].flatMap(({ targets }) => unasked(targets)); wanted.length > 0;) {
    const further: string[] = [];
    for (const batch of inBatches(wanted)) {
      const origins = batch.map((identity) => renamed.get(identity)?.origin ?? identity);
      for (const [place, { values }] of (await lookUpItems(tx, scope, origins, fields)).entries()) {
        const item = renamed.get(batch[place] ?? '');
        if (!values || item === null) continue;
        const targets = fields.map(
          (field) =>
            item?.follows.find((write) => write.field === field)?.new ?? values[model.indexOf(field)] ?? null,
        );
        stored.set(batch[place] ?? '', targets);
        further.push(...unasked(targets));
      }
    }
    wanted = further;
  }
  return stored;
}
