import { readSegment } from '@feedwright/accepted-set';
import type { Job } from '@feedwright/worker-pool';
import { judge } from './judge';
import { settle } from './settle';

/** What the validator runs in worker processes. */
export const VALIDATOR_TASKS = { settle, readSegment, judge };
export type ValidatorJob = Job<typeof VALIDATOR_TASKS>;
