/** Asks for the next item before handing over this one, so that the source works while the consumer does. */
export async function* readAhead<Item>(source: AsyncIterable<Item>): AsyncGenerator<Item, void> {
  const iterator = source[Symbol.asyncIterator]();
  let coming = iterator.next();
  try {
    for (let next = await coming; !next.done; next = await coming) {
      coming = iterator.next();
      // Its failure is thrown when it is awaited, and does not matter if the consumer leaves first.
      coming.catch(() => undefined);
      yield next.value;
    }
  } finally {
    await iterator.return?.();
  }
}

/** Gives the results in order, and has `ahead` more of them begun meanwhile. */
export async function* mapAhead<Item, Result>(
  source: Iterable<Item> | AsyncIterable<Item>,
  map: (item: Item) => Promise<Result>,
  ahead: number,
): AsyncGenerator<Result, void> {
  const begun: Promise<Result>[] = [];
  for await (const item of source) {
    const result = map(item);
    result.catch(() => undefined);
    if (begun.push(result) > ahead) yield* begun.splice(0, 1);
  }
  yield* begun;
}
