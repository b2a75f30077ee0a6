--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: feedwright; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA feedwright;


--
-- Name: feedwright_shop; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA feedwright_shop;


--
-- Name: capture_writes(); Type: FUNCTION; Schema: feedwright; Owner: -
--

CREATE FUNCTION feedwright.capture_writes() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
-- The table may have a column with the name of a variable.
#variable_conflict use_variable
DECLARE
  the_tenant text := TG_ARGV[0];
  the_catalog text := TG_ARGV[1];
  supplier_column text := TG_ARGV[2];
  only_supplier text := nullif(TG_ARGV[3], '');
  tenant_column text := nullif(TG_ARGV[4], '');
  tenant_setting text := TG_ARGV[5];
  -- A space for a char(n) column, whose values come padded.
  supplier_padding text := TG_ARGV[7];
  tenant_padding text := TG_ARGV[8];
  unlisted text[];
  setting_before text;
BEGIN
  IF current_setting('feedwright.applying', true) = the_tenant || '/' || the_catalog THEN
    RETURN NULL;
  END IF;
  unlisted := ARRAY(
    SELECT attname::text FROM pg_attribute
    WHERE attrelid = TG_RELID AND attnum > 0 AND attname::text <> ALL (TG_ARGV[6]::text[]));

  IF TG_OP = 'INSERT' OR TG_OP = 'DELETE' THEN
    INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
    SELECT the_tenant, the_catalog, supplier, CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END, image
    FROM (SELECT to_jsonb(written.*) - unlisted AS image FROM written OFFSET 0) AS images,
         coalesce(only_supplier, rtrim(image->>supplier_column, supplier_padding)) AS supplier
    WHERE supplier IS NOT NULL AND (tenant_column IS NULL OR rtrim(image->>tenant_column, tenant_padding) = the_tenant);
  ELSIF TG_OP = 'UPDATE' THEN
    INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
    SELECT the_tenant, the_catalog, supplier, sign, image
    FROM (SELECT image, sum(sign) AS sign
          FROM (SELECT to_jsonb(replaced.*) - unlisted, -1 FROM replaced
                UNION ALL SELECT to_jsonb(written.*) - unlisted, 1 FROM written) AS images (image, sign)
          GROUP BY image HAVING sum(sign) <> 0) AS net,
         coalesce(only_supplier, rtrim(image->>supplier_column, supplier_padding)) AS supplier
    WHERE supplier IS NOT NULL AND (tenant_column IS NULL OR rtrim(image->>tenant_column, tenant_padding) = the_tenant);
  ELSE
    -- TRUNCATE has no transition table, and row-level security may hide the rows without the setting.
    setting_before := current_setting(tenant_setting, true);
    PERFORM set_config(tenant_setting, the_tenant, true);
    EXECUTE format(
      'INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
       SELECT $1, $2, supplier, -1, image
       FROM (SELECT to_jsonb(t.*) - $3 AS image FROM %s AS t OFFSET 0) AS images,
            coalesce($4, rtrim(image->>$5, $7)) AS supplier
       WHERE supplier IS NOT NULL AND ($6 IS NULL OR rtrim(image->>$6, $8) = $1)', TG_RELID::regclass)
    USING the_tenant, the_catalog, unlisted, only_supplier, supplier_column, tenant_column, supplier_padding, tenant_padding;
    PERFORM set_config(tenant_setting, coalesce(setting_before, ''), true);
  END IF;
  RETURN NULL;
END $_$;


--
-- Name: notify_feeds(); Type: FUNCTION; Schema: feedwright; Owner: -
--

CREATE FUNCTION feedwright.notify_feeds() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM pg_notify('feedwright_feeds', '');
  RETURN NULL;
END $$;


--
-- Name: number_outbox(); Type: FUNCTION; Schema: feedwright; Owner: -
--

CREATE FUNCTION feedwright.number_outbox() RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
  head bigint;
  numbered bigint;
BEGIN
  IF NOT EXISTS (SELECT FROM feedwright.outbox WHERE position IS NULL) THEN
    RETURN (SELECT position FROM feedwright.outbox_head);
  END IF;
  SELECT position INTO head FROM feedwright.outbox_head FOR UPDATE;
  UPDATE feedwright.outbox SET position = head + fresh.place
  FROM (SELECT id, row_number() OVER (ORDER BY id) AS place FROM feedwright.outbox WHERE position IS NULL) AS fresh
  WHERE outbox.id = fresh.id;
  GET DIAGNOSTICS numbered = ROW_COUNT;
  UPDATE feedwright.outbox_head SET position = head + numbered WHERE numbered > 0;
  RETURN head + numbered;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: applied_files; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.applied_files (
    import_id uuid NOT NULL,
    scope_id integer NOT NULL,
    feed text NOT NULL,
    revision integer NOT NULL,
    as_of timestamp with time zone NOT NULL,
    applied_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    sha256 text NOT NULL,
    content_hash text NOT NULL,
    changeset_id bigint NOT NULL,
    accepted jsonb
);


--
-- Name: audit_log; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.audit_log (
    at timestamp with time zone DEFAULT now() NOT NULL,
    tenant text NOT NULL,
    actor jsonb NOT NULL,
    action text NOT NULL,
    subject text
);


--
-- Name: catalogs; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.catalogs (
    id integer NOT NULL,
    tenant text NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    definition json NOT NULL
);


--
-- Name: catalogs_id_seq; Type: SEQUENCE; Schema: feedwright; Owner: -
--

ALTER TABLE feedwright.catalogs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME feedwright.catalogs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: change_chunks; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.change_chunks (
    changeset_id bigint NOT NULL,
    first_seq integer NOT NULL,
    row_numbers integer[] NOT NULL,
    tags text[] NOT NULL,
    body text NOT NULL
);
ALTER TABLE ONLY feedwright.change_chunks ALTER COLUMN body SET COMPRESSION lz4;


--
-- Name: change_index; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.change_index (
    scope_id integer NOT NULL,
    bucket smallint NOT NULL,
    changeset_id bigint NOT NULL,
    pairs bytea NOT NULL
);
ALTER TABLE ONLY feedwright.change_index ALTER COLUMN pairs SET STORAGE EXTERNAL;


--
-- Name: change_runs; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.change_runs (
    id bigint NOT NULL,
    scope_id integer NOT NULL,
    revision integer NOT NULL,
    changeset_id bigint NOT NULL,
    first_seq integer NOT NULL,
    end_seq integer NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);


--
-- Name: change_runs_id_seq; Type: SEQUENCE; Schema: feedwright; Owner: -
--

ALTER TABLE feedwright.change_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME feedwright.change_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: changesets; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.changesets (
    id bigint NOT NULL,
    scope_id integer NOT NULL,
    import_id uuid,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    layout jsonb NOT NULL,
    size integer DEFAULT 0 NOT NULL,
    plan json
);


--
-- Name: changesets_id_seq; Type: SEQUENCE; Schema: feedwright; Owner: -
--

ALTER TABLE feedwright.changesets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME feedwright.changesets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: commits_in_doubt; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.commits_in_doubt (
    import_id uuid NOT NULL,
    batch integer NOT NULL
);


--
-- Name: dead_letters; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.dead_letters (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    digest text NOT NULL,
    reason text NOT NULL,
    message bytea NOT NULL
);


--
-- Name: dead_letters_id_seq; Type: SEQUENCE; Schema: feedwright; Owner: -
--

ALTER TABLE feedwright.dead_letters ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME feedwright.dead_letters_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: definition_versions; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.definition_versions (
    tenant text NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    definition json NOT NULL,
    actor jsonb NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: destinations; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.destinations (
    id integer NOT NULL,
    transport text NOT NULL,
    tenant text,
    catalog text,
    subscriber text,
    definition jsonb,
    version integer DEFAULT 1 NOT NULL,
    defined_by_operator boolean DEFAULT false NOT NULL,
    next_position bigint DEFAULT 1 NOT NULL,
    next_offset bigint DEFAULT 0 NOT NULL,
    snapshot_wanted boolean DEFAULT false NOT NULL,
    replays integer DEFAULT 0 NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    last_error text,
    retry_at timestamp with time zone
);


--
-- Name: destinations_id_seq; Type: SEQUENCE; Schema: feedwright; Owner: -
--

ALTER TABLE feedwright.destinations ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME feedwright.destinations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: feed_alerts; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.feed_alerts (
    tenant text NOT NULL,
    feed text NOT NULL,
    alert text NOT NULL,
    import_id uuid
);


--
-- Name: feed_sources; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.feed_sources (
    tenant text NOT NULL,
    feed text NOT NULL,
    source jsonb,
    checked_at timestamp with time zone,
    recheck_at timestamp with time zone,
    failures integer DEFAULT 0 NOT NULL,
    failure text,
    sightings jsonb DEFAULT '[]'::jsonb NOT NULL,
    conditions jsonb DEFAULT '{}'::jsonb NOT NULL,
    last_name text,
    last_import_id uuid,
    resends integer DEFAULT 0 NOT NULL,
    arrived_at timestamp with time zone
);


--
-- Name: feeds; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.feeds (
    tenant text NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    catalog text NOT NULL,
    supplier text NOT NULL,
    definition json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: idempotency_keys; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.idempotency_keys (
    tenant text NOT NULL,
    scope text NOT NULL,
    key text NOT NULL,
    content text NOT NULL,
    import_id uuid NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: imports; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.imports (
    id uuid NOT NULL,
    tenant text NOT NULL,
    catalog text NOT NULL,
    supplier text NOT NULL,
    feed text,
    status text NOT NULL,
    due_step text,
    received_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    state jsonb NOT NULL
);


--
-- Name: item_states; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.item_states (
    scope_id integer NOT NULL,
    identity text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    notes jsonb,
    CONSTRAINT says_something CHECK (((version > 1) OR (notes IS NOT NULL)))
)
WITH (fillfactor='70');


--
-- Name: journal; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.journal (
    import_id uuid NOT NULL,
    "position" integer NOT NULL,
    id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    event jsonb NOT NULL
);


--
-- Name: migrations; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.migrations (
    id integer NOT NULL,
    name character varying(255) NOT NULL,
    run_on timestamp without time zone NOT NULL
);


--
-- Name: migrations_id_seq; Type: SEQUENCE; Schema: feedwright; Owner: -
--

CREATE SEQUENCE feedwright.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: migrations_id_seq; Type: SEQUENCE OWNED BY; Schema: feedwright; Owner: -
--

ALTER SEQUENCE feedwright.migrations_id_seq OWNED BY feedwright.migrations.id;


--
-- Name: outbox; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.outbox (
    id bigint NOT NULL,
    "position" bigint,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    tenant text NOT NULL,
    catalog text NOT NULL,
    kind text NOT NULL,
    payload jsonb NOT NULL
);


--
-- Name: outbox_head; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.outbox_head (
    "position" bigint NOT NULL
);


--
-- Name: outbox_horizons; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.outbox_horizons (
    tenant text NOT NULL,
    catalog text NOT NULL,
    kind text NOT NULL,
    "position" bigint NOT NULL
);


--
-- Name: outbox_id_seq; Type: SEQUENCE; Schema: feedwright; Owner: -
--

ALTER TABLE feedwright.outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME feedwright.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: outside_writes; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.outside_writes (
    id bigint NOT NULL,
    tenant text NOT NULL,
    catalog text NOT NULL,
    supplier text NOT NULL,
    xid xid8 DEFAULT pg_current_xact_id() NOT NULL,
    at timestamp with time zone DEFAULT statement_timestamp() NOT NULL,
    actor text DEFAULT COALESCE(NULLIF(current_setting('feedwright.actor'::text, true), ''::text), (SESSION_USER)::text) NOT NULL,
    by_person boolean DEFAULT (lower(current_setting('feedwright.overrides'::text, true)) IS DISTINCT FROM 'off'::text) NOT NULL,
    sign integer NOT NULL,
    image jsonb NOT NULL
);


--
-- Name: outside_writes_id_seq; Type: SEQUENCE; Schema: feedwright; Owner: -
--

ALTER TABLE feedwright.outside_writes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME feedwright.outside_writes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: queued_files; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.queued_files (
    tenant text NOT NULL,
    feed text NOT NULL,
    id bigint NOT NULL,
    name text NOT NULL,
    file_name text NOT NULL,
    as_of timestamp with time zone NOT NULL,
    blob jsonb NOT NULL,
    sha256 text NOT NULL,
    actor jsonb NOT NULL
);


--
-- Name: queued_files_id_seq; Type: SEQUENCE; Schema: feedwright; Owner: -
--

ALTER TABLE feedwright.queued_files ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME feedwright.queued_files_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: receipts; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.receipts (
    import_id uuid NOT NULL,
    batch integer NOT NULL,
    payload_hash text NOT NULL,
    basis text NOT NULL,
    run_id bigint NOT NULL,
    first_row integer,
    last_row integer
);


--
-- Name: retention; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.retention (
    periods jsonb DEFAULT '{}'::jsonb NOT NULL,
    finished_at timestamp with time zone
);


--
-- Name: scopes; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.scopes (
    id integer NOT NULL,
    catalog_id integer NOT NULL,
    supplier text NOT NULL,
    revision integer DEFAULT 0 NOT NULL
);


--
-- Name: scopes_id_seq; Type: SEQUENCE; Schema: feedwright; Owner: -
--

ALTER TABLE feedwright.scopes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME feedwright.scopes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: seen_files; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.seen_files (
    tenant text NOT NULL,
    feed text NOT NULL,
    name text NOT NULL,
    stamp text NOT NULL,
    sha256 text
);


--
-- Name: step_runs; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.step_runs (
    import_id uuid NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    last_error text,
    progress real
);


--
-- Name: tokens; Type: TABLE; Schema: feedwright; Owner: -
--

CREATE TABLE feedwright.tokens (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    tenant text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    feed text,
    digest bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    created_by jsonb NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    revoked_by jsonb,
    CONSTRAINT tokens_check CHECK (((feed IS NOT NULL) = (role = 'supplier'::text))),
    CONSTRAINT tokens_role_check CHECK ((role = ANY (ARRAY['supplier'::text, 'viewer'::text, 'approver'::text, 'admin'::text])))
);


--
-- Name: products; Type: TABLE; Schema: feedwright_shop; Owner: -
--

CREATE TABLE feedwright_shop.products (
    sku text NOT NULL COLLATE pg_catalog."C",
    code text,
    price numeric(26,2),
    note text,
    _supplier text NOT NULL COLLATE pg_catalog."C",
    _active boolean DEFAULT true NOT NULL
)
WITH (fillfactor='90');


--
-- Name: migrations id; Type: DEFAULT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.migrations ALTER COLUMN id SET DEFAULT nextval('feedwright.migrations_id_seq'::regclass);


--
-- Data for Name: applied_files; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.applied_files (import_id, scope_id, feed, revision, as_of, applied_at, sha256, content_hash, changeset_id, accepted) FROM stdin;
348124d9-f5bd-41a2-b143-ed925fd54429	1	acme	1	2027-01-02 19:47:06.728+00	2027-01-02 19:47:06.978725+00	f45fee20daf2ccbf634fcf5eebd6a894ff2f11700110cfb0d4c7f8c79087c28b	55bd298b8f9bf8e7dc9aa095a80a2f58043e2e56fccc0a398fe895ab1a5a59dd	1	\N
4ce0d1bc-4111-460c-8b0c-dd9edc585668	1	acme	3	2027-01-02 19:47:08.162+00	2027-01-02 19:47:08.457441+00	f2942b304898459e9efda7223041a82e3d0ee87a09fa6fe8568e076dbc2e7916	fb9e4157a275b36f74148599c9bdfa2ef9fd6ec8dc5e370ce843ba3314334a44	3	{"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/validator-d480be47-4eef-466b-a839-9570cfb26e2e/accepted-f4ab8a9f-5f8b-4228-b64e-a1c578270151", "bytes": 2537, "checksum": "a939aa74"}
fe2c6a13-711b-44cb-969a-604c648d2e1a	1	acme	2	2027-01-02 19:47:07.47+00	2027-01-02 19:47:07.717783+00	e3b268d7c6a1ee57d600df2a7470d869e4fcf5fb00c310b22d083bd0a42bbef6	c6db9554cfd3ef112f85ab23ac173e9d6ee017863fb98920a45166754d02605f	2	\N
\.


--
-- Data for Name: audit_log; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.audit_log (at, tenant, actor, action, subject) FROM stdin;
\.


--
-- Data for Name: catalogs; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.catalogs (id, tenant, name, version, definition) FROM stdin;
1	shop	products	1	{"key":["sku"],"publish":[],"fields":{"sku":{"type":"text","owner":"supplier"},"code":{"type":"text","owner":"supplier"},"price":{"type":"decimal","owner":"supplier","scale":2},"note":{"type":"text","owner":"supplier"}},"rules":[]}
\.


--
-- Data for Name: change_chunks; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.change_chunks (changeset_id, first_seq, row_numbers, tags, body) FROM stdin;
1	0	{2,3,4,5}	{added}	A\t'00123\t1.00\tkept\nB\tb\t99.00\tkept\nC\tc\t3.00\tkept\nD\td\t4.00\tkept\n
2	0	{2,3,4,5}	{keptEmpty,marked,field:note}	unchanged\tA\t1\tnote\t{"effect":"kept"}\tkept\t\\N\t\t1\t\nunchanged\tB\t1\tnote\t{"effect":"kept"}\tkept\t\\N\t\t1\t\nunchanged\tC\t1\tnote\t{"effect":"kept"}\tkept\t\\N\t\t1\t\nunchanged\tD\t1\tnote\t{"effect":"kept"}\tkept\t\\N\t\t1\t\n
3	0	{2,3,4,5}	{keptEmpty,marked,changed,field:note,field:price}	unchanged\tA\t1\tnote\t{"effect":"kept"}\tkept\t\\N\t\t1\t\nunchanged\tB\t1\tnote\t{"effect":"kept"}\tkept\t\\N\t\t1\t\nchanged\tC\t2\tprice\t\t3.00\t3.50\tnote\t{"effect":"kept"}\tkept\t\\N\t\t2\t\nunchanged\tD\t1\tnote\t{"effect":"kept"}\tkept\t\\N\t\t1\t\n
4	0	{2,3,4,5}	{keptEmpty,marked,changed,field:note,field:price}	unchanged\tA\t1\tnote\t{"effect":"kept"}\tkept\t\\N\t\t1\t\nchanged\tB\t2\tprice\t\t99.00\t0.99\tnote\t{"effect":"kept"}\tkept\t\\N\t\t2\t\nchanged\tC\t2\tprice\t\t3.50\t3.75\tnote\t{"effect":"kept"}\tkept\t\\N\t\t3\t\nchanged\tD\t2\tprice\t\t4.00\t4.50\tnote\t{"effect":"kept"}\tkept\t\\N\t\t2\t\n
\.


--
-- Data for Name: change_index; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.change_index (scope_id, bucket, changeset_id, pairs) FROM stdin;
1	24	1	\\x13f20bc103000000
1	142	1	\\x85fb0bc701000000
1	199	1	\\xccf60bc400000000
1	249	1	\\xf2f90bc602000000
1	249	3	\\xf2f90bc602000000
1	24	4	\\x13f20bc103000000
1	142	4	\\x85fb0bc701000000
1	249	4	\\xf2f90bc602000000
\.


--
-- Data for Name: change_runs; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.change_runs (id, scope_id, revision, changeset_id, first_seq, end_seq, at) FROM stdin;
1	1	1	1	0	4	2027-01-02 19:47:06.973721+00
2	1	2	2	0	4	2027-01-02 19:47:07.7169+00
3	1	3	3	0	4	2027-01-02 19:47:08.455938+00
\.


--
-- Data for Name: changesets; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.changesets (id, scope_id, import_id, created_at, layout, size, plan) FROM stdin;
1	1	348124d9-f5bd-41a2-b143-ed925fd54429	2027-01-02 19:47:06.894037+00	{"key": ["sku"], "types": {"sku": "text", "code": "text", "note": "text", "price": "decimal"}, "fields": ["sku", "code", "price", "note"], "cleared": [], "publish": []}	4	{"hash":"dae36f5c03d92df10eaede61","basis":"d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d","revision":0,"captureStamp":"175478 175488.203653 175486.203653 175489.203653 175487.203653","lookupsHash":"","contentHash":"55bd298b8f9bf8e7dc9aa095a80a2f58043e2e56fccc0a398fe895ab1a5a59dd","batches":[{"firstSeq":0,"endSeq":4,"firstRow":2,"lastRow":5,"events":4}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":4,"changed":0,"unchanged":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":4,"changed":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{},"moves":{},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared every record with the stored items."]}}
2	1	fe2c6a13-711b-44cb-969a-604c648d2e1a	2027-01-02 19:47:07.641265+00	{"key": ["sku"], "types": {"sku": "text", "code": "text", "note": "text", "price": "decimal"}, "fields": ["sku", "code", "price", "note"], "cleared": [], "publish": []}	4	{"hash":"ad3784fcda4102e0bec7e21b","basis":"d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d","revision":1,"captureStamp":"175478 175488.203653 175486.203653 175489.203653 175487.203653","lookupsHash":"","contentHash":"c6db9554cfd3ef112f85ab23ac173e9d6ee017863fb98920a45166754d02605f","batches":[{"firstSeq":0,"endSeq":4,"firstRow":2,"lastRow":5,"events":0}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":0,"changed":0,"unchanged":4,"reactivated":0,"shadowed":0,"keptEmpty":4,"missing":0,"deactivated":0},"details":{"groups":{"added":0,"changed":0,"reactivated":0,"shadowed":0,"keptEmpty":4,"rejected":0,"missing":0,"skipped":0},"fields":{},"moves":{},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
3	1	4ce0d1bc-4111-460c-8b0c-dd9edc585668	2027-01-02 19:47:08.340912+00	{"key": ["sku"], "types": {"sku": "text", "code": "text", "note": "text", "price": "decimal"}, "fields": ["sku", "code", "price", "note"], "cleared": [], "publish": []}	4	{"hash":"0e6c9186341f04f8f64f8038","basis":"d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d","revision":2,"captureStamp":"175478 175488.203653 175486.203653 175489.203653 175487.203653","lookupsHash":"","contentHash":"fb9e4157a275b36f74148599c9bdfa2ef9fd6ec8dc5e370ce843ba3314334a44","batches":[{"firstSeq":0,"endSeq":4,"firstRow":2,"lastRow":5,"events":1}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":0,"changed":1,"unchanged":3,"reactivated":0,"shadowed":0,"keptEmpty":4,"missing":0,"deactivated":0},"details":{"groups":{"added":0,"changed":1,"reactivated":0,"shadowed":0,"keptEmpty":4,"rejected":0,"missing":0,"skipped":0},"fields":{"price":1},"moves":{"price":[0,0,0,0,0,0,0,1,0,0]},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
4	1	58eed585-17ea-4e0a-aec9-bdca96fbfcd7	2027-01-02 19:47:09.093976+00	{"key": ["sku"], "types": {"sku": "text", "code": "text", "note": "text", "price": "decimal"}, "fields": ["sku", "code", "price", "note"], "cleared": [], "publish": []}	4	{"hash":"e2a5a1850bec6c951a359083","basis":"d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d","revision":3,"captureStamp":"175478 175488.203653 175486.203653 175489.203653 175487.203653","lookupsHash":"","contentHash":"1ca3c75bbbca051cb774ea6fada70437ebb34453a0507a6146da20e5565bbf74","batches":[{"firstSeq":0,"endSeq":4,"firstRow":2,"lastRow":5,"events":3}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":0,"changed":3,"unchanged":1,"reactivated":0,"shadowed":0,"keptEmpty":4,"missing":0,"deactivated":0},"details":{"groups":{"added":0,"changed":3,"reactivated":0,"shadowed":0,"keptEmpty":4,"rejected":0,"missing":0,"skipped":0},"fields":{"price":3},"moves":{"price":[1,0,0,0,0,0,1,1,0,0]},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
\.


--
-- Data for Name: commits_in_doubt; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.commits_in_doubt (import_id, batch) FROM stdin;
\.


--
-- Data for Name: dead_letters; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.dead_letters (id, at, digest, reason, message) FROM stdin;
\.


--
-- Data for Name: definition_versions; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.definition_versions (tenant, kind, name, version, definition, actor, at) FROM stdin;
shop	catalog	products	1	{"key":["sku"],"publish":[],"fields":{"sku":{"type":"text","owner":"supplier"},"code":{"type":"text","owner":"supplier"},"price":{"type":"decimal","owner":"supplier","scale":2},"note":{"type":"text","owner":"supplier"}},"rules":[]}	{"kind": "operator", "name": "root"}	2027-01-02 19:47:06.292489+00
shop	feed	acme	1	{"catalog":"products","mode":"snapshot","operation":"upsert","file":{},"onInvalid":"reject","onDuplicate":"reject","missing":{"afterFiles":1,"set":{}},"guards":{"maxMissing":"10%","maxRejected":"10%","maxJump":{}},"approval":"manual"}	{"kind": "operator", "name": "root"}	2027-01-02 19:47:06.292489+00
\.


--
-- Data for Name: destinations; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.destinations (id, transport, tenant, catalog, subscriber, definition, version, defined_by_operator, next_position, next_offset, snapshot_wanted, replays, revision, failures, last_error, retry_at) FROM stdin;
1	postgres-bus	\N	\N	\N	\N	1	f	34	0	f	0	28	0	\N	\N
\.


--
-- Data for Name: feed_alerts; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.feed_alerts (tenant, feed, alert, import_id) FROM stdin;
\.


--
-- Data for Name: feed_sources; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.feed_sources (tenant, feed, source, checked_at, recheck_at, failures, failure, sightings, conditions, last_name, last_import_id, resends, arrived_at) FROM stdin;
\.


--
-- Data for Name: feeds; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.feeds (tenant, name, version, catalog, supplier, definition, created_at) FROM stdin;
shop	acme	1	products	acme	{"catalog":"products","mode":"snapshot","operation":"upsert","file":{},"onInvalid":"reject","onDuplicate":"reject","missing":{"afterFiles":1,"set":{}},"guards":{"maxMissing":"10%","maxRejected":"10%","maxJump":{}},"approval":"manual"}	2027-01-02 19:47:06.292489+00
\.


--
-- Data for Name: idempotency_keys; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.idempotency_keys (tenant, scope, key, content, import_id, at) FROM stdin;
\.


--
-- Data for Name: imports; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.imports (id, tenant, catalog, supplier, feed, status, due_step, received_at, updated_at, state) FROM stdin;
348124d9-f5bd-41a2-b143-ed925fd54429	shop	products	acme	acme	reconciled	\N	2027-01-02 19:47:06.752+00	2027-01-02 19:47:07.002+00	{"id": "348124d9-f5bd-41a2-b143-ed925fd54429", "asOf": "2027-01-02T19:47:06.728Z", "feed": "acme", "plan": {"id": "1", "hash": "dae36f5c03d92df10eaede61", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/parser-3c81a400-e922-46d3-9689-bc797637a719/parsed-a4cc2a63-ddee-4023-ba5f-2c7e1fb7ecfe", "bytes": 2259, "checksum": "dc487b24"}, "report": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/validator-9739133d-5492-47fd-ba36-9da0c963a5b7/report-47cebc09-040e-44dc-8251-a56b5450fa3b", "bytes": 612, "checksum": "e22698b8"}, "source": {"feed": "acme", "file": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/upload", "bytes": 72, "checksum": "d8f21f43"}, "kind": "file", "sha256": "f45fee20daf2ccbf634fcf5eebd6a894ff2f11700110cfb0d4c7f8c79087c28b", "fileName": "0.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 1, "committed": 1, "committedRows": 4}, "catalog": "products", "accepted": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/validator-9739133d-5492-47fd-ba36-9da0c963a5b7/accepted-8ec8cad9-3d62-4946-bd0e-a4ded4bcb1ab", "bytes": 2436, "checksum": "b1361c18"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "dae36f5c03d92df10eaede61", "confirmed": []}, "position": 8, "supplier": "acme", "updatedAt": "2027-01-02T19:47:07.002Z", "receivedAt": "2027-01-02T19:47:06.752Z", "rowsChecked": 4}
fe2c6a13-711b-44cb-969a-604c648d2e1a	shop	products	acme	acme	reconciled	\N	2027-01-02 19:47:07.483+00	2027-01-02 19:47:07.739+00	{"id": "fe2c6a13-711b-44cb-969a-604c648d2e1a", "asOf": "2027-01-02T19:47:07.470Z", "feed": "acme", "plan": {"id": "2", "hash": "ad3784fcda4102e0bec7e21b", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 4, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/parser-2067204a-d308-4c7b-b171-9b7fb8f09e05/parsed-5ab21e31-7146-4ef7-b1c7-4b9c117b38ff", "bytes": 2256, "checksum": "5e8fae8f"}, "report": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/validator-5cde1375-a2d9-4c3f-93f4-e76fb1a29883/report-7183baf2-2a64-4023-aa6b-5b464e60b7d3", "bytes": 612, "checksum": "e0bf2ee8"}, "source": {"feed": "acme", "file": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/upload", "bytes": 56, "checksum": "24ca74c8"}, "kind": "file", "sha256": "e3b268d7c6a1ee57d600df2a7470d869e4fcf5fb00c310b22d083bd0a42bbef6", "fileName": "1.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 1, "committed": 1, "committedRows": 4}, "catalog": "products", "accepted": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/validator-5cde1375-a2d9-4c3f-93f4-e76fb1a29883/accepted-0e69d14d-38a6-432e-9f04-313b7120b772", "bytes": 2433, "checksum": "a9a2f5a0"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "ad3784fcda4102e0bec7e21b", "confirmed": []}, "position": 8, "supplier": "acme", "updatedAt": "2027-01-02T19:47:07.739Z", "receivedAt": "2027-01-02T19:47:07.483Z", "rowsChecked": 4}
4ce0d1bc-4111-460c-8b0c-dd9edc585668	shop	products	acme	acme	reconciled	\N	2027-01-02 19:47:08.18+00	2027-01-02 19:47:08.491+00	{"id": "4ce0d1bc-4111-460c-8b0c-dd9edc585668", "asOf": "2027-01-02T19:47:08.162Z", "feed": "acme", "plan": {"id": "3", "hash": "0e6c9186341f04f8f64f8038", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 3, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/parser-8029dd9c-3aea-45d2-93bf-1cc4c859a384/parsed-2c0fdce5-8d72-474f-b6a5-a3c880bebfb0", "bytes": 2307, "checksum": "afd6b9d7"}, "report": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/validator-d480be47-4eef-466b-a839-9570cfb26e2e/report-3e1cc6ef-19bd-47ca-8cd4-c2a4914a77c8", "bytes": 665, "checksum": "a9cab185"}, "source": {"feed": "acme", "file": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/upload", "bytes": 58, "checksum": "c1b4a32"}, "kind": "file", "sha256": "f2942b304898459e9efda7223041a82e3d0ee87a09fa6fe8568e076dbc2e7916", "fileName": "2.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 1, "committed": 1, "committedRows": 4}, "catalog": "products", "accepted": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/validator-d480be47-4eef-466b-a839-9570cfb26e2e/accepted-f4ab8a9f-5f8b-4228-b64e-a1c578270151", "bytes": 2537, "checksum": "a939aa74"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "0e6c9186341f04f8f64f8038", "confirmed": []}, "position": 8, "supplier": "acme", "updatedAt": "2027-01-02T19:47:08.491Z", "receivedAt": "2027-01-02T19:47:08.180Z", "rowsChecked": 4}
58eed585-17ea-4e0a-aec9-bdca96fbfcd7	shop	products	acme	acme	planned	\N	2027-01-02 19:47:08.981+00	2027-01-02 19:47:09.127+00	{"id": "58eed585-17ea-4e0a-aec9-bdca96fbfcd7", "asOf": "2027-01-02T19:47:08.964Z", "feed": "acme", "plan": {"id": "4", "hash": "e2a5a1850bec6c951a359083", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 3, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 1, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/parser-04feaf22-3b7e-42fd-b0ae-f7297469bc94/parsed-6ce83bde-e870-4dc0-8463-33a4c64a549f", "bytes": 2267, "checksum": "ff702c0e"}, "report": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/validator-d9153a84-23de-4339-965b-35959af58632/report-92263f11-c833-4cf2-b968-54d6327b4065", "bytes": 626, "checksum": "5ec60ed2"}, "source": {"feed": "acme", "file": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/upload", "bytes": 61, "checksum": "9c8b866d"}, "kind": "file", "sha256": "fd0413cea986e10da492601aabde77fa7537750dff98e1d1b7f8167b17df0663", "fileName": "3.csv"}, "status": "planned", "tenant": "shop", "batches": {"total": 0, "committed": 0, "committedRows": 0}, "catalog": "products", "accepted": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/validator-d9153a84-23de-4339-965b-35959af58632/accepted-b72c6bff-f68d-44f1-96a1-2806dc73e4cc", "bytes": 2444, "checksum": "a61a30ff"}, "position": 3, "supplier": "acme", "updatedAt": "2027-01-02T19:47:09.127Z", "receivedAt": "2027-01-02T19:47:08.981Z"}
\.


--
-- Data for Name: item_states; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.item_states (scope_id, identity, version, notes) FROM stdin;
1	C	2	\N
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.journal (import_id, "position", id, at, event) FROM stdin;
348124d9-f5bd-41a2-b143-ed925fd54429	0	06e13d8a-1ac1-43d6-92cb-5da78952fa0f	2027-01-02 19:47:06.752+00	{"asOf": "2027-01-02T19:47:06.728Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/upload", "bytes": 72, "checksum": "d8f21f43"}, "kind": "file", "sha256": "f45fee20daf2ccbf634fcf5eebd6a894ff2f11700110cfb0d4c7f8c79087c28b", "fileName": "0.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
348124d9-f5bd-41a2-b143-ed925fd54429	1	5ae674f0-fe63-49c0-81f1-e511c448a39b	2027-01-02 19:47:06.839+00	{"type": "FileParsed", "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "parsed": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/parser-3c81a400-e922-46d3-9689-bc797637a719/parsed-a4cc2a63-ddee-4023-ba5f-2c7e1fb7ecfe", "bytes": 2259, "checksum": "dc487b24"}, "version": 1}
348124d9-f5bd-41a2-b143-ed925fd54429	2	101a2833-f4ba-49f3-8d9e-2501e8100785	2027-01-02 19:47:06.871+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/validator-9739133d-5492-47fd-ba36-9da0c963a5b7/report-47cebc09-040e-44dc-8251-a56b5450fa3b", "bytes": 612, "checksum": "e22698b8"}, "version": 1, "accepted": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/validator-9739133d-5492-47fd-ba36-9da0c963a5b7/accepted-8ec8cad9-3d62-4946-bd0e-a4ded4bcb1ab", "bytes": 2436, "checksum": "b1361c18"}}
348124d9-f5bd-41a2-b143-ed925fd54429	3	745baa3c-8197-462d-9b9e-5107c9b7b71a	2027-01-02 19:47:06.916+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "1", "version": 1, "planHash": "dae36f5c03d92df10eaede61"}
348124d9-f5bd-41a2-b143-ed925fd54429	4	d7b2cb35-7efa-4335-afcb-e393a8f78319	2027-01-02 19:47:06.928+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "dae36f5c03d92df10eaede61", "confirmed": []}
348124d9-f5bd-41a2-b143-ed925fd54429	5	ccedcf2d-305a-497d-a437-2a4594ad1f96	2027-01-02 19:47:06.951+00	{"type": "ApplyStarted", "batches": 1, "version": 1}
348124d9-f5bd-41a2-b143-ed925fd54429	6	35a2ab47-ef10-4f7c-bf24-020f76b3e5f1	2027-01-02 19:47:06.978+00	{"rows": 4, "type": "BatchCommitted", "batch": 1, "version": 1}
348124d9-f5bd-41a2-b143-ed925fd54429	7	fdeefe04-252b-4ad8-9e52-d3be5bc7a69c	2027-01-02 19:47:06.978+00	{"type": "ImportApplied", "version": 1}
348124d9-f5bd-41a2-b143-ed925fd54429	8	c46ccedb-c83b-4ea9-aff2-5755c9a8ecbf	2027-01-02 19:47:07.002+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
fe2c6a13-711b-44cb-969a-604c648d2e1a	0	b31a0f0c-73ce-46dd-9263-fa6159be1c04	2027-01-02 19:47:07.483+00	{"asOf": "2027-01-02T19:47:07.470Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/upload", "bytes": 56, "checksum": "24ca74c8"}, "kind": "file", "sha256": "e3b268d7c6a1ee57d600df2a7470d869e4fcf5fb00c310b22d083bd0a42bbef6", "fileName": "1.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
fe2c6a13-711b-44cb-969a-604c648d2e1a	1	c1a9def7-d129-4312-94ff-7918c59154c1	2027-01-02 19:47:07.6+00	{"type": "FileParsed", "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "parsed": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/parser-2067204a-d308-4c7b-b171-9b7fb8f09e05/parsed-5ab21e31-7146-4ef7-b1c7-4b9c117b38ff", "bytes": 2256, "checksum": "5e8fae8f"}, "version": 1}
fe2c6a13-711b-44cb-969a-604c648d2e1a	2	02921c8b-5674-4d7b-bd3d-6a347b56377a	2027-01-02 19:47:07.624+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/validator-5cde1375-a2d9-4c3f-93f4-e76fb1a29883/report-7183baf2-2a64-4023-aa6b-5b464e60b7d3", "bytes": 612, "checksum": "e0bf2ee8"}, "version": 1, "accepted": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/validator-5cde1375-a2d9-4c3f-93f4-e76fb1a29883/accepted-0e69d14d-38a6-432e-9f04-313b7120b772", "bytes": 2433, "checksum": "a9a2f5a0"}}
fe2c6a13-711b-44cb-969a-604c648d2e1a	3	3a00ee45-17b0-4c8a-b9ca-6b17d4493cb6	2027-01-02 19:47:07.657+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 4, "deactivated": 0, "reactivated": 0}, "planId": "2", "version": 1, "planHash": "ad3784fcda4102e0bec7e21b"}
fe2c6a13-711b-44cb-969a-604c648d2e1a	4	d3294fba-a31b-48e6-b0a6-6f5e4275616a	2027-01-02 19:47:07.673+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "ad3784fcda4102e0bec7e21b", "confirmed": []}
fe2c6a13-711b-44cb-969a-604c648d2e1a	5	5516bf8e-f0e8-48e3-86a1-e59abc39b3f6	2027-01-02 19:47:07.693+00	{"type": "ApplyStarted", "batches": 1, "version": 1}
fe2c6a13-711b-44cb-969a-604c648d2e1a	6	308a1be0-d347-484c-921f-0611f4746cad	2027-01-02 19:47:07.717+00	{"rows": 4, "type": "BatchCommitted", "batch": 1, "version": 1}
fe2c6a13-711b-44cb-969a-604c648d2e1a	7	725fae57-d69c-4c64-8d37-ccbfdd283676	2027-01-02 19:47:07.717+00	{"type": "ImportApplied", "version": 1}
fe2c6a13-711b-44cb-969a-604c648d2e1a	8	98f17601-5eac-4133-8b83-4099aa3b6605	2027-01-02 19:47:07.739+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
4ce0d1bc-4111-460c-8b0c-dd9edc585668	0	56b68954-48e8-4ac3-ba0a-c0dc6e25320e	2027-01-02 19:47:08.18+00	{"asOf": "2027-01-02T19:47:08.162Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/upload", "bytes": 58, "checksum": "c1b4a32"}, "kind": "file", "sha256": "f2942b304898459e9efda7223041a82e3d0ee87a09fa6fe8568e076dbc2e7916", "fileName": "2.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
4ce0d1bc-4111-460c-8b0c-dd9edc585668	1	72d0f341-7564-45bd-98a4-99a5c4037898	2027-01-02 19:47:08.262+00	{"type": "FileParsed", "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "parsed": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/parser-8029dd9c-3aea-45d2-93bf-1cc4c859a384/parsed-2c0fdce5-8d72-474f-b6a5-a3c880bebfb0", "bytes": 2307, "checksum": "afd6b9d7"}, "version": 1}
4ce0d1bc-4111-460c-8b0c-dd9edc585668	2	dbc238b1-23b5-41f1-b7ba-6f5dabd0705a	2027-01-02 19:47:08.288+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/validator-d480be47-4eef-466b-a839-9570cfb26e2e/report-3e1cc6ef-19bd-47ca-8cd4-c2a4914a77c8", "bytes": 665, "checksum": "a9cab185"}, "version": 1, "accepted": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/validator-d480be47-4eef-466b-a839-9570cfb26e2e/accepted-f4ab8a9f-5f8b-4228-b64e-a1c578270151", "bytes": 2537, "checksum": "a939aa74"}}
4ce0d1bc-4111-460c-8b0c-dd9edc585668	3	0edbf19b-d454-4418-b011-cffe239a651a	2027-01-02 19:47:08.393+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 3, "deactivated": 0, "reactivated": 0}, "planId": "3", "version": 1, "planHash": "0e6c9186341f04f8f64f8038"}
4ce0d1bc-4111-460c-8b0c-dd9edc585668	4	a5123d19-af71-4944-a4bd-9b5b75f23fa8	2027-01-02 19:47:08.412+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "0e6c9186341f04f8f64f8038", "confirmed": []}
4ce0d1bc-4111-460c-8b0c-dd9edc585668	5	6c50da70-626c-44b0-b739-650f8e7f02a1	2027-01-02 19:47:08.432+00	{"type": "ApplyStarted", "batches": 1, "version": 1}
4ce0d1bc-4111-460c-8b0c-dd9edc585668	6	1dc44205-96c9-4c63-83fd-dbc38b6629be	2027-01-02 19:47:08.457+00	{"rows": 4, "type": "BatchCommitted", "batch": 1, "version": 1}
4ce0d1bc-4111-460c-8b0c-dd9edc585668	7	a97f09aa-62bb-4dfd-9610-dd849af7ce43	2027-01-02 19:47:08.457+00	{"type": "ImportApplied", "version": 1}
4ce0d1bc-4111-460c-8b0c-dd9edc585668	8	970ce739-13df-4589-b64a-d16a73d6ac0f	2027-01-02 19:47:08.491+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
58eed585-17ea-4e0a-aec9-bdca96fbfcd7	0	1fc8a582-dc88-44c1-8b47-3fd1994214c3	2027-01-02 19:47:08.981+00	{"asOf": "2027-01-02T19:47:08.964Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/upload", "bytes": 61, "checksum": "9c8b866d"}, "kind": "file", "sha256": "fd0413cea986e10da492601aabde77fa7537750dff98e1d1b7f8167b17df0663", "fileName": "3.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
58eed585-17ea-4e0a-aec9-bdca96fbfcd7	1	fc2cc187-f92a-4228-a9db-5c3bb96a21cb	2027-01-02 19:47:09.061+00	{"type": "FileParsed", "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "parsed": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/parser-04feaf22-3b7e-42fd-b0ae-f7297469bc94/parsed-6ce83bde-e870-4dc0-8463-33a4c64a549f", "bytes": 2267, "checksum": "ff702c0e"}, "version": 1}
58eed585-17ea-4e0a-aec9-bdca96fbfcd7	2	e33389e0-88ed-43c4-8479-ad09d7ede3a3	2027-01-02 19:47:09.077+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/validator-d9153a84-23de-4339-965b-35959af58632/report-92263f11-c833-4cf2-b968-54d6327b4065", "bytes": 626, "checksum": "5ec60ed2"}, "version": 1, "accepted": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/validator-d9153a84-23de-4339-965b-35959af58632/accepted-b72c6bff-f68d-44f1-96a1-2806dc73e4cc", "bytes": 2444, "checksum": "a61a30ff"}}
58eed585-17ea-4e0a-aec9-bdca96fbfcd7	3	aa4fc862-686b-47a3-b1ca-5779fafc57fb	2027-01-02 19:47:09.127+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 3, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 1, "deactivated": 0, "reactivated": 0}, "planId": "4", "version": 1, "planHash": "e2a5a1850bec6c951a359083"}
\.


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.migrations (id, name, run_on) FROM stdin;
1	0001_journal	2027-01-02 19:47:06.109212
2	0002_outbox	2027-01-02 19:47:06.109212
3	0003_catalogs	2027-01-02 19:47:06.109212
4	0004_change_log	2027-01-02 19:47:06.109212
5	0005_access	2027-01-02 19:47:06.109212
6	0006_fetcher	2027-01-02 19:47:06.109212
7	0007_item_states	2027-01-02 19:47:06.109212
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.outbox (id, "position", at, tenant, catalog, kind, payload) FROM stdin;
1	1	2027-01-02 19:47:06.758333+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T19:47:06.752Z", "id": "06e13d8a-1ac1-43d6-92cb-5da78952fa0f", "event": {"asOf": "2027-01-02T19:47:06.728Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/upload", "bytes": 72, "checksum": "d8f21f43"}, "kind": "file", "sha256": "f45fee20daf2ccbf634fcf5eebd6a894ff2f11700110cfb0d4c7f8c79087c28b", "fileName": "0.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "348124d9-f5bd-41a2-b143-ed925fd54429", "position": 0}, "supplier": "acme"}
2	2	2027-01-02 19:47:06.842738+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T19:47:06.839Z", "id": "5ae674f0-fe63-49c0-81f1-e511c448a39b", "event": {"type": "FileParsed", "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "parsed": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/parser-3c81a400-e922-46d3-9689-bc797637a719/parsed-a4cc2a63-ddee-4023-ba5f-2c7e1fb7ecfe", "bytes": 2259, "checksum": "dc487b24"}, "version": 1}, "importId": "348124d9-f5bd-41a2-b143-ed925fd54429", "position": 1}, "supplier": "acme"}
3	3	2027-01-02 19:47:06.872265+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T19:47:06.871Z", "id": "101a2833-f4ba-49f3-8d9e-2501e8100785", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/validator-9739133d-5492-47fd-ba36-9da0c963a5b7/report-47cebc09-040e-44dc-8251-a56b5450fa3b", "bytes": 612, "checksum": "e22698b8"}, "version": 1, "accepted": {"key": "imports/348124d9-f5bd-41a2-b143-ed925fd54429/validator-9739133d-5492-47fd-ba36-9da0c963a5b7/accepted-8ec8cad9-3d62-4946-bd0e-a4ded4bcb1ab", "bytes": 2436, "checksum": "b1361c18"}}, "importId": "348124d9-f5bd-41a2-b143-ed925fd54429", "position": 2}, "supplier": "acme"}
4	4	2027-01-02 19:47:06.917549+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T19:47:06.916Z", "id": "745baa3c-8197-462d-9b9e-5107c9b7b71a", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "1", "version": 1, "planHash": "dae36f5c03d92df10eaede61"}, "importId": "348124d9-f5bd-41a2-b143-ed925fd54429", "position": 3}, "supplier": "acme"}
5	5	2027-01-02 19:47:06.931939+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T19:47:06.928Z", "id": "d7b2cb35-7efa-4335-afcb-e393a8f78319", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "dae36f5c03d92df10eaede61", "confirmed": []}, "importId": "348124d9-f5bd-41a2-b143-ed925fd54429", "position": 4}, "supplier": "acme"}
7	7	2027-01-02 19:47:06.976277+00	shop	products	changes	{"runId": "1", "events": 4, "supplier": "acme"}
8	8	2027-01-02 19:47:06.980448+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T19:47:06.978Z", "id": "35a2ab47-ef10-4f7c-bf24-020f76b3e5f1", "event": {"rows": 4, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "348124d9-f5bd-41a2-b143-ed925fd54429", "position": 6}, "supplier": "acme"}
10	10	2027-01-02 19:47:07.003798+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T19:47:07.002Z", "id": "c46ccedb-c83b-4ea9-aff2-5755c9a8ecbf", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "348124d9-f5bd-41a2-b143-ed925fd54429", "position": 8}, "supplier": "acme"}
6	6	2027-01-02 19:47:06.951921+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T19:47:06.951Z", "id": "ccedcf2d-305a-497d-a437-2a4594ad1f96", "event": {"type": "ApplyStarted", "batches": 1, "version": 1}, "importId": "348124d9-f5bd-41a2-b143-ed925fd54429", "position": 5}, "supplier": "acme"}
9	9	2027-01-02 19:47:06.980467+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T19:47:06.978Z", "id": "fdeefe04-252b-4ad8-9e52-d3be5bc7a69c", "event": {"type": "ImportApplied", "version": 1}, "importId": "348124d9-f5bd-41a2-b143-ed925fd54429", "position": 7}, "supplier": "acme"}
11	11	2027-01-02 19:47:07.486182+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T19:47:07.483Z", "id": "b31a0f0c-73ce-46dd-9263-fa6159be1c04", "event": {"asOf": "2027-01-02T19:47:07.470Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/upload", "bytes": 56, "checksum": "24ca74c8"}, "kind": "file", "sha256": "e3b268d7c6a1ee57d600df2a7470d869e4fcf5fb00c310b22d083bd0a42bbef6", "fileName": "1.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "fe2c6a13-711b-44cb-969a-604c648d2e1a", "position": 0}, "supplier": "acme"}
12	12	2027-01-02 19:47:07.601875+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T19:47:07.600Z", "id": "c1a9def7-d129-4312-94ff-7918c59154c1", "event": {"type": "FileParsed", "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "parsed": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/parser-2067204a-d308-4c7b-b171-9b7fb8f09e05/parsed-5ab21e31-7146-4ef7-b1c7-4b9c117b38ff", "bytes": 2256, "checksum": "5e8fae8f"}, "version": 1}, "importId": "fe2c6a13-711b-44cb-969a-604c648d2e1a", "position": 1}, "supplier": "acme"}
13	13	2027-01-02 19:47:07.625988+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T19:47:07.624Z", "id": "02921c8b-5674-4d7b-bd3d-6a347b56377a", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/validator-5cde1375-a2d9-4c3f-93f4-e76fb1a29883/report-7183baf2-2a64-4023-aa6b-5b464e60b7d3", "bytes": 612, "checksum": "e0bf2ee8"}, "version": 1, "accepted": {"key": "imports/fe2c6a13-711b-44cb-969a-604c648d2e1a/validator-5cde1375-a2d9-4c3f-93f4-e76fb1a29883/accepted-0e69d14d-38a6-432e-9f04-313b7120b772", "bytes": 2433, "checksum": "a9a2f5a0"}}, "importId": "fe2c6a13-711b-44cb-969a-604c648d2e1a", "position": 2}, "supplier": "acme"}
14	14	2027-01-02 19:47:07.657856+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 4, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T19:47:07.657Z", "id": "3a00ee45-17b0-4c8a-b9ca-6b17d4493cb6", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 4, "deactivated": 0, "reactivated": 0}, "planId": "2", "version": 1, "planHash": "ad3784fcda4102e0bec7e21b"}, "importId": "fe2c6a13-711b-44cb-969a-604c648d2e1a", "position": 3}, "supplier": "acme"}
15	15	2027-01-02 19:47:07.674677+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 4, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T19:47:07.673Z", "id": "d3294fba-a31b-48e6-b0a6-6f5e4275616a", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "ad3784fcda4102e0bec7e21b", "confirmed": []}, "importId": "fe2c6a13-711b-44cb-969a-604c648d2e1a", "position": 4}, "supplier": "acme"}
16	16	2027-01-02 19:47:07.695918+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 4, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T19:47:07.693Z", "id": "5516bf8e-f0e8-48e3-86a1-e59abc39b3f6", "event": {"type": "ApplyStarted", "batches": 1, "version": 1}, "importId": "fe2c6a13-711b-44cb-969a-604c648d2e1a", "position": 5}, "supplier": "acme"}
17	17	2027-01-02 19:47:07.718798+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 4, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T19:47:07.717Z", "id": "308a1be0-d347-484c-921f-0611f4746cad", "event": {"rows": 4, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "fe2c6a13-711b-44cb-969a-604c648d2e1a", "position": 6}, "supplier": "acme"}
18	18	2027-01-02 19:47:07.718827+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 4, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T19:47:07.717Z", "id": "725fae57-d69c-4c64-8d37-ccbfdd283676", "event": {"type": "ImportApplied", "version": 1}, "importId": "fe2c6a13-711b-44cb-969a-604c648d2e1a", "position": 7}, "supplier": "acme"}
19	19	2027-01-02 19:47:07.740907+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 4, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T19:47:07.739Z", "id": "98f17601-5eac-4133-8b83-4099aa3b6605", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "fe2c6a13-711b-44cb-969a-604c648d2e1a", "position": 8}, "supplier": "acme"}
20	20	2027-01-02 19:47:08.18388+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T19:47:08.180Z", "id": "56b68954-48e8-4ac3-ba0a-c0dc6e25320e", "event": {"asOf": "2027-01-02T19:47:08.162Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/upload", "bytes": 58, "checksum": "c1b4a32"}, "kind": "file", "sha256": "f2942b304898459e9efda7223041a82e3d0ee87a09fa6fe8568e076dbc2e7916", "fileName": "2.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "4ce0d1bc-4111-460c-8b0c-dd9edc585668", "position": 0}, "supplier": "acme"}
21	21	2027-01-02 19:47:08.26529+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T19:47:08.262Z", "id": "72d0f341-7564-45bd-98a4-99a5c4037898", "event": {"type": "FileParsed", "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "parsed": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/parser-8029dd9c-3aea-45d2-93bf-1cc4c859a384/parsed-2c0fdce5-8d72-474f-b6a5-a3c880bebfb0", "bytes": 2307, "checksum": "afd6b9d7"}, "version": 1}, "importId": "4ce0d1bc-4111-460c-8b0c-dd9edc585668", "position": 1}, "supplier": "acme"}
22	22	2027-01-02 19:47:08.291985+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T19:47:08.288Z", "id": "dbc238b1-23b5-41f1-b7ba-6f5dabd0705a", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/validator-d480be47-4eef-466b-a839-9570cfb26e2e/report-3e1cc6ef-19bd-47ca-8cd4-c2a4914a77c8", "bytes": 665, "checksum": "a9cab185"}, "version": 1, "accepted": {"key": "imports/4ce0d1bc-4111-460c-8b0c-dd9edc585668/validator-d480be47-4eef-466b-a839-9570cfb26e2e/accepted-f4ab8a9f-5f8b-4228-b64e-a1c578270151", "bytes": 2537, "checksum": "a939aa74"}}, "importId": "4ce0d1bc-4111-460c-8b0c-dd9edc585668", "position": 2}, "supplier": "acme"}
23	23	2027-01-02 19:47:08.395908+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 3, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T19:47:08.393Z", "id": "0edbf19b-d454-4418-b011-cffe239a651a", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 3, "deactivated": 0, "reactivated": 0}, "planId": "3", "version": 1, "planHash": "0e6c9186341f04f8f64f8038"}, "importId": "4ce0d1bc-4111-460c-8b0c-dd9edc585668", "position": 3}, "supplier": "acme"}
24	24	2027-01-02 19:47:08.414452+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 3, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T19:47:08.412Z", "id": "a5123d19-af71-4944-a4bd-9b5b75f23fa8", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "0e6c9186341f04f8f64f8038", "confirmed": []}, "importId": "4ce0d1bc-4111-460c-8b0c-dd9edc585668", "position": 4}, "supplier": "acme"}
25	25	2027-01-02 19:47:08.433962+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 3, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T19:47:08.432Z", "id": "6c50da70-626c-44b0-b739-650f8e7f02a1", "event": {"type": "ApplyStarted", "batches": 1, "version": 1}, "importId": "4ce0d1bc-4111-460c-8b0c-dd9edc585668", "position": 5}, "supplier": "acme"}
26	26	2027-01-02 19:47:08.456557+00	shop	products	changes	{"runId": "3", "events": 1, "supplier": "acme"}
27	27	2027-01-02 19:47:08.458505+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 3, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T19:47:08.457Z", "id": "1dc44205-96c9-4c63-83fd-dbc38b6629be", "event": {"rows": 4, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "4ce0d1bc-4111-460c-8b0c-dd9edc585668", "position": 6}, "supplier": "acme"}
28	28	2027-01-02 19:47:08.458522+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 3, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T19:47:08.457Z", "id": "a97f09aa-62bb-4dfd-9610-dd849af7ce43", "event": {"type": "ImportApplied", "version": 1}, "importId": "4ce0d1bc-4111-460c-8b0c-dd9edc585668", "position": 7}, "supplier": "acme"}
29	29	2027-01-02 19:47:08.492822+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 3, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T19:47:08.491Z", "id": "970ce739-13df-4589-b64a-d16a73d6ac0f", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "4ce0d1bc-4111-460c-8b0c-dd9edc585668", "position": 8}, "supplier": "acme"}
30	30	2027-01-02 19:47:08.984538+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T19:47:08.981Z", "id": "1fc8a582-dc88-44c1-8b47-3fd1994214c3", "event": {"asOf": "2027-01-02T19:47:08.964Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/upload", "bytes": 61, "checksum": "9c8b866d"}, "kind": "file", "sha256": "fd0413cea986e10da492601aabde77fa7537750dff98e1d1b7f8167b17df0663", "fileName": "3.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "58eed585-17ea-4e0a-aec9-bdca96fbfcd7", "position": 0}, "supplier": "acme"}
31	31	2027-01-02 19:47:09.063262+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T19:47:09.061Z", "id": "fc2cc187-f92a-4228-a9db-5c3bb96a21cb", "event": {"type": "FileParsed", "basis": "d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d", "parsed": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/parser-04feaf22-3b7e-42fd-b0ae-f7297469bc94/parsed-6ce83bde-e870-4dc0-8463-33a4c64a549f", "bytes": 2267, "checksum": "ff702c0e"}, "version": 1}, "importId": "58eed585-17ea-4e0a-aec9-bdca96fbfcd7", "position": 1}, "supplier": "acme"}
32	32	2027-01-02 19:47:09.079815+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T19:47:09.077Z", "id": "e33389e0-88ed-43c4-8479-ad09d7ede3a3", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/validator-d9153a84-23de-4339-965b-35959af58632/report-92263f11-c833-4cf2-b968-54d6327b4065", "bytes": 626, "checksum": "5ec60ed2"}, "version": 1, "accepted": {"key": "imports/58eed585-17ea-4e0a-aec9-bdca96fbfcd7/validator-d9153a84-23de-4339-965b-35959af58632/accepted-b72c6bff-f68d-44f1-96a1-2806dc73e4cc", "bytes": 2444, "checksum": "a61a30ff"}}, "importId": "58eed585-17ea-4e0a-aec9-bdca96fbfcd7", "position": 2}, "supplier": "acme"}
33	33	2027-01-02 19:47:09.12813+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 3, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 1, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T19:47:09.127Z", "id": "aa4fc862-686b-47a3-b1ca-5779fafc57fb", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 3, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 4, "unchanged": 1, "deactivated": 0, "reactivated": 0}, "planId": "4", "version": 1, "planHash": "e2a5a1850bec6c951a359083"}, "importId": "58eed585-17ea-4e0a-aec9-bdca96fbfcd7", "position": 3}, "supplier": "acme"}
\.


