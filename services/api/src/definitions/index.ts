// The commands load this on demand, because no import needs it.
export { checkDefinition } from './check-definition';
export { draftDefinition } from './draft/draft-definition';
export { suggestEncoding } from './draft/suggest-encoding';
export { definitionJsonSchema } from './json-schema';
export { refuseMistakes } from './mistakes';
export { parseDefinition } from './parse-definition';
