export * from './bus';
export { KafkaUnavailable } from './kafka/client';
export * from './kafka/kafka-bus';
export type { KafkaMessage } from './kafka/produce-request';
export * from './kafka/producer';
export * from './kafka/settings';
export * from './postgres-bus';
export * from './copy-bus';