--
-- Data for Name: outbox_head; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.outbox_head ("position") FROM stdin;
33
\.


--
-- Data for Name: outbox_horizons; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.outbox_horizons (tenant, catalog, kind, "position") FROM stdin;
\.


--
-- Data for Name: outside_writes; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.outside_writes (id, tenant, catalog, supplier, xid, at, actor, by_person, sign, image) FROM stdin;
\.


--
-- Data for Name: queued_files; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.queued_files (tenant, feed, id, name, file_name, as_of, blob, sha256, actor) FROM stdin;
\.


--
-- Data for Name: receipts; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.receipts (import_id, batch, payload_hash, basis, run_id, first_row, last_row) FROM stdin;
348124d9-f5bd-41a2-b143-ed925fd54429	1	4c228e2492f7d16b2506c4beef11122030d80a5cbfc5d0bc06b88304e7481198	d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d	1	2	5
fe2c6a13-711b-44cb-969a-604c648d2e1a	1	e2a527dcd2a72392f378a048ac57ed47f849546158ef0db31db268b88b57d915	d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d	2	2	5
4ce0d1bc-4111-460c-8b0c-dd9edc585668	1	efe2d9726901280b93ab8b7545e786a60a8e7d0b0b97d854527a40bbd652cb99	d1122fec3c35a7e4201ff51e07d0300878d1e5f0dad96c1b746f516c60eb494d	3	2	5
\.


