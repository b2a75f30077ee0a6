export { checkDefinition } from './check-definition';
export { definitionJsonSchema } from './json-schema';
export { refuseMistakes, type Mistake } from './mistakes';
export { parseDefinition } from './parse-definition';
export { draftDefinition } from './draft/draft-definition';
export { suggestEncoding } from './draft/suggest-encoding';
