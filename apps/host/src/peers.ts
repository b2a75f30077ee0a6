import type { Peers } from '@feedwright/api';
import type { RehearsedPlan } from '@feedwright/contracts';
import type { Resources } from './resources';

/** What the API needs of the other services. Each is loaded when it is first asked for. */
export function peersOf(resources: Resources): Peers {
  const { workerPool } = resources;
  return {
    sampleFile: async (options) => (await import('@feedwright/parser')).sampleFile(workerPool, options),
    expectFile(previous) {
      if (!workerPool.isWarm()) return;
      // This only saves time, so its failure is nobody's concern.
      import('@feedwright/parser')
        .then(({ expectFile }) => expectFile(workerPool, previous))
        .catch(() => undefined);
    },
    async rehearse(past, spec, signal, blobPrefix) {
      const [{ parser }, { validator }, { rehearsingDiffer }, { runUnrecorded }] = await Promise.all([
        import('@feedwright/parser'),
        import('@feedwright/validator'),
        import('@feedwright/differ'),
        import('@feedwright/steps'),
      ]);
      let plan: RehearsedPlan | undefined;
      const steps = [
        parser(workerPool, spec),
        validator(workerPool),
        rehearsingDiffer((made) => (plan = made)),
      ];
      const state = await runUnrecorded(steps, past, { ...resources, signal, blobPrefix });
      return { state, plan };
    },
    fetchNow: async (feed, request) =>
      (await import('@feedwright/fetcher')).fetchNow(resources, feed, request),
    sourceMistakes: async (source) => (await import('@feedwright/fetcher')).sourceMistakes(source),
  };
}
