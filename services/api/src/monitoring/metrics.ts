import type { Bus } from '@feedwright/bus';
import type { Database } from '@feedwright/database';
import type { StepOutcome } from '@feedwright/steps';
import { gaugesOf } from './gauges';

export interface Metrics {
  observe(outcome: StepOutcome): void;
  contentType: string;
  render(): Promise<string>;
}

const STEP_SECONDS_BUCKETS = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1_800];

export async function openMetrics(sources: { database: Database; bus: Bus }): Promise<Metrics> {
  const { Counter, Gauge, Histogram, Registry } = await import('prom-client');
  const registry = new Registry();
  const registers = [registry];

  const stepSeconds = new Histogram({
    name: 'feedwright_step_seconds',
    help: 'How long each run of a step took in this process',
    labelNames: ['step', 'outcome'],
    buckets: STEP_SECONDS_BUCKETS,
    registers,
  });
  const records = new Counter({
    name: 'feedwright_records_total',
    help: 'Records in the imports that each step finished in this process',
    labelNames: ['step'],
    registers,
  });
  for (const { read, label, ...naming } of gaugesOf(sources)) {
    const gauge = new Gauge({
      ...naming,
      labelNames: label ? [label] : [],
      registers,
      // While a source is down its gauge has no value, and the other metrics are still served.
      async collect() {
        const readings = await read().catch(() => undefined);
        gauge.reset();
        if (!readings) gauge.remove({});
        for (const { name, value } of readings ?? []) gauge.set(label ? { [label]: name } : {}, value);
      },
    });
  }

  return {
    observe({ step, outcome, seconds, records: count }) {
      stepSeconds.observe({ step, outcome }, seconds);
      if (outcome === 'done' && count > 0) records.inc({ step }, count);
    },
    contentType: registry.contentType,
    render: () => registry.metrics(),
  };
}