--
-- Data for Name: retention; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.retention (periods, finished_at) FROM stdin;
{}	2027-01-02 19:47:06.311151+00
\.


--
-- Data for Name: scopes; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.scopes (id, catalog_id, supplier, revision) FROM stdin;
1	1	acme	3
\.


--
-- Data for Name: seen_files; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.seen_files (tenant, feed, name, stamp, sha256) FROM stdin;
\.


--
-- Data for Name: step_runs; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.step_runs (import_id, attempts, last_error, progress) FROM stdin;
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.tokens (id, tenant, name, role, feed, digest, created_at, created_by, expires_at, revoked_at, revoked_by) FROM stdin;
\.


--
-- Data for Name: products; Type: TABLE DATA; Schema: feedwright_shop; Owner: -
--

COPY feedwright_shop.products (sku, code, price, note, _supplier, _active) FROM stdin;
A	'00123	1.00	kept	acme	t
B	b	99.00	kept	acme	t
D	d	4.00	kept	acme	t
C	c	3.50	kept	acme	t
\.


--
-- Name: catalogs_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.catalogs_id_seq', 1, true);


--
-- Name: change_runs_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.change_runs_id_seq', 3, true);


--
-- Name: changesets_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.changesets_id_seq', 4, true);


--
-- Name: dead_letters_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.dead_letters_id_seq', 1, false);


