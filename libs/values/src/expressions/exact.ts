import Big from 'big.js';

/** A row for which an expression has no value, such as one that divides by zero. */
export class Incomputable extends Error {}

/** A result that never ends, such as 1 / 3, is given to this many places unless it is rounded. */
const QUOTIENT_PLACES = 40;
/** A product of two cells has far fewer. The time to multiply grows with the square of this. */
const DIGITS_MAX = 4_000;

/** A constructor of its own, because the places and the rounding of a division are set on it. */
const Decimal = Big();
const ONE = new Decimal(1);

/**
 * A number without error. A division only goes into the divisor, and is carried out when the number is
 * rounded or written. So 10 / 3 * 3 is 10, and not 9.99… for `floor` or `ending` to act on.
 */
export class Exact {
  private constructor(
    private readonly amount: Big,
    /** Above zero. */
    private readonly divisor: Big = ONE,
  ) {
    if (amount.c.length + divisor.c.length > DIGITS_MAX)
      throw new Incomputable('A number has too many digits');
  }

  static of(text: string): Exact {
    return new Exact(new Decimal(text));
  }

  get sign(): number {
    return this.amount.c[0] === 0 ? 0 : this.amount.s;
  }

  plus(other: Exact): Exact {
    const sum = scaled(this.amount, other.divisor).plus(scaled(other.amount, this.divisor));
    return new Exact(sum, scaled(this.divisor, other.divisor));
  }

  minus(other: Exact): Exact {
    return this.plus(other.negated());
  }

  times(other: Exact): Exact {
    return new Exact(this.amount.times(other.amount), scaled(this.divisor, other.divisor));
  }

  dividedBy(other: Exact): Exact {
    if (other.sign === 0) throw new Incomputable('Division by zero');
    const amount = scaled(this.amount, other.divisor);
    return new Exact(other.sign < 0 ? amount.neg() : amount, scaled(other.amount.abs(), this.divisor));
  }

  negated(): Exact {
    return new Exact(this.amount.neg(), this.divisor);
  }

  compare(other: Exact): number {
    return scaled(this.amount, other.divisor).cmp(scaled(other.amount, this.divisor));
  }

  /** A half goes away from zero. */
  round(places: number, mode: Big.RoundingMode = Big.roundHalfUp): Exact {
    if (this.divisor === ONE) return new Exact(this.amount.round(places, mode));
    [Decimal.DP, Decimal.RM] = [places, mode];
    return new Exact(this.amount.div(this.divisor));
  }

  ceil(): Exact {
    return this.round(0, this.sign > 0 ? Big.roundUp : Big.roundDown);
  }

  floor(): Exact {
    return this.round(0, this.sign > 0 ? Big.roundDown : Big.roundUp);
  }

  /** Plain digits, with no trailing zeros. */
  toString(): string {
    const { amount, sign } = this.divisor === ONE ? this : this.round(QUOTIENT_PLACES);
    return sign === 0 ? '0' : amount.toFixed();
  }
}

const scaled = (number: Big, factor: Big): Big =>
  factor === ONE ? number : number === ONE ? factor : number.times(factor);
