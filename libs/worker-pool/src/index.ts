export { openWorkerPool, type Job, type WorkerPool } from './worker-pool';
export { workerPath } from './worker-process';
export { type Workplace } from './workplace';
export { serveTasks } from './serve-tasks';
