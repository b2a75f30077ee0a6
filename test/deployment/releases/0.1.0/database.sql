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
DECLARE
  the_tenant text := TG_ARGV[0];
  the_catalog text := TG_ARGV[1];
  supplier_column text := TG_ARGV[2];
  only_supplier text := nullif(TG_ARGV[3], '');
  tenant_column text := nullif(TG_ARGV[4], '');
  tenant_setting text := TG_ARGV[5];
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
         coalesce(only_supplier, image->>supplier_column) AS supplier
    WHERE supplier IS NOT NULL AND (tenant_column IS NULL OR image->>tenant_column = the_tenant);
  ELSIF TG_OP = 'UPDATE' THEN
    INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
    SELECT the_tenant, the_catalog, supplier, sign, image
    FROM (SELECT image, sum(sign) AS sign
          FROM (SELECT to_jsonb(replaced.*) - unlisted, -1 FROM replaced
                UNION ALL SELECT to_jsonb(written.*) - unlisted, 1 FROM written) AS images (image, sign)
          GROUP BY image HAVING sum(sign) <> 0) AS net,
         coalesce(only_supplier, image->>supplier_column) AS supplier
    WHERE supplier IS NOT NULL AND (tenant_column IS NULL OR image->>tenant_column = the_tenant);
  ELSE
    -- TRUNCATE has no transition table, and row-level security may hide the rows without the setting.
    setting_before := current_setting(tenant_setting, true);
    PERFORM set_config(tenant_setting, the_tenant, true);
    EXECUTE format(
      'INSERT INTO feedwright.outside_writes (tenant, catalog, supplier, sign, image)
       SELECT $1, $2, supplier, -1, image
       FROM (SELECT to_jsonb(t.*) - $3 AS image FROM %s AS t OFFSET 0) AS images, coalesce($4, image->>$5) AS supplier
       WHERE supplier IS NOT NULL AND ($6 IS NULL OR image->>$6 = $1)', TG_RELID::regclass)
    USING the_tenant, the_catalog, unlisted, only_supplier, supplier_column, tenant_column;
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
3b6c9daf-5b9d-488e-a53b-5cc44965a294	1	acme	2	2027-01-02 10:31:24.311+00	2027-01-02 10:31:30.55237+00	3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b	b067530a8d2148eaccca107752ebe8e35994fbf21e5b0964c4a60278953b742e	1	\N
99a602a2-9358-43b4-bcb2-5f97cab2ace7	1	acme	6	2027-01-02 10:31:35.936+00	2027-01-02 10:31:42.750136+00	e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924	cc22b0d8576588226790cd513f46cba14e26c089159e077950610ca315d7bbc7	4	{"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/validator-adc04b7f-5837-48b7-8896-73dbab326682/accepted-28ef3d1c-96f1-4a8d-adfc-9a6b0d36b8b6", "bytes": 2467, "checksum": "cfaef033"}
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
3	0	{0}	{changed,marked,field:title}	[["002"],"changed",[["title","Lamp","Our lamp",{"effect":"written","override":"set"}]],[null,{"overrides":{"title":{"supplier":"Lamp","original":"Lamp"}}}],null]\t[2,["Our lamp","20.00"],{"actor":"shop","at":"2027-01-02T10:31:33.748Z"}]\n
4	0	{2,4,0}	{changed,shadowed,marked,missing,field:title,field:price}	[["001"],"changed",[["title","Our cable","Kabel",{"effect":"shadowed"}],["price","1.50","1.60"]],[{"overrides":{"title":{"original":"Cable","supplier":"Cable"}}},{"overrides":{"title":{"original":"Cable","supplier":"Kabel"}}}],null]\t[3,["Our cable","1.60"]]\n[["003"],"changed",[["price","3.00","3.10"]]]\t[2,["Plug","3.10"]]\n[["004"],"deactivated",[]]\t[2,["Fuse","0.40"]]\n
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
1	1	1	1	0	2	2027-01-02 10:31:30.094748+00
2	1	2	1	2	4	2027-01-02 10:31:30.451665+00
3	1	3	2	0	1	2027-01-02 10:31:33.2716+00
4	1	4	3	0	1	2027-01-02 10:31:34.156708+00
5	1	5	4	0	2	2027-01-02 10:31:41.968814+00
6	1	6	4	2	3	2027-01-02 10:31:42.695648+00
\.


--
-- Data for Name: changesets; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.changesets (id, scope_id, import_id, created_at, layout, size, plan) FROM stdin;
1	1	3b6c9daf-5b9d-488e-a53b-5cc44965a294	2027-01-02 10:31:29.001746+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "publish": ["title", "price"]}	4	{"hash":"1d75168af3c5d09d93f4044d","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":0,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","contentHash":"b067530a8d2148eaccca107752ebe8e35994fbf21e5b0964c4a60278953b742e","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":3,"events":2},{"firstSeq":2,"endSeq":4,"firstRow":4,"lastRow":5,"events":2}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":4,"changed":0,"unchanged":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":4,"changed":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{},"moves":{},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared every record with the stored items."]}}
2	1	e5549e05-7abb-4e92-b069-834eaa82f36e	2027-01-02 10:31:32.552711+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "publish": ["title", "price"]}	1	{"hash":"dd7166a4f7a20a908043fb57","basis":"b78870a29823f8b86a7992a7ea270ca9ceee6d79a68024ba2dea6116598d8b0a","revision":2,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","batches":[{"firstSeq":0,"endSeq":1,"firstRow":null,"lastRow":null,"events":1}],"counts":{"records":1,"accepted":1,"rejected":0,"ignored":0,"added":0,"changed":1,"unchanged":0,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":0,"changed":1,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{"title":1},"moves":{},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items."]}}
3	1	\N	2027-01-02 10:31:33.900368+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "publish": ["title", "price"]}	1	\N
4	1	99a602a2-9358-43b4-bcb2-5f97cab2ace7	2027-01-02 10:31:37.110914+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "publish": ["title", "price"]}	3	{"hash":"d581d5d86eefb5ab03dd22e6","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":4,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","contentHash":"cc22b0d8576588226790cd513f46cba14e26c089159e077950610ca315d7bbc7","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":4,"events":2},{"firstSeq":2,"endSeq":3,"firstRow":null,"lastRow":null,"events":1}],"counts":{"records":3,"accepted":3,"rejected":0,"ignored":0,"added":0,"changed":2,"unchanged":1,"reactivated":0,"shadowed":1,"keptEmpty":0,"missing":1,"deactivated":1},"details":{"groups":{"added":0,"changed":2,"reactivated":0,"shadowed":1,"keptEmpty":0,"rejected":0,"missing":1,"skipped":0},"fields":{"price":2},"moves":{"price":[0,0,0,0,0,1,1,0,0,0]},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
5	1	c92e622a-a89b-48a2-9e86-0101a337129a	2027-01-02 10:31:48.177788+00	{"key": ["sku"], "types": {"sku": "text", "price": "decimal", "title": "text"}, "fields": ["sku", "title", "price"], "publish": ["title", "price"]}	2	{"hash":"7c60fe182e888032d8a4af02","basis":"1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded","revision":6,"captureStamp":"16708 16718.735 16716.735 16719.735 16717.735","lookupsHash":"","contentHash":"8b761741b7e70ddfd512b70cbe3dea2ed21cc8c8e45151ff09390073938f6be4","batches":[{"firstSeq":0,"endSeq":2,"firstRow":2,"lastRow":5,"events":2}],"counts":{"records":4,"accepted":4,"rejected":0,"ignored":0,"added":1,"changed":1,"unchanged":2,"reactivated":0,"shadowed":0,"keptEmpty":0,"missing":0,"deactivated":0},"details":{"groups":{"added":1,"changed":1,"reactivated":0,"shadowed":0,"keptEmpty":0,"rejected":0,"missing":0,"skipped":0},"fields":{"price":1},"moves":{"price":[0,0,0,0,0,0,1,0,0,0]},"replacedEdits":0,"problemGroups":[],"holds":[],"checks":["Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."]}}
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
shop	catalog	products	1	{"key":["sku"],"publish":["title","price"],"fields":{"sku":{"type":"text","owner":"supplier"},"title":{"type":"text","owner":"shared"},"price":{"type":"decimal","owner":"supplier","scale":2}},"rules":[]}	{"kind": "operator", "name": "root"}	2027-01-02 10:31:23.525956+00
shop	feed	acme	1	{"catalog":"products","mode":"snapshot","operation":"upsert","file":{},"onInvalid":"reject","onDuplicate":"reject","missing":{"afterFiles":1,"set":{}},"guards":{"maxMissing":"50%","maxRejected":"10%","maxJump":{}},"approval":"manual","batchRows":2}	{"kind": "operator", "name": "root"}	2027-01-02 10:31:23.525956+00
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
shop	acme	1	products	acme	{"catalog":"products","mode":"snapshot","operation":"upsert","file":{},"onInvalid":"reject","onDuplicate":"reject","missing":{"afterFiles":1,"set":{}},"guards":{"maxMissing":"50%","maxRejected":"10%","maxJump":{}},"approval":"manual","batchRows":2}	2027-01-02 10:31:23.525956+00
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
3b6c9daf-5b9d-488e-a53b-5cc44965a294	shop	products	acme	acme	reconciled	\N	2027-01-02 10:31:24.512+00	2027-01-02 10:31:31.443+00	{"id": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "asOf": "2027-01-02T10:31:24.311Z", "feed": "acme", "plan": {"id": "1", "hash": "1d75168af3c5d09d93f4044d", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/parser-ff4db82e-f566-44f2-9d4e-27ee1b91c378/parsed-c5781466-8966-467a-baef-4f13a81e4443", "bytes": 2274, "checksum": "d6a0e657"}, "report": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/validator-6517d29e-db62-4877-97e9-3dff74670685/report-7b21f388-f852-45e0-b1ad-75fffe2c7660", "bytes": 600, "checksum": "b1425523"}, "source": {"feed": "acme", "file": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 2, "committed": 2, "committedRows": 4}, "catalog": "products", "accepted": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/validator-6517d29e-db62-4877-97e9-3dff74670685/accepted-53674c12-3a0e-4792-9f4d-551dc4e113b4", "bytes": 2467, "checksum": "4d03be78"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}, "position": 9, "supplier": "acme", "updatedAt": "2027-01-02T10:31:31.443Z", "receivedAt": "2027-01-02T10:31:24.512Z", "rowsChecked": 4}
e5549e05-7abb-4e92-b069-834eaa82f36e	shop	products	acme	\N	reconciled	\N	2027-01-02 10:31:32.251+00	2027-01-02 10:31:33.432+00	{"id": "e5549e05-7abb-4e92-b069-834eaa82f36e", "asOf": "2027-01-02T10:31:32.251Z", "feed": null, "plan": {"id": "2", "hash": "dd7166a4f7a20a908043fb57", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "source": {"kind": "override", "request": {"key": "imports/e5549e05-7abb-4e92-b069-834eaa82f36e/override.json", "bytes": 66, "checksum": "cad2766"}}, "status": "reconciled", "tenant": "shop", "batches": {"total": 1, "committed": 1, "committedRows": 1}, "catalog": "products", "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "dd7166a4f7a20a908043fb57", "confirmed": []}, "position": 6, "supplier": "acme", "updatedAt": "2027-01-02T10:31:33.432Z", "receivedAt": "2027-01-02T10:31:32.251Z", "rowsChecked": 1}
01ff6582-16a0-490d-8ec7-28234afb75cb	shop	products	acme	acme	rejected	\N	2027-01-02 10:31:34.011+00	2027-01-02 10:31:35.43+00	{"id": "01ff6582-16a0-490d-8ec7-28234afb75cb", "asOf": "2027-01-02T10:31:33.800Z", "feed": "acme", "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 1, "accepted": 0, "rejected": 1, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/01ff6582-16a0-490d-8ec7-28234afb75cb/parser-fe3c7f3b-debb-44f5-ac03-57184ca251ed/parsed-b8633e6d-5a82-4c52-95d6-516a9ee3c330", "bytes": 2223, "checksum": "8bc5505"}, "report": {"key": "imports/01ff6582-16a0-490d-8ec7-28234afb75cb/validator-59b85cd5-bb78-4f8d-9705-c86210c0f8d7/report-fb977a76-2158-49ac-85a0-0474d4db8824", "bytes": 1242, "checksum": "bfc18a68"}, "source": {"feed": "acme", "file": {"key": "imports/01ff6582-16a0-490d-8ec7-28234afb75cb/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "status": "rejected", "tenant": "shop", "batches": {"total": 0, "committed": 0, "committedRows": 0}, "catalog": "products", "position": 2, "resumeAt": "received", "supplier": "acme", "updatedAt": "2027-01-02T10:31:35.430Z", "receivedAt": "2027-01-02T10:31:34.011Z"}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	shop	products	acme	acme	reconciled	\N	2027-01-02 10:31:36.045+00	2027-01-02 10:31:44.158+00	{"id": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "asOf": "2027-01-02T10:31:35.936Z", "feed": "acme", "plan": {"id": "4", "hash": "d581d5d86eefb5ab03dd22e6", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "parsed": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/parser-1dd5a3d9-7f56-4426-9a51-2e96ef282588/parsed-b6acf95e-1375-4aa0-baba-30501071a650", "bytes": 2274, "checksum": "8357af24"}, "report": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/validator-adc04b7f-5837-48b7-8896-73dbab326682/report-08f9f88a-96f3-40ed-a0cb-004e0d7df5ed", "bytes": 600, "checksum": "2d797ce7"}, "source": {"feed": "acme", "file": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "status": "reconciled", "tenant": "shop", "batches": {"total": 2, "committed": 2, "committedRows": 3}, "catalog": "products", "accepted": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/validator-adc04b7f-5837-48b7-8896-73dbab326682/accepted-28ef3d1c-96f1-4a8d-adfc-9a6b0d36b8b6", "bytes": 2467, "checksum": "cfaef033"}, "approval": {"actor": {"kind": "operator", "name": "root"}, "planHash": "d581d5d86eefb5ab03dd22e6", "confirmed": []}, "position": 9, "supplier": "acme", "updatedAt": "2027-01-02T10:31:44.158Z", "receivedAt": "2027-01-02T10:31:36.045Z", "rowsChecked": 4}
c92e622a-a89b-48a2-9e86-0101a337129a	shop	products	acme	acme	planned	\N	2027-01-02 10:31:44.976+00	2027-01-02 10:31:48.941+00	{"id": "c92e622a-a89b-48a2-9e86-0101a337129a", "asOf": "2027-01-02T10:31:44.833Z", "feed": "acme", "plan": {"id": "5", "hash": "7c60fe182e888032d8a4af02", "holds": []}, "actor": {"kind": "operator", "name": "root"}, "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "stale": {"times": 0, "unattended": 0}, "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "parsed": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/parser-caed61ca-8455-4d86-b09a-9b683237f0a3/parsed-c0b9e975-cb3c-47cb-8ced-fa6005f00601", "bytes": 2274, "checksum": "fdfad69f"}, "report": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/validator-7f6c9f27-e8da-439e-b789-102f8f3f7bfc/report-9a996428-495c-486d-93c8-98b99a2d1907", "bytes": 600, "checksum": "72385f64"}, "source": {"feed": "acme", "file": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "status": "planned", "tenant": "shop", "batches": {"total": 0, "committed": 0, "committedRows": 0}, "catalog": "products", "accepted": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/validator-7f6c9f27-e8da-439e-b789-102f8f3f7bfc/accepted-3f9fbf74-67f9-4843-8fe2-cf602d6365c8", "bytes": 2467, "checksum": "f42735b7"}, "position": 3, "supplier": "acme", "updatedAt": "2027-01-02T10:31:48.941Z", "receivedAt": "2027-01-02T10:31:44.976Z"}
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
3b6c9daf-5b9d-488e-a53b-5cc44965a294	0	3e79fad8-bfb3-495c-9606-cbfab071b97d	2027-01-02 10:31:24.512+00	{"asOf": "2027-01-02T10:31:24.311Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
3b6c9daf-5b9d-488e-a53b-5cc44965a294	1	2fdc0323-8166-4901-954e-63104f20acff	2027-01-02 10:31:28.412+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/parser-ff4db82e-f566-44f2-9d4e-27ee1b91c378/parsed-c5781466-8966-467a-baef-4f13a81e4443", "bytes": 2274, "checksum": "d6a0e657"}, "version": 1}
3b6c9daf-5b9d-488e-a53b-5cc44965a294	2	a734feb5-930a-45a0-a3db-2b63a60b06dd	2027-01-02 10:31:28.744+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/validator-6517d29e-db62-4877-97e9-3dff74670685/report-7b21f388-f852-45e0-b1ad-75fffe2c7660", "bytes": 600, "checksum": "b1425523"}, "version": 1, "accepted": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/validator-6517d29e-db62-4877-97e9-3dff74670685/accepted-53674c12-3a0e-4792-9f4d-551dc4e113b4", "bytes": 2467, "checksum": "4d03be78"}}
3b6c9daf-5b9d-488e-a53b-5cc44965a294	3	64e460e7-eda4-4abe-a239-7a6e15edfe2a	2027-01-02 10:31:29.177+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "1", "version": 1, "planHash": "1d75168af3c5d09d93f4044d"}
3b6c9daf-5b9d-488e-a53b-5cc44965a294	4	d34f6d4b-9a83-4ed5-a5d7-a501d935562e	2027-01-02 10:31:29.486+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}
3b6c9daf-5b9d-488e-a53b-5cc44965a294	5	c589ad6c-0fa1-4b06-9bed-a838b0a74284	2027-01-02 10:31:29.831+00	{"type": "ApplyStarted", "batches": 2, "version": 1}
3b6c9daf-5b9d-488e-a53b-5cc44965a294	6	131de13c-df14-45bd-bc0b-62c70ac2827b	2027-01-02 10:31:30.152+00	{"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}
3b6c9daf-5b9d-488e-a53b-5cc44965a294	7	a231f98f-f40f-47b1-9ed7-2aaca5bc7adc	2027-01-02 10:31:30.569+00	{"rows": 2, "type": "BatchCommitted", "batch": 2, "version": 1}
3b6c9daf-5b9d-488e-a53b-5cc44965a294	8	69eadc93-7168-43da-94bb-660847bbf65b	2027-01-02 10:31:30.569+00	{"type": "ImportApplied", "version": 1}
3b6c9daf-5b9d-488e-a53b-5cc44965a294	9	75aea33d-8026-48d7-aa71-2fb87fb74352	2027-01-02 10:31:31.443+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
e5549e05-7abb-4e92-b069-834eaa82f36e	0	102e8e23-058f-40b6-835d-347e0b8e4bc1	2027-01-02 10:31:32.251+00	{"asOf": "2027-01-02T10:31:32.251Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"kind": "override", "request": {"key": "imports/e5549e05-7abb-4e92-b069-834eaa82f36e/override.json", "bytes": 66, "checksum": "cad2766"}}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
e5549e05-7abb-4e92-b069-834eaa82f36e	1	68830621-3429-4a53-8865-6ca72761605d	2027-01-02 10:31:32.831+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "2", "version": 1, "planHash": "dd7166a4f7a20a908043fb57"}
e5549e05-7abb-4e92-b069-834eaa82f36e	2	02caf29c-2eb3-420e-bbaa-3d11b7e696c9	2027-01-02 10:31:33.113+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "dd7166a4f7a20a908043fb57", "confirmed": []}
e5549e05-7abb-4e92-b069-834eaa82f36e	3	c218d8c9-9cc2-4d6c-8c78-5950b3e1c0f2	2027-01-02 10:31:33.219+00	{"type": "ApplyStarted", "batches": 1, "version": 1}
e5549e05-7abb-4e92-b069-834eaa82f36e	4	3df50e7c-1dcd-4eac-8fa0-a85bc9d6d1a5	2027-01-02 10:31:33.284+00	{"rows": 1, "type": "BatchCommitted", "batch": 1, "version": 1}
e5549e05-7abb-4e92-b069-834eaa82f36e	5	153459f8-4769-4c3b-82c1-db12fd18dfa4	2027-01-02 10:31:33.284+00	{"type": "ImportApplied", "version": 1}
e5549e05-7abb-4e92-b069-834eaa82f36e	6	37fbd806-fe5f-4e80-a1ba-9f43215021f3	2027-01-02 10:31:33.432+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 1}
01ff6582-16a0-490d-8ec7-28234afb75cb	0	8344e78a-bb33-4bf3-a934-0a43dc31a459	2027-01-02 10:31:34.011+00	{"asOf": "2027-01-02T10:31:33.800Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/01ff6582-16a0-490d-8ec7-28234afb75cb/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
01ff6582-16a0-490d-8ec7-28234afb75cb	1	e6311c5d-7342-49cf-b85d-d83443b24367	2027-01-02 10:31:34.837+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/01ff6582-16a0-490d-8ec7-28234afb75cb/parser-fe3c7f3b-debb-44f5-ac03-57184ca251ed/parsed-b8633e6d-5a82-4c52-95d6-516a9ee3c330", "bytes": 2223, "checksum": "8bc5505"}, "version": 1}
01ff6582-16a0-490d-8ec7-28234afb75cb	2	d90c382b-fa64-463c-b9b2-72a04f4195f1	2027-01-02 10:31:35.43+00	{"type": "ImportRejected", "counts": {"ignored": 0, "records": 1, "accepted": 0, "rejected": 1}, "report": {"key": "imports/01ff6582-16a0-490d-8ec7-28234afb75cb/validator-59b85cd5-bb78-4f8d-9705-c86210c0f8d7/report-fb977a76-2158-49ac-85a0-0474d4db8824", "bytes": 1242, "checksum": "bfc18a68"}, "version": 1}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	0	9238b3fa-2d60-4fd1-a43a-526d864c054b	2027-01-02 10:31:36.045+00	{"asOf": "2027-01-02T10:31:35.936Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	1	96d7af45-0be3-48e8-a41d-63f01aeccf20	2027-01-02 10:31:36.324+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/parser-1dd5a3d9-7f56-4426-9a51-2e96ef282588/parsed-b6acf95e-1375-4aa0-baba-30501071a650", "bytes": 2274, "checksum": "8357af24"}, "version": 1}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	4	9458b597-f868-4754-ab6a-c8858a5e4c06	2027-01-02 10:31:40.741+00	{"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "d581d5d86eefb5ab03dd22e6", "confirmed": []}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	5	625af729-14c8-45ae-8169-a8a367bd4c22	2027-01-02 10:31:40.858+00	{"type": "ApplyStarted", "batches": 2, "version": 1}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	6	f8bd3f5e-c8f8-4537-9a6c-073857d9a53e	2027-01-02 10:31:41.97+00	{"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	2	4b96027d-af0a-48c8-9f65-4e07c6e96a30	2027-01-02 10:31:36.716+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 3, "accepted": 3, "rejected": 0}, "report": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/validator-adc04b7f-5837-48b7-8896-73dbab326682/report-08f9f88a-96f3-40ed-a0cb-004e0d7df5ed", "bytes": 600, "checksum": "2d797ce7"}, "version": 1, "accepted": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/validator-adc04b7f-5837-48b7-8896-73dbab326682/accepted-28ef3d1c-96f1-4a8d-adfc-9a6b0d36b8b6", "bytes": 2467, "checksum": "cfaef033"}}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	3	dad56f7e-ec13-42f2-bfb8-f89a0a4869c7	2027-01-02 10:31:40.473+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "planId": "4", "version": 1, "planHash": "d581d5d86eefb5ab03dd22e6"}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	9	8664c431-5e13-49ca-8c38-eefe5b89a9f6	2027-01-02 10:31:44.158+00	{"type": "ImportReconciled", "version": 1, "rowsChecked": 4}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	7	b85d002f-d67d-42a9-bfbc-aad80ffc2396	2027-01-02 10:31:42.754+00	{"rows": 1, "type": "BatchCommitted", "batch": 2, "version": 1}
99a602a2-9358-43b4-bcb2-5f97cab2ace7	8	c6455f10-81e4-426e-9413-f5680b3f40f5	2027-01-02 10:31:42.754+00	{"type": "ImportApplied", "version": 1}
c92e622a-a89b-48a2-9e86-0101a337129a	0	d620e9f0-ab1e-48e0-892f-be41b941f2a8	2027-01-02 10:31:44.976+00	{"asOf": "2027-01-02T10:31:44.833Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}
c92e622a-a89b-48a2-9e86-0101a337129a	1	550c58ab-66f7-4646-b9cd-264afe385232	2027-01-02 10:31:46.811+00	{"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/parser-caed61ca-8455-4d86-b09a-9b683237f0a3/parsed-c0b9e975-cb3c-47cb-8ced-fa6005f00601", "bytes": 2274, "checksum": "fdfad69f"}, "version": 1}
c92e622a-a89b-48a2-9e86-0101a337129a	3	8f11875f-a827-4cb5-9ffb-aa0127254174	2027-01-02 10:31:48.941+00	{"type": "PlanComputed", "holds": [], "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "planId": "5", "version": 1, "planHash": "7c60fe182e888032d8a4af02"}
c92e622a-a89b-48a2-9e86-0101a337129a	2	6b0aaccb-b740-48d8-9c02-b829dd81edb7	2027-01-02 10:31:47.436+00	{"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/validator-7f6c9f27-e8da-439e-b789-102f8f3f7bfc/report-9a996428-495c-486d-93c8-98b99a2d1907", "bytes": 600, "checksum": "72385f64"}, "version": 1, "accepted": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/validator-7f6c9f27-e8da-439e-b789-102f8f3f7bfc/accepted-3f9fbf74-67f9-4843-8fe2-cf602d6365c8", "bytes": 2467, "checksum": "f42735b7"}}
\.


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.migrations (id, name, run_on) FROM stdin;
1	0001_journal	2027-01-02 10:31:17.289017
2	0002_outbox	2027-01-02 10:31:17.289017
3	0003_catalogs	2027-01-02 10:31:17.289017
4	0004_change_log	2027-01-02 10:31:17.289017
5	0005_access	2027-01-02 10:31:17.289017
6	0006_fetcher	2027-01-02 10:31:17.289017
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.outbox (id, "position", at, tenant, catalog, kind, payload) FROM stdin;
1	1	2027-01-02 10:31:24.627224+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T10:31:24.512Z", "id": "3e79fad8-bfb3-495c-9606-cbfab071b97d", "event": {"asOf": "2027-01-02T10:31:24.311Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/upload", "bytes": 68, "checksum": "7408c6e6"}, "kind": "file", "sha256": "3514957dd37df965ab360de9d81eb689f48cbed653ad4c4a9ae9695c4aa53c5b", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "position": 0}, "supplier": "acme"}
2	2	2027-01-02 10:31:28.437553+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T10:31:28.412Z", "id": "2fdc0323-8166-4901-954e-63104f20acff", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/parser-ff4db82e-f566-44f2-9d4e-27ee1b91c378/parsed-c5781466-8966-467a-baef-4f13a81e4443", "bytes": 2274, "checksum": "d6a0e657"}, "version": 1}, "importId": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "position": 1}, "supplier": "acme"}
3	3	2027-01-02 10:31:28.752983+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T10:31:28.744Z", "id": "a734feb5-930a-45a0-a3db-2b63a60b06dd", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/validator-6517d29e-db62-4877-97e9-3dff74670685/report-7b21f388-f852-45e0-b1ad-75fffe2c7660", "bytes": 600, "checksum": "b1425523"}, "version": 1, "accepted": {"key": "imports/3b6c9daf-5b9d-488e-a53b-5cc44965a294/validator-6517d29e-db62-4877-97e9-3dff74670685/accepted-53674c12-3a0e-4792-9f4d-551dc4e113b4", "bytes": 2467, "checksum": "4d03be78"}}, "importId": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "position": 2}, "supplier": "acme"}
4	4	2027-01-02 10:31:29.186512+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T10:31:29.177Z", "id": "64e460e7-eda4-4abe-a239-7a6e15edfe2a", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "1", "version": 1, "planHash": "1d75168af3c5d09d93f4044d"}, "importId": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "position": 3}, "supplier": "acme"}
5	5	2027-01-02 10:31:29.491868+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T10:31:29.486Z", "id": "d34f6d4b-9a83-4ed5-a5d7-a501d935562e", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "1d75168af3c5d09d93f4044d", "confirmed": []}, "importId": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "position": 4}, "supplier": "acme"}
6	6	2027-01-02 10:31:29.85788+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:31:29.831Z", "id": "c589ad6c-0fa1-4b06-9bed-a838b0a74284", "event": {"type": "ApplyStarted", "batches": 2, "version": 1}, "importId": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "position": 5}, "supplier": "acme"}
7	7	2027-01-02 10:31:30.10234+00	shop	products	changes	{"runId": "1", "events": 2, "supplier": "acme"}
8	8	2027-01-02 10:31:30.168586+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:31:30.152Z", "id": "131de13c-df14-45bd-bc0b-62c70ac2827b", "event": {"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "position": 6}, "supplier": "acme"}
9	9	2027-01-02 10:31:30.47224+00	shop	products	changes	{"runId": "2", "events": 2, "supplier": "acme"}
10	10	2027-01-02 10:31:30.639288+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:31:30.569Z", "id": "a231f98f-f40f-47b1-9ed7-2aaca5bc7adc", "event": {"rows": 2, "type": "BatchCommitted", "batch": 2, "version": 1}, "importId": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "position": 7}, "supplier": "acme"}
11	11	2027-01-02 10:31:30.639337+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T10:31:30.569Z", "id": "69eadc93-7168-43da-94bb-660847bbf65b", "event": {"type": "ImportApplied", "version": 1}, "importId": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "position": 8}, "supplier": "acme"}
14	14	2027-01-02 10:31:32.860367+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T10:31:32.831Z", "id": "68830621-3429-4a53-8865-6ca72761605d", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "planId": "2", "version": 1, "planHash": "dd7166a4f7a20a908043fb57"}, "importId": "e5549e05-7abb-4e92-b069-834eaa82f36e", "position": 1}, "supplier": "acme"}
22	22	2027-01-02 10:31:34.208965+00	shop	products	changes	{"runId": "4", "events": 1, "supplier": "acme"}
23	23	2027-01-02 10:31:34.867766+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T10:31:34.837Z", "id": "e6311c5d-7342-49cf-b85d-d83443b24367", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/01ff6582-16a0-490d-8ec7-28234afb75cb/parser-fe3c7f3b-debb-44f5-ac03-57184ca251ed/parsed-b8633e6d-5a82-4c52-95d6-516a9ee3c330", "bytes": 2223, "checksum": "8bc5505"}, "version": 1}, "importId": "01ff6582-16a0-490d-8ec7-28234afb75cb", "position": 1}, "supplier": "acme"}
12	12	2027-01-02 10:31:31.519754+00	shop	products	import	{"feed": "acme", "counts": {"added": 4, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T10:31:31.443Z", "id": "75aea33d-8026-48d7-aa71-2fb87fb74352", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "3b6c9daf-5b9d-488e-a53b-5cc44965a294", "position": 9}, "supplier": "acme"}
13	13	2027-01-02 10:31:32.283613+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T10:31:32.251Z", "id": "102e8e23-058f-40b6-835d-347e0b8e4bc1", "event": {"asOf": "2027-01-02T10:31:32.251Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"kind": "override", "request": {"key": "imports/e5549e05-7abb-4e92-b069-834eaa82f36e/override.json", "bytes": 66, "checksum": "cad2766"}}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "e5549e05-7abb-4e92-b069-834eaa82f36e", "position": 0}, "supplier": "acme"}
15	15	2027-01-02 10:31:33.117857+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T10:31:33.113Z", "id": "02caf29c-2eb3-420e-bbaa-3d11b7e696c9", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "dd7166a4f7a20a908043fb57", "confirmed": []}, "importId": "e5549e05-7abb-4e92-b069-834eaa82f36e", "position": 2}, "supplier": "acme"}
16	16	2027-01-02 10:31:33.221172+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:31:33.219Z", "id": "c218d8c9-9cc2-4d6c-8c78-5950b3e1c0f2", "event": {"type": "ApplyStarted", "batches": 1, "version": 1}, "importId": "e5549e05-7abb-4e92-b069-834eaa82f36e", "position": 3}, "supplier": "acme"}
17	17	2027-01-02 10:31:33.276413+00	shop	products	changes	{"runId": "3", "events": 1, "supplier": "acme"}
18	18	2027-01-02 10:31:33.333475+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:31:33.284Z", "id": "3df50e7c-1dcd-4eac-8fa0-a85bc9d6d1a5", "event": {"rows": 1, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "e5549e05-7abb-4e92-b069-834eaa82f36e", "position": 4}, "supplier": "acme"}
19	19	2027-01-02 10:31:33.333504+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T10:31:33.284Z", "id": "153459f8-4769-4c3b-82c1-db12fd18dfa4", "event": {"type": "ImportApplied", "version": 1}, "importId": "e5549e05-7abb-4e92-b069-834eaa82f36e", "position": 5}, "supplier": "acme"}
20	20	2027-01-02 10:31:33.435669+00	shop	products	import	{"feed": null, "counts": {"added": 0, "changed": 1, "ignored": 0, "missing": 0, "records": 1, "accepted": 1, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T10:31:33.432Z", "id": "37fbd806-fe5f-4e80-a1ba-9f43215021f3", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 1}, "importId": "e5549e05-7abb-4e92-b069-834eaa82f36e", "position": 6}, "supplier": "acme"}
21	21	2027-01-02 10:31:34.050147+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T10:31:34.011Z", "id": "8344e78a-bb33-4bf3-a934-0a43dc31a459", "event": {"asOf": "2027-01-02T10:31:33.800Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/01ff6582-16a0-490d-8ec7-28234afb75cb/upload", "bytes": 31, "checksum": "85201389"}, "kind": "file", "sha256": "0da803d48ac0bf8664898c07b0800139f27f9a36ae85701833e444a132579d73", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "01ff6582-16a0-490d-8ec7-28234afb75cb", "position": 0}, "supplier": "acme"}
24	24	2027-01-02 10:31:35.542631+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 1, "accepted": 0, "rejected": 1, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "rejected", "recorded": {"at": "2027-01-02T10:31:35.430Z", "id": "d90c382b-fa64-463c-b9b2-72a04f4195f1", "event": {"type": "ImportRejected", "counts": {"ignored": 0, "records": 1, "accepted": 0, "rejected": 1}, "report": {"key": "imports/01ff6582-16a0-490d-8ec7-28234afb75cb/validator-59b85cd5-bb78-4f8d-9705-c86210c0f8d7/report-fb977a76-2158-49ac-85a0-0474d4db8824", "bytes": 1242, "checksum": "bfc18a68"}, "version": 1}, "importId": "01ff6582-16a0-490d-8ec7-28234afb75cb", "position": 2}, "supplier": "acme"}
25	25	2027-01-02 10:31:36.072896+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T10:31:36.045Z", "id": "9238b3fa-2d60-4fd1-a43a-526d864c054b", "event": {"asOf": "2027-01-02T10:31:35.936Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/upload", "bytes": 57, "checksum": "aea751dd"}, "kind": "file", "sha256": "e53fe82406e09690af15bfa0aa0276b6e5d7bcb388b289d53ce176acbfb7e924", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "position": 0}, "supplier": "acme"}
26	26	2027-01-02 10:31:36.327575+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T10:31:36.324Z", "id": "96d7af45-0be3-48e8-a41d-63f01aeccf20", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/parser-1dd5a3d9-7f56-4426-9a51-2e96ef282588/parsed-b6acf95e-1375-4aa0-baba-30501071a650", "bytes": 2274, "checksum": "8357af24"}, "version": 1}, "importId": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "position": 1}, "supplier": "acme"}
27	27	2027-01-02 10:31:36.832448+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T10:31:36.716Z", "id": "4b96027d-af0a-48c8-9f65-4e07c6e96a30", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 3, "accepted": 3, "rejected": 0}, "report": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/validator-adc04b7f-5837-48b7-8896-73dbab326682/report-08f9f88a-96f3-40ed-a0cb-004e0d7df5ed", "bytes": 600, "checksum": "2d797ce7"}, "version": 1, "accepted": {"key": "imports/99a602a2-9358-43b4-bcb2-5f97cab2ace7/validator-adc04b7f-5837-48b7-8896-73dbab326682/accepted-28ef3d1c-96f1-4a8d-adfc-9a6b0d36b8b6", "bytes": 2467, "checksum": "cfaef033"}}, "importId": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "position": 2}, "supplier": "acme"}
28	28	2027-01-02 10:31:40.474658+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T10:31:40.473Z", "id": "dad56f7e-ec13-42f2-bfb8-f89a0a4869c7", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "planId": "4", "version": 1, "planHash": "d581d5d86eefb5ab03dd22e6"}, "importId": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "position": 3}, "supplier": "acme"}
36	36	2027-01-02 10:31:44.201047+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "reconciled", "recorded": {"at": "2027-01-02T10:31:44.158Z", "id": "8664c431-5e13-49ca-8c38-eefe5b89a9f6", "event": {"type": "ImportReconciled", "version": 1, "rowsChecked": 4}, "importId": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "position": 9}, "supplier": "acme"}
29	29	2027-01-02 10:31:40.75365+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "approved", "recorded": {"at": "2027-01-02T10:31:40.741Z", "id": "9458b597-f868-4754-ab6a-c8858a5e4c06", "event": {"type": "PlanApproved", "actor": {"kind": "operator", "name": "root"}, "version": 1, "planHash": "d581d5d86eefb5ab03dd22e6", "confirmed": []}, "importId": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "position": 4}, "supplier": "acme"}
30	30	2027-01-02 10:31:40.955706+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:31:40.858Z", "id": "625af729-14c8-45ae-8169-a8a367bd4c22", "event": {"type": "ApplyStarted", "batches": 2, "version": 1}, "importId": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "position": 5}, "supplier": "acme"}
31	31	2027-01-02 10:31:41.969405+00	shop	products	changes	{"runId": "5", "events": 2, "supplier": "acme"}
32	32	2027-01-02 10:31:42.037867+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:31:41.970Z", "id": "f8bd3f5e-c8f8-4537-9a6c-073857d9a53e", "event": {"rows": 2, "type": "BatchCommitted", "batch": 1, "version": 1}, "importId": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "position": 6}, "supplier": "acme"}
33	33	2027-01-02 10:31:42.698165+00	shop	products	changes	{"runId": "6", "events": 1, "supplier": "acme"}
34	34	2027-01-02 10:31:42.847775+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applying", "recorded": {"at": "2027-01-02T10:31:42.754Z", "id": "b85d002f-d67d-42a9-bfbc-aad80ffc2396", "event": {"rows": 1, "type": "BatchCommitted", "batch": 2, "version": 1}, "importId": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "position": 7}, "supplier": "acme"}
35	35	2027-01-02 10:31:42.847806+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 2, "ignored": 0, "missing": 1, "records": 3, "accepted": 3, "rejected": 0, "shadowed": 1, "keptEmpty": 0, "unchanged": 1, "deactivated": 1, "reactivated": 0}, "status": "applied", "recorded": {"at": "2027-01-02T10:31:42.754Z", "id": "c6455f10-81e4-426e-9413-f5680b3f40f5", "event": {"type": "ImportApplied", "version": 1}, "importId": "99a602a2-9358-43b4-bcb2-5f97cab2ace7", "position": 8}, "supplier": "acme"}
37	37	2027-01-02 10:31:45.009075+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "received", "recorded": {"at": "2027-01-02T10:31:44.976Z", "id": "d620e9f0-ab1e-48e0-892f-be41b941f2a8", "event": {"asOf": "2027-01-02T10:31:44.833Z", "type": "ImportReceived", "actor": {"kind": "operator", "name": "root"}, "source": {"feed": "acme", "file": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/upload", "bytes": 68, "checksum": "9a5e1557"}, "kind": "file", "sha256": "6b36a20c03e1a2ce682996f8fd24d944d23d9b37995d10ed0345bd13d52f7e91", "fileName": "prices.csv"}, "tenant": "shop", "catalog": "products", "version": 1, "supplier": "acme"}, "importId": "c92e622a-a89b-48a2-9e86-0101a337129a", "position": 0}, "supplier": "acme"}
38	38	2027-01-02 10:31:46.914225+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 0, "accepted": 0, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "parsed", "recorded": {"at": "2027-01-02T10:31:46.811Z", "id": "550c58ab-66f7-4646-b9cd-264afe385232", "event": {"type": "FileParsed", "basis": "1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded", "parsed": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/parser-caed61ca-8455-4d86-b09a-9b683237f0a3/parsed-c0b9e975-cb3c-47cb-8ced-fa6005f00601", "bytes": 2274, "checksum": "fdfad69f"}, "version": 1}, "importId": "c92e622a-a89b-48a2-9e86-0101a337129a", "position": 1}, "supplier": "acme"}
39	39	2027-01-02 10:31:47.495439+00	shop	products	import	{"feed": "acme", "counts": {"added": 0, "changed": 0, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 0, "deactivated": 0, "reactivated": 0}, "status": "validated", "recorded": {"at": "2027-01-02T10:31:47.436Z", "id": "6b0aaccb-b740-48d8-9c02-b829dd81edb7", "event": {"type": "RecordsValidated", "counts": {"ignored": 0, "records": 4, "accepted": 4, "rejected": 0}, "report": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/validator-7f6c9f27-e8da-439e-b789-102f8f3f7bfc/report-9a996428-495c-486d-93c8-98b99a2d1907", "bytes": 600, "checksum": "72385f64"}, "version": 1, "accepted": {"key": "imports/c92e622a-a89b-48a2-9e86-0101a337129a/validator-7f6c9f27-e8da-439e-b789-102f8f3f7bfc/accepted-3f9fbf74-67f9-4843-8fe2-cf602d6365c8", "bytes": 2467, "checksum": "f42735b7"}}, "importId": "c92e622a-a89b-48a2-9e86-0101a337129a", "position": 2}, "supplier": "acme"}
40	40	2027-01-02 10:31:48.961745+00	shop	products	import	{"feed": "acme", "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "status": "planned", "recorded": {"at": "2027-01-02T10:31:48.941Z", "id": "8f11875f-a827-4cb5-9ffb-aa0127254174", "event": {"type": "PlanComputed", "holds": [], "counts": {"added": 1, "changed": 1, "ignored": 0, "missing": 0, "records": 4, "accepted": 4, "rejected": 0, "shadowed": 0, "keptEmpty": 0, "unchanged": 2, "deactivated": 0, "reactivated": 0}, "planId": "5", "version": 1, "planHash": "7c60fe182e888032d8a4af02"}, "importId": "c92e622a-a89b-48a2-9e86-0101a337129a", "position": 3}, "supplier": "acme"}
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
3b6c9daf-5b9d-488e-a53b-5cc44965a294	1	b486cbda33c668002b592d95c614c28fcb438b236cf87036045300d52b36068b	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	1	2	3
3b6c9daf-5b9d-488e-a53b-5cc44965a294	2	2bab4de7915c116530deafc00a19105636bb7e3b3c6f7df20130f8c5e226cce8	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	2	4	5
e5549e05-7abb-4e92-b069-834eaa82f36e	1	29dc835e1167c01c40892c45994ab130156efa8302c204d1dfe7eb108a49663b	b78870a29823f8b86a7992a7ea270ca9ceee6d79a68024ba2dea6116598d8b0a	3	\N	\N
99a602a2-9358-43b4-bcb2-5f97cab2ace7	1	cbb88f0d5c7b508e69fce9ce81311cd79de6012262b76dfb05a537215a9cff51	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	5	2	4
99a602a2-9358-43b4-bcb2-5f97cab2ace7	2	7492942ba27b8aa291f810c0fe40e79ee13eaffba54ad289c78766abac109e8b	1a529af82dd5854396711fdb36ce18c60044f58f32eb2142253634355408eded	6	\N	\N
\.


--
-- Data for Name: retention; Type: TABLE DATA; Schema: feedwright; Owner: -
--

COPY feedwright.retention (periods, finished_at) FROM stdin;
{"files": "9999d", "plans": "9999d", "events": "9999d", "waiting": "9999d"}	2027-01-02 10:31:18.997365+00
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

CREATE TRIGGER feedwright_20c6ed94de83_delete AFTER DELETE ON feedwright_shop.products REFERENCING OLD TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","price","sku","title"}');

ALTER TABLE feedwright_shop.products ENABLE ALWAYS TRIGGER feedwright_20c6ed94de83_delete;


--
-- Name: products feedwright_20c6ed94de83_insert; Type: TRIGGER; Schema: feedwright_shop; Owner: -
--

CREATE TRIGGER feedwright_20c6ed94de83_insert AFTER INSERT ON feedwright_shop.products REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","price","sku","title"}');

ALTER TABLE feedwright_shop.products ENABLE ALWAYS TRIGGER feedwright_20c6ed94de83_insert;


--
-- Name: products feedwright_20c6ed94de83_truncate; Type: TRIGGER; Schema: feedwright_shop; Owner: -
--

CREATE TRIGGER feedwright_20c6ed94de83_truncate BEFORE TRUNCATE ON feedwright_shop.products FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","price","sku","title"}');

ALTER TABLE feedwright_shop.products ENABLE ALWAYS TRIGGER feedwright_20c6ed94de83_truncate;


--
-- Name: products feedwright_20c6ed94de83_update; Type: TRIGGER; Schema: feedwright_shop; Owner: -
--

CREATE TRIGGER feedwright_20c6ed94de83_update AFTER UPDATE ON feedwright_shop.products REFERENCING OLD TABLE AS replaced NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION feedwright.capture_writes('shop', 'products', '_supplier', '', '', 'feedwright.tenant', '{"_active","_supplier","price","sku","title"}');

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


