export { ATTEMPTS_MAX, LOCKED_MINUTES_MAX } from './attempt';
export { listDeadLetters, replayDeadLetter, takeDeadLetter, type DeadLetter } from './dead-letters';
export * from './runner';
export * from './stalled';
export * from './step';
export * from './unrecorded';
