/** The place of the last number that is not above the value, or else 0. */
export function lastAtMost(ascending: ArrayLike<number>, value: number): number {
  let low = 0;
  for (let high = ascending.length - 1; low < high;) {
    const middle = (low + high + 1) >>> 1;
    if ((ascending[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
