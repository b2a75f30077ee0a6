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
    notes jsonb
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
    title text,
    price numeric(26,2),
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
3d546d6a-5339-43b4-9a99-655bd3a890f6	1	acme	2	2027-01-02 11:08:00.772+00	2027-01-02 11:08:01.00631+00	3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b	b067530a8d2148eaccca107752ebe8e35994fbf21e5b0964c4a60278953b742e	1	\N
153addca-a0c2-4f3c-b42b-55e79e63f8b8	1	acme	6	2027-01-02 11:08:01.189+00	2027-01-02 11:08:01.34765+00	e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924	cc22b0d8576588226790cd513f46cba14e26c089159e077950610ca315d7bbc7	4	{"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/validator-5fca4dce-0893-4955-93d3-f5ec46852e88/accepted-5d8d9a63-68a5-4e01-9a0b-71034997044a", "bytes": 2467, "checksum": "685d03cd"}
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
1	shop	products	1	{"key":["sku"],"publish":["title","price"],"fields":{"sku":{"type":"text","owner":"supplier"},"title":{"type":"text","owner":"shared"},"price":{"type":"decimal","owner":"supplier","scale":2}},"rules":[]}
\.


--
-- Data for Name: change_chunks; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.change_chunks (changeset_id, first_seq, row_numbers, tags, body) FROM stdin;
1	0	{2,3,4,5}	{added}	001\tCable\t1.50\n002\tLamp\t20.00\n003\tPlug\t3.00\n004\tFuse\t0.40\n
2	0	{0}	{changed,marked,field:title}	changed\t001\t1\ttitle\t{"effect":"written","override":"set"}\tCable\tOur cable\t{"notes":[null,{"overrides":{"title":{"supplier":"Cable","original":"Cable"}}}]}\t2\t\tOur cable\t1.50\n
3	0	{0}	{changed,marked,field:title}	changed\t002\t1\ttitle\t{"effect":"written","override":"set"}\tLamp\tOur lamp\t{"notes":[null,{"overrides":{"title":{"supplier":"Lamp","original":"Lamp"}}}]}\t2\t{"actor":"shop","at":"2027-01-02T11:08:01.133Z"}\tOur lamp\t20.00\n
4	0	{2,4,0}	{changed,shadowed,marked,missing,field:title,field:price}	changed\t001\t2\ttitle\t{"effect":"shadowed"}\tOur cable\tKabel\tprice\t\t1.50\t1.60\t{"notes":[{"overrides":{"title":{"supplier":"Cable","original":"Cable"}}},{"overrides":{"title":{"supplier":"Kabel","original":"Cable"}}}]}\t3\t\tOur cable\t1.60\nchanged\t003\t1\tprice\t\t3.00\t3.10\t\t2\t\tPlug\t3.10\ndeactivated\t004\t0\t\t2\t\tFuse\t0.40\n
5	0	{2,5}	{changed,marked,added,field:price}	changed\t001\t1\tprice\t\t1.60\t1.70\t\t4\t\tOur cable\t1.70\n005\tBulb\t2.00\n
\.


--
-- Data for Name: change_index; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.change_index (scope_id, bucket, changeset_id, pairs) FROM stdin;
1	38	1	\\xed3dcbe701000000
1	145	1	\\x5a3ccbe602000000
1	176	1	\\x7b34cbe103000000
1	255	1	\\x3439cbe400000000
1	255	2	\\x3439cbe400000000
1	38	3	\\xed3dcbe700000000
1	145	4	\\x5a3ccbe601000000
1	176	4	\\x7b34cbe102000000
1	255	4	\\x3439cbe400000000
1	35	5	\\xe832cbe001000000
1	255	5	\\x3439cbe400000000
\.


--
-- Data for Name: change_runs; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.change_runs (id, scope_id, revision, changeset_id, first_seq, end_seq, at) FROM stdin;
1	1	1	1	0	2	2027-01-02 11:08:00.986223+00
2	1	2	1	2	4	2027-01-02 11:08:01.005355+00
3	1	3	2	0	1	2027-01-02 11:08:01.100257+00
4	1	4	3	0	1	2027-01-02 11:08:01.242442+00
5	1	5	4	0	2	2027-01-02 11:08:01.335539+00
6	1	6	4	2	3	2027-01-02 11:08:01.346947+00
\.


