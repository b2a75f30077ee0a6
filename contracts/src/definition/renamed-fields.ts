import type { CatalogDefinition, Field } from './catalog';

/** The new name for each old one. */
export const fieldRenames = ({ fields }: CatalogDefinition): Map<string, string> =>
  new Map(
    Object.entries(fields).flatMap(([name, { renamedFrom }]) => (renamedFrom ? [[renamedFrom, name]] : [])),
  );

/** Without `renamedFrom`, but where that names one of the `stored` fields. The rest have been carried out. */
export function withPendingRenames(
  definition: CatalogDefinition,
  stored: CatalogDefinition['fields'] = {},
): CatalogDefinition {
  const fields = Object.entries(definition.fields).map(([name, field]): [string, Field] => {
    const { renamedFrom, ...plain } = field;
    return [name, renamedFrom && Object.hasOwn(stored, renamedFrom) ? field : plain];
  });
  return { ...definition, fields: Object.fromEntries(fields) };
}