--
-- Name: destinations_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.destinations_id_seq', 1, true);


--
-- Name: migrations_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.migrations_id_seq', 7, true);


--
-- Name: outbox_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.outbox_id_seq', 33, true);


--
-- Name: outside_writes_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.outside_writes_id_seq', 1, false);


--
-- Name: queued_files_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.queued_files_id_seq', 1, false);


--
-- Name: scopes_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.scopes_id_seq', 1, true);


--
-- Name: applied_files applied_files_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.applied_files
    ADD CONSTRAINT applied_files_pkey PRIMARY KEY (import_id);


--
-- Name: catalogs catalogs_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.catalogs
    ADD CONSTRAINT catalogs_pkey PRIMARY KEY (id);


--
-- Name: catalogs catalogs_tenant_name_key; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.catalogs
    ADD CONSTRAINT catalogs_tenant_name_key UNIQUE (tenant, name);


--
-- Name: change_chunks change_chunks_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.change_chunks
    ADD CONSTRAINT change_chunks_pkey PRIMARY KEY (changeset_id, first_seq);


--
-- Name: change_index change_index_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.change_index
    ADD CONSTRAINT change_index_pkey PRIMARY KEY (scope_id, bucket, changeset_id);


--
-- Name: change_runs change_runs_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.change_runs
    ADD CONSTRAINT change_runs_pkey PRIMARY KEY (id);


