import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Parts, unlessAborted } from '@feedwright/host';
import { check } from './check';
import { scheduleOf } from './faults';
import { randomOf } from './random';
import { setStage, type Stage } from './stage';

const PAUSE_MS_MAX = 200;
/** Faults wait for the imports, or a slow machine would spend them all on services that are down. */
const FAULTS_PER_IMPORT_MAX = 10;
/** Some faults lie in wait for their moment, and others go on meanwhile. */
const FAULTS_AT_ONCE_MAX = 6;

interface Options {
  seed: number;
  faults: number;
  signal?: AbortSignal;
  onProgress?(faults: number, imports: number): void;
}

async function importUnderFaults(stage: Stage, { seed, faults, onProgress }: Options) {
  const { workload } = stage;
  const mix: Record<string, number> = {};
  let injecting = true;

  async function injectAll() {
    const timing = randomOf(seed, 'timing');
    const underWay = new Set<Promise<void>>();
    let done = 0;
    for (const [index, [name, fault]] of scheduleOf(faults, randomOf(seed, 'schedule')).entries()) {
      do await setTimeout(timing.below(PAUSE_MS_MAX));
      while (injecting && index > workload.tally.imports * FAULTS_PER_IMPORT_MAX);
      if (!injecting) return;
      const happening = fault.inject(stage, randomOf(seed, `fault ${index}`)).then(() => {
        underWay.delete(happening);
        mix[name] = (mix[name] ?? 0) + 1;
        onProgress?.(++done, workload.tally.imports);
      });
      // One that fails stays in the set, and is thrown from there.
      happening.catch(() => undefined);
      underWay.add(happening);
      if (fault.alone) await happening;
      if (underWay.size >= FAULTS_AT_ONCE_MAX) await Promise.race(underWay);
    }
    await Promise.all(underWay);
  }
  const stop = () => (injecting = false);
  await workload.begin();
  await Promise.all([injectAll().finally(stop), workload.keepImporting(() => injecting).finally(stop)]);
  return mix;
}

async function play(folder: string, options: Options, parts: Parts) {
  const stage = await setStage(folder, options.seed, parts);
  const { workload, fleet } = stage;
  const mix = await unlessAborted(importUnderFaults(stage, options), options.signal);
  await fleet.ready();
  const { violations, ...found } = await check(workload, stage.readItemEvents);
  for (const { name, crashes } of fleet.members)
    if (crashes() > 0) violations.push(`${name} ended by itself ${crashes()} times`);
  return { mix, ...workload.tally, ...found, violations };
}

/** The services' logs are kept, and named in the error, unless all went well. */
export async function runChaos(options: Options) {
  const folder = await mkdtemp(join(tmpdir(), 'feedwright-chaos-'));
  const parts = new Parts();
  const report = await play(folder, options, parts)
    .catch((cause) => {
      throw new Error(`Seed ${options.seed}, with logs in ${folder}: ${cause.message}`, { cause });
    })
    .finally(() => parts.stop());
  if (report.violations.length > 0) return { ...report, logs: folder };
  await rm(folder, { recursive: true });
  return report;
}
