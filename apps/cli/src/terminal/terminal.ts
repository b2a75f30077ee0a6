import { openOutput, type Output } from './output';
import { openProgress, type Progress } from './progress';
import { visible, type Line } from './text';

/** All that a command may do with its user. */
export interface Terminal {
  readonly json: boolean;
  /** A person is there to answer. */
  readonly interactive: boolean;
  readonly stdout: Output;
  readonly progress: Progress;
  /** Text for a person; left out under `--json`. */
  print(lines: readonly Line[]): void;
  /** The command's outcome. Under `--json` only the first is printed. */
  result(document: unknown, lines: readonly Line[]): void;
  /** The outcome as `{items}`, from pages of JSON texts. One that an error cuts short says `incomplete`. */
  streamItems(pages: AsyncIterable<string[]>): Promise<void>;
  /** To standard error. */
  note(lines: readonly Line[]): void;
  /** The end of input gives an empty answer. */
  ask(question: string, signal: AbortSignal): Promise<string>;
  /** Resolves once a slow reader has taken everything. */
  flush(): Promise<void>;
}

export function openTerminal(json: boolean): Terminal {
  const stdout = openOutput(process.stdout);
  const stderr = openOutput(process.stderr);
  const progress = openProgress(stderr);
  let documentBegun = false;

  function print(lines: readonly Line[]): void {
    progress.clear();
    if (!json) stdout.print(lines);
  }

  return {
    json,
    stdout,
    progress,
    print,
    get interactive() {
      return !json && stdout.isTerminal && process.stdin.isTTY === true;
    },

    result(document, lines) {
      print(lines);
      if (json && !documentBegun) void stdout.write(`${visible(JSON.stringify(document))}\n`);
      documentBegun = true;
    },

    async streamItems(pages) {
      let opening = '{"items":[';
      let ending = '],"incomplete":true}\n';
      try {
        for await (const items of pages) {
          if (items.length === 0) continue;
          await stdout.write((documentBegun ? ',' : opening) + visible(items.join(',')));
          documentBegun = true;
          opening = '';
          if (stdout.closed) return;
        }
        ending = `${opening}]}\n`;
        documentBegun = true;
      } finally {
        if (documentBegun) await stdout.write(ending);
      }
    },

    note(lines) {
      progress.clear();
      stderr.print(lines);
    },

    async ask(question, signal) {
      progress.clear();
      signal.throwIfAborted();
      const { createInterface } = await import('node:readline');
      await stdout.write(question);
      // The terminal's own line editing is enough, and leaves Ctrl-C a signal.
      const lines = createInterface({ input: process.stdin, terminal: false, signal });
      const answer = await new Promise<string | undefined>((resolve) =>
        lines.once('line', resolve).once('close', () => resolve(undefined)),
      );
      lines.close();
      if (answer === undefined) await stdout.write('\n');
      signal.throwIfAborted();
      return answer?.trim() ?? '';
    },

    async flush() {
      progress.clear();
      await Promise.all([stdout.write(''), stderr.write('')]);
    },
  };
}
