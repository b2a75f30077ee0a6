import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { readKafkaSettings } from '@feedwright/bus';
import { findProgram } from './programs';

export { startKafka } from '../../infra/kafka/broker';

const testBrokers = () => process.env.FEEDWRIGHT_TEST_KAFKA_BROKERS!;

/** The variables for an installation with topics and groups of its own. Each call gives a new one. */
export const kafkaEnv = (brokers = testBrokers()) => ({
  FEEDWRIGHT_KAFKA_BROKERS: brokers,
  FEEDWRIGHT_KAFKA_TOPIC_PREFIX: `test-${randomUUID().slice(0, 8)}`,
  FEEDWRIGHT_KAFKA_PARTITIONS: '3',
});

export const testKafkaSettings = (brokers?: string) => readKafkaSettings(kafkaEnv(brokers))!;

export interface TopicMessage {
  partition: number;
  key: string;
  value: string;
  headers: Record<string, string>;
}

/** All that a topic holds now, read by kcat, which shares no code with Feedwright. Empty if it does not exist. */
export async function readTopic(topic: string, brokers = testBrokers()): Promise<TopicMessage[]> {
  const args = ['-b', brokers, '-t', topic, '-C', '-e', '-q', '-J', '-X', 'check.crcs=true'];
  const quickly = ['-X', 'fetch.wait.max.ms=10'];
  const { stdout } = await promisify(execFile)(findProgram('kcat'), [...args, ...quickly], {
    maxBuffer: Infinity,
  }).catch((error) => {
    if (/Unknown topic/.test(error.stderr)) return { stdout: '' };
    throw error;
  });
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const { partition, key, payload, headers: namesAndValues = [] } = JSON.parse(line);
      const headers: Record<string, string> = {};
      for (let at = 0; at < namesAndValues.length; at += 2)
        headers[namesAndValues[at]] = namesAndValues[at + 1];
      return { partition, key, value: payload, headers };
    });
}
