import { removeLeftovers, startLoop, type Running } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { sweepCopies } from './local-copies';
import type { BlobSettings } from './settings';

const TIDY_EVERY_MS = 60_000;

/** Keeps users' files from outliving their use on this machine, where retention does not look. Stop it last. */
export function startTidyingDisk(settings: BlobSettings, log: Logger): Running {
  async function removeCopies(unusedMs?: number): Promise<void> {
    if (settings.kind === 's3') await sweepCopies(settings.copiesFolder, unusedMs);
  }
  const loop = startLoop({ name: 'tidy', intervalMs: TIDY_EVERY_MS, log }, async () => {
    await removeLeftovers();
    await removeCopies();
  });
  return { stop: () => loop.stop().then(() => removeCopies(0)) };
}