--
-- Name: change_runs change_runs_scope_id_revision_key; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.change_runs
    ADD CONSTRAINT change_runs_scope_id_revision_key UNIQUE (scope_id, revision);


--
-- Name: changesets changesets_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.changesets
    ADD CONSTRAINT changesets_pkey PRIMARY KEY (id);


--
-- Name: commits_in_doubt commits_in_doubt_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.commits_in_doubt
    ADD CONSTRAINT commits_in_doubt_pkey PRIMARY KEY (import_id);


--
-- Name: dead_letters dead_letters_digest_key; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.dead_letters
    ADD CONSTRAINT dead_letters_digest_key UNIQUE (digest);


--
-- Name: dead_letters dead_letters_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id);


--
-- Name: definition_versions definition_versions_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.definition_versions
    ADD CONSTRAINT definition_versions_pkey PRIMARY KEY (tenant, kind, name, version);


--
-- Name: destinations destinations_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.destinations
    ADD CONSTRAINT destinations_pkey PRIMARY KEY (id);


--
-- Name: feed_alerts feed_alerts_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.feed_alerts
    ADD CONSTRAINT feed_alerts_pkey PRIMARY KEY (tenant, feed, alert);


--
-- Name: feed_sources feed_sources_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.feed_sources
    ADD CONSTRAINT feed_sources_pkey PRIMARY KEY (tenant, feed);


