import { styleText } from 'node:util';
import { visible, type Line, type Tone } from './text';

const STYLES = {
  strong: 'bold',
  faint: 'dim',
  good: 'green',
  warning: 'yellow',
  bad: 'red',
} as const satisfies Record<Tone, string>;

/** Standard output or standard error. */
export interface Output {
  readonly isTerminal: boolean;
  readonly columns: number;
  /** The reader has gone, as `head` does. Whatever is written from then on is dropped. */
  readonly closed: boolean;
  /** Any other reason why a write failed, such as a full disk. */
  readonly failure: Error | undefined;
  print(lines: readonly Line[]): void;
  /** Writes as it is, and resolves once the reader has taken all that was written so far. */
  write(content: string | Uint8Array): Promise<void>;
}

export function openOutput(stream: NodeJS.WriteStream): Output {
  const coloured = stream.isTTY && stream.hasColors();
  let error: NodeJS.ErrnoException | undefined;
  const remember = (cause?: Error | null): void => void (error ??= cause ?? undefined);
  stream.on('error', remember);

  function write(content: string | Uint8Array): Promise<void> {
    if (error) return Promise.resolve();
    return new Promise((resolve) => stream.write(content, (cause) => resolve(remember(cause))));
  }

  function format(line: Line): string {
    if (typeof line === 'string') return visible(line);
    return coloured ? styleText(STYLES[line.tone], visible(line.text)) : visible(line.text);
  }

  return {
    isTerminal: stream.isTTY === true,
    get columns() {
      return stream.columns || 80;
    },
    get closed() {
      return error !== undefined;
    },
    get failure() {
      return error?.code === 'EPIPE' || error?.code === 'ECONNRESET' ? undefined : error;
    },
    print: (lines) => void write(lines.map((line) => `${format(line)}\n`).join('')),
    write,
  };
}
