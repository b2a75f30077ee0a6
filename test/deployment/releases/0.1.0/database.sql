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
672046a2-649b-4b3d-a056-1c5471ca7293	1	acme	2	2027-01-02 10:44:50.427+00	2027-01-02 10:44:50.802625+00	3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b	b067530a8d2148eaccca107752ebe8e35994fbf21e5b0964c4a60278953b742e	1	\N
4e7b2872-00ba-47c0-9392-60a5e9406e61	1	acme	6	2027-01-02 10:44:51.137+00	2027-01-02 10:44:51.404785+00	e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924	cc22b0d8576588226790cd513f46cba14e26c089159e077950610ca315d7bbc7	4	{"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/validator-559e1c1d-d60c-48d9-8dca-c5fc56803506/accepted-dcd0077c-b526-4b65-8235-032b9b575f02", "bytes": 2467, "checksum": "18e0364a"}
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
2	0	{0}	{changed,marked,field:title}	[["001"],"changed",[["title","Cable","Our cable",{"effect":"written","override":"set"}]],[null,{"overrides":{"title":{"supplier":"Cable","original":"Cable"}}}],null]\t[2,["Our cable","1.50"]]\n
3	0	{0}	{changed,marked,field:title}	[["002"],"changed",[["title","Lamp","Our lamp",{"effect":"written","override":"set"}]],[null,{"overrides":{"title":{"supplier":"Lamp","original":"Lamp"}}}],null]\t[2,["Our lamp","20.00"],{"actor":"shop","at":"2027-01-02T10:44:51.014Z"}]\n
4	0	{2,4,0}	{changed,shadowed,marked,missing,field:title,field:price}	[["001"],"changed",[["title","Our cable","Kabel",{"effect":"shadowed"}],["price","1.50","1.60"]],[{"overrides":{"title":{"supplier":"Cable","original":"Cable"}}},{"overrides":{"title":{"supplier":"Kabel","original":"Cable"}}}],null]\t[3,["Our cable","1.60"]]\n[["003"],"changed",[["price","3.00","3.10"]]]\t[2,["Plug","3.10"]]\n[["004"],"deactivated",[]]\t[2,["Fuse","0.40"]]\n
5	0	{2,5}	{changed,marked,added,field:price}	[["001"],"changed",[["price","1.60","1.70"]]]\t[4,["Our cable","1.70"]]\n005\tBulb\t2.00\n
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
1	1	1	1	0	2	2027-01-02 10:44:50.78037+00
2	1	2	1	2	4	2027-01-02 10:44:50.793351+00
3	1	3	2	0	1	2027-01-02 10:44:50.959992+00
4	1	4	3	0	1	2027-01-02 10:44:51.192422+00
5	1	5	4	0	2	2027-01-02 10:44:51.388809+00
6	1	6	4	2	3	2027-01-02 10:44:51.40406+00
\.