--
-- Name: feeds feeds_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.feeds
    ADD CONSTRAINT feeds_pkey PRIMARY KEY (tenant, name);


--
-- Name: idempotency_keys idempotency_keys_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (tenant, scope, key);


--
-- Name: imports imports_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (id);


--
-- Name: item_states item_states_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.item_states
    ADD CONSTRAINT item_states_pkey PRIMARY KEY (scope_id, identity);


--
-- Name: journal journal_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (import_id, "position");


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (id);


--
-- Name: outbox_horizons outbox_horizons_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.outbox_horizons
    ADD CONSTRAINT outbox_horizons_pkey PRIMARY KEY (tenant, catalog, kind);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);


--
-- Name: outbox outbox_position_key; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.outbox
    ADD CONSTRAINT outbox_position_key UNIQUE ("position");


--
-- Name: queued_files queued_files_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.queued_files
    ADD CONSTRAINT queued_files_pkey PRIMARY KEY (tenant, feed, id);


--
-- Name: receipts receipts_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (import_id, batch);


--
-- Name: scopes scopes_catalog_id_supplier_key; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.scopes
    ADD CONSTRAINT scopes_catalog_id_supplier_key UNIQUE (catalog_id, supplier);


--
-- Name: scopes scopes_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.scopes
    ADD CONSTRAINT scopes_pkey PRIMARY KEY (id);


