import { createRequire } from 'node:module';
import type * as KafkaJs from 'kafkajs';

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests(this: RequestQueue): void;
}

let loaded: typeof KafkaJs | undefined;

/** Loads kafkajs on first use. It is no longer maintained, so its faults are repaired here, for one pinned version. */
export function loadKafkaJs(): typeof KafkaJs {
  if (loaded) return loaded;
  const require = createRequire(import.meta.url);
  stopIdleSpin(require('kafkajs/src/network/requestQueue').prototype);
  const kafkaJs: typeof KafkaJs = require('kafkajs');
  return (loaded = kafkaJs);
}

/** With nothing pending, each connection would set itself a 1 ms timer for ever. */
function stopIdleSpin(queue: RequestQueue): void {
  const schedule = queue.scheduleCheckPendingRequests;
  queue.scheduleCheckPendingRequests = function () {
    if (this.pending.length > 0) schedule.call(this);
  };
}
