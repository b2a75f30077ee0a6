import { prepared, type Queryable } from '@feedwright/database';
import { TRIGGERS_SQL, type TriggerShape } from './triggers';

/** A table that writes can be aimed at: the catalog's own, or one of its partitions. */
export interface WriteTarget {
  /** Qualified and quoted. */
  name: string;
  oid: string;
  /** It has no rows of its own, only partitions. */
  partitioned: boolean;
  /** Whether this role counts as its owner. */
  owned: boolean;
  mayAddTriggers: boolean;
  /** Logical replication writes to it. */
  subscribed: boolean;
  /** Changes when the table is truncated or rewritten. */
  file: string;
  estimatedRows: number;
  triggers: TriggerShape[];
}

export interface Partition extends WriteTarget {
  foreign: boolean;
  /** Changes whenever it is attached again, or is about to be detached. */
  attachment: string;
  /** For each of its unique indexes, the index of the whole table that it is a part of. PostgreSQL's errors name the part. */
  indexes: Record<string, string>;
}

/** The columns of a `WriteTarget`, for the row `c` of pg_class. */
export const WRITE_TARGET_SQL = `
  format('%s.%I', relnamespace::regnamespace, relname) AS name, c.oid::text, relkind = 'p' AS partitioned,
  pg_has_role(relowner, 'USAGE') AS owned, has_table_privilege(c.oid, 'TRIGGER') AS "mayAddTriggers",
  EXISTS (SELECT FROM pg_subscription_rel WHERE srrelid = c.oid) AS subscribed,
  relfilenode::text AS file, reltuples AS "estimatedRows", ${TRIGGERS_SQL} AS triggers`;

// pg_partition_tree would lock every partition, and see past the snapshot.
const PARTITIONS = prepared(`
  WITH RECURSIVE tree AS (
    SELECT inhrelid, xmin::text AS attachment FROM pg_inherits WHERE inhparent = $1::oid
    UNION ALL SELECT i.inhrelid, i.xmin::text FROM pg_inherits i JOIN tree ON i.inhparent = tree.inhrelid)
  SELECT ${WRITE_TARGET_SQL}, relkind = 'f' AS foreign, attachment,
    (SELECT coalesce(json_object_agg(part.relname, whole.relname), '{}') FROM pg_index
     JOIN pg_class part ON part.oid = indexrelid JOIN pg_class whole ON whole.oid = pg_partition_root(indexrelid)
     WHERE indrelid = c.oid AND indisunique) AS indexes
  FROM tree JOIN pg_class c ON c.oid = inhrelid ORDER BY c.oid`);

/** At every level. */
export const readPartitions = (db: Queryable, oid: string): Promise<Partition[]> =>
  db.rows(PARTITIONS, [oid]);

/** The name of the whole table's index, for one that an error names. */
export const wholeIndexOf = (partitions: Partition[], name = ''): string =>
  partitions.find(({ indexes }) => Object.hasOwn(indexes, name))?.indexes[name] ?? name;
