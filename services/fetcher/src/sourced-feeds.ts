import type {
  FeedDefinition,
  FileSettings,
  ImportStatus,
  Placeholder,
  SourceDefinition,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readSummaries } from '@feedwright/journal';
import type { Sighting } from './choose';
import type { Conditions } from './sources/source';

export const FEEDS_CHANNEL = 'feedwright_feeds';

export interface FeedKey {
  tenant: string;
  name: string;
}

/** A feed that has a source of files, and where its pulling stands. */
export interface SourcedFeed extends FeedKey {
  mode: FeedDefinition['mode'];
  source: SourceDefinition;
  file: FileSettings;
  /** What came from variables, which no file name or message may show. */
  placeholders: Placeholder[];
  /** Only then may it name a folder or a private address. */
  byOperator: boolean;
  createdAt: Date;
  checkedAt: Date | null;
  recheckAt: Date | null;
  /** The server has asked for no request before then. */
  quietUntil: Date | null;
  /** Since the last check. */
  redefined: boolean;
  failures: number;
  sightings: Sighting[];
  conditions: Conditions;
  lastName: string | null;
  lastImport: { id: string; status: ImportStatus; isEarly: boolean } | null;
  queued: number;
}

// An admin who changes the rest of a feed neither gains nor loses what the operator allowed for its source.
const BY_OPERATOR = `
  (SELECT (v.definition->'source')::jsonb = (f.definition->'source')::jsonb
   FROM feedwright.definition_versions v
   WHERE (v.tenant, v.kind, v.name) = (f.tenant, 'feed', f.name)
     AND (v.actor->>'kind' = 'operator' OR (v.definition->'source')::jsonb IS DISTINCT FROM (f.definition->'source')::jsonb)
   ORDER BY v.version DESC LIMIT 1) IS TRUE`;

const SOURCED_FEEDS = `
  SELECT f.tenant, f.name, f.definition->>'mode' AS mode, f.definition->'source' AS source,
    coalesce(f.definition->'file', '{}') AS file, s.quiet_until AS "quietUntil",
    ${BY_OPERATOR} AS "byOperator", f.created_at AS "createdAt", s.checked_at AS "checkedAt",
    s.recheck_at AS "recheckAt", (s.source <> (f.definition->'source')::jsonb) IS TRUE AS redefined,
    coalesce(s.failures, 0) AS failures, coalesce(s.sightings, '[]') AS sightings,
    coalesce(s.conditions, '{}') AS conditions, s.last_name AS "lastName", s.last_import_id AS "lastImportId",
    (SELECT count(*)::int FROM feedwright.queued_files WHERE tenant = f.tenant AND feed = f.name) AS queued,
    coalesce((SELECT placeholders FROM feedwright.definition_versions v
      WHERE (v.tenant, v.kind, v.name, v.version) = (f.tenant, 'feed', f.name, f.version)), '[]') AS placeholders
  FROM feedwright.feeds f
  LEFT JOIN feedwright.feed_sources s ON (s.tenant, s.feed) = (f.tenant, f.name)
  WHERE f.definition->'source'->'url' IS NOT NULL AND f.definition->>'enabled' IS DISTINCT FROM 'false'
    AND ($1::text IS NULL OR (f.tenant, f.name) = ($1, $2))`;

type SourcedFeedRow = Omit<SourcedFeed, 'lastImport'> & { lastImportId: string | null };

/** All that are not paused, or the one with this key. */
export async function listSourcedFeeds(db: Queryable, only?: FeedKey): Promise<SourcedFeed[]> {
  const rows = await db.rows<SourcedFeedRow>(SOURCED_FEEDS, [only?.tenant, only?.name]);
  const imports = await readSummaries(
    db,
    rows.map(({ lastImportId }) => lastImportId),
  );
  return rows.map(({ lastImportId, ...feed }) => ({
    ...feed,
    lastImport: imports.get(lastImportId) ?? null,
  }));
}

export const readSourcedFeed = async (db: Queryable, key: FeedKey): Promise<SourcedFeed | undefined> =>
  (await listSourcedFeeds(db, key))[0];

export const lockNameOf = ({ tenant, name }: FeedKey): string => `fetcher ${tenant} ${name}`;
