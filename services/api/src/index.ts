export { startApi, type ApiOptions } from './api';
export { openMetrics, type Metrics } from './metrics';
export { startProbes, type ProbeOptions } from './probes';
export type { Server } from './server';
