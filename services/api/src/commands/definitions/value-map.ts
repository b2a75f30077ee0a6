import assert from 'node:assert';
import { loadFeed, loadFeedSpec } from '@feedwright/catalog';
import {
  feedColumns,
  Refusal,
  splitField,
  type ColumnRules,
  type Defined,
  type FeedSpec,
} from '@feedwright/contracts';
import { command, type Context } from '../command';
import { applyChange } from './apply';

export interface MapEntry {
  /** With its catalog, if it is a part's. */
  field: string;
  from: string;
  value: string | null;
}

export const saveValueMap = command('POST /v1/feeds/{feed}/value-map', (context, { feed, ...entry }) =>
  saveMapEntries(context, feed, [entry]),
);

/** All of them, as one new version of the feed, or none. */
export async function saveMapEntries(context: Context, name: string, entries: MapEntry[]): Promise<Defined> {
  const { parseDefinition } = await import('../../definitions');
  const { defined } = await applyChange(context, {}, async (tx) => {
    const { version } = await loadFeed(tx, context.caller.tenant, name);
    const spec = await loadFeedSpec(tx, context.caller.tenant, name);
    const parts = new Map([
      [undefined, spec],
      ...(spec.parts ?? []).map((part) => [part.feed.catalog, part] as const),
    ]);
    let { feed } = spec;
    for (const { field, from, value } of entries) {
      const { catalog, field: own } = splitField(field);
      const part = parts.get(catalog);
      const mapped = part && withMapped(part, own, { [from]: value });
      if (!mapped) throw new Refusal('request.invalid', `The feed ${name} fills no field "${field}".`);
      parts.set(catalog, { ...part, feed: { ...part.feed, ...mapped } });
      feed =
        catalog === undefined
          ? { ...feed, ...mapped }
          : { ...feed, also: { ...feed.also, [catalog]: { ...feed.also?.[catalog], ...mapped } } };
    }
    const sent = parseDefinition(JSON.stringify({ feeds: { [name]: feed } }));
    return { sent, basedOn: { feeds: { [name]: version } } };
  });
  assert(defined[0]);
  return defined[0];
}

/** The columns or the inputs, with these entries in the field's `map`. */
function withMapped(
  spec: FeedSpec,
  field: string,
  entries: ColumnRules['map'],
): Pick<FeedSpec['feed'], 'columns' | 'inputs'> | undefined {
  const rules = new Map(feedColumns(spec)).get(field);
  if (!rules) return undefined;
  const mapped = { [field]: { ...rules, map: { ...rules.map, ...entries } } };
  if (!(field in spec.catalog.fields)) return { inputs: { ...spec.feed.inputs, ...mapped } };
  // A feed without `columns` fills every field, and must still do so once it has them.
  const columns =
    spec.feed.columns ??
    Object.fromEntries(feedColumns(spec).filter(([name]) => name in spec.catalog.fields));
  return { columns: { ...columns, ...mapped } };
}
