import { Worker } from 'node:worker_threads';
import { MEMORY_SIGNAL } from './messages';

const CHECK_MS = 100;

const WATCH = `
  const { parent, bytesMax } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
    if (process.memoryUsage.rss() > bytesMax) process.kill(process.pid, '${MEMORY_SIGNAL}');
  }, ${CHECK_MS});`;

/**
 * Ends this process when its parent is gone or it takes too much memory, buffers included, which V8's
 * own limit does not count. It is a thread, so it acts even while a file keeps the main one busy.
 */
export function guardMemory(memoryMb: number): void {
  new Worker(WATCH, {
    eval: true,
    workerData: { parent: process.ppid, bytesMax: memoryMb * 2 ** 20 },
  }).unref();
}
