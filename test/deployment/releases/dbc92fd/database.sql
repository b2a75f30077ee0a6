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
d9f55d4c-5375-4295-8abc-544d267d6c18	1	acme	2	2027-01-02 18:21:15.128+00	2027-01-02 18:21:15.371995+00	3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b	b067530a8d2148eaccca107752ebe8e35994fbf21e5b0964c4a60278953b742e	1	\N
d7002aee-47a5-4143-a750-b0515b71f7ae	1	acme	6	2027-01-02 18:21:15.591+00	2027-01-02 18:21:15.761603+00	e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924	cc22b0d8576588226790cd513f46cba14e26c089159e077950610ca315d7bbc7	4	{"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/validator-d3d2e491-11b1-46de-afe9-653b3903a754/accepted-903ef72e-6047-4f35-b056-ac043e1d9023", "bytes": 2388, "checksum": "c0028d36"}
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
3	0	{0}	{changed,marked,field:title}	changed\t002\t1\ttitle\t{"effect":"written","override":"set"}\tLamp\tOur lamp\t{"notes":[null,{"overrides":{"title":{"supplier":"Lamp","original":"Lamp"}}}]}\t2\t{"actor":"shop","at":"2027-01-02T18:21:15.515Z"}\tOur lamp\t20.00\n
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
1	1	1	1	0	2	2027-01-02 18:21:15.35526+00
2	1	2	1	2	4	2027-01-02 18:21:15.370834+00
3	1	3	2	0	1	2027-01-02 18:21:15.481251+00
4	1	4	3	0	1	2027-01-02 18:21:15.649571+00
5	1	5	4	0	2	2027-01-02 18:21:15.748328+00
6	1	6	4	2	3	2027-01-02 18:21:15.760681+00
\.