--
-- Data for Name: changesets; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.changesets (id, scope_id, import_id, created_at, layout, size, plan) FROM stdin;
1	1	672046a2-649b-4b3d-a056-1c5471ca7293	2027-01-02 10:44:50.680555+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	4	{"hash":"1d75168af3c5d09d93f4044d","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":0,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","contentHash":"b067530a8d2148eaccca107752ebe8e35994fbf21e5b0964c4a60278953b742e","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":3,"events":2},{"firstSeq":2,"endSeq":4,"firstRow":4,"lastRow":5,"events":2}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":4,"changed":0,"unchanged":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":4,"changed":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{},"moves":{},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared every record with the stored items."]}}
2	1	64968963-6eff-441e-ac86-0df549494ed0	2027-01-02 10:44:50.890225+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	1	{"hash":"dd7166a4f7a20a908043fb57","basis":"b78870a29823f8b86a7992a7ea270ca9ceee6d79a68024ba2dea6116598d8b0a","revision":2,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","batches":[{"firstSeq":0,"endSeq":1,"firstRow":null,"lastRow":null,"events":1}],"counts":{"records":1,"accepted":1,"rejected":0,"ignored":0,"added":0,"changed":1,"unchanged":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":0,"changed":1,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{"title":1},"moves":{},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items."]}}
3	1	\N	2027-01-02 10:44:51.178138+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	1	\N
4	1	4e7b2872-00ba-47c0-9392-60a5e9406e61	2027-01-02 10:44:51.246288+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	3	{"hash":"39d3ad8c3beffe11dd70dfff","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":4,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","contentHash":"cc22b0d8576588226790cd513f46cba14e26c089159e077950610ca315d7bbc7","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":4,"events":2},{"firstSeq":2,"endSeq":3,"firstRow":null,"lastRow":null,"events":1}],"counts":{"records":3,"accepted":3,"rejected":0,"ignored":0,"added":0,"changed":2,"unchanged":1,"reactivated":0,"shadowed":1,"keptEmpty":0,"missing":1,"deactivated":1},"details":{"groups":{"added":0,"changed":2,"reactivated":0,"shadowed":1,"keptEmpty":0,"rejected":0,"missing":1,"skipped":0},"fields":{"price":2},"moves":{"price":[0,0,0,0,0,1,1,0,0,0]},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
5	1	2a484123-67f3-4ff4-8249-16a65f032e41	2027-01-02 10:44:51.504144+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "cleared": [], "publish": ["title", "price"]}	2	{"hash":"7c60fe182e888032d8a4af02","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":6,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","contentHash":"8b761741b7e70ddfd512b70cbe3dea2ed21cc8c8e45151ff09390073938f6be4","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":5,"events":2}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":1,"changed":1,"unchanged":2,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":1,"changed":1,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{"price":1},"moves":{"price":[0,0,0,0,0,0,1,0,0,0]},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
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
shop	catalog	products	1	{"key":["sku"],"publish":["title","price"],"fields":{"sku":{"type":"text","owner":"supplier"},"title":{"type":"text","owner":"shared"},"price":{"type":"decimal","owner":"supplier","scale":2}},"rules":[]}	{"kind": "operator", "name": "root"}	2027-01-02 10:44:50.385154+00
shop	feed	acme	1	{"catalog":"products","mode":"snapshot","operation":"upsert","file":{},"onInvalid":"reject","onDuplicate":"reject","missing":{"afterFiles":1,"set":{}},"guards":{"maxMissing":"50%","maxRejected":"10%","maxJump":{}},"approval":"manual","batchRows":2}	{"kind": "operator", "name": "root"}	2027-01-02 10:44:50.385154+00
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
shop	acme	1	products	acme	{"catalog":"products","mode":"snapshot","operation":"upsert","file":{},"onInvalid":"reject","onDuplicate":"reject","missing":{"afterFiles":1,"set":{}},"guards":{"maxMissing":"50%","maxRejected":"10%","maxJump":{}},"approval":"manual","batchRows":2}	2027-01-02 10:44:50.385154+00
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
672046a2-649b-4b3d-a056-1c5471ca7293	shop	products	acme	acme	reconciled	\N	2027-01-02 10:44:50.434+00	2027-01-02 10:44:50.84+00	{"id": "672046a2-649b-4b3d-a056-1c5471ca7293", "asOf": "2027-01-02T10:44:50.427Z", "feed": "acme", "plan": {"id": "1", "hash": "1d75168af3c5d09d93f4044d", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/parser-0dee3de8-4a7d-4032-b177-b2a58be975e9/parsed-e6579694-ea79-4afa-a7a9-34edbaf7f676", "bytes": 2274, "checksum": "3329b3cd"}, "report": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/validator-e5d59150-4723-4847-8f69-7764f6330835/report-16cb88de-7947-4087-9e63-35b1f8b6d3cb", "bytes": 600, "checksum": "7447756c"}, "source": {"feed": "acme", "file": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 2, "committed": 2, "committedRows": 4}, "catalog": "products", "accepted": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/validator-e5d59150-4723-4847-8f69-7764f6330835/accepted-ef398a6f-ece4-44bf-8861-580ba062b317", "bytes": 2467, "checksum": "c31a7d93"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}, "position": 9, "supplier": "acme", "updatedAt": "2027-01-02T10:44:50.840Z", "receivedAt": "2027-01-02T10:44:50.434Z", "rowsChecked": 4}
64968963-6eff-441e-ac86-0df549494ed0	shop	products	acme	\N	reconciled	\N	2027-01-02 10:44:50.863+00	2027-01-02 10:44:50.983+00	{"id": "64968963-6eff-441e-ac86-0df549494ed0", "asOf": "2027-01-02T10:44:50.863Z", "feed": null, "plan": {"id": "2", "hash": "dd7166a4f7a20a908043fb57", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "source": {"kind": "override", "request": {"key": "imports/64968963-6eff-441e-ac86-0df549494ed0/override.json", "bytes": 66, "checksum": "cad2766"}}, "status": "reconciled", "tenant": "shop", "batches": {"total": 1, "committed": 1, "committedRows": 1}, "catalog": "products", "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "dd7166a4f7a20a908043fb57", "confirmed": []}, "position": 6, "supplier": "acme", "updatedAt": "2027-01-02T10:44:50.983Z", "receivedAt": "2027-01-02T10:44:50.863Z", "rowsChecked": 1}
3a238d10-3824-4038-8ea6-a14a1934f63a	shop	products	acme	acme	rejected	\N	2027-01-02 10:44:51.031+00	2027-01-02 10:44:51.099+00	{"id": "3a238d10-3824-4038-8ea6-a14a1934f63a", "asOf": "2027-01-02T10:44:51.027Z", "feed": "acme", "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 1, "accepted": 0, "rejected": 1, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/3a238d10-3824-4038-8ea6-a14a1934f63a/parser-d1508ecd-a737-4cb0-a528-dbde34b2beef/parsed-c926e2b6-4c19-402a-8c27-d28b4a5e22bf", "bytes": 2223, "checksum": "28768a98"}, "report": {"key": "imports/3a238d10-3824-4038-8ea6-a14a1934f63a/validator-9d206f89-b45d-4b80-951e-0db9b622d091/report-c62c49f9-f27d-4f1e-a2fa-55f2d1826fce", "bytes": 1243, "checksum": "68bb8fe8"}, "source": {"feed": "acme", "file": {"key": "imports/3a238d10-3824-4038-8ea6-a14a1934f63a/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "status": "rejected", "tenant": "shop", "batches": {"total": 0, "committed": 0, "committedRows": 0}, "catalog": "products", "position": 2, "resumeAt": "received", "supplier": "acme", "updatedAt": "2027-01-02T10:44:51.099Z", "receivedAt": "2027-01-02T10:44:51.031Z"}
4e7b2872-00ba-47c0-9392-60a5e9406e61	shop	products	acme	acme	reconciled	\N	2027-01-02 10:44:51.145+00	2027-01-02 10:44:51.426+00	{"id": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "asOf": "2027-01-02T10:44:51.137Z", "feed": "acme", "plan": {"id": "4", "hash": "39d3ad8c3beffe11dd70dfff", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "parsed": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/parser-b5f0769a-931e-44a3-8c77-1690c130386f/parsed-89a73274-748d-4b9a-8f88-bc4486ea9e1c", "bytes": 2274, "checksum": "22aacaf6"}, "report": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/validator-559e1c1d-d60c-48d9-8dca-c5fc56803506/report-3f662913-32e7-411a-8865-69bd28002448", "bytes": 600, "checksum": "94eb42c4"}, "source": {"feed": "acme", "file": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 2, "committed": 2, "committedRows": 3}, "catalog": "products", "accepted": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/validator-559e1c1d-d60c-48d9-8dca-c5fc56803506/accepted-dcd0077c-b526-4b65-8235-032b9b575f02", "bytes": 2467, "checksum": "18e0364a"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "39d3ad8c3beffe11dd70dfff", "confirmed": []}, "position": 9, "supplier": "acme", "updatedAt": "2027-01-02T10:44:51.426Z", "receivedAt": "2027-01-02T10:44:51.145Z", "rowsChecked": 4}
2a484123-67f3-4ff4-8249-16a65f032e41	shop	products	acme	acme	planned	\N	2027-01-02 10:44:51.443+00	2027-01-02 10:44:51.515+00	{"id": "2a484123-67f3-4ff4-8249-16a65f032e41", "asOf": "2027-01-02T10:44:51.440Z", "feed": "acme", "plan": {"id": "5", "hash": "7c60fe182e888032d8a4af02", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/parser-f02f6075-89bc-4acb-8e91-0b7da23c7d44/parsed-b142db9a-c5b0-4e2a-b39f-d1b694debab7", "bytes": 2274, "checksum": "f46ec655"}, "report": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/validator-7b478c89-a2da-4295-aa9c-ac0a8a304089/report-2c1dacaf-c796-44ee-b195-13cb27916794", "bytes": 600, "checksum": "293630ed"}, "source": {"feed": "acme", "file": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "status": "planned", "tenant": "shop", "batches": {"total": 0, "committed": 0, "committedRows": 0}, "catalog": "products", "accepted": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/validator-7b478c89-a2da-4295-aa9c-ac0a8a304089/accepted-60b5c2cd-5656-49a5-b0c3-764bd39266ef", "bytes": 2467, "checksum": "95a6c836"}, "position": 3, "supplier": "acme", "updatedAt": "2027-01-02T10:44:51.515Z", "receivedAt": "2027-01-02T10:44:51.443Z"}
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
672046a2-649b-4b3d-a056-1c5471ca7293	0	d888b163-e7eb-424e-b82a-538f8d4c64ab	2027-01-02 10:44:50.434+00	{"asOf": "2027-01-02T10:44:50.427Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
672046a2-649b-4b3d-a056-1c5471ca7293	1	23d5a5ed-b376-43d5-80c4-268f9bf695bc	2027-01-02 10:44:50.615+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/parser-0dee3de8-4a7d-4032-b177-b2a58be975e9/parsed-e6579694-ea79-4afa-a7a9-34edbaf7f676", "bytes": 2274, "checksum": "3329b3cd"}, "version": 1}
672046a2-649b-4b3d-a056-1c5471ca7293	2	bb083483-63c6-4da4-8d13-fe7fbc4a32fe	2027-01-02 10:44:50.651+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/validator-e5d59150-4723-4847-8f69-7764f6330835/report-16cb88de-7947-4087-9e63-35b1f8b6d3cb", "bytes": 600, "checksum": "7447756c"}, "version": 1, "accepted": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/validator-e5d59150-4723-4847-8f69-7764f6330835/accepted-ef398a6f-ece4-44bf-8861-580ba062b317", "bytes": 2467, "checksum": "c31a7d93"}}
672046a2-649b-4b3d-a056-1c5471ca7293	3	1947e363-fb7e-4e29-97cd-c0604e8532be	2027-01-02 10:44:50.701+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "1", "version": 1, "planHash": "1d75168af3c5d09d93f4044d"}
672046a2-649b-4b3d-a056-1c5471ca7293	4	349dcc8e-45ff-4f06-9cf9-037bbaaf9b25	2027-01-02 10:44:50.727+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}
672046a2-649b-4b3d-a056-1c5471ca7293	5	793547ba-cc75-4dee-a023-850c5bf7eea9	2027-01-02 10:44:50.755+00	{"type": "ApplyStarted", "batches": 2, "version": 1}
672046a2-649b-4b3d-a056-1c5471ca7293	6	87024b3f-38ff-4233-b233-3bafe1a17a00	2027-01-02 10:44:50.782+00	{"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}
672046a2-649b-4b3d-a056-1c5471ca7293	7	c7d8225b-f8c5-406d-8597-0fb5f0280acd	2027-01-02 10:44:50.803+00	{"rows": 2, "type": "BatchCommitted", "batch": 2, "version": 1}
672046a2-649b-4b3d-a056-1c5471ca7293	8	5bf6448f-dbea-40c8-9269-0f5661f78b5c	2027-01-02 10:44:50.803+00	{"type": "ImportApplied", "version": 1}
672046a2-649b-4b3d-a056-1c5471ca7293	9	edc7acbb-03ae-459c-9d1e-b9f7b1e04613	2027-01-02 10:44:50.84+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
64968963-6eff-441e-ac86-0df549494ed0	0	ea69529b-d917-438c-b4e9-23a75fe5cd51	2027-01-02 10:44:50.863+00	{"asOf": "2027-01-02T10:44:50.863Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"kind": "override", "request": {"key": "imports/64968963-6eff-441e-ac86-0df549494ed0/override.json", "bytes": 66, "checksum": "cad2766"}}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
64968963-6eff-441e-ac86-0df549494ed0	1	6160c994-d7c9-4801-9f8f-abdb1cadac03	2027-01-02 10:44:50.907+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "2", "version": 1, "planHash": "dd7166a4f7a20a908043fb57"}
64968963-6eff-441e-ac86-0df549494ed0	2	e71e5366-4e4c-4ef6-9cf8-3d6fe5af04db	2027-01-02 10:44:50.925+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "dd7166a4f7a20a908043fb57", "confirmed": []}
64968963-6eff-441e-ac86-0df549494ed0	3	d255b3ab-dfb4-4b1d-ba50-480deab86ddf	2027-01-02 10:44:50.943+00	{"type": "ApplyStarted", "batches": 1, "version": 1}
64968963-6eff-441e-ac86-0df549494ed0	4	4947c615-915c-4619-8649-861bf6e810d8	2027-01-02 10:44:50.96+00	{"rows": 1, "type": "BatchCommitted", "batch": 1, "version": 1}
64968963-6eff-441e-ac86-0df549494ed0	5	3a224bc3-ee18-4bff-8c89-48e7878f87e9	2027-01-02 10:44:50.96+00	{"type": "ImportApplied", "version": 1}
64968963-6eff-441e-ac86-0df549494ed0	6	29ee29c0-2487-416a-a7d5-0675b93cbd70	2027-01-02 10:44:50.983+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 1}
3a238d10-3824-4038-8ea6-a14a1934f63a	0	00819521-e360-4e26-bf33-daf6db0d0d01	2027-01-02 10:44:51.031+00	{"asOf": "2027-01-02T10:44:51.027Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/3a238d10-3824-4038-8ea6-a14a1934f63a/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
3a238d10-3824-4038-8ea6-a14a1934f63a	1	0cbcbc77-f2ed-4e8b-b6fc-63925e7d9fe8	2027-01-02 10:44:51.071+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/3a238d10-3824-4038-8ea6-a14a1934f63a/parser-d1508ecd-a737-4cb0-a528-dbde34b2beef/parsed-c926e2b6-4c19-402a-8c27-d28b4a5e22bf", "bytes": 2223, "checksum": "28768a98"}, "version": 1}
3a238d10-3824-4038-8ea6-a14a1934f63a	2	8da8069d-7555-4e98-bcae-7ea72c11bf95	2027-01-02 10:44:51.099+00	{"type": "ImportRejected", "counts": {"ignored": 0, "records": 1, "accepted": 0, "rejected": 1}, "report": {"key": "imports/3a238d10-3824-4038-8ea6-a14a1934f63a/validator-9d206f89-b45d-4b80-951e-0db9b622d091/report-c62c49f9-f27d-4f1e-a2fa-55f2d1826fce", "bytes": 1243, "checksum": "68bb8fe8"}, "version": 1}
4e7b2872-00ba-47c0-9392-60a5e9406e61	0	ef2d44f6-9edc-400b-be60-7144b9140428	2027-01-02 10:44:51.145+00	{"asOf": "2027-01-02T10:44:51.137Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
4e7b2872-00ba-47c0-9392-60a5e9406e61	1	7e8a0d86-6001-4f9e-b71e-eab3972ee0c8	2027-01-02 10:44:51.207+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/parser-b5f0769a-931e-44a3-8c77-1690c130386f/parsed-89a73274-748d-4b9a-8f88-bc4486ea9e1c", "bytes": 2274, "checksum": "22aacaf6"}, "version": 1}
4e7b2872-00ba-47c0-9392-60a5e9406e61	3	3e921ab0-0689-46b9-9181-b275a0ede29a	2027-01-02 10:44:51.336+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "planId": "4", "version": 1, "planHash": "39d3ad8c3beffe11dd70dfff"}
4e7b2872-00ba-47c0-9392-60a5e9406e61	2	9cb3d61f-99c0-4814-a87a-f6db5be562b4	2027-01-02 10:44:51.227+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 3, "accepted": 3, "rejected": 0}, "report": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/validator-559e1c1d-d60c-48d9-8dca-c5fc56803506/report-3f662913-32e7-411a-8865-69bd28002448", "bytes": 600, "checksum": "94eb42c4"}, "version": 1, "accepted": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/validator-559e1c1d-d60c-48d9-8dca-c5fc56803506/accepted-dcd0077c-b526-4b65-8235-032b9b575f02", "bytes": 2467, "checksum": "18e0364a"}}
4e7b2872-00ba-47c0-9392-60a5e9406e61	4	76e29af3-a80c-4eb0-af13-2266807b5c2c	2027-01-02 10:44:51.354+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "39d3ad8c3beffe11dd70dfff", "confirmed": []}
4e7b2872-00ba-47c0-9392-60a5e9406e61	5	92d6996e-6957-41c7-8757-c9a8416fc7c0	2027-01-02 10:44:51.367+00	{"type": "ApplyStarted", "batches": 2, "version": 1}
4e7b2872-00ba-47c0-9392-60a5e9406e61	6	f4de5f9e-d42d-4801-9103-3343ba101f15	2027-01-02 10:44:51.389+00	{"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}
4e7b2872-00ba-47c0-9392-60a5e9406e61	7	c6cc2a0c-6df3-4179-a3a9-308a2eb96ebf	2027-01-02 10:44:51.404+00	{"rows": 1, "type": "BatchCommitted", "batch": 2, "version": 1}
4e7b2872-00ba-47c0-9392-60a5e9406e61	8	185a3b42-ee97-485c-b494-b7082d4be725	2027-01-02 10:44:51.404+00	{"type": "ImportApplied", "version": 1}
2a484123-67f3-4ff4-8249-16a65f032e41	3	44fba471-2d82-4e24-a999-57d622b04f6a	2027-01-02 10:44:51.515+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "planId": "5", "version": 1, "planHash": "7c60fe182e888032d8a4af02"}
4e7b2872-00ba-47c0-9392-60a5e9406e61	9	77024be8-75ad-4a2f-960d-2ba67f43a86b	2027-01-02 10:44:51.426+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
2a484123-67f3-4ff4-8249-16a65f032e41	0	3df87471-683f-46c1-8f1a-57af7376060d	2027-01-02 10:44:51.443+00	{"asOf": "2027-01-02T10:44:51.440Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
2a484123-67f3-4ff4-8249-16a65f032e41	1	4bb3a3be-e4cd-4c43-8107-44debb9e783a	2027-01-02 10:44:51.469+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/parser-f02f6075-89bc-4acb-8e91-0b7da23c7d44/parsed-b142db9a-c5b0-4e2a-b39f-d1b694debab7", "bytes": 2274, "checksum": "f46ec655"}, "version": 1}
2a484123-67f3-4ff4-8249-16a65f032e41	2	c08149e9-2cef-47d0-a7c9-350be4934275	2027-01-02 10:44:51.485+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/validator-7b478c89-a2da-4295-aa9c-ac0a8a304089/report-2c1dacaf-c796-44ee-b195-13cb27916794", "bytes": 600, "checksum": "293630ed"}, "version": 1, "accepted": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/validator-7b478c89-a2da-4295-aa9c-ac0a8a304089/accepted-60b5c2cd-5656-49a5-b0c3-764bd39266ef", "bytes": 2467, "checksum": "95a6c836"}}
\.


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.migrations (id, name, run_on) FROM stdin;
1	0001_journal	2027-01-02 10:44:49.820082
2	0002_outbox	2027-01-02 10:44:49.820082
3	0003_catalogs	2027-01-02 10:44:49.820082
4	0004_change_log	2027-01-02 10:44:49.820082
5	0005_access	2027-01-02 10:44:49.820082
6	0006_fetcher	2027-01-02 10:44:49.820082
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.outbox (id, "position", at, tenant, catalog, kind, payload) FROM stdin;
1	1	2027-01-02 10:44:50.437222+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T10:44:50.434Z", "id": "d888b163-e7eb-424e-b82a-538f8d4c64ab", "event": {"asOf": "2027-01-02T10:44:50.427Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "672046a2-649b-4b3d-a056-1c5471ca7293", "position": 0}, "supplier": "acme"}
2	2	2027-01-02 10:44:50.617377+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T10:44:50.615Z", "id": "23d5a5ed-b376-43d5-80c4-268f9bf695bc", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/parser-0dee3de8-4a7d-4032-b177-b2a58be975e9/parsed-e6579694-ea79-4afa-a7a9-34edbaf7f676", "bytes": 2274, "checksum": "3329b3cd"}, "version": 1}, "importId": "672046a2-649b-4b3d-a056-1c5471ca7293", "position": 1}, "supplier": "acme"}
3	3	2027-01-02 10:44:50.653172+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T10:44:50.651Z", "id": "bb083483-63c6-4da4-8d13-fe7fbc4a32fe", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/validator-e5d59150-4723-4847-8f69-7764f6330835/report-16cb88de-7947-4087-9e63-35b1f8b6d3cb", "bytes": 600, "checksum": "7447756c"}, "version": 1, "accepted": {"key": "imports/672046a2-649b-4b3d-a056-1c5471ca7293/validator-e5d59150-4723-4847-8f69-7764f6330835/accepted-ef398a6f-ece4-44bf-8861-580ba062b317", "bytes": 2467, "checksum": "c31a7d93"}}, "importId": "672046a2-649b-4b3d-a056-1c5471ca7293", "position": 2}, "supplier": "acme"}
4	4	2027-01-02 10:44:50.70267+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T10:44:50.701Z", "id": "1947e363-fb7e-4e29-97cd-c0604e8532be", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "1", "version": 1, "planHash": "1d75168af3c5d09d93f4044d"}, "importId": "672046a2-649b-4b3d-a056-1c5471ca7293", "position": 3}, "supplier": "acme"}
5	5	2027-01-02 10:44:50.729794+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T10:44:50.727Z", "id": "349dcc8e-45ff-4f06-9cf9-037bbaaf9b25", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}, "importId": "672046a2-649b-4b3d-a056-1c5471ca7293", "position": 4}, "supplier": "acme"}
6	6	2027-01-02 10:44:50.756249+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:44:50.755Z", "id": "793547ba-cc75-4dee-a023-850c5bf7eea9", "event": {"type": "ApplyStarted", "batches": 2, "version": 1}, "importId": "672046a2-649b-4b3d-a056-1c5471ca7293", "position": 5}, "supplier": "acme"}
7	7	2027-01-02 10:44:50.780904+00	shop	products	changes	{"runId": "1", "events": 2, "supplier": "acme"}
8	8	2027-01-02 10:44:50.783177+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:44:50.782Z", "id": "87024b3f-38ff-4233-b233-3bafe1a17a00", "event": {"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "672046a2-649b-4b3d-a056-1c5471ca7293", "position": 6}, "supplier": "acme"}
9	9	2027-01-02 10:44:50.793973+00	shop	products	changes	{"runId": "2", "events": 2, "supplier": "acme"}
11	11	2027-01-02 10:44:50.804842+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T10:44:50.803Z", "id": "5bf6448f-dbea-40c8-9269-0f5661f78b5c", "event": {"type": "ImportApplied", "version": 1}, "importId": "672046a2-649b-4b3d-a056-1c5471ca7293", "position": 8}, "supplier": "acme"}
15	15	2027-01-02 10:44:50.927911+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T10:44:50.925Z", "id": "e71e5366-4e4c-4ef6-9cf8-3d6fe5af04db", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "dd7166a4f7a20a908043fb57", "confirmed": []}, "importId": "64968963-6eff-441e-ac86-0df549494ed0", "position": 2}, "supplier": "acme"}
21	21	2027-01-02 10:44:51.034116+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T10:44:51.031Z", "id": "00819521-e360-4e26-bf33-daf6db0d0d01", "event": {"asOf": "2027-01-02T10:44:51.027Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/3a238d10-3824-4038-8ea6-a14a1934f63a/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "3a238d10-3824-4038-8ea6-a14a1934f63a", "position": 0}, "supplier": "acme"}
26	26	2027-01-02 10:44:51.208215+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T10:44:51.207Z", "id": "7e8a0d86-6001-4f9e-b71e-eab3972ee0c8", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/parser-b5f0769a-931e-44a3-8c77-1690c130386f/parsed-89a73274-748d-4b9a-8f88-bc4486ea9e1c", "bytes": 2274, "checksum": "22aacaf6"}, "version": 1}, "importId": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "position": 1}, "supplier": "acme"}
28	28	2027-01-02 10:44:51.337904+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T10:44:51.336Z", "id": "3e921ab0-0689-46b9-9181-b275a0ede29a", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "planId": "4", "version": 1, "planHash": "39d3ad8c3beffe11dd70dfff"}, "importId": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "position": 3}, "supplier": "acme"}
34	34	2027-01-02 10:44:51.405667+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:44:51.404Z", "id": "c6cc2a0c-6df3-4179-a3a9-308a2eb96ebf", "event": {"rows": 1, "type": "BatchCommitted", "batch": 2, "version": 1}, "importId": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "position": 7}, "supplier": "acme"}
10	10	2027-01-02 10:44:50.804815+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:44:50.803Z", "id": "c7d8225b-f8c5-406d-8597-0fb5f0280acd", "event": {"rows": 2, "type": "BatchCommitted", "batch": 2, "version": 1}, "importId": "672046a2-649b-4b3d-a056-1c5471ca7293", "position": 7}, "supplier": "acme"}
12	12	2027-01-02 10:44:50.841676+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T10:44:50.840Z", "id": "edc7acbb-03ae-459c-9d1e-b9f7b1e04613", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "672046a2-649b-4b3d-a056-1c5471ca7293", "position": 9}, "supplier": "acme"}
13	13	2027-01-02 10:44:50.864646+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T10:44:50.863Z", "id": "ea69529b-d917-438c-b4e9-23a75fe5cd51", "event": {"asOf": "2027-01-02T10:44:50.863Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"kind": "override", "request": {"key": "imports/64968963-6eff-441e-ac86-0df549494ed0/override.json", "bytes": 66, "checksum": "cad2766"}}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "64968963-6eff-441e-ac86-0df549494ed0", "position": 0}, "supplier": "acme"}
20	20	2027-01-02 10:44:50.984857+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T10:44:50.983Z", "id": "29ee29c0-2487-416a-a7d5-0675b93cbd70", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 1}, "importId": "64968963-6eff-441e-ac86-0df549494ed0", "position": 6}, "supplier": "acme"}
27	27	2027-01-02 10:44:51.231359+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T10:44:51.227Z", "id": "9cb3d61f-99c0-4814-a87a-f6db5be562b4", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 3, "accepted": 3, "rejected": 0}, "report": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/validator-559e1c1d-d60c-48d9-8dca-c5fc56803506/report-3f662913-32e7-411a-8865-69bd28002448", "bytes": 600, "checksum": "94eb42c4"}, "version": 1, "accepted": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/validator-559e1c1d-d60c-48d9-8dca-c5fc56803506/accepted-dcd0077c-b526-4b65-8235-032b9b575f02", "bytes": 2467, "checksum": "18e0364a"}}, "importId": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "position": 2}, "supplier": "acme"}
29	29	2027-01-02 10:44:51.355242+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T10:44:51.354Z", "id": "76e29af3-a80c-4eb0-af13-2266807b5c2c", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "39d3ad8c3beffe11dd70dfff", "confirmed": []}, "importId": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "position": 4}, "supplier": "acme"}
30	30	2027-01-02 10:44:51.370625+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:44:51.367Z", "id": "92d6996e-6957-41c7-8757-c9a8416fc7c0", "event": {"type": "ApplyStarted", "batches": 2, "version": 1}, "importId": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "position": 5}, "supplier": "acme"}
31	31	2027-01-02 10:44:51.389134+00	shop	products	changes	{"runId": "5", "events": 2, "supplier": "acme"}
32	32	2027-01-02 10:44:51.393085+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:44:51.389Z", "id": "f4de5f9e-d42d-4801-9103-3343ba101f15", "event": {"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "position": 6}, "supplier": "acme"}
33	33	2027-01-02 10:44:51.404342+00	shop	products	changes	{"runId": "6", "events": 1, "supplier": "acme"}
14	14	2027-01-02 10:44:50.908636+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T10:44:50.907Z", "id": "6160c994-d7c9-4801-9f8f-abdb1cadac03", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "2", "version": 1, "planHash": "dd7166a4f7a20a908043fb57"}, "importId": "64968963-6eff-441e-ac86-0df549494ed0", "position": 1}, "supplier": "acme"}
16	16	2027-01-02 10:44:50.944926+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:44:50.943Z", "id": "d255b3ab-dfb4-4b1d-ba50-480deab86ddf", "event": {"type": "ApplyStarted", "batches": 1, "version": 1}, "importId": "64968963-6eff-441e-ac86-0df549494ed0", "position": 3}, "supplier": "acme"}
17	17	2027-01-02 10:44:50.960369+00	shop	products	changes	{"runId": "3", "events": 1, "supplier": "acme"}
18	18	2027-01-02 10:44:50.961713+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:44:50.960Z", "id": "4947c615-915c-4619-8649-861bf6e810d8", "event": {"rows": 1, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "64968963-6eff-441e-ac86-0df549494ed0", "position": 4}, "supplier": "acme"}
19	19	2027-01-02 10:44:50.961731+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T10:44:50.960Z", "id": "3a224bc3-ee18-4bff-8c89-48e7878f87e9", "event": {"type": "ImportApplied", "version": 1}, "importId": "64968963-6eff-441e-ac86-0df549494ed0", "position": 5}, "supplier": "acme"}
22	22	2027-01-02 10:44:51.072877+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T10:44:51.071Z", "id": "0cbcbc77-f2ed-4e8b-b6fc-63925e7d9fe8", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/3a238d10-3824-4038-8ea6-a14a1934f63a/parser-d1508ecd-a737-4cb0-a528-dbde34b2beef/parsed-c926e2b6-4c19-402a-8c27-d28b4a5e22bf", "bytes": 2223, "checksum": "28768a98"}, "version": 1}, "importId": "3a238d10-3824-4038-8ea6-a14a1934f63a", "position": 1}, "supplier": "acme"}
23	23	2027-01-02 10:44:51.10138+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 1, "accepted": 0, "rejected": 1, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "rejected", "recorded": {"at": "2027-01-02T10:44:51.099Z", "id": "8da8069d-7555-4e98-bcae-7ea72c11bf95", "event": {"type": "ImportRejected", "counts": {"ignored": 0, "records": 1, "accepted": 0, "rejected": 1}, "report": {"key": "imports/3a238d10-3824-4038-8ea6-a14a1934f63a/validator-9d206f89-b45d-4b80-951e-0db9b622d091/report-c62c49f9-f27d-4f1e-a2fa-55f2d1826fce", "bytes": 1243, "checksum": "68bb8fe8"}, "version": 1}, "importId": "3a238d10-3824-4038-8ea6-a14a1934f63a", "position": 2}, "supplier": "acme"}
24	24	2027-01-02 10:44:51.149068+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T10:44:51.145Z", "id": "ef2d44f6-9edc-400b-be60-7144b9140428", "event": {"asOf": "2027-01-02T10:44:51.137Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/4e7b2872-00ba-47c0-9392-60a5e9406e61/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "position": 0}, "supplier": "acme"}
25	25	2027-01-02 10:44:51.194496+00	shop	products	changes	{"runId": "4", "events": 1, "supplier": "acme"}
36	36	2027-01-02 10:44:51.427775+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T10:44:51.426Z", "id": "77024be8-75ad-4a2f-960d-2ba67f43a86b", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "position": 9}, "supplier": "acme"}
35	35	2027-01-02 10:44:51.405683+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T10:44:51.404Z", "id": "185a3b42-ee97-485c-b494-b7082d4be725", "event": {"type": "ImportApplied", "version": 1}, "importId": "4e7b2872-00ba-47c0-9392-60a5e9406e61", "position": 8}, "supplier": "acme"}
40	40	2027-01-02 10:44:51.516305+00	shop	products	import	{"feed": "acme", "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T10:44:51.515Z", "id": "44fba471-2d82-4e24-a999-57d622b04f6a", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "planId": "5", "version": 1, "planHash": "7c60fe182e888032d8a4af02"}, "importId": "2a484123-67f3-4ff4-8249-16a65f032e41", "position": 3}, "supplier": "acme"}
37	37	2027-01-02 10:44:51.444063+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T10:44:51.443Z", "id": "3df87471-683f-46c1-8f1a-57af7376060d", "event": {"asOf": "2027-01-02T10:44:51.440Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "2a484123-67f3-4ff4-8249-16a65f032e41", "position": 0}, "supplier": "acme"}
38	38	2027-01-02 10:44:51.47109+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T10:44:51.469Z", "id": "4bb3a3be-e4cd-4c43-8107-44debb9e783a", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/parser-f02f6075-89bc-4acb-8e91-0b7da23c7d44/parsed-b142db9a-c5b0-4e2a-b39f-d1b694debab7", "bytes": 2274, "checksum": "f46ec655"}, "version": 1}, "importId": "2a484123-67f3-4ff4-8249-16a65f032e41", "position": 1}, "supplier": "acme"}
39	39	2027-01-02 10:44:51.486445+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T10:44:51.485Z", "id": "c08149e9-2cef-47d0-a7c9-350be4934275", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/validator-7b478c89-a2da-4295-aa9c-ac0a8a304089/report-2c1dacaf-c796-44ee-b195-13cb27916794", "bytes": 600, "checksum": "293630ed"}, "version": 1, "accepted": {"key": "imports/2a484123-67f3-4ff4-8249-16a65f032e41/validator-7b478c89-a2da-4295-aa9c-ac0a8a304089/accepted-60b5c2cd-5656-49a5-b0c3-764bd39266ef", "bytes": 2467, "checksum": "95a6c836"}}, "importId": "2a484123-67f3-4ff4-8249-16a65f032e41", "position": 2}, "supplier": "acme"}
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
672046a2-649b-4b3d-a056-1c5471ca7293	1	b486cbda33c668002b592d95c614c28fcb438b236cf87036045300d52b36068b	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	1	2	3
672046a2-649b-4b3d-a056-1c5471ca7293	2	2bab4de7915c116530deafc00a19105636bb7e3b3c6f7df20130f8c5e226cce8	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	2	4	5
64968963-6eff-441e-ac86-0df549494ed0	1	29dc835e1167c01c40892c45994ab130156efa8302c204d1dfe7eb108a49663b	b78870a29823f8b86a7992a7ea270ca9ceee6d79a68024ba2dea6116598d8b0a	3	\N	\N
4e7b2872-00ba-47c0-9392-60a5e9406e61	1	3ca3cb95fba8398bbbb96dec57d339c634392e43fe01ed3af521892fa25c0e83	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	5	2	4
4e7b2872-00ba-47c0-9392-60a5e9406e61	2	c958dda99784db7f47cb5431878e54ab9b662121399034cbfb44fa2e32be2276	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	6	\N	\N
\.


--
-- Data for Name: retention; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.retention (periods, finished_at) FROM stdin;
{"files": "9999d", "plans": "9999d", "events": "9999d", "waiting": "9999d"}	2027-01-02 10:44:49.976363+00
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


