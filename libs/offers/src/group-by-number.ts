/** For each number below `limit` that occurs: the places at which it does, ascending. A counting sort. */
export function* groupByNumber(numbers: Int32Array, limit: number): Iterable<[number, Int32Array]> {
  const ends = new Int32Array(limit + 1);
  for (const number of numbers) ends[number + 1] = (ends[number + 1] ?? 0) + 1;
  for (let number = 1; number <= limit; number++)
    ends[number] = (ends[number] ?? 0) + (ends[number - 1] ?? 0);
  const places = new Int32Array(numbers.length);
  numbers.forEach((number, place) => {
    const at = ends[number] ?? 0;
    places[at] = place;
    ends[number] = at + 1;
  });
  for (let number = 0; number < limit; number++) {
    const group = places.subarray(ends[number - 1] ?? 0, ends[number]);
    if (group.length > 0) yield [number, group];
  }
}
