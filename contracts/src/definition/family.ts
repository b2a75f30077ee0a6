import type { CatalogDefinition } from './catalog';

/** The catalog that this one's items belong to. */
export function parentOf({ belongsTo, fields }: CatalogDefinition): string | undefined {
  const field = belongsTo === undefined ? undefined : fields[belongsTo];
  return field?.type === 'reference' && typeof field.to === 'string' ? field.to : undefined;
}

/** The parent first, then its parent, and so on. In a cycle, which `define` refuses, each is named once. */
export function ancestorsOf(name: string, catalogs: Record<string, CatalogDefinition>): string[] {
  const ancestors: string[] = [];
  for (let catalog = catalogs[name]; catalog;) {
    const parent = parentOf(catalog);
    if (parent === undefined || ancestors.includes(parent)) break;
    ancestors.push(parent);
    catalog = Object.hasOwn(catalogs, parent) ? catalogs[parent] : undefined;
  }
  return ancestors;
}
