import { needsValue, type CatalogTable } from '../table/open-table';
import type { Lookup } from '../table/field-column';

/** Why imports could not add rows to the lookup tables that they are meant to. */
export function creationFaults({ columns }: CatalogTable): string[] {
  return columns.flatMap(({ name, lookup }) => {
    const fault = lookup?.creates && faultOf(lookup);
    return fault ? `The field ${name} cannot add rows to ${lookup.shape.name}. ${fault}` : [];
  });
}

function faultOf({ shape, matchShape, settings: { match, id, tenantColumn } }: Lookup): string | undefined {
  if (!shape.rights.includes('INSERT')) return "Grant INSERT on it to Feedwright's role.";
  if (matchShape?.category !== 'S' || matchShape.computed) return `Its column ${match} must take text.`;
  if (shape.triggers.some(({ ours, onInsert }) => onInsert && !ours)) return undefined;
  const unfilled = shape.columns
    .filter((column) => needsValue({ ...column, notNull: column.notNull || column.name === id }))
    .map(({ name }) => name)
    .filter((name) => name !== match && name !== tenantColumn);
  return unfilled.length > 0
    ? `A new row has only its ${match}, so give ${unfilled.join(', ')} a default.`
    : undefined;
}