--
-- Data for Name: changesets; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.changesets (id, scope_id, import_id, created_at, layout, size, plan) FROM stdin;
1	1	3d546d6a-5339-43b4-9a99-655bd3a890f6	2027-01-02 11:08:00.926889+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	4	{"hash":"1d75168af3c5d09d93f4044d","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":0,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","contentHash":"b067530a8d2148eaccca107752ebe8e35994fbf21e5b0964c4a60278953b742e","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":3,"events":2},{"firstSeq":2,"endSeq":4,"firstRow":4,"lastRow":5,"events":2}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":4,"changed":0,"unchanged":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":4,"changed":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{},"moves":{},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared every record with the stored items."]}}
2	1	cbfed1ec-ca1a-446a-8ad4-abf9e46676a1	2027-01-02 11:08:01.058417+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	1	{"hash":"96e7589824bc0de7453e1e47","basis":"b78870a29823f8b86a7992a7ea270ca9ceee6d79a68024ba2dea6116598d8b0a","revision":2,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","batches":[{"firstSeq":0,"endSeq":1,"firstRow":null,"lastRow":null,"events":1}],"counts":{"records":1,"accepted":1,"rejected":0,"ignored":0,"added":0,"changed":1,"unchanged":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":0,"changed":1,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{"title":1},"moves":{},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items."]}}
3	1	\N	2027-01-02 11:08:01.234902+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	1	\N
4	1	153addca-a0c2-4f3c-b42b-55e79e63f8b8	2027-01-02 11:08:01.243522+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	3	{"hash":"f994d3c997dc93bf644100ae","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":4,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","contentHash":"cc22b0d8576588226790cd513f46cba14e26c089159e077950610ca315d7bbc7","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":4,"events":2},{"firstSeq":2,"endSeq":3,"firstRow":null,"lastRow":null,"events":1}],"counts":{"records":3,"accepted":3,"rejected":0,"ignored":0,"added":0,"changed":2,"unchanged":1,"reactivated":0,"shadowed":1,"keptEmpty":0,"missing":1,"deactivated":1},"details":{"groups":{"added":0,"changed":2,"reactivated":0,"shadowed":1,"keptEmpty":0,"rejected":0,"missing":1,"skipped":0},"fields":{"price":2},"moves":{"price":[0,0,0,0,0,1,1,0,0,0]},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
5	1	ace69f54-f04e-437d-bfa3-7c6e8ace581c	2027-01-02 11:08:01.410477+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	2	{"hash":"8a2547a05db7193e51dba7c1","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":6,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","contentHash":"8b761741b7e70ddfd512b70cbe3dea2ed21cc8c8e45151ff09390073938f6be4","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":5,"events":2}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":1,"changed":1,"unchanged":2,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":1,"changed":1,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{"price":1},"moves":{"price":[0,0,0,0,0,0,1,0,0,0]},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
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
shop	catalog	products	1	{"key":["sku"],"publish":["title","price"],"fields":{"sku":{"type":"text","owner":"supplier"},"title":{"type":"text","owner":"shared"},"price":{"type":"decimal","owner":"supplier","scale":2}},"rules":[]}	{"kind": "operator", "name": "root"}	2027-01-02 11:08:00.742584+00
shop	feed	acme	1	{"catalog":"products","mode":"snapshot","operation":"upsert","file":{},"onInvalid":"reject","onDuplicate":"reject","missing":{"afterFiles":1,"set":{}},"guards":{"maxMissing":"50%","maxRejected":"10%","maxJump":{}},"approval":"manual","batchRows":2}	{"kind": "operator", "name": "root"}	2027-01-02 11:08:00.742584+00
\.


--
-- Data for Name: destinations; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.destinations (id, transport, tenant, catalog, subscriber, definition, version, defined_by_operator, next_position, next_offset, snapshot_wanted, replays, revision, failures, last_error, retry_at) FROM stdin;
1	postgres-bus	\N	\N	\N	\N	1	f	41	0	f	0	32	0	\N	\N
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
shop	acme	1	products	acme	{"catalog":"products","mode":"snapshot","operation":"upsert","file":{},"onInvalid":"reject","onDuplicate":"reject","missing":{"afterFiles":1,"set":{}},"guards":{"maxMissing":"50%","maxRejected":"10%","maxJump":{}},"approval":"manual","batchRows":2}	2027-01-02 11:08:00.742584+00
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
3d546d6a-5339-43b4-9a99-655bd3a890f6	shop	products	acme	acme	reconciled	\N	2027-01-02 11:08:00.774+00	2027-01-02 11:08:01.025+00	{"id": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "asOf": "2027-01-02T11:08:00.772Z", "feed": "acme", "plan": {"id": "1", "hash": "1d75168af3c5d09d93f4044d", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/parser-d1f2529c-a7ed-4ae1-b36f-5ea90e936a49/parsed-4cd0abba-630c-4607-8769-86f15cdc00f4", "bytes": 2274, "checksum": "bc465bd1"}, "report": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/validator-691ec4cf-7362-40e8-9a7a-22c9388bd58e/report-b14a79b2-91b3-4d98-b970-5f32fbbe9b01", "bytes": 600, "checksum": "bc6b6d7e"}, "source": {"feed": "acme", "file": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 2, "committed": 2, "committedRows": 4}, "catalog": "products", "accepted": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/validator-691ec4cf-7362-40e8-9a7a-22c9388bd58e/accepted-0cd5d395-e303-497b-9d1e-7b385ed094f4", "bytes": 2467, "checksum": "d9c85256"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}, "position": 9, "supplier": "acme", "updatedAt": "2027-01-02T11:08:01.025Z", "receivedAt": "2027-01-02T11:08:00.774Z", "rowsChecked": 4}
cbfed1ec-ca1a-446a-8ad4-abf9e46676a1	shop	products	acme	\N	reconciled	\N	2027-01-02 11:08:01.041+00	2027-01-02 11:08:01.119+00	{"id": "cbfed1ec-ca1a-446a-8ad4-abf9e46676a1", "asOf": "2027-01-02T11:08:01.041Z", "feed": null, "plan": {"id": "2", "hash": "96e7589824bc0de7453e1e47", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "source": {"kind": "override", "request": {"key": "imports/cbfed1ec-ca1a-446a-8ad4-abf9e46676a1/override.json", "bytes": 66, "checksum": "cad2766"}}, "status": "reconciled", "tenant": "shop", "batches": {"total": 1, "committed": 1, "committedRows": 1}, "catalog": "products", "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "96e7589824bc0de7453e1e47", "confirmed": []}, "position": 6, "supplier": "acme", "updatedAt": "2027-01-02T11:08:01.119Z", "receivedAt": "2027-01-02T11:08:01.041Z", "rowsChecked": 1}
ace69f54-f04e-437d-bfa3-7c6e8ace581c	shop	products	acme	acme	planned	\N	2027-01-02 11:08:01.374+00	2027-01-02 11:08:01.421+00	{"id": "ace69f54-f04e-437d-bfa3-7c6e8ace581c", "asOf": "2027-01-02T11:08:01.371Z", "feed": "acme", "plan": {"id": "5", "hash": "8a2547a05db7193e51dba7c1", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/parser-22ac8184-83ba-4d0a-9d6c-2f5cfc018753/parsed-2c91d27f-5952-4232-b614-85272ffe1ea3", "bytes": 2274, "checksum": "12375f9f"}, "report": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/validator-d85c3854-a5e7-4b46-93e2-874b5b2a89e6/report-1eb58cd7-4d6d-446d-92e7-4842dad930bd", "bytes": 600, "checksum": "5229bb7d"}, "source": {"feed": "acme", "file": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "status": "planned", "tenant": "shop", "batches": {"total": 0, "committed": 0, "committedRows": 0}, "catalog": "products", "accepted": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/validator-d85c3854-a5e7-4b46-93e2-874b5b2a89e6/accepted-973a5f44-8a78-424c-9c6f-f363840ed1b7", "bytes": 2467, "checksum": "96e2ba29"}, "position": 3, "supplier": "acme", "updatedAt": "2027-01-02T11:08:01.421Z", "receivedAt": "2027-01-02T11:08:01.374Z"}
208727fb-5be2-4384-83ce-2b3718138f3c	shop	products	acme	acme	rejected	\N	2027-01-02 11:08:01.14+00	2027-01-02 11:08:01.177+00	{"id": "208727fb-5be2-4384-83ce-2b3718138f3c", "asOf": "2027-01-02T11:08:01.138Z", "feed": "acme", "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 1, "accepted": 0, "rejected": 1, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/208727fb-5be2-4384-83ce-2b3718138f3c/parser-4c4237ab-f4cf-4615-93b1-c7e67ebfec2b/parsed-6f1027b6-ba98-4ff8-bf3d-8f5c0413a769", "bytes": 2223, "checksum": "487c8cc4"}, "report": {"key": "imports/208727fb-5be2-4384-83ce-2b3718138f3c/validator-81359e7a-8b0e-4323-a5e1-f96ffa423632/report-f5ccca7d-e7f3-4c94-b8f1-0ec670c00a35", "bytes": 1243, "checksum": "cd2a0e10"}, "source": {"feed": "acme", "file": {"key": "imports/208727fb-5be2-4384-83ce-2b3718138f3c/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "status": "rejected", "tenant": "shop", "batches": {"total": 0, "committed": 0, "committedRows": 0}, "catalog": "products", "position": 2, "resumeAt": "received", "supplier": "acme", "updatedAt": "2027-01-02T11:08:01.177Z", "receivedAt": "2027-01-02T11:08:01.140Z"}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	shop	products	acme	acme	reconciled	\N	2027-01-02 11:08:01.191+00	2027-01-02 11:08:01.362+00	{"id": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "asOf": "2027-01-02T11:08:01.189Z", "feed": "acme", "plan": {"id": "4", "hash": "f994d3c997dc93bf644100ae", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "parsed": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/parser-440dc88c-54e1-4118-975e-46a3d0018493/parsed-f468d5c0-743a-40b7-889e-79cbfc1ede5c", "bytes": 2274, "checksum": "e78676cd"}, "report": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/validator-5fca4dce-0893-4955-93d3-f5ec46852e88/report-13b177f9-b74f-46f2-bd2d-69473d48e34e", "bytes": 600, "checksum": "bd4e5a84"}, "source": {"feed": "acme", "file": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 2, "committed": 2, "committedRows": 3}, "catalog": "products", "accepted": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/validator-5fca4dce-0893-4955-93d3-f5ec46852e88/accepted-5d8d9a63-68a5-4e01-9a0b-71034997044a", "bytes": 2467, "checksum": "685d03cd"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "f994d3c997dc93bf644100ae", "confirmed": []}, "position": 9, "supplier": "acme", "updatedAt": "2027-01-02T11:08:01.362Z", "receivedAt": "2027-01-02T11:08:01.191Z", "rowsChecked": 4}
\.


--
-- Data for Name: item_states; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.item_states (scope_id, identity, version, notes) FROM stdin;
1	002	2	{"overrides": {"title": {"original": "Lamp", "supplier": "Lamp"}}}
1	003	2	\N
1	001	3	{"overrides": {"title": {"original": "Cable", "supplier": "Kabel"}}}
1	004	2	\N
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.journal (import_id, "position", id, at, event) FROM stdin;
3d546d6a-5339-43b4-9a99-655bd3a890f6	0	dbfc110c-4b68-45dd-862d-684d699425c5	2027-01-02 11:08:00.774+00	{"asOf": "2027-01-02T11:08:00.772Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
3d546d6a-5339-43b4-9a99-655bd3a890f6	1	66469057-9174-4c8b-aae2-e200eaac3727	2027-01-02 11:08:00.896+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/parser-d1f2529c-a7ed-4ae1-b36f-5ea90e936a49/parsed-4cd0abba-630c-4607-8769-86f15cdc00f4", "bytes": 2274, "checksum": "bc465bd1"}, "version": 1}
3d546d6a-5339-43b4-9a99-655bd3a890f6	2	5b364775-1fe1-44a0-a6b0-fefed7d2538f	2027-01-02 11:08:00.913+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/validator-691ec4cf-7362-40e8-9a7a-22c9388bd58e/report-b14a79b2-91b3-4d98-b970-5f32fbbe9b01", "bytes": 600, "checksum": "bc6b6d7e"}, "version": 1, "accepted": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/validator-691ec4cf-7362-40e8-9a7a-22c9388bd58e/accepted-0cd5d395-e303-497b-9d1e-7b385ed094f4", "bytes": 2467, "checksum": "d9c85256"}}
3d546d6a-5339-43b4-9a99-655bd3a890f6	3	4de45f1d-7a04-4bec-8513-7d6d4b2406ee	2027-01-02 11:08:00.939+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "1", "version": 1, "planHash": "1d75168af3c5d09d93f4044d"}
3d546d6a-5339-43b4-9a99-655bd3a890f6	4	6ae16f1b-ed9e-462e-9ff2-cc626d5805c7	2027-01-02 11:08:00.955+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}
3d546d6a-5339-43b4-9a99-655bd3a890f6	5	657a3e57-9389-4f64-a98b-cb35e3ffafac	2027-01-02 11:08:00.968+00	{"type": "ApplyStarted", "batches": 2, "version": 1}
3d546d6a-5339-43b4-9a99-655bd3a890f6	6	5e8f1c83-f339-465e-8896-865c924baeca	2027-01-02 11:08:00.987+00	{"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}
3d546d6a-5339-43b4-9a99-655bd3a890f6	7	45da9fd1-a2d3-4975-ac2c-9fe454762eb8	2027-01-02 11:08:01.006+00	{"rows": 2, "type": "BatchCommitted", "batch": 2, "version": 1}
3d546d6a-5339-43b4-9a99-655bd3a890f6	8	0aac8e61-c89d-41e9-b0bb-8350387f221b	2027-01-02 11:08:01.006+00	{"type": "ImportApplied", "version": 1}
3d546d6a-5339-43b4-9a99-655bd3a890f6	9	9df73646-82c6-43d7-b542-bda5f55c7825	2027-01-02 11:08:01.025+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
cbfed1ec-ca1a-446a-8ad4-abf9e46676a1	0	aa03d41d-0f85-4c7c-8fdb-833f9e448e79	2027-01-02 11:08:01.041+00	{"asOf": "2027-01-02T11:08:01.041Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"kind": "override", "request": {"key": "imports/cbfed1ec-ca1a-446a-8ad4-abf9e46676a1/override.json", "bytes": 66, "checksum": "cad2766"}}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
cbfed1ec-ca1a-446a-8ad4-abf9e46676a1	1	3401ee24-3a54-4744-9d19-b6eae9784b27	2027-01-02 11:08:01.068+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "2", "version": 1, "planHash": "96e7589824bc0de7453e1e47"}
cbfed1ec-ca1a-446a-8ad4-abf9e46676a1	2	cf9e0f2b-e14b-48c4-8212-9a4944232675	2027-01-02 11:08:01.079+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "96e7589824bc0de7453e1e47", "confirmed": []}
cbfed1ec-ca1a-446a-8ad4-abf9e46676a1	3	19df6ce8-3797-427f-bb4d-a2e988d3450e	2027-01-02 11:08:01.088+00	{"type": "ApplyStarted", "batches": 1, "version": 1}
cbfed1ec-ca1a-446a-8ad4-abf9e46676a1	4	21a1ea7c-3734-47b6-b831-1d1f68dc1975	2027-01-02 11:08:01.1+00	{"rows": 1, "type": "BatchCommitted", "batch": 1, "version": 1}
cbfed1ec-ca1a-446a-8ad4-abf9e46676a1	5	6bc5972f-ef46-4072-9061-dfcb566916d0	2027-01-02 11:08:01.1+00	{"type": "ImportApplied", "version": 1}
cbfed1ec-ca1a-446a-8ad4-abf9e46676a1	6	1c6007cf-29dc-4aa8-9fb0-45a84069ac1b	2027-01-02 11:08:01.119+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 1}
208727fb-5be2-4384-83ce-2b3718138f3c	0	ac45d247-61fc-4a8c-a160-13d7376099df	2027-01-02 11:08:01.14+00	{"asOf": "2027-01-02T11:08:01.138Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/208727fb-5be2-4384-83ce-2b3718138f3c/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
208727fb-5be2-4384-83ce-2b3718138f3c	1	1e4f799b-c065-4b17-8499-32220441c91d	2027-01-02 11:08:01.163+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/208727fb-5be2-4384-83ce-2b3718138f3c/parser-4c4237ab-f4cf-4615-93b1-c7e67ebfec2b/parsed-6f1027b6-ba98-4ff8-bf3d-8f5c0413a769", "bytes": 2223, "checksum": "487c8cc4"}, "version": 1}
208727fb-5be2-4384-83ce-2b3718138f3c	2	95a47b9b-e697-4e1b-8902-bcdc875b5950	2027-01-02 11:08:01.177+00	{"type": "ImportRejected", "counts": {"ignored": 0, "records": 1, "accepted": 0, "rejected": 1}, "report": {"key": "imports/208727fb-5be2-4384-83ce-2b3718138f3c/validator-81359e7a-8b0e-4323-a5e1-f96ffa423632/report-f5ccca7d-e7f3-4c94-b8f1-0ec670c00a35", "bytes": 1243, "checksum": "cd2a0e10"}, "version": 1}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	0	fd1aa8b9-bbbc-45d6-93e0-6f45e01057be	2027-01-02 11:08:01.191+00	{"asOf": "2027-01-02T11:08:01.189Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	1	e1870cf2-5e55-4b55-9ab6-d1e737ee0190	2027-01-02 11:08:01.212+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/parser-440dc88c-54e1-4118-975e-46a3d0018493/parsed-f468d5c0-743a-40b7-889e-79cbfc1ede5c", "bytes": 2274, "checksum": "e78676cd"}, "version": 1}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	3	ec631c02-9abd-4f3e-abf3-d76cf5a8027f	2027-01-02 11:08:01.296+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "planId": "4", "version": 1, "planHash": "f994d3c997dc93bf644100ae"}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	2	110e7830-f068-4930-b3d2-f530641555d9	2027-01-02 11:08:01.226+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 3, "accepted": 3, "rejected": 0}, "report": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/validator-5fca4dce-0893-4955-93d3-f5ec46852e88/report-13b177f9-b74f-46f2-bd2d-69473d48e34e", "bytes": 600, "checksum": "bd4e5a84"}, "version": 1, "accepted": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/validator-5fca4dce-0893-4955-93d3-f5ec46852e88/accepted-5d8d9a63-68a5-4e01-9a0b-71034997044a", "bytes": 2467, "checksum": "685d03cd"}}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	4	efec3bef-c5a0-45d6-9504-106c6b5f263c	2027-01-02 11:08:01.306+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "f994d3c997dc93bf644100ae", "confirmed": []}
ace69f54-f04e-437d-bfa3-7c6e8ace581c	0	60d8d022-8705-47b9-908b-cd7fde3ee92e	2027-01-02 11:08:01.374+00	{"asOf": "2027-01-02T11:08:01.371Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
ace69f54-f04e-437d-bfa3-7c6e8ace581c	2	6cfa2245-4648-41a2-a75d-45037adcd40b	2027-01-02 11:08:01.398+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/validator-d85c3854-a5e7-4b46-93e2-874b5b2a89e6/report-1eb58cd7-4d6d-446d-92e7-4842dad930bd", "bytes": 600, "checksum": "5229bb7d"}, "version": 1, "accepted": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/validator-d85c3854-a5e7-4b46-93e2-874b5b2a89e6/accepted-973a5f44-8a78-424c-9c6f-f363840ed1b7", "bytes": 2467, "checksum": "96e2ba29"}}
ace69f54-f04e-437d-bfa3-7c6e8ace581c	3	00b23cca-0bfb-41c0-823e-4aed6cc7d9ca	2027-01-02 11:08:01.421+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "planId": "5", "version": 1, "planHash": "8a2547a05db7193e51dba7c1"}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	5	f1d08e97-a94c-4c8c-8f3b-e8cf9eae7da0	2027-01-02 11:08:01.319+00	{"type": "ApplyStarted", "batches": 2, "version": 1}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	6	e2c883a4-ca3b-4271-8e87-861c34e58be8	2027-01-02 11:08:01.336+00	{"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	7	db235310-1759-4a5c-8e19-26757aefe5aa	2027-01-02 11:08:01.347+00	{"rows": 1, "type": "BatchCommitted", "batch": 2, "version": 1}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	8	1616772a-dbf0-4192-b3fb-8abdd1474cc6	2027-01-02 11:08:01.347+00	{"type": "ImportApplied", "version": 1}
153addca-a0c2-4f3c-b42b-55e79e63f8b8	9	afeb14ec-2877-44f1-b946-2aa999bd6c00	2027-01-02 11:08:01.362+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
ace69f54-f04e-437d-bfa3-7c6e8ace581c	1	c1a5b772-ee6c-4618-80f1-bb9f0eba6d6a	2027-01-02 11:08:01.389+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/parser-22ac8184-83ba-4d0a-9d6c-2f5cfc018753/parsed-2c91d27f-5952-4232-b614-85272ffe1ea3", "bytes": 2274, "checksum": "12375f9f"}, "version": 1}
\.


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.migrations (id, name, run_on) FROM stdin;
1	0001_journal	2027-01-02 11:08:00.457586
2	0002_outbox	2027-01-02 11:08:00.457586
3	0003_catalogs	2027-01-02 11:08:00.457586
4	0004_change_log	2027-01-02 11:08:00.457586
5	0005_access	2027-01-02 11:08:00.457586
6	0006_fetcher	2027-01-02 11:08:00.457586
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.outbox (id, "position", at, tenant, catalog, kind, payload) FROM stdin;
1	1	2027-01-02 11:08:00.776634+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T11:08:00.774Z", "id": "dbfc110c-4b68-45dd-862d-684d699425c5", "event": {"asOf": "2027-01-02T11:08:00.772Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "position": 0}, "supplier": "acme"}
2	2	2027-01-02 11:08:00.898253+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T11:08:00.896Z", "id": "66469057-9174-4c8b-aae2-e200eaac3727", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/parser-d1f2529c-a7ed-4ae1-b36f-5ea90e936a49/parsed-4cd0abba-630c-4607-8769-86f15cdc00f4", "bytes": 2274, "checksum": "bc465bd1"}, "version": 1}, "importId": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "position": 1}, "supplier": "acme"}
3	3	2027-01-02 11:08:00.91472+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T11:08:00.913Z", "id": "5b364775-1fe1-44a0-a6b0-fefed7d2538f", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/validator-691ec4cf-7362-40e8-9a7a-22c9388bd58e/report-b14a79b2-91b3-4d98-b970-5f32fbbe9b01", "bytes": 600, "checksum": "bc6b6d7e"}, "version": 1, "accepted": {"key": "imports/3d546d6a-5339-43b4-9a99-655bd3a890f6/validator-691ec4cf-7362-40e8-9a7a-22c9388bd58e/accepted-0cd5d395-e303-497b-9d1e-7b385ed094f4", "bytes": 2467, "checksum": "d9c85256"}}, "importId": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "position": 2}, "supplier": "acme"}
4	4	2027-01-02 11:08:00.94025+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T11:08:00.939Z", "id": "4de45f1d-7a04-4bec-8513-7d6d4b2406ee", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "1", "version": 1, "planHash": "1d75168af3c5d09d93f4044d"}, "importId": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "position": 3}, "supplier": "acme"}
5	5	2027-01-02 11:08:00.956182+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T11:08:00.955Z", "id": "6ae16f1b-ed9e-462e-9ff2-cc626d5805c7", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}, "importId": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "position": 4}, "supplier": "acme"}
6	6	2027-01-02 11:08:00.969114+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T11:08:00.968Z", "id": "657a3e57-9389-4f64-a98b-cb35e3ffafac", "event": {"type": "ApplyStarted", "batches": 2, "version": 1}, "importId": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "position": 5}, "supplier": "acme"}
7	7	2027-01-02 11:08:00.986724+00	shop	products	changes	{"runId": "1", "events": 2, "supplier": "acme"}
8	8	2027-01-02 11:08:00.988699+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T11:08:00.987Z", "id": "5e8f1c83-f339-465e-8896-865c924baeca", "event": {"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "position": 6}, "supplier": "acme"}
9	9	2027-01-02 11:08:01.005704+00	shop	products	changes	{"runId": "2", "events": 2, "supplier": "acme"}
17	17	2027-01-02 11:08:01.100617+00	shop	products	changes	{"runId": "3", "events": 1, "supplier": "acme"}
11	11	2027-01-02 11:08:01.007534+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T11:08:01.006Z", "id": "0aac8e61-c89d-41e9-b0bb-8350387f221b", "event": {"type": "ImportApplied", "version": 1}, "importId": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "position": 8}, "supplier": "acme"}
13	13	2027-01-02 11:08:01.042824+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T11:08:01.041Z", "id": "aa03d41d-0f85-4c7c-8fdb-833f9e448e79", "event": {"asOf": "2027-01-02T11:08:01.041Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"kind": "override", "request": {"key": "imports/cbfed1ec-ca1a-446a-8ad4-abf9e46676a1/override.json", "bytes": 66, "checksum": "cad2766"}}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "cbfed1ec-ca1a-446a-8ad4-abf9e46676a1", "position": 0}, "supplier": "acme"}
14	14	2027-01-02 11:08:01.069158+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T11:08:01.068Z", "id": "3401ee24-3a54-4744-9d19-b6eae9784b27", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "2", "version": 1, "planHash": "96e7589824bc0de7453e1e47"}, "importId": "cbfed1ec-ca1a-446a-8ad4-abf9e46676a1", "position": 1}, "supplier": "acme"}
15	15	2027-01-02 11:08:01.080232+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T11:08:01.079Z", "id": "cf9e0f2b-e14b-48c4-8212-9a4944232675", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "96e7589824bc0de7453e1e47", "confirmed": []}, "importId": "cbfed1ec-ca1a-446a-8ad4-abf9e46676a1", "position": 2}, "supplier": "acme"}
20	20	2027-01-02 11:08:01.120772+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T11:08:01.119Z", "id": "1c6007cf-29dc-4aa8-9fb0-45a84069ac1b", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 1}, "importId": "cbfed1ec-ca1a-446a-8ad4-abf9e46676a1", "position": 6}, "supplier": "acme"}
36	36	2027-01-02 11:08:01.363421+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T11:08:01.362Z", "id": "afeb14ec-2877-44f1-b946-2aa999bd6c00", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "position": 9}, "supplier": "acme"}
38	38	2027-01-02 11:08:01.390772+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T11:08:01.389Z", "id": "c1a5b772-ee6c-4618-80f1-bb9f0eba6d6a", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/parser-22ac8184-83ba-4d0a-9d6c-2f5cfc018753/parsed-2c91d27f-5952-4232-b614-85272ffe1ea3", "bytes": 2274, "checksum": "12375f9f"}, "version": 1}, "importId": "ace69f54-f04e-437d-bfa3-7c6e8ace581c", "position": 1}, "supplier": "acme"}
10	10	2027-01-02 11:08:01.007512+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T11:08:01.006Z", "id": "45da9fd1-a2d3-4975-ac2c-9fe454762eb8", "event": {"rows": 2, "type": "BatchCommitted", "batch": 2, "version": 1}, "importId": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "position": 7}, "supplier": "acme"}
12	12	2027-01-02 11:08:01.026999+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T11:08:01.025Z", "id": "9df73646-82c6-43d7-b542-bda5f55c7825", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "3d546d6a-5339-43b4-9a99-655bd3a890f6", "position": 9}, "supplier": "acme"}
16	16	2027-01-02 11:08:01.089666+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T11:08:01.088Z", "id": "19df6ce8-3797-427f-bb4d-a2e988d3450e", "event": {"type": "ApplyStarted", "batches": 1, "version": 1}, "importId": "cbfed1ec-ca1a-446a-8ad4-abf9e46676a1", "position": 3}, "supplier": "acme"}
22	22	2027-01-02 11:08:01.16571+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T11:08:01.163Z", "id": "1e4f799b-c065-4b17-8499-32220441c91d", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/208727fb-5be2-4384-83ce-2b3718138f3c/parser-4c4237ab-f4cf-4615-93b1-c7e67ebfec2b/parsed-6f1027b6-ba98-4ff8-bf3d-8f5c0413a769", "bytes": 2223, "checksum": "487c8cc4"}, "version": 1}, "importId": "208727fb-5be2-4384-83ce-2b3718138f3c", "position": 1}, "supplier": "acme"}
23	23	2027-01-02 11:08:01.178914+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 1, "accepted": 0, "rejected": 1, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "rejected", "recorded": {"at": "2027-01-02T11:08:01.177Z", "id": "95a47b9b-e697-4e1b-8902-bcdc875b5950", "event": {"type": "ImportRejected", "counts": {"ignored": 0, "records": 1, "accepted": 0, "rejected": 1}, "report": {"key": "imports/208727fb-5be2-4384-83ce-2b3718138f3c/validator-81359e7a-8b0e-4323-a5e1-f96ffa423632/report-f5ccca7d-e7f3-4c94-b8f1-0ec670c00a35", "bytes": 1243, "checksum": "cd2a0e10"}, "version": 1}, "importId": "208727fb-5be2-4384-83ce-2b3718138f3c", "position": 2}, "supplier": "acme"}
24	24	2027-01-02 11:08:01.192464+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T11:08:01.191Z", "id": "fd1aa8b9-bbbc-45d6-93e0-6f45e01057be", "event": {"asOf": "2027-01-02T11:08:01.189Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "position": 0}, "supplier": "acme"}
25	25	2027-01-02 11:08:01.213363+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T11:08:01.212Z", "id": "e1870cf2-5e55-4b55-9ab6-d1e737ee0190", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/parser-440dc88c-54e1-4118-975e-46a3d0018493/parsed-f468d5c0-743a-40b7-889e-79cbfc1ede5c", "bytes": 2274, "checksum": "e78676cd"}, "version": 1}, "importId": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "position": 1}, "supplier": "acme"}
27	27	2027-01-02 11:08:01.242769+00	shop	products	changes	{"runId": "4", "events": 1, "supplier": "acme"}
18	18	2027-01-02 11:08:01.101975+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T11:08:01.100Z", "id": "21a1ea7c-3734-47b6-b831-1d1f68dc1975", "event": {"rows": 1, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "cbfed1ec-ca1a-446a-8ad4-abf9e46676a1", "position": 4}, "supplier": "acme"}
19	19	2027-01-02 11:08:01.101994+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T11:08:01.100Z", "id": "6bc5972f-ef46-4072-9061-dfcb566916d0", "event": {"type": "ImportApplied", "version": 1}, "importId": "cbfed1ec-ca1a-446a-8ad4-abf9e46676a1", "position": 5}, "supplier": "acme"}
21	21	2027-01-02 11:08:01.141238+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T11:08:01.140Z", "id": "ac45d247-61fc-4a8c-a160-13d7376099df", "event": {"asOf": "2027-01-02T11:08:01.138Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/208727fb-5be2-4384-83ce-2b3718138f3c/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "208727fb-5be2-4384-83ce-2b3718138f3c", "position": 0}, "supplier": "acme"}
29	29	2027-01-02 11:08:01.307477+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T11:08:01.306Z", "id": "efec3bef-c5a0-45d6-9504-106c6b5f263c", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "f994d3c997dc93bf644100ae", "confirmed": []}, "importId": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "position": 4}, "supplier": "acme"}
39	39	2027-01-02 11:08:01.39902+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T11:08:01.398Z", "id": "6cfa2245-4648-41a2-a75d-45037adcd40b", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/validator-d85c3854-a5e7-4b46-93e2-874b5b2a89e6/report-1eb58cd7-4d6d-446d-92e7-4842dad930bd", "bytes": 600, "checksum": "5229bb7d"}, "version": 1, "accepted": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/validator-d85c3854-a5e7-4b46-93e2-874b5b2a89e6/accepted-973a5f44-8a78-424c-9c6f-f363840ed1b7", "bytes": 2467, "checksum": "96e2ba29"}}, "importId": "ace69f54-f04e-437d-bfa3-7c6e8ace581c", "position": 2}, "supplier": "acme"}
40	40	2027-01-02 11:08:01.422902+00	shop	products	import	{"feed": "acme", "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T11:08:01.421Z", "id": "00b23cca-0bfb-41c0-823e-4aed6cc7d9ca", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "planId": "5", "version": 1, "planHash": "8a2547a05db7193e51dba7c1"}, "importId": "ace69f54-f04e-437d-bfa3-7c6e8ace581c", "position": 3}, "supplier": "acme"}
26	26	2027-01-02 11:08:01.228045+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T11:08:01.226Z", "id": "110e7830-f068-4930-b3d2-f530641555d9", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 3, "accepted": 3, "rejected": 0}, "report": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/validator-5fca4dce-0893-4955-93d3-f5ec46852e88/report-13b177f9-b74f-46f2-bd2d-69473d48e34e", "bytes": 600, "checksum": "bd4e5a84"}, "version": 1, "accepted": {"key": "imports/153addca-a0c2-4f3c-b42b-55e79e63f8b8/validator-5fca4dce-0893-4955-93d3-f5ec46852e88/accepted-5d8d9a63-68a5-4e01-9a0b-71034997044a", "bytes": 2467, "checksum": "685d03cd"}}, "importId": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "position": 2}, "supplier": "acme"}
28	28	2027-01-02 11:08:01.297623+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T11:08:01.296Z", "id": "ec631c02-9abd-4f3e-abf3-d76cf5a8027f", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "planId": "4", "version": 1, "planHash": "f994d3c997dc93bf644100ae"}, "importId": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "position": 3}, "supplier": "acme"}
30	30	2027-01-02 11:08:01.320327+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T11:08:01.319Z", "id": "f1d08e97-a94c-4c8c-8f3b-e8cf9eae7da0", "event": {"type": "ApplyStarted", "batches": 2, "version": 1}, "importId": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "position": 5}, "supplier": "acme"}
31	31	2027-01-02 11:08:01.33584+00	shop	products	changes	{"runId": "5", "events": 2, "supplier": "acme"}
32	32	2027-01-02 11:08:01.337338+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T11:08:01.336Z", "id": "e2c883a4-ca3b-4271-8e87-861c34e58be8", "event": {"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "position": 6}, "supplier": "acme"}
33	33	2027-01-02 11:08:01.347218+00	shop	products	changes	{"runId": "6", "events": 1, "supplier": "acme"}
34	34	2027-01-02 11:08:01.348503+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T11:08:01.347Z", "id": "db235310-1759-4a5c-8e19-26757aefe5aa", "event": {"rows": 1, "type": "BatchCommitted", "batch": 2, "version": 1}, "importId": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "position": 7}, "supplier": "acme"}
35	35	2027-01-02 11:08:01.348517+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T11:08:01.347Z", "id": "1616772a-dbf0-4192-b3fb-8abdd1474cc6", "event": {"type": "ImportApplied", "version": 1}, "importId": "153addca-a0c2-4f3c-b42b-55e79e63f8b8", "position": 8}, "supplier": "acme"}
37	37	2027-01-02 11:08:01.375146+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T11:08:01.374Z", "id": "60d8d022-8705-47b9-908b-cd7fde3ee92e", "event": {"asOf": "2027-01-02T11:08:01.371Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/ace69f54-f04e-437d-bfa3-7c6e8ace581c/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "ace69f54-f04e-437d-bfa3-7c6e8ace581c", "position": 0}, "supplier": "acme"}
\.


