import type { Metrics } from '@feedwright/api';
import type { Resources } from '@feedwright/commands';
import { openSessionLocks } from '@feedwright/database';
import type { Running } from '@feedwright/runtime';
import type { Step } from '@feedwright/steps';
import type { Parts } from './parts';
import type { ServiceName } from './services';

/** The services that move imports on. Each is loaded only by a process that runs it. */
export function startWorkers(
  { services, watchdog }: { services: readonly ServiceName[]; watchdog?: boolean },
  resources: Resources,
  metrics: Metrics | undefined,
  parts: Parts,
): Promise<void> {
  const { readingPool } = resources;
  const locks = openSessionLocks(resources.database);
  parts.onStop(locks.close);
  const run = async (step: Step): Promise<Running> =>
    (await import('@feedwright/steps')).startStepRunner(step, {
      ...resources,
      locks,
      observe: metrics?.observe,
    });
  const starters: Partial<Record<ServiceName, () => Promise<Running>>> = {
    parser: async () => run((await import('@feedwright/parser')).parser(readingPool)),
    validator: async () => run((await import('@feedwright/validator')).validator(readingPool)),
    differ: async () => run((await import('@feedwright/differ')).differ),
    applier: async () => run((await import('@feedwright/applier')).applier),
    reconciler: async () => run((await import('@feedwright/reconciler')).reconciler),
    fetcher: async () => (await import('@feedwright/fetcher')).startFetcher(resources),
  };
  const starts = [...new Set(services)].flatMap((name) => starters[name]?.() ?? []);
  if (watchdog || services.includes('reconciler')) {
    starts.push(import('@feedwright/reconciler').then(({ startWatchdog }) => startWatchdog(resources)));
  }
  return parts.startAll(starts);
}
