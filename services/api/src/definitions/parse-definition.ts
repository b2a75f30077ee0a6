import { definitionSchema, type Definition } from '@feedwright/contracts';
import { DefinitionDocument } from './document';
import { explainIssues } from './explain-issues';
import { place, refusalOf } from './mistakes';
import { isMapping, Shape } from './shape';

/** Reads YAML or JSON. Rules across keys are left to `checkDefinition`, which needs the stored parts too. */
export function parseDefinition(text: string): Definition {
  const document = new DefinitionDocument(text);
  if (document.syntaxErrors.length > 0) throw refusalOf(document.syntaxErrors);
  const typed = withTypes(contentsOf(document), Shape.ofDefinition());
  if (!isMapping(typed)) {
    throw refusalOf([{ line: 1, message: 'Expected "catalogs:", "feeds:" or "subscribers:".' }]);
  }
  // Editors find the JSON Schema of a JSON file through this key.
  const { $schema, ...contents } = typed;
  const result = definitionSchema.safeParse(contents);
  if (result.success) return result.data;
  throw refusalOf(place(explainIssues(result.error.issues, contents), document));
}

function contentsOf(document: DefinitionDocument): unknown {
  try {
    return document.contents();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    throw refusalOf([{ line: undefined, message: error.message }]);
  }
}

/** Text becomes a number or a boolean only where the schema wants one and takes no text. */
function withTypes(value: unknown, shape: Shape): unknown {
  if (shape.isUnknown) return value;
  if (Array.isArray(value)) return value.map((item, index) => withTypes(item, shape.at(index)));
  if (isMapping(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, withTypes(item, shape.at(key))]),
    );
  }
  if (typeof value !== 'string' || shape.takesAnyText) return value;
  const { types } = shape;
  if (types.includes('boolean') && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  const numeric = types.includes('integer') || types.includes('number');
  return numeric && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
}
