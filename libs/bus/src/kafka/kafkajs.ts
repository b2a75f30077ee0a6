import { createRequire } from 'node:module';
import type * as HashWasm from 'hash-wasm';
import type * as KafkaJs from 'kafkajs';
import { groupByPartition } from './partitioner';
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

interface Unsorted {
  messages: { key: string }[];
  partitionMetadata: unknown[];
  partitioner: object;
}

const CASTAGNOLI_POLYNOMIAL = 0x82f63b78;
const FIRST_VERSION_WITH_BATCHES = 3;

let loaded: typeof KafkaJs | undefined;

// A program that embeds Feedwright may share this copy of kafkajs. Its producers can use compression and
// transactions, which the faster code below does not know, so that code takes only what is in this set:
// Feedwright's partitioners, and the lists of messages that were grouped for them.
const ours = new WeakSet<object>();

/** Chooses partitions as Java's client does, and marks the producer as one of Feedwright's. */
export const createPartitioner: KafkaJs.ICustomPartitioner = () => {
  const partitioner = loadKafkaJs().Partitioners.DefaultPartitioner();
  ours.add(partitioner);
  return partitioner;
};

/** Loads kafkajs on first use. It is no longer maintained, so its faults are repaired here, for one pinned version. */
export function loadKafkaJs(): typeof KafkaJs {
  if (loaded) return loaded;
  const require = createRequire(import.meta.url);
  stopIdleSpin(require('kafkajs/src/network/requestQueue').prototype);
  replaceProduceEncoder(require);
  replaceGrouping(require);
  const kafkaJs: typeof KafkaJs = require('kafkajs');
  return (loaded = kafkaJs);
}

/**
 * kafkajs checks a connection's waiting requests on a timer, and sets that timer again even when none is waiting.
 * Every idle connection would then wake the process each millisecond, for ever.
 */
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
  const { createCRC32 }: typeof HashWasm = require('hash-wasm/dist/crc32.umd.min.js');
  const hasher = createCRC32(CASTAGNOLI_POLYNOMIAL);

  async function encode(produce: ProduceRequest): Promise<unknown> {
    const crc = await hasher;
    const body = encodeProduce(produce, (bytes) => parseInt(crc.init().update(bytes).digest(), 16));
    return Object.assign(new Encoder(), { buf: body, offset: body.length });
  }

  const { protocol } = api;
  api.protocol = (chosen) => (produce) => {
    const exchange = protocol(chosen)(produce);
    const [first] = produce.topicData[0]?.partitions ?? [];
    if (first && ours.has(first.messages) && chosen.version >= FIRST_VERSION_WITH_BATCHES)
      exchange.request.encode = () => encode(produce);
    return exchange;
  };
}

/** Its grouping copies a partition's whole list for each message. Must come before kafkajs itself is loaded. */
function replaceGrouping(require: NodeJS.Require): void {
  const path = require.resolve('kafkajs/src/producer/groupMessagesPerPartition');
  const original: (unsorted: Unsorted) => unknown = require(path);
  const module = require.cache[path];
  if (!module) throw new Error(`${path} is not in the module cache.`);
  module.exports = (unsorted: Unsorted) => {
    if (!ours.has(unsorted.partitioner)) return original(unsorted);
    const groups = groupByPartition(unsorted.messages, unsorted.partitionMetadata.length);
    for (const group of Object.values(groups)) ours.add(group);
    return groups;
  };
}
