export * from './bus';
export { KafkaUnavailable } from './kafka/client';
export * from './kafka/kafka-bus';
export * from './kafka/producer';
export * from './kafka/settings';
export * from './postgres-bus';
