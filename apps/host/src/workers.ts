import type { Metrics } from '@feedwright/api';
import { openSessionLocks } from '@feedwright/database';
import type { Running } from '@feedwright/runtime';
import type { Step } from '@feedwright/steps';
import type { Parts } from './parts';
import type { Resources } from './resources';
import type { ServiceName } from './services';

const CHORES = { watchdog: 'startWatchdog', retention: 'startRetention' } as const;
export type Chore = keyof typeof CHORES;

/** The services that move imports on. Each is loaded only by a process that runs it. */
export function startWorkers(
  { services, chores = [] }: { services: readonly ServiceName[]; chores?: readonly Chore[] },
  resources: Resources,
  metrics: Metrics | undefined,
  parts: Parts,
): Promise<void> {
  const { workerPool } = resources;
  const locks = openSessionLocks(resources.database);
  parts.onStop(locks.close);
  const run = async (step: Step): Promise<Running> =>
    (await import('@feedwright/steps')).startStepRunner(step, {
      ...resources,
      locks,
      observe: metrics?.observe,
    });
  const starters: Partial<Record<ServiceName, () => Promise<Running>>> = {
    parser: async () => run((await import('@feedwright/parser')).parser(workerPool)),
    validator: async () => run((await import('@feedwright/validator')).validator(workerPool)),
    differ: async () => run((await import('@feedwright/differ')).differ),
    applier: async () => run((await import('@feedwright/applier')).applier),
    reconciler: async () => run((await import('@feedwright/reconciler')).reconciler),
    fetcher: async () => (await import('@feedwright/fetcher')).startFetcher(resources),
  };
  const starts = [...new Set(services)].flatMap((name) => starters[name]?.() ?? []);
  for (const start of services.includes('reconciler')
    ? Object.values(CHORES)
    : chores.map((name) => CHORES[name]))
    starts.push(import('@feedwright/reconciler').then((reconciler) => reconciler[start](resources)));
  return parts.startAll(starts);
}
