import { createRequire } from 'node:module';
import type * as KafkaJs from 'kafkajs';
import { encodeProduce, type ProduceRequest } from './produce-request';

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests(this: RequestQueue): void;
}

interface ProduceApi {
  protocol(chosen: {
    version: number;
  }): (request: ProduceRequest) => { request: { encode(): Promise<unknown> } };
}

const FIRST_VERSION_WITH_BATCHES = 3;

let loaded: typeof KafkaJs | undefined;

/** Loads kafkajs on first use. It is no longer maintained, so its faults are repaired here, for one pinned version. */
export function loadKafkaJs(): typeof KafkaJs {
  if (loaded) return loaded;
  const require = createRequire(import.meta.url);
  stopIdleSpin(require('kafkajs/src/network/requestQueue').prototype);
  replaceProduceEncoder(require);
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

/** Its encoder allocates half a kilobyte for each record and each header, which takes most of a send's time. */
function replaceProduceEncoder(require: NodeJS.Require): void {
  const api: ProduceApi = require('kafkajs/src/protocol/requests/produce');
  const Encoder = require('kafkajs/src/protocol/encoder');
  const crc32c = require('kafkajs/src/protocol/recordBatch/crc32C');
  const { protocol } = api;
  api.protocol = (chosen) => (produce) => {
    const exchange = protocol(chosen)(produce);
    if (chosen.version >= FIRST_VERSION_WITH_BATCHES)
      exchange.request.encode = async () => new Encoder().writeBuffer(encodeProduce(produce, crc32c));
    return exchange;
  };
}
