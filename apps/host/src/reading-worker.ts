import { PARSER_TASKS } from '@feedwright/parser/tasks';
import { sharedHasher } from '@feedwright/runtime';
import { VALIDATOR_TASKS } from '@feedwright/validator/tasks';
import { serveTasks } from '@feedwright/worker-pool';

// Compiling the hash function now keeps that time out of the first task.
sharedHasher();
await serveTasks({ ...PARSER_TASKS, ...VALIDATOR_TASKS });
