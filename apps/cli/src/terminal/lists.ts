import { lineBatchesOf } from '@feedwright/client';
import type { Terminal } from './terminal';
import { visible, type Line } from './text';

/** Few enough for a prompt first screen, and enough that a million items take few requests. */
export const PAGE_ITEMS = 2_000;

/** Prints a list of any length a page at a time, as fast as its reader takes it. */
export async function printList<Item>(
  terminal: Terminal,
  pages: AsyncIterable<{ items: Item[] }>,
  { render, whenEmpty }: { render: (items: Item[]) => Line[]; whenEmpty: string },
): Promise<void> {
  if (terminal.json) return terminal.streamItems(serialised(pages));
  let empty = true;
  for await (const { items } of pages) {
    if (items.length > 0) terminal.print(render(items));
    empty &&= items.length === 0;
    await terminal.flush();
    if (terminal.stdout.closed) return;
  }
  if (empty) terminal.print([whenEmpty]);
}

async function* serialised(pages: AsyncIterable<{ items: unknown[] }>): AsyncIterable<string[]> {
  for await (const { items } of pages) yield items.map((item) => JSON.stringify(item));
}

/** Passes a download on: byte for byte into a pipe or a file, and made harmless for a terminal. */
export async function printDownload(
  terminal: Terminal,
  body: AsyncIterable<Uint8Array> | Uint8Array[],
): Promise<void> {
  const { stdout } = terminal;
  const decoder = new TextDecoder();
  const harmless = (chunk: Uint8Array): string =>
    decoder.decode(chunk, { stream: true }).replaceAll('\r', '').split('\n').map(visible).join('\n');
  await terminal.flush();
  for await (const chunk of body) {
    await stdout.write(stdout.isTerminal ? harmless(chunk) : chunk);
    if (stdout.closed) return;
  }
}

/** A download of JSON Lines, without the empty lines that keep its connection alive. */
export async function printJsonLines(terminal: Terminal, body: AsyncIterable<Uint8Array>): Promise<void> {
  const { stdout } = terminal;
  await terminal.flush();
  if (terminal.json) return terminal.streamItems(lineBatchesOf(body));
  for await (const lines of lineBatchesOf(body)) {
    await stdout.write(lines.map((line) => `${stdout.isTerminal ? visible(line) : line}\n`).join(''));
    if (stdout.closed) return;
  }
}