--
-- Data for Name: outbox_head; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.outbox_head ("position") FROM stdin;
40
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
3d546d6a-5339-43b4-9a99-655bd3a890f6	1	b486cbda33c668002b592d95c614c28fcb438b236cf87036045300d52b36068b	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	1	2	3
3d546d6a-5339-43b4-9a99-655bd3a890f6	2	2bab4de7915c116530deafc00a19105636bb7e3b3c6f7df20130f8c5e226cce8	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	2	4	5
cbfed1ec-ca1a-446a-8ad4-abf9e46676a1	1	f33fa1066d6ca6f315d4716c731ebff4ea7f9d466b1d6515dc3e3704bb40c938	b78870a29823f8b86a7992a7ea270ca9ceee6d79a68024ba2dea6116598d8b0a	3	\N	\N
153addca-a0c2-4f3c-b42b-55e79e63f8b8	1	4bb9050657a49349c75b69bcb14ee9e3b7f99a84dd656bf06fb3fa93a9a85d57	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	5	2	4
153addca-a0c2-4f3c-b42b-55e79e63f8b8	2	759eb0ba950d57db795ef7ffd9fbb9a2053add10f2d628227f12593047a81109	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	6	\N	\N
\.


--
-- Data for Name: retention; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.retention (periods, finished_at) FROM stdin;
{"files": "9999d", "plans": "9999d", "events": "9999d", "waiting": "9999d"}	2027-01-02 11:08:00.541192+00
\.


