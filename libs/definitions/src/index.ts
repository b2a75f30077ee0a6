export { checkDefinition } from './check-definition';
export { definitionJsonSchema } from './json-schema';
export { refuseMistakes, type Mistake } from './mistakes';
export { parseDefinition } from './parse-definition';
