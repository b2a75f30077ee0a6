export type { ResumableEvent, SerialisedEvent } from './cloud-event';
export { eventsAfter, type EventFilter } from './entry-events';
export { deleteDeliveredEvents } from './expiry';
export * from './read-events';
export * from './snapshot-events';
export * from './subscriber-status';
export * from './subscribers';
export * from './topic-clash';
export * from './forget-events';
