import type { Draft, Field } from '@feedwright/client';
import type { Mapping } from './mapping';
import type { SampleColumn } from './sample';

/** One column of the file, as a field of a catalog that is yet to be made. */
export interface NewField {
  column: SampleColumn;
  isUsed: boolean;
  name: string;
  field: Field;
  isKey: boolean;
}

export function draftedFields(draft: Draft, columns: SampleColumn[]): NewField[] {
  const [catalog] = Object.values(draft.definition.catalogs);
  return columns.map((column) => {
    const name = column.draftedField ?? '';
    const field = catalog?.fields[name];
    return {
      column,
      name,
      isUsed: field !== undefined,
      field: field ?? { type: 'text', owner: 'supplier' },
      isKey: catalog?.key.includes(name) ?? false,
    };
  });
}

export function mappingOfNewFields(fields: NewField[]): Mapping {
  const used = fields.filter(({ isUsed }) => isUsed);
  const key = used.filter(({ isKey }) => isKey).map(({ name }) => name);
  const names = used.map(({ name }) => name);
  const doubled = new Set(names.filter((name, place) => name && names.indexOf(name) < place));
  return {
    catalog: {
      key,
      fields: Object.fromEntries(used.map(({ name, field }) => [name, field])),
      publish: [],
      rules: [],
    },
    columns: Object.fromEntries(used.map(({ name, column }) => [name, column.rules])),
    operation: 'upsert',
    obstacles: [
      ...(key.length === 0 ? ['Tick the column that identifies each item, such as an article number.'] : []),
      ...used
        .filter(({ name }) => !/^\p{L}[\p{L}\p{M}\p{N}_-]*$/u.test(name))
        .map(
          ({ column }) => `Give “${column.label}” a field name that starts with a letter and has no spaces.`,
        ),
      ...[...doubled].map((name) => `Several fields are named ${name}. Rename one.`),
    ],
  };
}
