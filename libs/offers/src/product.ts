import type { Problem, Value } from '@feedwright/contracts';
import { compareDecimals, Exact } from '@feedwright/values';
import { keyInWords } from '@feedwright/words';
import type { Offer, OfferRules, OwnChoice, Ranked, Step } from './offer-rules';

/** Gives the first problem. */
export function takeSteps(steps: readonly Step[], offer: Offer): Problem | undefined {
  for (const { place, run } of steps) {
    const value = run(offer);
    if (typeof value === 'object' && value !== null) return value;
    offer[place] = value;
  }
  return undefined;
}

/** Lowest first, and empty last. */
function compareAt({ place, isNumber }: Ranked, a: Offer, b: Offer): number {
  const [left, right] = [a[place] ?? null, b[place] ?? null];
  if (left === right) return 0;
  if (left === null || right === null) return left === null ? 1 : -1;
  return isNumber ? compareDecimals(left, right) : left < right ? -1 : 1;
}

/** Puts offers in order. Ties go to the supplier's name, and then to the offer's key. */
export class Chooser {
  private readonly ties: Ranked[];

  constructor(
    readonly rules: OfferRules,
    /** Of each part of an offer's own key. */
    keyIsNumber: readonly boolean[],
  ) {
    const key = keyIsNumber.map((isNumber, place) => ({ place, isNumber }));
    this.ties = [{ place: rules.fields.length, isNumber: false }, ...key];
  }

  supplierOf(offer: Offer): string {
    return offer[this.rules.fields.length] ?? '';
  }

  keyOf(offer: Offer): string[] {
    return offer.slice(0, this.ties.length - 1).map((part) => part ?? '');
  }

  compare(order: readonly Ranked[], a: Offer, b: Offer): number {
    let result: number;
    for (const rank of order) if ((result = compareAt(rank, a, b))) return result;
    for (const rank of this.ties) if ((result = compareAt(rank, a, b))) return result;
    return 0;
  }
}

/** What the offers with one key come to. It keeps only the best so far, so the order in which they come is free. */
export class Product {
  winner: Offer | undefined;
  /** For each of the rules' `own`: the offer that gives the value, or the sum. */
  readonly chosen: (Offer | Exact | undefined)[] = [];
  /** Why the offers cannot be compared. */
  fault: string | undefined;

  constructor(
    private readonly chooser: Chooser,
    /** As it is to be stored. */
    public key: string[],
  ) {}

  /** False if the offer takes no part. */
  add(offer: Offer): boolean {
    const { chooser } = this;
    const { where, steps, order, own } = chooser.rules;
    if (where && !where.ofProduct && !this.meets(where.steps, offer)) return false;
    const problem = takeSteps(steps, offer);
    if (problem) return this.fail(offer, problem);
    if (!this.winner || chooser.compare(order, offer, this.winner) < 0) this.winner = offer;
    for (let at = 0; at < own.length; at++) {
      const choice = own[at];
      if (choice && offer[choice.place] !== null) this.chosen[at] = this.with(offer, choice, this.chosen[at]);
    }
    return true;
  }

  /** The winner's values, with those that were chosen otherwise. Nothing if the product is not on offer. */
  result(): Offer | undefined {
    const { where, own } = this.chooser.rules;
    if (!this.winner) return undefined;
    const merged = this.winner.slice();
    own.forEach(({ place }, at) => (merged[place] = valueOf(this.chosen[at], place)));
    if (!where?.ofProduct) return merged;
    const steps = where.steps.filter(({ place }) => !own.some((choice) => choice.place === place));
    return this.meets(steps, merged) ? merged : undefined;
  }

  private with(offer: Offer, choice: OwnChoice, last: Offer | Exact | undefined): Offer | Exact {
    const { combine, place, order } = choice;
    if (combine === 'sum' || combine === 'count') {
      const amount = Exact.of(offer[place] ?? '0');
      return last instanceof Exact ? last.plus(amount) : amount;
    }
    if (!Array.isArray(last)) return offer;
    const byValue = combine ? compareAt(choice, offer, last) * (combine === 'max' ? -1 : 1) : 0;
    return (byValue || this.chooser.compare(order, offer, last)) < 0 ? offer : last;
  }

  private meets(steps: readonly Step[], offer: Offer): boolean {
    const verdict = takeSteps(steps, offer) ?? this.chooser.rules.where?.condition.evaluate(offer);
    return typeof verdict === 'object' && verdict !== null ? this.fail(offer, verdict) : verdict === 'true';
  }

  private fail(offer: Offer, { message }: Problem): false {
    const name = `${keyInWords(this.chooser.keyOf(offer))} of ${this.chooser.supplierOf(offer)}`;
    this.fault ??= `The offer ${name} cannot be compared with the others. ${message}`;
    return false;
  }
}

const valueOf = (chosen: Offer | Exact | undefined, place: number): Value =>
  Array.isArray(chosen) ? (chosen[place] ?? null) : (chosen?.toString() ?? null);
