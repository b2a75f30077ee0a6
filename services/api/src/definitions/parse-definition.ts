import { definitionSchema, type Definition, type Mistake as PlacedMistake } from '@feedwright/contracts';
import { documentsOf, type DefinitionDocument, type Source } from './document';
import { explainIssues } from './explain-issues';
import { place, refusalOf } from './mistakes';
import { isMapping, Shape } from './shape';

/** Reads YAML or JSON. Rules across keys are left to `checkDefinition`, which needs the stored parts too. */
export function parseDefinition(source: Source): Definition {
  const whole = definitionSchema.parse({});
  const mistakes: PlacedMistake[] = [];
  const homes = new Map<string, string>();
  for (const document of documentsOf(source)) {
    const { file } = document;
    const read = readDocument(document);
    if (Array.isArray(read)) {
      mistakes.push(...read.map((mistake) => ({ ...mistake, file })));
      continue;
    }
    for (const section of definitionSchema.keyof().options) {
      for (const name of Object.keys(read[section])) {
        const home = homes.get(`${section}.${name}`);
        if (home === undefined) homes.set(`${section}.${name}`, file);
        else
          mistakes.push(
            ...place([{ path: [section, name], message: `${home} defines it too.` }], [document]),
          );
      }
      Object.assign(whole[section], read[section]);
    }
  }
  if (mistakes.length > 0) throw refusalOf(mistakes);
  return whole;
}

function readDocument(document: DefinitionDocument): Definition | PlacedMistake[] {
  if (document.syntaxErrors.length > 0) return document.syntaxErrors.map((error) => ({ ...error, path: [] }));
  let typed;
  try {
    typed = withTypes(document.contents(), Shape.ofDefinition());
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    return [{ path: [], message: error.message }];
  }
  if (!isMapping(typed))
    return [{ line: 1, path: [], message: 'Expected "catalogs:", "feeds:" or "subscribers:".' }];
  // Editors find the JSON Schema of a JSON file through this key.
  const { $schema, ...contents } = typed;
  const result = definitionSchema.safeParse(contents);
  return result.success ? result.data : place(explainIssues(result.error.issues, contents), [document]);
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
