import { definitionJsonSchema, type JsonSchema } from './json-schema';

let root: Shape | undefined;

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** What the definition's schema allows at one place in a document. */
export class Shape {
  private readonly forms: JsonSchema[];

  private constructor(schemas: unknown[]) {
    this.forms = schemas.flatMap(alternatives);
  }

  static ofDefinition(): Shape {
    return (root ??= new Shape([definitionJsonSchema()]));
  }

  get isUnknown(): boolean {
    return this.forms.length === 0;
  }

  get types(): string[] {
    return [...new Set(this.forms.flatMap(({ type }) => type ?? []))];
  }

  get keys(): string[] {
    return [...new Set(this.forms.flatMap(({ properties = {} }) => Object.keys(properties)))];
  }

  /** The fixed words allowed here. */
  get words(): string[] {
    return [...new Set(this.forms.flatMap((form) => form.enum ?? form.const ?? []).map(String))];
  }

  get takesAnyText(): boolean {
    return this.forms.some((form) => [form.type].flat().includes('string') && !form.enum && !form.const);
  }

  at(key: PropertyKey): Shape {
    return new Shape(
      this.forms.map(({ items, properties = {}, additionalProperties }) => {
        if (typeof key === 'number') return items;
        return Object.hasOwn(properties, key) ? properties[String(key)] : additionalProperties;
      }),
    );
  }

  /** Without the forms that the value's own words, such as a field's `type`, rule out. */
  narrowedTo(value: unknown): Shape {
    if (!isMapping(value)) return this;
    const fitting = this.forms.filter(({ properties = {} }) =>
      Object.entries(properties).every(
        ([key, schema]) => !isMapping(schema) || schema.const === undefined || schema.const === value[key],
      ),
    );
    return fitting.length > 0 ? new Shape(fitting) : this;
  }
}

function alternatives(schema: unknown): JsonSchema[] {
  if (!isMapping(schema)) return [];
  const choices = schema['anyOf'] ?? schema['oneOf'];
  return Array.isArray(choices) ? choices.flatMap(alternatives) : [schema];
}
