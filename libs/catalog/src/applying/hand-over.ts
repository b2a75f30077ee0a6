import type { FieldChange, Value } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { writtenFields, type Change } from '../change-log/change';
import { readChanges, type Handovers } from '../change-log/changesets';
import { inBatches } from '../items/look-up';
import type { Scope } from '../items/scopes';
import type { Lines } from './insert-rows';
import { drawStandIns } from './stand-ins';

/**
 * Frees the unique values that other items of the range take, before anything else is written. Gives a function
 * that says what is then left to write of each change.
 */
export async function handOver(
  tx: Session,
  { table }: Scope,
  { db, changeset, range }: Lines,
  handovers: Handovers,
  update: (changes: Change[]) => Promise<void>,
): Promise<(change: Change) => Change | []> {
  if (handovers.defers) await tx.run('SET CONSTRAINTS ALL DEFERRED');
  const [roundOf, parkingsOf] = [new Map(handovers.rounds), new Map(handovers.parked)];
  const identityOf = ({ key }: Change): string => table.model.identityOf(key);
  const rounds = new Map<number, Change[]>();
  const parked = new Map<string, Change>();
  /** For each field that needs stand-ins: the writes that get one, and all values that the range writes. */
  const standIns = new Map<string, { writes: FieldChange[]; coming: string[] }>();
  for (const { field, empty } of [...parkingsOf.values()].flat())
    if (!empty) standIns.set(field, { writes: [], coming: [] });

  for await (const changes of readChanges(db, changeset, range)) {
    for (const change of changes) {
      const identity = identityOf(change);
      const [round, parkings] = [roundOf.get(identity), parkingsOf.get(identity)];
      if (round !== undefined) {
        const early = rounds.get(round) ?? [];
        rounds.set(round, early);
        early.push(change);
      }
      const fields: FieldChange[] = [];
      for (const write of writtenFields(change)) {
        if (write.new !== null) standIns.get(write.field)?.coming.push(write.new);
        const ways = parkings?.filter(({ field }) => field === write.field) ?? [];
        if (ways.length === 0) continue;
        const parking = { ...write, new: null };
        fields.push(parking);
        if (ways.some(({ empty }) => !empty)) standIns.get(write.field)?.writes.push(parking);
      }
      if (fields.length > 0) parked.set(identity, { ...change, kind: 'changed', fields });
    }
  }
  for (const [field, { writes, coming }] of standIns) {
    if (writes.length === 0) continue;
    const drawn = await drawStandIns(
      tx,
      table,
      table.column(field),
      writes.map(({ old }) => old),
      coming,
    );
    writes.forEach((write, place) => (write.new = drawn[place] ?? null));
  }

  const inOrder = [...rounds].sort(([a], [b]) => a - b).map(([, changes]) => changes);
  for (const changes of [[...parked.values()], ...inOrder])
    for (const some of inBatches(changes)) await update(some);

  return (change) => {
    if (roundOf.has(identityOf(change))) return [];
    const parking = parked.get(identityOf(change));
    if (!parking) return change;
    const held = ({ field, old }: FieldChange): Value => {
      const standIn = parking.fields.find((write) => write.field === field);
      return standIn ? standIn.new : old;
    };
    return { ...change, fields: change.fields.map((write) => ({ ...write, old: held(write) })) };
  };
}
