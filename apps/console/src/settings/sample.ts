import type { ColumnRules, Draft, FileSettings, InputOf } from '@feedwright/client';
import { columnIndex, columnLetter, foldHeader } from '@feedwright/contracts/headers';
import type { AnyField } from './setup';

const EXAMPLES_MAX = 3;

export interface SampleColumn {
  letter: string;
  header: string;
  label: string;
  examples: string[];
  /** How a feed finds and reads it. */
  rules: ColumnRules;
  /** The field that the draft made of it. */
  drafted: { name: string; field: AnyField };
}

export function columnsOf(draft: Draft | undefined): SampleColumn[] {
  if (!draft) return [];
  const { headers, rows } = draft.sample;
  const [feed] = Object.values(draft.definition.feeds);
  const drafted = Object.entries(feed?.columns ?? {});
  const fields = draft.definition.catalogs[feed?.catalog ?? '']?.fields;
  const folded = headers.map(foldHeader);
  const count = Math.max(
    headers.length,
    ...drafted.map(([, { at }]) => (at ? columnIndex(at) + 1 : 0)),
    ...(headers.length > 0 ? [] : rows.map(({ length }) => length)),
  );
  return Array.from({ length: count }, (_, index) => {
    const [letter, header] = [columnLetter(index), headers[index] ?? ''];
    const isNamed = Boolean(folded[index]) && folded.filter((other) => other === folded[index]).length === 1;
    const [name = `column_${letter.toLowerCase()}`, rules] =
      drafted.find(([, { at, from }]) => (at ? at === letter : from?.[0] === header)) ?? [];
    return {
      letter,
      header,
      label: isNamed ? header : `${header} (column ${letter})`.trim(),
      examples: [...new Set(rows.flatMap((cells) => cells[index]?.trim() || []))].slice(0, EXAMPLES_MAX),
      rules: rules ?? (isNamed ? { from: [header] } : { at: letter }),
      drafted: { name, field: fields?.[name] ?? { type: 'text', owner: 'supplier' } },
    };
  });
}

export const readsCell = (rules: ColumnRules | undefined): rules is ColumnRules =>
  rules !== undefined && rules.value === undefined && rules.compute === undefined;

/** The column that these rules read. Without `from` or `at`, they look for the field's own name. */
export function columnOf(
  name: string,
  rules: ColumnRules | undefined,
  columns: SampleColumn[],
): SampleColumn | undefined {
  if (!readsCell(rules)) return undefined;
  const wanted = (rules.from ?? [name]).map(foldHeader);
  return columns.find(({ letter, header }) =>
    rules.at ? letter === rules.at : wanted.includes(foldHeader(header)),
  );
}

/** The settings that a draft can follow. It shows one sheet, and chooses it unless exactly one is named. */
export function samplingOf({
  sheet,
  quote: _quote,
  timeZone: _timeZone,
  ...settings
}: FileSettings): Omit<InputOf<'GET /v1/imports/{id}/draft'>, 'id'> {
  return { ...settings, sheet: typeof sheet === 'string' && !/[*?]/.test(sheet) ? sheet : undefined };
}
