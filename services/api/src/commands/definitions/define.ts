import assert from 'node:assert';
import { may, type Caller } from '@feedwright/access';
import * as catalogs from '@feedwright/catalog';
import {
  ancestorsOf,
  feedColumns,
  Refusal,
  splitField,
  type ColumnRules,
  type Defined,
  type Definition,
  type FeedSpec,
} from '@feedwright/contracts';
import { politeTransaction, type Session } from '@feedwright/database';
import { refuseTopicClash, saveSubscriber } from '@feedwright/subscriptions';
import { audit } from '../audit';
import { command, type Context } from '../command';
import { mergeDefinition, namesTable } from './merge';
import { affectedFeeds, rehearse } from './rehearse';

const LOCK_DEFINITIONS = `SELECT pg_advisory_xact_lock(hashtextextended('feedwright.definitions ' || $1, 0))`;

// A subscriber that was removed starts again at its first version.
const RECORD_VERSION = `
  INSERT INTO feedwright.definition_versions (tenant, kind, name, version, definition, actor)
  VALUES ($1, $2, $3, $4, $5, $6)
  ON CONFLICT (tenant, kind, name, version) DO UPDATE SET (definition, actor, at) = ($5, $6, now())`;

function whileDefining<T>(
  { database, caller, signal }: Context,
  work: (tx: Session) => Promise<T>,
): Promise<T> {
  async function alone(tx: Session): Promise<T> {
    await tx.run(LOCK_DEFINITIONS, [caller.tenant]);
    return work(tx);
  }
  return politeTransaction(database, alone, { signal });
}

export const define = command('POST /v1/definition', async (context, { text, dryRun }) => {
  const { parseDefinition } = await import('../../definitions');
  const sent = parseDefinition(text);
  const { defined, affected } = await whileDefining(context, async (tx) => {
    const whole = await mergeDefinition(tx, context, sent, text);
    if (!dryRun) return { defined: await saveDefinition(tx, context.caller, sent), affected: [] };
    await tx.run('SAVEPOINT dry_run');
    const defined = await saveDefinition(tx, context.caller, sent, { dryRun });
    const affected = await affectedFeeds(tx, context.caller.tenant, whole, defined);
    await tx.run('ROLLBACK TO dry_run');
    return { defined, affected };
  });
  // This adopts the rows that are there, and publishes what a migration did to them.
  for (const name of dryRun ? [] : Object.keys(sent.catalogs))
    await catalogs.catchUp(
      context.database,
      await catalogs.loadCatalog(context.database, context.caller.tenant, name),
    );
  // Reading files takes time, so it happens with no lock held.
  return { dryRun, defined, rehearsals: await rehearse(context, affected) };
});

async function saveDefinition(
  tx: Session,
  caller: Caller,
  sent: Definition,
  options = { dryRun: false },
): Promise<Defined[]> {
  const { tenant, actor } = caller;
  const defined: Defined[] = [];
  async function saveEach<Part>(
    kind: Defined['kind'],
    parts: Record<string, Part>,
    save: (name: string, part: Part) => Promise<Pick<Defined, 'version' | 'changed'> & Partial<Defined>>,
  ): Promise<void> {
    for (const [name, part] of Object.entries(parts)) {
      const { version, changed, notes = [], sql = [] } = await save(name, part);
      if (changed) await tx.run(RECORD_VERSION, [tenant, kind, name, version, JSON.stringify(part), actor]);
      defined.push({ kind, name, version, changed, notes, sql });
    }
  }
  const operator = may(caller, 'operate');
  for (const name of Object.keys(sent.catalogs)) await refuseTopicClash(tx, 'catalog', tenant, name);
  const depthOf = (name: string): number => ancestorsOf(name, sent.catalogs).length;
  const parentsFirst = Object.entries(sent.catalogs).sort(([a], [b]) => depthOf(a) - depthOf(b));
  await saveEach('catalog', Object.fromEntries(parentsFirst), async (name, part) =>
    // It is known to be unchanged, but saving it would put back a trigger that the operator has released.
    !operator && namesTable(part)
      ? { version: (await catalogs.loadCatalog(tx, tenant, name)).version, changed: false }
      : catalogs.saveCatalog(tx, tenant, name, part, { ...options, actor: actor.name }),
  );
  await saveEach('feed', sent.feeds, (name, part) => catalogs.saveFeed(tx, tenant, name, part, options));
  await saveEach('subscriber', sent.subscribers, (name, part) =>
    saveSubscriber(tx, tenant, name, part, { operator }),
  );
  return defined;
}

export const saveValueMap = command(
  'POST /v1/feeds/{feed}/value-map',
  (context, { feed: name, field, from, value }) =>
    whileDefining(context, async (tx) => {
      const { caller } = context;
      const spec = await catalogs.loadFeedSpec(tx, caller.tenant, name);
      const { catalog, field: own } = splitField(field);
      const part = catalog === undefined ? spec : spec.parts?.find(({ feed }) => feed.catalog === catalog);
      const mapped = part && withMapped(part, own, { [from]: value });
      if (!mapped) throw new Refusal('request.invalid', `The feed ${name} fills no field "${field}".`);
      const { also } = spec.feed;
      const feed =
        catalog === undefined
          ? { ...spec.feed, ...mapped }
          : { ...spec.feed, also: { ...also, [catalog]: { ...also?.[catalog], ...mapped } } };
      const { parseDefinition } = await import('../../definitions');
      const sent = parseDefinition(JSON.stringify({ feeds: { [name]: feed } }));
      await mergeDefinition(tx, context, sent);
      const [saved] = await saveDefinition(tx, caller, sent);
      assert(saved);
      return saved;
    }),
);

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

export const releaseCatalog = command('POST /v1/catalogs/{catalog}/release', (context, { catalog }) =>
  whileDefining(context, async (tx) => {
    const released = await catalogs.releaseCatalog(
      tx,
      await catalogs.loadCatalog(tx, context.caller.tenant, catalog),
    );
    await audit(tx, context.caller, 'releaseCatalog', catalog);
    return released;
  }),
);
