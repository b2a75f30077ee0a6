import type { Output } from './output';
import { shorten } from './text';

export interface Progress {
  /** Without a fraction it shows only that work goes on. */
  show(label: string, fraction?: number | null): void;
  clear(): void;
}

const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const ERASE_LINE = '\r\x1b[K';

/** One line that redraws itself. A pipe or a log file gets nothing. */
export function openProgress(output: Output): Progress {
  let current = { label: '', fraction: undefined as number | null | undefined };
  let timer: NodeJS.Timeout | undefined;
  let frame = 0;

  function draw(): void {
    const { label, fraction } = current;
    const line = `${SPINNER[frame++ % SPINNER.length]} ${label}${typeof fraction === 'number' ? bar(fraction) : ''}`;
    void output.write(ERASE_LINE + shorten(line, output.columns - 1));
  }

  return {
    show(label, fraction) {
      current = { label, fraction };
      if (output.isTerminal) timer ??= setInterval(draw, REDRAW_MS).unref();
    },
    clear() {
      if (frame > 0) void output.write(ERASE_LINE);
      clearInterval(timer);
      timer = undefined;
      frame = 0;
    },
  };
}

function bar(fraction: number): string {
  const done = Math.min(1, Math.max(0, fraction));
  const filled = '█'.repeat(Math.round(done * BAR_WIDTH));
  return `  ${filled.padEnd(BAR_WIDTH, '░')} ${Math.floor(done * 100)}%`;
}
