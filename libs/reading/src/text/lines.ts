import { LF } from '@feedwright/contracts';

export const LINE_BREAK = /\r\n|\n|\r/g;

export function countLineBreaks(text: string): number {
  return text.includes('\n') || text.includes('\r') ? (text.match(LINE_BREAK)?.length ?? 0) : 0;
}

const LINE_FEED = Buffer.of(LF);

/** Joins runs of whole lines. Each is closed with LF, so that a lone CR cannot merge with the next run. */
export function joinLines(runs: readonly Buffer[]): Buffer {
  return Buffer.concat(runs.flatMap((run) => (run.at(-1) === LF ? [run] : [run, LINE_FEED])));
}
