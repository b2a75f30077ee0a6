export interface Backoff {
  firstMs: number;
  maxMs?: number;
  /** Up to this fraction is added at random, so that many who failed together do not return together. */
  jitter?: number;
}

/** How long to wait before trying again: `firstMs`, doubled for each failure before the latest one. */
export function backoffMs(
  earlierFailures: number,
  { firstMs, maxMs = Infinity, jitter = 0 }: Backoff,
): number {
  return Math.min(maxMs, firstMs * 2 ** earlierFailures * (1 + jitter * Math.random()));
}