--
-- Data for Name: scopes; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.scopes (id, catalog_id, supplier, revision) FROM stdin;
1	1	acme	6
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

COPY feedwright_shop.products (sku, title, price, _supplier, _active) FROM stdin;
002	Our lamp	20.00	acme	t
001	Our cable	1.60	acme	t
003	Plug	3.10	acme	t
004	Fuse	0.40	acme	f
\.


--
-- Name: catalogs_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.catalogs_id_seq', 1, true);


--
-- Name: change_runs_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.change_runs_id_seq', 6, true);


--
-- Name: changesets_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.changesets_id_seq', 5, true);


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

SELECT pg_catalog.setval('feedwright.migrations_id_seq', 6, true);


--
-- Name: outbox_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.outbox_id_seq', 40, true);


--
-- Name: outside_writes_id_seq; Type: SEQUENCE SET; Schema: feedwright; Owner: -
--

SELECT pg_catalog.setval('feedwright.outside_writes_id_seq', 2, true);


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

CREATE TRIGGER feedwright_20c6ed94de83_delete AFTER DELETE ON feedwright_shop.products REFERENCING OLD TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","price","sku","title"}', '', '');

ALTER TABLE feedwright_shop.products ENABLE ALWAYS TRIGGER feedwright_20c6ed94de83_delete;


--
-- Name: products feedwright_20c6ed94de83_insert; Type: TRIGGER; Schema: feedwright_shop; Owner: -
--

CREATE TRIGGER feedwright_20c6ed94de83_insert AFTER INSERT ON feedwright_shop.products REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","price","sku","title"}', '', '');

ALTER TABLE feedwright_shop.products ENABLE ALWAYS TRIGGER feedwright_20c6ed94de83_insert;


--
-- Name: products feedwright_20c6ed94de83_truncate; Type: TRIGGER; Schema: feedwright_shop; Owner: -
--

CREATE TRIGGER feedwright_20c6ed94de83_truncate BEFORE TRUNCATE ON feedwright_shop.products FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","price","sku","title"}', '', '');

ALTER TABLE feedwright_shop.products ENABLE ALWAYS TRIGGER feedwright_20c6ed94de83_truncate;


--
-- Name: products feedwright_20c6ed94de83_update; Type: TRIGGER; Schema: feedwright_shop; Owner: -
--

CREATE TRIGGER feedwright_20c6ed94de83_update AFTER UPDATE ON feedwright_shop.products REFERENCING OLD TABLE AS replaced NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","price","sku","title"}', '', '');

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


