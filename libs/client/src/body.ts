/** The whole content as text. */
export async function textOf(body: AsyncIterable<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  for await (const chunk of body) text += decoder.decode(chunk, { stream: true });
  return text + decoder.decode();
}

/** The lines that are not empty, as many at a time as have arrived. */
export async function* lineBatchesOf(body: AsyncIterable<Uint8Array>): AsyncIterable<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of body) {
    const lines = (unfinished + decoder.decode(chunk, { stream: true })).split('\n');
    unfinished = lines.pop() ?? '';
    yield lines.filter(Boolean);
  }
}

export async function* linesOf(body: AsyncIterable<Uint8Array>): AsyncIterable<string> {
  for await (const lines of lineBatchesOf(body)) yield* lines;
}
