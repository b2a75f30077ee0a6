import {
  columnIndex,
  feedColumns,
  fieldOfColumn,
  memberOf,
  readsCell,
  type ColumnRules,
  type FeedSpec,
  type Field,
} from '@feedwright/contracts';
import { STYLE, type ColumnLayout } from './sheet-xml';

export interface TemplateColumn extends ColumnLayout {
  /** What to enter, for the person who fills the column. */
  guide?: string;
  choices?: readonly string[];
}

const STYLES: Partial<Record<Field['type'], number>> = {
  integer: STYLE.general,
  decimal: STYLE.general,
  date: STYLE.date,
  timestamp: STYLE.timestamp,
};

/** The columns that the feed reads, each once, and at its letter where the feed names one. */
export function templateColumns(spec: FeedSpec): TemplateColumn[] {
  const placed: (TemplateColumn | undefined)[] = [];
  const loose = new Map<string, TemplateColumn>();
  for (const part of [spec, ...(spec.parts ?? [])]) {
    for (const [name, rules] of feedColumns(part)) {
      if (!readsCell(rules)) continue;
      const field = fieldOfColumn(part, name);
      const column = columnFor(rules.from?.[0] ?? name, field, rules, part.catalog.key.includes(name));
      if (rules.at) placed[columnIndex(rules.at)] ??= column;
      else if (!loose.has(column.header)) loose.set(column.header, column);
    }
    for (const column of dividedColumns(part))
      if (!loose.has(column.header)) loose.set(column.header, column);
  }
  const { empty = [], matching = {} } = spec.feed.ignoreRows ?? {};
  const read = new Set(feedColumns(spec).flatMap(([name, { from = [name] }]) => from));
  const groups = feedColumns(spec).flatMap(([, { fillDown }]) =>
    typeof fillDown === 'string' && !feedColumns(spec).some(([name]) => name === fillDown) ? [fillDown] : [],
  );
  for (const header of [...empty, ...Object.keys(matching), ...groups]) {
    if (!read.has(header) && !loose.has(header)) loose.set(header, { header, style: STYLE.text });
  }
  for (const column of placed) if (column) loose.delete(column.header);

  const rest = [...loose.values()];
  return [
    ...Array.from(placed, (column) => column ?? rest.shift() ?? { header: '', style: STYLE.text }),
    ...rest,
  ];
}

/** The columns that `each` makes several records of. */
function dividedColumns(spec: FeedSpec): TemplateColumn[] {
  const { split: [header] = [], by, columns = {} } = spec.feed.each ?? {};
  if (header) return [{ header, style: STYLE.text, guide: `one or more values, with ${by} between them` }];
  const [name = '$value', rules = {}] =
    feedColumns(spec).find(([, { from }]) => from?.[0] === '$value') ?? [];
  const field = { ...fieldOfColumn(spec, name), required: false };
  return Object.values(columns).map(([own = '']) => columnFor(own, field, rules, false));
}

function columnFor(header: string, field: Field, rules: ColumnRules, key: boolean): TemplateColumn {
  // With extract the cell holds more than the value, so the field's type says nothing about it.
  if (rules.extract !== undefined)
    return { header, style: STYLE.text, guide: `text that matches ${rules.extract}` };
  const required = key || rules.onEmpty === 'reject' || (field.required && rules.onEmpty !== 'keep');
  return {
    header,
    style: (key ? undefined : STYLES[field.type]) ?? STYLE.text,
    guide: [
      ...describe(field),
      rules.split !== undefined && `several are separated by ${JSON.stringify(rules.split)}`,
      required && 'required',
      key && 'identifies the item',
      field.description,
    ]
      .filter(Boolean)
      .join('; '),
    choices: field.type === 'enum' ? field.values : field.type === 'boolean' ? ['yes', 'no'] : undefined,
  };
}

function describe(field: Field): (string | false)[] {
  const limit = (value: string | number | undefined, words: string): string | false =>
    value !== undefined && words.replace('…', () => String(value));
  switch (field.type) {
    case 'text':
      return ['text', limit(field.maxLength, 'at most … characters'), limit(field.pattern, 'matches …')];
    case 'enum':
    case 'boolean':
      return ['choose from the list'];
    case 'gtin':
      return ['a GTIN (EAN or UPC) of 8, 12, 13 or 14 digits'];
    case 'list':
      return field.values ? [`any of ${field.values.join(', ')}`] : describe(memberOf(field));
    case 'reference':
      return ['the code of another item'];
    default:
      return [
        { integer: 'a whole number', decimal: 'a number', date: 'a date', timestamp: 'a date and time' }[
          field.type
        ],
        field.type === 'decimal' && limit(field.scale, 'at most … decimals'),
        limit(field.min, 'from …'),
        limit(field.max, 'up to …'),
      ];
  }
}
