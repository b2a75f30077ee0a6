import { ACTIVE, type Change, type ItemModel } from '@feedwright/catalog';
import { KEY_SEPARATOR } from '@feedwright/contracts';
import { keyInWords } from '@feedwright/words';
import { rejection } from '../proposal';
import type { Move } from './staged-writes';

/** An item takes a value that another one gives up in the same plan. */
export interface Wait {
  taker: Move;
  giver: Move;
}

interface Collision {
  move: Move;
  /** The earlier item of the plan that gets the value. Without one, a stored row keeps it. */
  rival?: Move;
}

/** Decides who gets each unique value: the row that has it and keeps it, or else the first item that wants it. It is pure. */
export class Collisions {
  private readonly lost = new Map<string, Collision>();
  private readonly withdrawn = new Set<string>();
  private readonly waitsByGiver = new Map<string, Wait[]>();

  constructor(
    private readonly model: ItemModel,
    moves: Move[],
  ) {
    const byItem = new Map<string, Move[]>();
    for (const move of [...moves].sort((a, b) => a.turn - b.turn))
      byItem.set(move.identity, [...(byItem.get(move.identity) ?? []), move]);
    const giverTo = ({ holder, index }: Move): Move | undefined =>
      holder === null ? undefined : byItem.get(holder)?.find((move) => move.index === index);

    const winners = new Map<string, Move>();
    const nameOf = ({ index, value }: Move): string => `${value} ${index.name}`;
    for (const [identity, own] of byItem) {
      const wishes = own.filter(({ value }) => value !== null);
      const move = wishes.find((wish) => (wish.taken && !giverTo(wish)) || winners.has(nameOf(wish)));
      if (move) this.lost.set(identity, { move, rival: winners.get(nameOf(move)) });
      for (const taker of move ? [] : wishes) {
        winners.set(nameOf(taker), taker);
        const giver = giverTo(taker);
        if (giver)
          this.waitsByGiver.set(giver.identity, [
            ...(this.waitsByGiver.get(giver.identity) ?? []),
            { taker, giver },
          ]);
      }
    }
    this.withdraw([...this.lost.keys()]);
  }

  /** How many items are rejected. */
  get size(): number {
    return this.lost.size;
  }

  /** Between items that are not rejected. */
  get waits(): Wait[] {
    return [...this.waitsByGiver.values()].flat().filter(({ taker }) => !this.withdrawn.has(taker.identity));
  }

  /** A rejected item keeps its values, so whoever was to take one over is rejected too. */
  withdraw(identities: Iterable<string>): void {
    const queue = new Set(identities);
    for (const identity of queue) {
      this.withdrawn.add(identity);
      for (const { taker } of this.waitsByGiver.get(identity) ?? []) {
        if (this.withdrawn.has(taker.identity) || queue.has(taker.identity)) continue;
        this.lost.set(taker.identity, { move: taker });
        queue.add(taker.identity);
      }
    }
  }

  rejects(identity: string): boolean {
    return this.lost.has(identity);
  }

  judge(change: Change): Change {
    const collision = this.lost.get(this.model.identityOf(change.key));
    if (!collision || change.problem || change.renamedTo || change.deleted) return change;
    const { index, written } = collision.move;
    const fields = index.fields.filter((name) => name !== ACTIVE);
    const field = fields.findLast((name) => written.includes(name)) ?? fields[0] ?? null;
    const message = `${keyInWords(change.key)} would have the same ${fields.join(' and ') || 'values'} as ${otherInWords(collision)}, which the unique index ${index.name} forbids.`;
    return rejection(change, 'table.not_unique', message, {
      field,
      hint: 'Correct the value, or take it from the other item. One file may do both.',
    });
  }
}

/** Only the supplier's own items are named. Whoever sent the file may not see any others. */
function otherInWords({ move, rival }: Collision): string {
  const identity = rival?.identity ?? move.holder;
  if (identity === null) return "a row that is not one of this supplier's items";
  const key = keyInWords(identity.split(KEY_SEPARATOR));
  if (!rival) return `the stored item ${key}`;
  return rival.row === null ? key : `${key} in row ${rival.row}`;
}