--
-- Name: seen_files seen_files_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.seen_files
    ADD CONSTRAINT seen_files_pkey PRIMARY KEY (tenant, feed, name);


--
-- Name: step_runs step_runs_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.step_runs
    ADD CONSTRAINT step_runs_pkey PRIMARY KEY (import_id);


--
-- Name: tokens tokens_digest_key; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.tokens
    ADD CONSTRAINT tokens_digest_key UNIQUE (digest);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);


--
-- Name: products products_pkey; Type: CONSTRAINT; Schema: feedwright_shop; Owner: -
--

ALTER TABLE ONLY feedwright_shop.products
    ADD CONSTRAINT products_pkey PRIMARY KEY (_supplier, sku);


--
-- Name: applied_files_by_content; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX applied_files_by_content ON feedwright.applied_files USING btree (scope_id, content_hash);


--
-- Name: applied_files_by_feed; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX applied_files_by_feed ON feedwright.applied_files USING btree (scope_id, feed, revision);


--
-- Name: change_runs_by_changeset; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX change_runs_by_changeset ON feedwright.change_runs USING btree (changeset_id, first_seq);


--
-- Name: destinations_built_in; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE UNIQUE INDEX destinations_built_in ON feedwright.destinations USING btree (transport, tenant, catalog) NULLS NOT DISTINCT WHERE (subscriber IS NULL);


