import { createHash } from 'node:crypto';

/** Each name has a sequence of its own, so what one part draws does not depend on the timing of another. */
export function randomOf(seed: number, name: string) {
  let drawn = 0;
  const below = (limit: number) =>
    createHash('sha256').update(`${seed} ${name} ${drawn++}`).digest().readUInt32BE() % limit;
  return {
    below,
    chance: (percent: number) => below(100) < percent,
    pick: <T>(choices: readonly T[]) => choices[below(choices.length)]!,
    shuffle: <T>(all: readonly T[]) =>
      all
        .map((entry) => ({ entry, place: below(2 ** 32) }))
        .sort((a, b) => a.place - b.place)
        .map(({ entry }) => entry),
  };
}

export type Random = ReturnType<typeof randomOf>;
