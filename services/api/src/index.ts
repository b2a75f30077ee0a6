export { startApi, type ApiOptions } from './api';
export type { Server } from './http/server';
export { openMetrics, type Metrics } from './monitoring/metrics';
export { startProbes, type ProbeOptions } from './monitoring/probes';
export type { Peers } from './peers';