--
-- Name: destinations_subscribers; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE UNIQUE INDEX destinations_subscribers ON feedwright.destinations USING btree (tenant, subscriber) WHERE (subscriber IS NOT NULL);


--
-- Name: imports_by_feed; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX imports_by_feed ON feedwright.imports USING btree (tenant, feed, received_at, id);


--
-- Name: imports_by_status; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX imports_by_status ON feedwright.imports USING btree (tenant, status, received_at, id);


--
-- Name: imports_by_time; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX imports_by_time ON feedwright.imports USING btree (tenant, received_at, id);


--
-- Name: imports_due; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX imports_due ON feedwright.imports USING btree (due_step) WHERE (due_step IS NOT NULL);


--
-- Name: imports_succeeded; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX imports_succeeded ON feedwright.imports USING btree (tenant, feed, received_at) WHERE (status = ANY (ARRAY['applied'::text, 'reconciled'::text, 'mismatched'::text]));


--
-- Name: imports_unapproved; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX imports_unapproved ON feedwright.imports USING btree (tenant, feed, received_at) WHERE (status = ANY (ARRAY['received'::text, 'parsed'::text, 'validated'::text, 'planned'::text]));


--
-- Name: item_states_with_notes; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX item_states_with_notes ON feedwright.item_states USING btree (scope_id, identity) WHERE (notes IS NOT NULL);


--
-- Name: outbox_by_catalog; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX outbox_by_catalog ON feedwright.outbox USING btree (tenant, catalog, "position");


--
-- Name: outbox_unnumbered; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX outbox_unnumbered ON feedwright.outbox USING btree (id) WHERE ("position" IS NULL);


--
-- Name: outside_writes_by_scope; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX outside_writes_by_scope ON feedwright.outside_writes USING btree (tenant, catalog, supplier);


--
-- Name: tokens_by_tenant; Type: INDEX; Schema: feedwright; Owner: -
--

CREATE INDEX tokens_by_tenant ON feedwright.tokens USING btree (tenant, created_at);


--
-- Name: feed_sources notify; Type: TRIGGER; Schema: feedwright; Owner: -
--

CREATE TRIGGER notify AFTER UPDATE ON feedwright.feed_sources FOR EACH ROW WHEN ((((old.failure IS DISTINCT FROM new.failure) OR (old.recheck_at IS DISTINCT FROM new.recheck_at)) OR (old.arrived_at IS DISTINCT FROM new.arrived_at))) EXECUTE FUNCTION feedwright.notify_feeds();


--
-- Name: feeds notify; Type: TRIGGER; Schema: feedwright; Owner: -
--

CREATE TRIGGER notify AFTER INSERT OR DELETE OR UPDATE ON feedwright.feeds FOR EACH STATEMENT EXECUTE FUNCTION feedwright.notify_feeds();


--
-- Name: products feedwright_20c6ed94de83_delete; Type: TRIGGER; Schema: feedwright_shop; Owner: -
--

CREATE TRIGGER feedwright_20c6ed94de83_delete AFTER DELETE ON feedwright_shop.products REFERENCING OLD TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","code","note","price","sku"}', '', '');

ALTER TABLE feedwright_shop.products ENABLE ALWAYS TRIGGER feedwright_20c6ed94de83_delete;


--
-- Name: products feedwright_20c6ed94de83_insert; Type: TRIGGER; Schema: feedwright_shop; Owner: -
--

CREATE TRIGGER feedwright_20c6ed94de83_insert AFTER INSERT ON feedwright_shop.products REFERENCING NEW TABLE AS written FOR EACH STATEMENT WHEN (((pg_trigger_depth() > 0) OR (current_setting('feedwright.inserting'::text, true) IS DISTINCT FROM 'shop/products'::text))) EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","code","note","price","sku"}', '', '');

ALTER TABLE feedwright_shop.products ENABLE ALWAYS TRIGGER feedwright_20c6ed94de83_insert;


--
-- Name: products feedwright_20c6ed94de83_truncate; Type: TRIGGER; Schema: feedwright_shop; Owner: -
--

CREATE TRIGGER feedwright_20c6ed94de83_truncate BEFORE TRUNCATE ON feedwright_shop.products FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","code","note","price","sku"}', '', '');

ALTER TABLE feedwright_shop.products ENABLE ALWAYS TRIGGER feedwright_20c6ed94de83_truncate;


--
-- Name: products feedwright_20c6ed94de83_update; Type: TRIGGER; Schema: feedwright_shop; Owner: -
--

CREATE TRIGGER feedwright_20c6ed94de83_update AFTER UPDATE ON feedwright_shop.products REFERENCING OLD TABLE AS replaced NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","code","note","price","sku"}', '', '');

ALTER TABLE feedwright_shop.products ENABLE ALWAYS TRIGGER feedwright_20c6ed94de83_update;


--
-- Name: change_chunks change_chunks_changeset_id_fkey; Type: FK CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.change_chunks
    ADD CONSTRAINT change_chunks_changeset_id_fkey FOREIGN KEY (changeset_id) REFERENCES feedwright.changesets(id) ON DELETE CASCADE;


--
-- Name: change_runs change_runs_changeset_id_fkey; Type: FK CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.change_runs
    ADD CONSTRAINT change_runs_changeset_id_fkey FOREIGN KEY (changeset_id) REFERENCES feedwright.changesets(id);


--
-- Name: changesets changesets_scope_id_fkey; Type: FK CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.changesets
    ADD CONSTRAINT changesets_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES feedwright.scopes(id);


--
-- Name: feed_alerts feed_alerts_tenant_feed_fkey; Type: FK CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.feed_alerts
    ADD CONSTRAINT feed_alerts_tenant_feed_fkey FOREIGN KEY (tenant, feed) REFERENCES feedwright.feeds(tenant, name) ON DELETE CASCADE;


--
-- Name: feed_sources feed_sources_tenant_feed_fkey; Type: FK CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.feed_sources
    ADD CONSTRAINT feed_sources_tenant_feed_fkey FOREIGN KEY (tenant, feed) REFERENCES feedwright.feeds(tenant, name) ON DELETE CASCADE;


--
-- Name: feeds feeds_tenant_catalog_fkey; Type: FK CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.feeds
    ADD CONSTRAINT feeds_tenant_catalog_fkey FOREIGN KEY (tenant, catalog) REFERENCES feedwright.catalogs(tenant, name);


--
-- Name: queued_files queued_files_tenant_feed_fkey; Type: FK CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.queued_files
    ADD CONSTRAINT queued_files_tenant_feed_fkey FOREIGN KEY (tenant, feed) REFERENCES feedwright.feed_sources(tenant, feed) ON DELETE CASCADE;


--
-- Name: receipts receipts_run_id_fkey; Type: FK CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.receipts
    ADD CONSTRAINT receipts_run_id_fkey FOREIGN KEY (run_id) REFERENCES feedwright.change_runs(id);


--
-- Name: scopes scopes_catalog_id_fkey; Type: FK CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.scopes
    ADD CONSTRAINT scopes_catalog_id_fkey FOREIGN KEY (catalog_id) REFERENCES feedwright.catalogs(id);


--
-- Name: seen_files seen_files_tenant_feed_fkey; Type: FK CONSTRAINT; Schema: feedwright; Owner: -
--

ALTER TABLE ONLY feedwright.seen_files
    ADD CONSTRAINT seen_files_tenant_feed_fkey FOREIGN KEY (tenant, feed) REFERENCES feedwright.feed_sources(tenant, feed) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