--
-- Data for Name: changesets; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.changesets (id, scope_id, import_id, created_at, layout, size, plan) FROM stdin;
1	1	d9f55d4c-5375-4295-8abc-544d267d6c18	2027-01-02 18:21:15.27971+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	4	{"hash":"1d75168af3c5d09d93f4044d","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":0,"captureStamp":"16709 16719.735 16717.735 16720.735 16718.735","lookupsHash":"","contentHash":"b067530a8d2148eaccca107752ebe8e35994fbf21e5b0964c4a60278953b742e","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":3,"events":2},{"firstSeq":2,"endSeq":4,"firstRow":4,"lastRow":5,"events":2}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":4,"changed":0,"unchanged":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":4,"changed":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{},"moves":{},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared every record with the stored items."]}}
2	1	5534a862-373b-408c-aa3f-1f1fb0b247d3	2027-01-02 18:21:15.429862+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	1	{"hash":"96e7589824bc0de7453e1e47","basis":"b78870a29823f8b86a7992a7ea270ca9ceee6d79a68024ba2dea6116598d8b0a","revision":2,"captureStamp":"16709 16719.735 16717.735 16720.735 16718.735","lookupsHash":"","batches":[{"firstSeq":0,"endSeq":1,"firstRow":null,"lastRow":null,"events":1}],"counts":{"records":1,"accepted":1,"rejected":0,"ignored":0,"added":0,"changed":1,"unchanged":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":0,"changed":1,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{"title":1},"moves":{},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items."]}}
3	1	\N	2027-01-02 18:21:15.641197+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	1	\N
4	1	d7002aee-47a5-4143-a750-b0515b71f7ae	2027-01-02 18:21:15.651047+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	3	{"hash":"f994d3c997dc93bf644100ae","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":4,"captureStamp":"16709 16719.735 16717.735 16720.735 16718.735","lookupsHash":"","contentHash":"cc22b0d8576588226790cd513f46cba14e26c089159e077950610ca315d7bbc7","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":4,"events":2},{"firstSeq":2,"endSeq":3,"firstRow":null,"lastRow":null,"events":1}],"counts":{"records":3,"accepted":3,"rejected":0,"ignored":0,"added":0,"changed":2,"unchanged":1,"reactivated":0,"shadowed":1,"keptEmpty":0,"missing":1,"deactivated":1},"details":{"groups":{"added":0,"changed":2,"reactivated":0,"shadowed":1,"keptEmpty":0,"rejected":0,"missing":1,"skipped":0},"fields":{"price":2},"moves":{"price":[0,0,0,0,0,1,1,0,0,0]},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
5	1	0869a875-a271-4c00-bed5-d2d665fbc49a	2027-01-02 18:21:15.84063+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	2	{"hash":"8a2547a05db7193e51dba7c1","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":6,"captureStamp":"16709 16719.735 16717.735 16720.735 16718.735","lookupsHash":"","contentHash":"8b761741b7e70ddfd512b70cbe3dea2ed21cc8c8e45151ff09390073938f6be4","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":5,"events":2}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":1,"changed":1,"unchanged":2,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":1,"changed":1,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{"price":1},"moves":{"price":[0,0,0,0,0,0,1,0,0,0]},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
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
shop	catalog	products	1	{"key":["sku"],"publish":["title","price"],"fields":{"sku":{"type":"text","owner":"supplier"},"title":{"type":"text","owner":"shared"},"price":{"type":"decimal","owner":"supplier","scale":2}},"rules":[]}	{"kind": "operator", "name": "root"}	2027-01-02 18:21:15.071028+00
shop	feed	acme	1	{"catalog":"products","mode":"snapshot","operation":"upsert","file":{},"onInvalid":"reject","onDuplicate":"reject","missing":{"afterFiles":1,"set":{}},"guards":{"maxMissing":"50%","maxRejected":"10%","maxJump":{}},"approval":"manual","batchRows":2}	{"kind": "operator", "name": "root"}	2027-01-02 18:21:15.071028+00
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
shop	acme	1	products	acme	{"catalog":"products","mode":"snapshot","operation":"upsert","file":{},"onInvalid":"reject","onDuplicate":"reject","missing":{"afterFiles":1,"set":{}},"guards":{"maxMissing":"50%","maxRejected":"10%","maxJump":{}},"approval":"manual","batchRows":2}	2027-01-02 18:21:15.071028+00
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
d9f55d4c-5375-4295-8abc-544d267d6c18	shop	products	acme	acme	reconciled	\N	2027-01-02 18:21:15.132+00	2027-01-02 18:21:15.395+00	{"id": "d9f55d4c-5375-4295-8abc-544d267d6c18", "asOf": "2027-01-02T18:21:15.128Z", "feed": "acme", "plan": {"id": "1", "hash": "1d75168af3c5d09d93f4044d", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/parser-e30c46b8-300a-4e82-8dcf-8eb93e5efb67/parsed-0b658056-43e8-4380-bfdd-0743b257a1fb", "bytes": 2195, "checksum": "2aa29285"}, "report": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/validator-a71873f2-8fb8-49c1-9f39-ba0c5e38ffe7/report-4d196925-96d9-4e20-8e9e-17a487f8a2c2", "bytes": 600, "checksum": "841d830c"}, "source": {"feed": "acme", "file": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 2, "committed": 2, "committedRows": 4}, "catalog": "products", "accepted": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/validator-a71873f2-8fb8-49c1-9f39-ba0c5e38ffe7/accepted-3b2c7f11-c8d5-4452-93e5-27cff9adba97", "bytes": 2388, "checksum": "9c6d5fff"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}, "position": 9, "supplier": "acme", "updatedAt": "2027-01-02T18:21:15.395Z", "receivedAt": "2027-01-02T18:21:15.132Z", "rowsChecked": 4}
5534a862-373b-408c-aa3f-1f1fb0b247d3	shop	products	acme	\N	reconciled	\N	2027-01-02 18:21:15.414+00	2027-01-02 18:21:15.498+00	{"id": "5534a862-373b-408c-aa3f-1f1fb0b247d3", "asOf": "2027-01-02T18:21:15.414Z", "feed": null, "plan": {"id": "2", "hash": "96e7589824bc0de7453e1e47", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "source": {"kind": "override", "request": {"key": "imports/5534a862-373b-408c-aa3f-1f1fb0b247d3/override.json", "bytes": 66, "checksum": "cad2766"}}, "status": "reconciled", "tenant": "shop", "batches": {"total": 1, "committed": 1, "committedRows": 1}, "catalog": "products", "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "96e7589824bc0de7453e1e47", "confirmed": []}, "position": 6, "supplier": "acme", "updatedAt": "2027-01-02T18:21:15.498Z", "receivedAt": "2027-01-02T18:21:15.414Z", "rowsChecked": 1}
0869a875-a271-4c00-bed5-d2d665fbc49a	shop	products	acme	acme	planned	\N	2027-01-02 18:21:15.795+00	2027-01-02 18:21:15.85+00	{"id": "0869a875-a271-4c00-bed5-d2d665fbc49a", "asOf": "2027-01-02T18:21:15.793Z", "feed": "acme", "plan": {"id": "5", "hash": "8a2547a05db7193e51dba7c1", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/parser-a78605fb-bb0e-4482-8356-9981b658b7af/parsed-fd5d5fe9-f4bb-4d32-acc4-2d579ec0ba9c", "bytes": 2195, "checksum": "e1f91e0c"}, "report": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/validator-f79fc024-be68-4b01-a1a0-70797bb5331a/report-dc2848d1-ad32-4c75-9553-9d97ffb69a9a", "bytes": 600, "checksum": "25780d95"}, "source": {"feed": "acme", "file": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "status": "planned", "tenant": "shop", "batches": {"total": 0, "committed": 0, "committedRows": 0}, "catalog": "products", "accepted": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/validator-f79fc024-be68-4b01-a1a0-70797bb5331a/accepted-3028540d-7322-4e9e-9a8c-69c0e24a0b7e", "bytes": 2388, "checksum": "1a41b115"}, "position": 3, "supplier": "acme", "updatedAt": "2027-01-02T18:21:15.850Z", "receivedAt": "2027-01-02T18:21:15.795Z"}
8b647a21-66d0-4946-afc8-cd41d9449204	shop	products	acme	acme	rejected	\N	2027-01-02 18:21:15.524+00	2027-01-02 18:21:15.573+00	{"id": "8b647a21-66d0-4946-afc8-cd41d9449204", "asOf": "2027-01-02T18:21:15.522Z", "feed": "acme", "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 1, "accepted": 0, "rejected": 1, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/8b647a21-66d0-4946-afc8-cd41d9449204/parser-c88d3f36-8280-4e59-b67b-ca15181d2321/parsed-fdc8feb4-0628-4a2e-b3d5-9404f7ab73ce", "bytes": 2144, "checksum": "8622a0e7"}, "report": {"key": "imports/8b647a21-66d0-4946-afc8-cd41d9449204/validator-d4388cb5-a08f-44af-b1b1-0f1a14c662ff/report-e6662a70-53cf-4bc8-822c-73d3d64b0933", "bytes": 1243, "checksum": "28f5f292"}, "source": {"feed": "acme", "file": {"key": "imports/8b647a21-66d0-4946-afc8-cd41d9449204/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "status": "rejected", "tenant": "shop", "batches": {"total": 0, "committed": 0, "committedRows": 0}, "catalog": "products", "position": 2, "resumeAt": "received", "supplier": "acme", "updatedAt": "2027-01-02T18:21:15.573Z", "receivedAt": "2027-01-02T18:21:15.524Z"}
d7002aee-47a5-4143-a750-b0515b71f7ae	shop	products	acme	acme	reconciled	\N	2027-01-02 18:21:15.592+00	2027-01-02 18:21:15.779+00	{"id": "d7002aee-47a5-4143-a750-b0515b71f7ae", "asOf": "2027-01-02T18:21:15.591Z", "feed": "acme", "plan": {"id": "4", "hash": "f994d3c997dc93bf644100ae", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "parsed": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/parser-44044683-9945-43c9-8e8b-ae3bd3c432b6/parsed-3f62ce5f-a3ca-465f-91a3-2ef42b9818fe", "bytes": 2195, "checksum": "a7d1a6fd"}, "report": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/validator-d3d2e491-11b1-46de-afe9-653b3903a754/report-ffd818f0-a29d-4dd3-b028-f339208a1882", "bytes": 600, "checksum": "1570c6c"}, "source": {"feed": "acme", "file": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 2, "committed": 2, "committedRows": 3}, "catalog": "products", "accepted": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/validator-d3d2e491-11b1-46de-afe9-653b3903a754/accepted-903ef72e-6047-4f35-b056-ac043e1d9023", "bytes": 2388, "checksum": "c0028d36"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "f994d3c997dc93bf644100ae", "confirmed": []}, "position": 9, "supplier": "acme", "updatedAt": "2027-01-02T18:21:15.779Z", "receivedAt": "2027-01-02T18:21:15.592Z", "rowsChecked": 4}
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
d9f55d4c-5375-4295-8abc-544d267d6c18	0	cd4e230a-6043-4c2d-ba6d-0955962a0758	2027-01-02 18:21:15.132+00	{"asOf": "2027-01-02T18:21:15.128Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
d9f55d4c-5375-4295-8abc-544d267d6c18	1	9d82445c-449a-4421-b4f1-897e48d93407	2027-01-02 18:21:15.243+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/parser-e30c46b8-300a-4e82-8dcf-8eb93e5efb67/parsed-0b658056-43e8-4380-bfdd-0743b257a1fb", "bytes": 2195, "checksum": "2aa29285"}, "version": 1}
d9f55d4c-5375-4295-8abc-544d267d6c18	2	9150d5e0-3c5e-41ac-951c-0d2590a6e236	2027-01-02 18:21:15.26+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/validator-a71873f2-8fb8-49c1-9f39-ba0c5e38ffe7/report-4d196925-96d9-4e20-8e9e-17a487f8a2c2", "bytes": 600, "checksum": "841d830c"}, "version": 1, "accepted": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/validator-a71873f2-8fb8-49c1-9f39-ba0c5e38ffe7/accepted-3b2c7f11-c8d5-4452-93e5-27cff9adba97", "bytes": 2388, "checksum": "9c6d5fff"}}
d9f55d4c-5375-4295-8abc-544d267d6c18	3	9bc2ccdb-45eb-4ab8-bb76-3a5cf42a5c23	2027-01-02 18:21:15.3+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "1", "version": 1, "planHash": "1d75168af3c5d09d93f4044d"}
d9f55d4c-5375-4295-8abc-544d267d6c18	4	46bd1457-d801-4758-8489-67ab65614f52	2027-01-02 18:21:15.321+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}
d9f55d4c-5375-4295-8abc-544d267d6c18	5	67c357d3-0c27-49c1-a9c7-f451791cd4ff	2027-01-02 18:21:15.337+00	{"type": "ApplyStarted", "batches": 2, "version": 1}
d9f55d4c-5375-4295-8abc-544d267d6c18	6	1f0ccb17-db3f-4d20-9cab-71127123cf76	2027-01-02 18:21:15.357+00	{"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}
d9f55d4c-5375-4295-8abc-544d267d6c18	7	f4e1c5b1-a210-43eb-b08f-1ccab736bfd6	2027-01-02 18:21:15.372+00	{"rows": 2, "type": "BatchCommitted", "batch": 2, "version": 1}
d9f55d4c-5375-4295-8abc-544d267d6c18	8	a0f1edab-d38a-4f7a-919e-9bf9a7f113d9	2027-01-02 18:21:15.372+00	{"type": "ImportApplied", "version": 1}
d9f55d4c-5375-4295-8abc-544d267d6c18	9	2d251f14-c063-4daa-949d-7be7af5789f5	2027-01-02 18:21:15.395+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
5534a862-373b-408c-aa3f-1f1fb0b247d3	0	015f1912-d2a8-4e43-81b7-c6b51d4c6a00	2027-01-02 18:21:15.414+00	{"asOf": "2027-01-02T18:21:15.414Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"kind": "override", "request": {"key": "imports/5534a862-373b-408c-aa3f-1f1fb0b247d3/override.json", "bytes": 66, "checksum": "cad2766"}}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
5534a862-373b-408c-aa3f-1f1fb0b247d3	1	6edafeb9-e8e5-4d2f-95b5-c4a77875f0c1	2027-01-02 18:21:15.441+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "2", "version": 1, "planHash": "96e7589824bc0de7453e1e47"}
5534a862-373b-408c-aa3f-1f1fb0b247d3	2	54e2370c-e43f-411b-a31c-117dafa02f6d	2027-01-02 18:21:15.455+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "96e7589824bc0de7453e1e47", "confirmed": []}
5534a862-373b-408c-aa3f-1f1fb0b247d3	3	369bcec6-aa51-4ce4-ab6f-c680fc61ce7b	2027-01-02 18:21:15.467+00	{"type": "ApplyStarted", "batches": 1, "version": 1}
5534a862-373b-408c-aa3f-1f1fb0b247d3	4	2aa43311-e412-4ab5-8149-19fa4126779e	2027-01-02 18:21:15.482+00	{"rows": 1, "type": "BatchCommitted", "batch": 1, "version": 1}
5534a862-373b-408c-aa3f-1f1fb0b247d3	5	1f65301f-bbef-42c0-805c-7c36c7a125d5	2027-01-02 18:21:15.482+00	{"type": "ImportApplied", "version": 1}
5534a862-373b-408c-aa3f-1f1fb0b247d3	6	04dbadfd-e07d-474a-8dfe-51069805246f	2027-01-02 18:21:15.498+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 1}
8b647a21-66d0-4946-afc8-cd41d9449204	0	d5acf313-a1d6-4ba7-ae87-db44bb378098	2027-01-02 18:21:15.524+00	{"asOf": "2027-01-02T18:21:15.522Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/8b647a21-66d0-4946-afc8-cd41d9449204/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
8b647a21-66d0-4946-afc8-cd41d9449204	1	54c5b658-da7d-4c9a-bccd-ad743737aca8	2027-01-02 18:21:15.557+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/8b647a21-66d0-4946-afc8-cd41d9449204/parser-c88d3f36-8280-4e59-b67b-ca15181d2321/parsed-fdc8feb4-0628-4a2e-b3d5-9404f7ab73ce", "bytes": 2144, "checksum": "8622a0e7"}, "version": 1}
8b647a21-66d0-4946-afc8-cd41d9449204	2	6584bba1-b163-49b7-b31f-987e4eb7893a	2027-01-02 18:21:15.573+00	{"type": "ImportRejected", "counts": {"ignored": 0, "records": 1, "accepted": 0, "rejected": 1}, "report": {"key": "imports/8b647a21-66d0-4946-afc8-cd41d9449204/validator-d4388cb5-a08f-44af-b1b1-0f1a14c662ff/report-e6662a70-53cf-4bc8-822c-73d3d64b0933", "bytes": 1243, "checksum": "28f5f292"}, "version": 1}
d7002aee-47a5-4143-a750-b0515b71f7ae	0	13e39c93-ed9f-4222-8db7-77401b1cdac5	2027-01-02 18:21:15.592+00	{"asOf": "2027-01-02T18:21:15.591Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
d7002aee-47a5-4143-a750-b0515b71f7ae	1	e442a885-6cdd-42c3-9b21-26582d89aa58	2027-01-02 18:21:15.613+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/parser-44044683-9945-43c9-8e8b-ae3bd3c432b6/parsed-3f62ce5f-a3ca-465f-91a3-2ef42b9818fe", "bytes": 2195, "checksum": "a7d1a6fd"}, "version": 1}
d7002aee-47a5-4143-a750-b0515b71f7ae	3	1d1cbc20-62f9-4fca-ae85-6026ecce81a5	2027-01-02 18:21:15.709+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "planId": "4", "version": 1, "planHash": "f994d3c997dc93bf644100ae"}
d7002aee-47a5-4143-a750-b0515b71f7ae	2	fb6275e6-787e-40aa-bef9-785580bfeae3	2027-01-02 18:21:15.633+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 3, "accepted": 3, "rejected": 0}, "report": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/validator-d3d2e491-11b1-46de-afe9-653b3903a754/report-ffd818f0-a29d-4dd3-b028-f339208a1882", "bytes": 600, "checksum": "1570c6c"}, "version": 1, "accepted": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/validator-d3d2e491-11b1-46de-afe9-653b3903a754/accepted-903ef72e-6047-4f35-b056-ac043e1d9023", "bytes": 2388, "checksum": "c0028d36"}}
d7002aee-47a5-4143-a750-b0515b71f7ae	4	a75cdf90-07c6-41f5-9b9b-cdcb2e9eb58c	2027-01-02 18:21:15.722+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "f994d3c997dc93bf644100ae", "confirmed": []}
d7002aee-47a5-4143-a750-b0515b71f7ae	5	8c19e931-d76a-4cc4-a545-91bda49d34ce	2027-01-02 18:21:15.735+00	{"type": "ApplyStarted", "batches": 2, "version": 1}
d7002aee-47a5-4143-a750-b0515b71f7ae	6	5737a3b1-dfa3-4aec-8630-ceb7a8b66a6d	2027-01-02 18:21:15.749+00	{"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}
d7002aee-47a5-4143-a750-b0515b71f7ae	7	fb393816-844a-49c8-8e4b-6851820a5754	2027-01-02 18:21:15.761+00	{"rows": 1, "type": "BatchCommitted", "batch": 2, "version": 1}
d7002aee-47a5-4143-a750-b0515b71f7ae	8	a31e8c07-6b28-4b4d-bfe1-b38a57ef5005	2027-01-02 18:21:15.761+00	{"type": "ImportApplied", "version": 1}
d7002aee-47a5-4143-a750-b0515b71f7ae	9	295f9a0c-79a8-46ee-9836-13592e656966	2027-01-02 18:21:15.779+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
0869a875-a271-4c00-bed5-d2d665fbc49a	1	2c22e58a-fc6e-4386-867c-262b40f3d837	2027-01-02 18:21:15.814+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/parser-a78605fb-bb0e-4482-8356-9981b658b7af/parsed-fd5d5fe9-f4bb-4d32-acc4-2d579ec0ba9c", "bytes": 2195, "checksum": "e1f91e0c"}, "version": 1}
0869a875-a271-4c00-bed5-d2d665fbc49a	0	1033fbbd-4420-4b7f-ab64-1a02de966c59	2027-01-02 18:21:15.795+00	{"asOf": "2027-01-02T18:21:15.793Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
0869a875-a271-4c00-bed5-d2d665fbc49a	2	bbcfe97b-1920-497e-b879-21a7d5e0678d	2027-01-02 18:21:15.827+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/validator-f79fc024-be68-4b01-a1a0-70797bb5331a/report-dc2848d1-ad32-4c75-9553-9d97ffb69a9a", "bytes": 600, "checksum": "25780d95"}, "version": 1, "accepted": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/validator-f79fc024-be68-4b01-a1a0-70797bb5331a/accepted-3028540d-7322-4e9e-9a8c-69c0e24a0b7e", "bytes": 2388, "checksum": "1a41b115"}}
0869a875-a271-4c00-bed5-d2d665fbc49a	3	a63a11a0-1e2f-41d0-a901-1f65f4c8bcd6	2027-01-02 18:21:15.85+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "planId": "5", "version": 1, "planHash": "8a2547a05db7193e51dba7c1"}
\.


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.migrations (id, name, run_on) FROM stdin;
1	0001_journal	2027-01-02 18:21:14.753799
2	0002_outbox	2027-01-02 18:21:14.753799
3	0003_catalogs	2027-01-02 18:21:14.753799
4	0004_change_log	2027-01-02 18:21:14.753799
5	0005_access	2027-01-02 18:21:14.753799
6	0006_fetcher	2027-01-02 18:21:14.753799
7	0007_item_states	2027-01-02 18:21:14.753799
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.outbox (id, "position", at, tenant, catalog, kind, payload) FROM stdin;
1	1	2027-01-02 18:21:15.135394+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T18:21:15.132Z", "id": "cd4e230a-6043-4c2d-ba6d-0955962a0758", "event": {"asOf": "2027-01-02T18:21:15.128Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "d9f55d4c-5375-4295-8abc-544d267d6c18", "position": 0}, "supplier": "acme"}
2	2	2027-01-02 18:21:15.245888+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T18:21:15.243Z", "id": "9d82445c-449a-4421-b4f1-897e48d93407", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/parser-e30c46b8-300a-4e82-8dcf-8eb93e5efb67/parsed-0b658056-43e8-4380-bfdd-0743b257a1fb", "bytes": 2195, "checksum": "2aa29285"}, "version": 1}, "importId": "d9f55d4c-5375-4295-8abc-544d267d6c18", "position": 1}, "supplier": "acme"}
3	3	2027-01-02 18:21:15.261859+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T18:21:15.260Z", "id": "9150d5e0-3c5e-41ac-951c-0d2590a6e236", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/validator-a71873f2-8fb8-49c1-9f39-ba0c5e38ffe7/report-4d196925-96d9-4e20-8e9e-17a487f8a2c2", "bytes": 600, "checksum": "841d830c"}, "version": 1, "accepted": {"key": "imports/d9f55d4c-5375-4295-8abc-544d267d6c18/validator-a71873f2-8fb8-49c1-9f39-ba0c5e38ffe7/accepted-3b2c7f11-c8d5-4452-93e5-27cff9adba97", "bytes": 2388, "checksum": "9c6d5fff"}}, "importId": "d9f55d4c-5375-4295-8abc-544d267d6c18", "position": 2}, "supplier": "acme"}
4	4	2027-01-02 18:21:15.302211+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T18:21:15.300Z", "id": "9bc2ccdb-45eb-4ab8-bb76-3a5cf42a5c23", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "1", "version": 1, "planHash": "1d75168af3c5d09d93f4044d"}, "importId": "d9f55d4c-5375-4295-8abc-544d267d6c18", "position": 3}, "supplier": "acme"}
5	5	2027-01-02 18:21:15.322267+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T18:21:15.321Z", "id": "46bd1457-d801-4758-8489-67ab65614f52", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}, "importId": "d9f55d4c-5375-4295-8abc-544d267d6c18", "position": 4}, "supplier": "acme"}
6	6	2027-01-02 18:21:15.338157+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T18:21:15.337Z", "id": "67c357d3-0c27-49c1-a9c7-f451791cd4ff", "event": {"type": "ApplyStarted", "batches": 2, "version": 1}, "importId": "d9f55d4c-5375-4295-8abc-544d267d6c18", "position": 5}, "supplier": "acme"}
7	7	2027-01-02 18:21:15.355823+00	shop	products	changes	{"runId": "1", "events": 2, "supplier": "acme"}
8	8	2027-01-02 18:21:15.358153+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T18:21:15.357Z", "id": "1f0ccb17-db3f-4d20-9cab-71127123cf76", "event": {"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "d9f55d4c-5375-4295-8abc-544d267d6c18", "position": 6}, "supplier": "acme"}
9	9	2027-01-02 18:21:15.371233+00	shop	products	changes	{"runId": "2", "events": 2, "supplier": "acme"}
11	11	2027-01-02 18:21:15.373355+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T18:21:15.372Z", "id": "a0f1edab-d38a-4f7a-919e-9bf9a7f113d9", "event": {"type": "ImportApplied", "version": 1}, "importId": "d9f55d4c-5375-4295-8abc-544d267d6c18", "position": 8}, "supplier": "acme"}
14	14	2027-01-02 18:21:15.442009+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T18:21:15.441Z", "id": "6edafeb9-e8e5-4d2f-95b5-c4a77875f0c1", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "2", "version": 1, "planHash": "96e7589824bc0de7453e1e47"}, "importId": "5534a862-373b-408c-aa3f-1f1fb0b247d3", "position": 1}, "supplier": "acme"}
39	39	2027-01-02 18:21:15.828247+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T18:21:15.827Z", "id": "bbcfe97b-1920-497e-b879-21a7d5e0678d", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/validator-f79fc024-be68-4b01-a1a0-70797bb5331a/report-dc2848d1-ad32-4c75-9553-9d97ffb69a9a", "bytes": 600, "checksum": "25780d95"}, "version": 1, "accepted": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/validator-f79fc024-be68-4b01-a1a0-70797bb5331a/accepted-3028540d-7322-4e9e-9a8c-69c0e24a0b7e", "bytes": 2388, "checksum": "1a41b115"}}, "importId": "0869a875-a271-4c00-bed5-d2d665fbc49a", "position": 2}, "supplier": "acme"}
40	40	2027-01-02 18:21:15.852266+00	shop	products	import	{"feed": "acme", "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T18:21:15.850Z", "id": "a63a11a0-1e2f-41d0-a901-1f65f4c8bcd6", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "planId": "5", "version": 1, "planHash": "8a2547a05db7193e51dba7c1"}, "importId": "0869a875-a271-4c00-bed5-d2d665fbc49a", "position": 3}, "supplier": "acme"}
10	10	2027-01-02 18:21:15.373331+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T18:21:15.372Z", "id": "f4e1c5b1-a210-43eb-b08f-1ccab736bfd6", "event": {"rows": 2, "type": "BatchCommitted", "batch": 2, "version": 1}, "importId": "d9f55d4c-5375-4295-8abc-544d267d6c18", "position": 7}, "supplier": "acme"}
15	15	2027-01-02 18:21:15.456764+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T18:21:15.455Z", "id": "54e2370c-e43f-411b-a31c-117dafa02f6d", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "96e7589824bc0de7453e1e47", "confirmed": []}, "importId": "5534a862-373b-408c-aa3f-1f1fb0b247d3", "position": 2}, "supplier": "acme"}
16	16	2027-01-02 18:21:15.46788+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T18:21:15.467Z", "id": "369bcec6-aa51-4ce4-ab6f-c680fc61ce7b", "event": {"type": "ApplyStarted", "batches": 1, "version": 1}, "importId": "5534a862-373b-408c-aa3f-1f1fb0b247d3", "position": 3}, "supplier": "acme"}
17	17	2027-01-02 18:21:15.481612+00	shop	products	changes	{"runId": "3", "events": 1, "supplier": "acme"}
18	18	2027-01-02 18:21:15.483033+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T18:21:15.482Z", "id": "2aa43311-e412-4ab5-8149-19fa4126779e", "event": {"rows": 1, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "5534a862-373b-408c-aa3f-1f1fb0b247d3", "position": 4}, "supplier": "acme"}
19	19	2027-01-02 18:21:15.483052+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T18:21:15.482Z", "id": "1f65301f-bbef-42c0-805c-7c36c7a125d5", "event": {"type": "ImportApplied", "version": 1}, "importId": "5534a862-373b-408c-aa3f-1f1fb0b247d3", "position": 5}, "supplier": "acme"}
20	20	2027-01-02 18:21:15.499966+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T18:21:15.498Z", "id": "04dbadfd-e07d-474a-8dfe-51069805246f", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 1}, "importId": "5534a862-373b-408c-aa3f-1f1fb0b247d3", "position": 6}, "supplier": "acme"}
21	21	2027-01-02 18:21:15.52553+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T18:21:15.524Z", "id": "d5acf313-a1d6-4ba7-ae87-db44bb378098", "event": {"asOf": "2027-01-02T18:21:15.522Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/8b647a21-66d0-4946-afc8-cd41d9449204/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "8b647a21-66d0-4946-afc8-cd41d9449204", "position": 0}, "supplier": "acme"}
25	25	2027-01-02 18:21:15.614833+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T18:21:15.613Z", "id": "e442a885-6cdd-42c3-9b21-26582d89aa58", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/parser-44044683-9945-43c9-8e8b-ae3bd3c432b6/parsed-3f62ce5f-a3ca-465f-91a3-2ef42b9818fe", "bytes": 2195, "checksum": "a7d1a6fd"}, "version": 1}, "importId": "d7002aee-47a5-4143-a750-b0515b71f7ae", "position": 1}, "supplier": "acme"}
12	12	2027-01-02 18:21:15.396568+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T18:21:15.395Z", "id": "2d251f14-c063-4daa-949d-7be7af5789f5", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "d9f55d4c-5375-4295-8abc-544d267d6c18", "position": 9}, "supplier": "acme"}
13	13	2027-01-02 18:21:15.416088+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T18:21:15.414Z", "id": "015f1912-d2a8-4e43-81b7-c6b51d4c6a00", "event": {"asOf": "2027-01-02T18:21:15.414Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"kind": "override", "request": {"key": "imports/5534a862-373b-408c-aa3f-1f1fb0b247d3/override.json", "bytes": 66, "checksum": "cad2766"}}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "5534a862-373b-408c-aa3f-1f1fb0b247d3", "position": 0}, "supplier": "acme"}
22	22	2027-01-02 18:21:15.559984+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T18:21:15.557Z", "id": "54c5b658-da7d-4c9a-bccd-ad743737aca8", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/8b647a21-66d0-4946-afc8-cd41d9449204/parser-c88d3f36-8280-4e59-b67b-ca15181d2321/parsed-fdc8feb4-0628-4a2e-b3d5-9404f7ab73ce", "bytes": 2144, "checksum": "8622a0e7"}, "version": 1}, "importId": "8b647a21-66d0-4946-afc8-cd41d9449204", "position": 1}, "supplier": "acme"}
23	23	2027-01-02 18:21:15.575094+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 1, "accepted": 0, "rejected": 1, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "rejected", "recorded": {"at": "2027-01-02T18:21:15.573Z", "id": "6584bba1-b163-49b7-b31f-987e4eb7893a", "event": {"type": "ImportRejected", "counts": {"ignored": 0, "records": 1, "accepted": 0, "rejected": 1}, "report": {"key": "imports/8b647a21-66d0-4946-afc8-cd41d9449204/validator-d4388cb5-a08f-44af-b1b1-0f1a14c662ff/report-e6662a70-53cf-4bc8-822c-73d3d64b0933", "bytes": 1243, "checksum": "28f5f292"}, "version": 1}, "importId": "8b647a21-66d0-4946-afc8-cd41d9449204", "position": 2}, "supplier": "acme"}
24	24	2027-01-02 18:21:15.593966+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T18:21:15.592Z", "id": "13e39c93-ed9f-4222-8db7-77401b1cdac5", "event": {"asOf": "2027-01-02T18:21:15.591Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "d7002aee-47a5-4143-a750-b0515b71f7ae", "position": 0}, "supplier": "acme"}
27	27	2027-01-02 18:21:15.649938+00	shop	products	changes	{"runId": "4", "events": 1, "supplier": "acme"}
28	28	2027-01-02 18:21:15.710375+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T18:21:15.709Z", "id": "1d1cbc20-62f9-4fca-ae85-6026ecce81a5", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "planId": "4", "version": 1, "planHash": "f994d3c997dc93bf644100ae"}, "importId": "d7002aee-47a5-4143-a750-b0515b71f7ae", "position": 3}, "supplier": "acme"}
36	36	2027-01-02 18:21:15.78053+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T18:21:15.779Z", "id": "295f9a0c-79a8-46ee-9836-13592e656966", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "d7002aee-47a5-4143-a750-b0515b71f7ae", "position": 9}, "supplier": "acme"}
26	26	2027-01-02 18:21:15.63471+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T18:21:15.633Z", "id": "fb6275e6-787e-40aa-bef9-785580bfeae3", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 3, "accepted": 3, "rejected": 0}, "report": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/validator-d3d2e491-11b1-46de-afe9-653b3903a754/report-ffd818f0-a29d-4dd3-b028-f339208a1882", "bytes": 600, "checksum": "1570c6c"}, "version": 1, "accepted": {"key": "imports/d7002aee-47a5-4143-a750-b0515b71f7ae/validator-d3d2e491-11b1-46de-afe9-653b3903a754/accepted-903ef72e-6047-4f35-b056-ac043e1d9023", "bytes": 2388, "checksum": "c0028d36"}}, "importId": "d7002aee-47a5-4143-a750-b0515b71f7ae", "position": 2}, "supplier": "acme"}
29	29	2027-01-02 18:21:15.723883+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T18:21:15.722Z", "id": "a75cdf90-07c6-41f5-9b9b-cdcb2e9eb58c", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "f994d3c997dc93bf644100ae", "confirmed": []}, "importId": "d7002aee-47a5-4143-a750-b0515b71f7ae", "position": 4}, "supplier": "acme"}
30	30	2027-01-02 18:21:15.735996+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T18:21:15.735Z", "id": "8c19e931-d76a-4cc4-a545-91bda49d34ce", "event": {"type": "ApplyStarted", "batches": 2, "version": 1}, "importId": "d7002aee-47a5-4143-a750-b0515b71f7ae", "position": 5}, "supplier": "acme"}
31	31	2027-01-02 18:21:15.748589+00	shop	products	changes	{"runId": "5", "events": 2, "supplier": "acme"}
32	32	2027-01-02 18:21:15.750147+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T18:21:15.749Z", "id": "5737a3b1-dfa3-4aec-8630-ceb7a8b66a6d", "event": {"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "d7002aee-47a5-4143-a750-b0515b71f7ae", "position": 6}, "supplier": "acme"}
33	33	2027-01-02 18:21:15.760985+00	shop	products	changes	{"runId": "6", "events": 1, "supplier": "acme"}
34	34	2027-01-02 18:21:15.762408+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T18:21:15.761Z", "id": "fb393816-844a-49c8-8e4b-6851820a5754", "event": {"rows": 1, "type": "BatchCommitted", "batch": 2, "version": 1}, "importId": "d7002aee-47a5-4143-a750-b0515b71f7ae", "position": 7}, "supplier": "acme"}
35	35	2027-01-02 18:21:15.762429+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T18:21:15.761Z", "id": "a31e8c07-6b28-4b4d-bfe1-b38a57ef5005", "event": {"type": "ImportApplied", "version": 1}, "importId": "d7002aee-47a5-4143-a750-b0515b71f7ae", "position": 8}, "supplier": "acme"}
37	37	2027-01-02 18:21:15.796614+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T18:21:15.795Z", "id": "1033fbbd-4420-4b7f-ab64-1a02de966c59", "event": {"asOf": "2027-01-02T18:21:15.793Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "0869a875-a271-4c00-bed5-d2d665fbc49a", "position": 0}, "supplier": "acme"}
38	38	2027-01-02 18:21:15.815722+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T18:21:15.814Z", "id": "2c22e58a-fc6e-4386-867c-262b40f3d837", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/0869a875-a271-4c00-bed5-d2d665fbc49a/parser-a78605fb-bb0e-4482-8356-9981b658b7af/parsed-fd5d5fe9-f4bb-4d32-acc4-2d579ec0ba9c", "bytes": 2195, "checksum": "e1f91e0c"}, "version": 1}, "importId": "0869a875-a271-4c00-bed5-d2d665fbc49a", "position": 1}, "supplier": "acme"}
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
d9f55d4c-5375-4295-8abc-544d267d6c18	1	b486cbda33c668002b592d95c614c28fcb438b236cf87036045300d52b36068b	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	1	2	3
d9f55d4c-5375-4295-8abc-544d267d6c18	2	2bab4de7915c116530deafc00a19105636bb7e3b3c6f7df20130f8c5e226cce8	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	2	4	5
5534a862-373b-408c-aa3f-1f1fb0b247d3	1	f33fa1066d6ca6f315d4716c731ebff4ea7f9d466b1d6515dc3e3704bb40c938	b78870a29823f8b86a7992a7ea270ca9ceee6d79a68024ba2dea6116598d8b0a	3	\N	\N
d7002aee-47a5-4143-a750-b0515b71f7ae	1	4bb9050657a49349c75b69bcb14ee9e3b7f99a84dd656bf06fb3fa93a9a85d57	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	5	2	4
d7002aee-47a5-4143-a750-b0515b71f7ae	2	759eb0ba950d57db795ef7ffd9fbb9a2053add10f2d628227f12593047a81109	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	6	\N	\N
\.


--
-- Data for Name: retention; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.retention (periods, finished_at) FROM stdin;
{"files": "9999d", "plans": "9999d", "events": "9999d", "waiting": "9999d"}	2027-01-02 18:21:14.828074+00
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

SELECT pg_catalog.setval('feedwright.migrations_id_seq', 7, true);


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

CREATE TRIGGER feedwright_20c6ed94de83_insert AFTER INSERT ON feedwright_shop.products REFERENCING NEW TABLE AS written FOR EACH STATEMENT WHEN (((pg_trigger_depth() > 0) OR (current_setting('feedwright.inserting'::text, true) IS DISTINCT FROM 'shop/products'::text))) EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","price","sku","title"}', '', '');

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


