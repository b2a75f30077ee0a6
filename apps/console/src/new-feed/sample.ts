import type { ColumnRules, Draft, FeedDefinition } from '@feedwright/client';
import { columnIndex, columnLetter, foldHeader } from '@feedwright/contracts/headers';

const EXAMPLES_MAX = 3;

export interface SampleColumn {
  letter: string;
  header: string;
  label: string;
  examples: string[];
  /** How a feed finds and reads it. */
  rules: ColumnRules;
  /** The field that the draft made of it. */
  draftedField: string | undefined;
}

export const draftedFeed = ({ definition }: Draft): FeedDefinition | undefined =>
  Object.values(definition.feeds)[0];

export function columnsOf(draft: Draft): SampleColumn[] {
  const { headers, rows } = draft.sample;
  const drafted = Object.entries(draftedFeed(draft)?.columns ?? {});
  const folded = headers.map(foldHeader);
  const count = Math.max(
    headers.length,
    ...drafted.map(([, { at }]) => (at ? columnIndex(at) + 1 : 0)),
    ...(headers.length > 0 ? [] : rows.map(({ length }) => length)),
  );
  return Array.from({ length: count }, (_, index) => {
    const [letter, header] = [columnLetter(index), headers[index] ?? ''];
    const isNamed = Boolean(folded[index]) && folded.filter((other) => other === folded[index]).length === 1;
    const [draftedField, rules] =
      drafted.find(([, { at, from }]) => (at ? at === letter : from?.[0] === header)) ?? [];
    return {
      letter,
      header,
      label: isNamed ? header : `${header} (column ${letter})`.trim(),
      examples: [...new Set(rows.flatMap((cells) => cells[index]?.trim() || []))].slice(0, EXAMPLES_MAX),
      rules: rules ?? (isNamed ? { from: [header] } : { at: letter }),
      draftedField,
    };
  });
}
