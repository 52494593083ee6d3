--
-- PostgreSQL database dump
--


-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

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
-- Name: commit_changes(uuid, uuid, uuid, bigint, bigint, text, text, text, text, text, text, text, text, text, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.commit_changes(committer uuid, head_id uuid, new_id uuid, first bigint, last bigint, log_lines text, live_names text, live_documents text, gone_names text, ended_names text, ended_revisions text, ended_documents text, stretches text, terms text, configuration jsonb) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $_$
DECLARE
    edited record;
    turn uuid := (SELECT server FROM commit_turns WHERE expires_at > now() ORDER BY asked_at, server LIMIT 1);
BEGIN
    IF turn <> committer OR
       (SELECT id FROM change_log ORDER BY first_revision DESC LIMIT 1) IS DISTINCT FROM head_id THEN
        RETURN false;
    END IF;
    INSERT INTO change_log VALUES (first, last, new_id, now(), log_lines) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    IF turn = committer THEN
        UPDATE commit_turns SET expires_at = '-infinity' WHERE server = committer;
    END IF;

    IF gone_names <> '' THEN
        DELETE FROM allocations WHERE name = ANY (lines(gone_names));
    END IF;
    IF live_names <> '' THEN
        INSERT INTO allocations SELECT * FROM unnest(lines(live_names), lines(live_documents)::json[]);
    END IF;
    IF ended_names <> '' THEN
        INSERT INTO allocation_history (name, revision, document)
        SELECT * FROM unnest(lines(ended_names), lines(ended_revisions)::bigint[], lines(ended_documents)::json[]);
    END IF;

    IF stretches <> '' THEN
        INSERT INTO usage_stretches
        SELECT * FROM json_populate_recordset(NULL::usage_stretches, ('[' || stretches || ']')::json);
    END IF;
    IF terms <> '' THEN
        INSERT INTO usage_terms SELECT * FROM json_populate_recordset(NULL::usage_terms, ('[' || terms || ']')::json);
    END IF;

    IF configuration <> '{}' THEN
        FOR edited IN SELECT * FROM jsonb_each(configuration) LOOP
            EXECUTE format(
                'WITH gone AS (DELETE FROM %1$I WHERE name IN (SELECT key FROM jsonb_each($1) WHERE value = ''null''))
                 INSERT INTO %1$I SELECT key, value FROM jsonb_each($1) WHERE value <> ''null''
                 ON CONFLICT (name) DO UPDATE SET document = excluded.document', edited.key)
            USING edited.value;
        END LOOP;
    END IF;
    PERFORM pg_notify('allot', last::text);
    RETURN true;
END
$_$;


--
-- Name: lines(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.lines(text) RETURNS text[]
    LANGUAGE sql IMMUTABLE
    AS $_$ SELECT string_to_array($1, E'\n') $_$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: accelerator_specs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.accelerator_specs (
    name text NOT NULL,
    document jsonb NOT NULL,
    type text GENERATED ALWAYS AS ((document ->> 'type'::text)) STORED
);


--
-- Name: accelerator_types; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.accelerator_types (
    name text NOT NULL,
    document jsonb NOT NULL
);


--
-- Name: allocation_history; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.allocation_history (
    name text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    ended_at timestamp with time zone DEFAULT now() NOT NULL,
    document json NOT NULL
);


--
-- Name: allocations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.allocations (
    name text NOT NULL COLLATE pg_catalog."C",
    document json NOT NULL
);


--
-- Name: change_log; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.change_log (
    first_revision bigint NOT NULL,
    last_revision bigint NOT NULL,
    id uuid NOT NULL,
    committed_at timestamp with time zone DEFAULT now() NOT NULL,
    changes text NOT NULL
);
ALTER TABLE ONLY public.change_log ALTER COLUMN changes SET STORAGE EXTERNAL;


--
-- Name: clusters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.clusters (
    name text NOT NULL,
    document jsonb NOT NULL
);


--
-- Name: commit_turns; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.commit_turns (
    server uuid NOT NULL,
    asked_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: leadership; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.leadership (
    server uuid,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: node_pools; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.node_pools (
    name text NOT NULL,
    document jsonb NOT NULL,
    cluster text GENERATED ALWAYS AS ((document ->> 'cluster'::text)) STORED,
    accelerator_spec text GENERATED ALWAYS AS ((document ->> 'acceleratorSpec'::text)) STORED,
    sharing_config text GENERATED ALWAYS AS ((document ->> 'sharingConfig'::text)) STORED
);


--
-- Name: node_sightings; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.node_sightings (
    node_uid text NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    applied_version text,
    server uuid NOT NULL,
    shared_at timestamp with time zone NOT NULL
);


--
-- Name: nodes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.nodes (
    name text NOT NULL,
    document jsonb NOT NULL,
    node_pool text GENERATED ALWAYS AS ((document ->> 'nodePool'::text)) STORED
);


--
-- Name: priority_classes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.priority_classes (
    name text NOT NULL,
    document jsonb NOT NULL
);


--
-- Name: schema_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.schema_migrations (
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: sharing_configs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sharing_configs (
    name text NOT NULL,
    document jsonb NOT NULL
);


--
-- Name: team_quotas; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.team_quotas (
    name text NOT NULL,
    document jsonb NOT NULL,
    parent text GENERATED ALWAYS AS ((document ->> 'parent'::text)) STORED
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    name text NOT NULL,
    document jsonb NOT NULL,
    team text GENERATED ALWAYS AS ((document ->> 'team'::text)) STORED,
    cluster text GENERATED ALWAYS AS ((document ->> 'cluster'::text)) STORED,
    node_pool text GENERATED ALWAYS AS ((document ->> 'nodePool'::text)) STORED,
    node text GENERATED ALWAYS AS ((document ->> 'node'::text)) STORED
);


--
-- Name: usage_days; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_days (
    day bigint NOT NULL,
    team text NOT NULL COLLATE pg_catalog."C",
    node_pool text NOT NULL COLLATE pg_catalog."C",
    gpu_hours double precision NOT NULL,
    borrowed_gpu_hours double precision NOT NULL,
    guaranteed_gpu_hours double precision NOT NULL,
    cost double precision NOT NULL,
    lost_gpu_hours double precision NOT NULL,
    preemptions bigint NOT NULL,
    admissions bigint NOT NULL,
    total_wait bigint NOT NULL,
    longest_wait bigint NOT NULL
);


--
-- Name: usage_days_summed; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_days_summed (
    since bigint,
    until bigint
);


--
-- Name: usage_stretches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_stretches (
    revision bigint NOT NULL,
    started bigint NOT NULL,
    ended bigint NOT NULL,
    gpus bigint NOT NULL,
    waited bigint,
    lost bigint,
    team text NOT NULL COLLATE pg_catalog."C",
    node_pool text NOT NULL COLLATE pg_catalog."C",
    user_name text,
    labels jsonb
);


--
-- Name: usage_terms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage_terms (
    revision bigint NOT NULL,
    since bigint NOT NULL,
    node_pool text NOT NULL,
    team text,
    value bigint NOT NULL
);


--
-- Name: webhook_progress; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhook_progress (
    name text NOT NULL,
    uid text NOT NULL,
    delivered_revision bigint NOT NULL,
    disabled_revision bigint NOT NULL,
    webhook_revision bigint NOT NULL,
    status text NOT NULL,
    saved_at timestamp with time zone NOT NULL
);


--
-- Name: webhooks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhooks (
    name text NOT NULL,
    document jsonb NOT NULL,
    node text GENERATED ALWAYS AS ((document ->> 'node'::text)) STORED,
    node_pool text GENERATED ALWAYS AS ((document ->> 'nodePool'::text)) STORED
);


--
-- Data for Name: accelerator_specs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.accelerator_specs (name, document) FROM stdin;
l4x2	{"uid": "253972f8-64ce-46f3-8f97-4e76873467d4", "kind": "AcceleratorSpec", "name": "l4x2", "type": "nvidia-l4", "count": 2, "revision": 21, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "LATEST", "installGpuDrivers": true}
labx2	{"uid": "d90cf168-4113-41be-877e-eadebea8d958", "kind": "AcceleratorSpec", "name": "labx2", "type": "lab-gpu", "count": 2, "revision": 22, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "550.90.07"}
h100x8	{"uid": "86d1fd6f-5530-4d45-a76f-fe4ddf182c38", "kind": "AcceleratorSpec", "name": "h100x8", "type": "nvidia-h100-80gb", "count": 8, "revision": 20, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "550.90.07"}
\.


--
-- Data for Name: accelerator_types; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.accelerator_types (name, document) FROM stdin;
nvidia-l4	{"uid": "6a963f6d-4302-4518-8736-28b7eacf271e", "kind": "AcceleratorType", "name": "nvidia-l4", "memory": "24Gi", "revision": 6, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA L4"], "maxMpsClients": 48}
nvidia-a30	{"uid": "2eb9d834-0d31-4ddf-8e81-3792ce00dc81", "kind": "AcceleratorType", "name": "nvidia-a30", "memory": "24Gi", "revision": 8, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.6gb": 4, "2g.12gb": 2, "4g.24gb": 1}, "productNames": ["NVIDIA A30"], "maxMpsClients": 48, "minDriverVersion": "460.73.01"}
nvidia-a10g	{"uid": "138d6cc4-decf-428e-8512-a5650155429e", "kind": "AcceleratorType", "name": "nvidia-a10g", "memory": "24Gi", "revision": 5, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA A10G"], "maxMpsClients": 48}
nvidia-b200	{"uid": "dda77bf0-f233-457c-b560-c1a6a696ff7f", "kind": "AcceleratorType", "name": "nvidia-b200", "memory": "180Gi", "revision": 13, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.23gb": 7, "1g.45gb": 4, "2g.45gb": 3, "3g.90gb": 2, "4g.90gb": 1, "7g.180gb": 1}, "productNames": ["NVIDIA B200"], "maxMpsClients": 48, "minDriverVersion": "570.133.20"}
nvidia-l40s	{"uid": "3708bf18-840f-4170-83e0-937acae51e4f", "kind": "AcceleratorType", "name": "nvidia-l40s", "memory": "48Gi", "revision": 7, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA L40S"], "maxMpsClients": 48}
nvidia-gb200	{"uid": "9f6f9c8f-658f-4490-8680-f5d9b598b396", "kind": "AcceleratorType", "name": "nvidia-gb200", "memory": "186Gi", "revision": 14, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.23gb": 7, "1g.47gb": 4, "2g.47gb": 3, "3g.93gb": 2, "4g.93gb": 1, "7g.186gb": 1}, "productNames": ["NVIDIA GB200"], "maxMpsClients": 48, "minDriverVersion": "570.133.20"}
nvidia-tesla-p4	{"uid": "36aef73f-6807-4c21-b867-9819901a32f0", "kind": "AcceleratorType", "name": "nvidia-tesla-p4", "memory": "8Gi", "revision": 1, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla P4"], "maxMpsClients": 16}
nvidia-tesla-t4	{"uid": "639d2e4b-33c1-47d7-aa56-4608b04347a0", "kind": "AcceleratorType", "name": "nvidia-tesla-t4", "memory": "16Gi", "revision": 4, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla T4"], "maxMpsClients": 48}
nvidia-a100-80gb	{"uid": "19fe94bb-b83e-43ac-abd8-42bb4b251fa9", "kind": "AcceleratorType", "name": "nvidia-a100-80gb", "memory": "80Gi", "revision": 10, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.10gb": 7, "1g.20gb": 4, "2g.20gb": 3, "3g.40gb": 2, "4g.40gb": 1, "7g.80gb": 1}, "productNames": ["NVIDIA A100-SXM4-80GB", "NVIDIA A100 80GB PCIe"], "maxMpsClients": 48, "minDriverVersion": "450.80.02"}
nvidia-h100-80gb	{"uid": "ea58f0be-6aff-4ddd-8bf1-da2e97b439db", "kind": "AcceleratorType", "name": "nvidia-h100-80gb", "memory": "80Gi", "revision": 11, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.10gb": 7, "1g.20gb": 4, "2g.20gb": 3, "3g.40gb": 2, "4g.40gb": 1, "7g.80gb": 1}, "productNames": ["NVIDIA H100 80GB HBM3", "NVIDIA H100 PCIe"], "maxMpsClients": 48, "minDriverVersion": "525.85.12"}
nvidia-h200-141gb	{"uid": "bfc13f29-130c-4005-953b-8328695f5bc5", "kind": "AcceleratorType", "name": "nvidia-h200-141gb", "memory": "141Gi", "revision": 12, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.18gb": 7, "1g.35gb": 4, "2g.35gb": 3, "3g.71gb": 2, "4g.71gb": 1, "7g.141gb": 1}, "productNames": ["NVIDIA H200"], "maxMpsClients": 48, "minDriverVersion": "550.90.07"}
nvidia-tesla-a100	{"uid": "53eed4a5-dd49-404f-ab87-d3e5ff0ef3db", "kind": "AcceleratorType", "name": "nvidia-tesla-a100", "memory": "40Gi", "revision": 9, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.5gb": 7, "1g.10gb": 4, "2g.10gb": 3, "3g.20gb": 2, "4g.20gb": 1, "7g.40gb": 1}, "productNames": ["NVIDIA A100-SXM4-40GB", "NVIDIA A100-PCIE-40GB"], "maxMpsClients": 48, "minDriverVersion": "450.80.02"}
nvidia-tesla-p100	{"uid": "37eca4cc-a36d-4af7-a883-a0f2f40e8890", "kind": "AcceleratorType", "name": "nvidia-tesla-p100", "memory": "16Gi", "revision": 2, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla P100"], "maxMpsClients": 16}
nvidia-tesla-v100	{"uid": "0b2b5ea0-dcba-424b-b2af-f4ec692530d3", "kind": "AcceleratorType", "name": "nvidia-tesla-v100", "memory": "16Gi", "revision": 3, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla V100"], "maxMpsClients": 48}
nvidia-rtx-pro-6000	{"uid": "1c43f696-cb14-4d70-a329-c943571f018d", "kind": "AcceleratorType", "name": "nvidia-rtx-pro-6000", "memory": "96Gi", "revision": 15, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.24gb": 4, "2g.48gb": 2, "4g.96gb": 1}, "productNames": ["NVIDIA RTX PRO 6000"], "maxMpsClients": 48, "minDriverVersion": "575.51.03"}
lab-gpu	{"uid": "565e881d-4865-4175-a1f7-9c872e7de693", "kind": "AcceleratorType", "name": "lab-gpu", "memory": "48Gi", "revision": 19, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"2g.24gb": 2}, "productNames": ["Lab GPU"], "maxMpsClients": 16, "minDriverVersion": "535.54"}
\.


--
-- Data for Name: allocation_history; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.allocation_history (name, revision, ended_at, document) FROM stdin;
forgotten	63	2026-12-25 19:01:18.802916+00	{"kind":"Allocation","name":"forgotten","uid":"e8fe8d96-819c-4b24-8d1a-095df0c41fe1","revision":63,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}
bounded	64	2026-12-25 19:01:18.802916+00	{"kind":"Allocation","name":"bounded","uid":"efbf345e-a68f-4a5d-ab6b-d48af2d28496","revision":64,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}
asr	67	2026-12-25 19:01:18.979259+00	{"kind":"Allocation","name":"asr","uid":"33994135-ff97-4759-85fb-f52cc695eb5e","revision":67,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"},"evictions":1}}
segment	71	2026-12-25 19:01:19.067796+00	{"kind":"Allocation","name":"segment","uid":"d20e2a17-6e62-499b-ac91-b48c242c5c12","revision":71,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"RELEASED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}
\.


--
-- Data for Name: allocations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.allocations (name, document) FROM stdin;
pinned	{"kind":"Allocation","name":"pinned","uid":"7b2acb71-b9df-45d9-8b08-0b2a82099e96","revision":72,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":1,"nodePools":["lab"],"cluster":"europe","node":"lab-2","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":72,"places":[{"node":"lab-2","seats":[{"gpu":1,"partition":0,"slots":1}]}]},"arrival":72,"admittedAt":"2026-01-06T06:00:00.000Z"}}
notebook	{"kind":"Allocation","name":"notebook","uid":"09045de1-30ad-4be0-b243-956f58eca738","revision":74,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"acceleratorType":"nvidia-l4","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":74},"arrival":74,"admittedAt":"2026-01-06T06:00:00.000Z"}}
found	{"kind":"Allocation","name":"found","uid":"c20dcd9c-4f46-475c-abfd-adc2e1b4649f","revision":75,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"search","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"adopted":true,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":75},"arrival":75,"admittedAt":"2026-01-06T06:00:00.000Z"}}
gang	{"kind":"Allocation","name":"gang","uid":"6487d4bf-868b-4368-a4a7-772bdb9538f6","revision":76,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","labels":{"project":"grasping"},"team":"robotics","resources":{"gpu":0.5},"count":2,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z","amendedAt":"2026-01-06T18:00:00.000Z","usedBefore":64800000}}
serve	{"kind":"Allocation","name":"serve","uid":"ee000b44-c3ef-4abc-8a6e-33ac9cb25604","revision":83,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":2,"cpu":8.5,"memory":"64Gi"},"count":1,"nodePools":["h100"],"acceleratorType":"nvidia-h100-80gb","driverVersion":"550.90.07","acceleratorSpec":"h100x8","priorityClass":"production","priority":100,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":1800,"maxRunSeconds":86400,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":2,"slotsPerGpu":1,"revision":83},"arrival":83,"admittedAt":"2026-01-07T12:00:00.000Z","leaseExpiresAt":"2026-01-07T12:30:00.000Z"}}
segment	{"kind":"Allocation","name":"segment","uid":"a01706f5-5259-4ec7-87ce-167ecd4a7bf4","revision":89,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":89},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z","admittedAt":"2026-01-07T12:00:00.000Z"}}
reserved	{"kind":"Allocation","name":"reserved","uid":"d99fe05b-a293-4302-8d6d-a4cfd5063cac","revision":90,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":90},"arrival":90,"queuedAt":"2026-01-07T12:00:00.000Z"}}
victim	{"kind":"Allocation","name":"victim","uid":"43368ab9-200f-497f-b6b2-195c87eaab9f","revision":91,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"reserved","team":"vision","arrival":90,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}
requeued	{"kind":"Allocation","name":"requeued","uid":"d9fe082d-850f-4d85-a23c-32c543ced817","revision":92,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":92},"arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}
waiting	{"kind":"Allocation","name":"waiting","uid":"190d6753-9311-4528-91b6-fa68e9953969","revision":93,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":93,"queuedAt":"2026-01-07T12:00:00.000Z"}}
\.


--
-- Data for Name: change_log; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.change_log (first_revision, last_revision, id, committed_at, changes) FROM stdin;
0	0	a5a52353-d9ce-4916-9afc-a1d4024a9c82	2026-12-25 19:01:18.280913+00	
1	16	e5bca862-34ff-4276-903f-671cea7f3a05	2026-12-25 19:01:18.343368+00	{"revision":1,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-p4","uid":"36aef73f-6807-4c21-b867-9819901a32f0","revision":1,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"8Gi","maxMpsClients":16,"productNames":["Tesla P4"]}}\n{"revision":2,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-p100","uid":"37eca4cc-a36d-4af7-a883-a0f2f40e8890","revision":2,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":16,"productNames":["Tesla P100"]}}\n{"revision":3,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-v100","uid":"0b2b5ea0-dcba-424b-b2af-f4ec692530d3","revision":3,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":48,"productNames":["Tesla V100"]}}\n{"revision":4,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-t4","uid":"639d2e4b-33c1-47d7-aa56-4608b04347a0","revision":4,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":48,"productNames":["Tesla T4"]}}\n{"revision":5,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a10g","uid":"138d6cc4-decf-428e-8512-a5650155429e","revision":5,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","maxMpsClients":48,"productNames":["NVIDIA A10G"]}}\n{"revision":6,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-l4","uid":"6a963f6d-4302-4518-8736-28b7eacf271e","revision":6,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","maxMpsClients":48,"productNames":["NVIDIA L4"]}}\n{"revision":7,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-l40s","uid":"3708bf18-840f-4170-83e0-937acae51e4f","revision":7,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"48Gi","maxMpsClients":48,"productNames":["NVIDIA L40S"]}}\n{"revision":8,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a30","uid":"2eb9d834-0d31-4ddf-8e81-3792ce00dc81","revision":8,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","minDriverVersion":"460.73.01","maxMpsClients":48,"migProfiles":{"1g.6gb":4,"2g.12gb":2,"4g.24gb":1},"productNames":["NVIDIA A30"]}}\n{"revision":9,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-a100","uid":"53eed4a5-dd49-404f-ab87-d3e5ff0ef3db","revision":9,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"40Gi","minDriverVersion":"450.80.02","maxMpsClients":48,"migProfiles":{"1g.10gb":4,"1g.5gb":7,"2g.10gb":3,"3g.20gb":2,"4g.20gb":1,"7g.40gb":1},"productNames":["NVIDIA A100-SXM4-40GB","NVIDIA A100-PCIE-40GB"]}}\n{"revision":10,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a100-80gb","uid":"19fe94bb-b83e-43ac-abd8-42bb4b251fa9","revision":10,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"80Gi","minDriverVersion":"450.80.02","maxMpsClients":48,"migProfiles":{"1g.10gb":7,"1g.20gb":4,"2g.20gb":3,"3g.40gb":2,"4g.40gb":1,"7g.80gb":1},"productNames":["NVIDIA A100-SXM4-80GB","NVIDIA A100 80GB PCIe"]}}\n{"revision":11,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-h100-80gb","uid":"ea58f0be-6aff-4ddd-8bf1-da2e97b439db","revision":11,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"80Gi","minDriverVersion":"525.85.12","maxMpsClients":48,"migProfiles":{"1g.10gb":7,"1g.20gb":4,"2g.20gb":3,"3g.40gb":2,"4g.40gb":1,"7g.80gb":1},"productNames":["NVIDIA H100 80GB HBM3","NVIDIA H100 PCIe"]}}\n{"revision":12,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-h200-141gb","uid":"bfc13f29-130c-4005-953b-8328695f5bc5","revision":12,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"141Gi","minDriverVersion":"550.90.07","maxMpsClients":48,"migProfiles":{"1g.18gb":7,"1g.35gb":4,"2g.35gb":3,"3g.71gb":2,"4g.71gb":1,"7g.141gb":1},"productNames":["NVIDIA H200"]}}\n{"revision":13,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-b200","uid":"dda77bf0-f233-457c-b560-c1a6a696ff7f","revision":13,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"180Gi","minDriverVersion":"570.133.20","maxMpsClients":48,"migProfiles":{"1g.23gb":7,"1g.45gb":4,"2g.45gb":3,"3g.90gb":2,"4g.90gb":1,"7g.180gb":1},"productNames":["NVIDIA B200"]}}\n{"revision":14,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-gb200","uid":"9f6f9c8f-658f-4490-8680-f5d9b598b396","revision":14,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"186Gi","minDriverVersion":"570.133.20","maxMpsClients":48,"migProfiles":{"1g.23gb":7,"1g.47gb":4,"2g.47gb":3,"3g.93gb":2,"4g.93gb":1,"7g.186gb":1},"productNames":["NVIDIA GB200"]}}\n{"revision":15,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-rtx-pro-6000","uid":"1c43f696-cb14-4d70-a329-c943571f018d","revision":15,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"96Gi","minDriverVersion":"575.51.03","maxMpsClients":48,"migProfiles":{"1g.24gb":4,"2g.48gb":2,"4g.96gb":1},"productNames":["NVIDIA RTX PRO 6000"]}}\n{"revision":16,"time":1767603600000,"actor":"allot","after":{"kind":"Cluster","name":"default","uid":"c006c937-f90c-418d-8f19-461fed3307fe","revision":16,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":30,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":40}}
17	53	0c2d14b1-8686-4575-a69f-b4d350640042	2026-12-25 19:01:18.365572+00	{"revision":17,"time":1767603600000,"actor":"admin","before":{"kind":"Cluster","name":"default","uid":"c006c937-f90c-418d-8f19-461fed3307fe","revision":16,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":30,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":40},"after":{"kind":"Cluster","name":"default","uid":"c006c937-f90c-418d-8f19-461fed3307fe","revision":17,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":600,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":31536000}}\n{"revision":18,"time":1767603600000,"actor":"admin","after":{"kind":"Cluster","name":"europe","uid":"6830fee8-659f-4f9b-8d71-78eea7b88097","revision":18,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","description":"Zürich: \\"quoted\\", a \\\\, a\\u0009tab and\\u000aa second line","labels":{"owner":"platform"},"annotations":{"example.com/id":"c-17"},"fairShare":false,"idleResourceSharing":false,"preemptionGraceSeconds":30,"maxOvertakeSeconds":7200,"nodeTimeoutSeconds":31536000}}\n{"revision":19,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorType","name":"lab-gpu","uid":"565e881d-4865-4175-a1f7-9c872e7de693","revision":19,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"48Gi","minDriverVersion":"535.54","maxMpsClients":16,"migProfiles":{"2g.24gb":2},"productNames":["Lab GPU"]}}\n{"revision":20,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"h100x8","uid":"86d1fd6f-5530-4d45-a76f-fe4ddf182c38","revision":20,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"nvidia-h100-80gb","count":8,"driverVersion":"550.90.07"}}\n{"revision":21,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"l4x2","uid":"253972f8-64ce-46f3-8f97-4e76873467d4","revision":21,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"nvidia-l4","count":2,"driverVersion":"LATEST","installGpuDrivers":true}}\n{"revision":22,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"labx2","uid":"d90cf168-4113-41be-877e-eadebea8d958","revision":22,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"lab-gpu","count":2,"driverVersion":"550.90.07"}}\n{"revision":23,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"four-way","uid":"ab95fdf9-59a1-40c8-9b96-3876c4320e12","revision":23,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuSharingStrategy":"TIME_SHARING","maxSharedClientsPerGpu":4}}\n{"revision":24,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"mps","uid":"b68e6c98-4609-4b35-bfe7-958d83077886","revision":24,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8}}\n{"revision":25,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"halves","uid":"a81f41ea-ed70-4863-888b-6241cc830601","revision":25,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuPartitionSize":"2g.24gb"}}\n{"revision":26,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"h100","uid":"d0d9fe22-32a9-4d99-8088-90f460d2e579","revision":26,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":4}}\n{"revision":27,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"l4","uid":"104e1fdf-436b-4806-af7f-8bdf75a106ef","revision":27,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"mps","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}}}\n{"revision":28,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"lab","uid":"d2e8527a-4b00-4f19-83a8-28fded690b55","revision":28,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"europe","acceleratorSpec":"labx2","sharingConfig":"halves","nodeResources":{"cpu":31.5,"memory":"128Gi"},"placement":true,"pricePerGpuHour":0.75}}\n{"revision":29,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-1","uid":"63089043-6266-4bfa-b80e-547404d6736c","revision":29,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":30,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-2","uid":"e21b5670-4eee-4701-b06f-14c065755909","revision":30,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":31,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-3","uid":"1bce0ffa-8022-40f8-8a69-2e038fc7a5c0","revision":31,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":32,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-1","uid":"a342eb3d-bf86-4fe4-b850-e68a3b697d67","revision":32,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":33,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-2","uid":"e6f23a28-2093-41d5-a10a-3cb175e62639","revision":33,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":34,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-3","uid":"edc2c10e-b6f0-4e60-9180-c4d94c69ae0a","revision":34,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":35,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-4","uid":"937c4675-3f37-43a3-9f68-23607f52a43c","revision":35,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":false}}\n{"revision":36,"time":1767603600000,"actor":"admin","after":{"kind":"PriorityClass","name":"production","uid":"9262b6bd-7a22-4b84-9484-a7730c64b986","revision":36,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","priority":100}}\n{"revision":37,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"research","uid":"b0e02206-6bf3-4a32-9ec6-212a62b67db1","revision":37,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":12}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled","maxPriority":1000}}\n{"revision":38,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"speech","uid":"92ab5a7f-599c-4148-9007-4c95b4935b72","revision":38,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","parent":"research","resources":{"h100":{"gpu":4}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":"unlimited"},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled","namespaces":["asr"]}}\n{"revision":39,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"vision","uid":"83ecc2ed-f658-411d-a228-b4c8dedd68f1","revision":39,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","parent":"research","resources":{"h100":{"gpu":8}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"Never","fairShareWeight":3,"activationState":"Enabled"}}\n{"revision":40,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"search","uid":"d917eff7-9cba-46b1-9d24-8f7600483b96","revision":40,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"owner":"platform"},"resources":{"h100":{"gpu":4}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":25,"absoluteBorrowLimits":{"l4":{"gpu":1}},"absoluteLendLimits":{"h100":{"gpu":3}}},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":41,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"robotics","uid":"5288d66e-837d-4f98-8b3b-67e27ae65d81","revision":41,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"l4":{"slots":8},"lab":{"gpu":3}},"resourceSharingConfig":{"strategy":"Lend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":42,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"closed","uid":"5f64ccf3-7389-48c5-a594-f2b17e564ebf","revision":42,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"}}\n{"revision":43,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"dissolved","uid":"25f02c49-e8f2-48b5-a839-3593c8a7c282","revision":43,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":44,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"operator","uid":"d36b3cf3-1e07-4272-9165-8f4e6deabd87","revision":44,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"admin","requestsPerSecond":10000,"secretHash":"204bb1a6906d94516159e0fffc4c42af95155ae3b898899824ef301bcb6bc3ce"}}\n{"revision":45,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"dashboard","uid":"4999792e-5da3-41b5-8e82-52f80d0bb91a","revision":45,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"viewer","expiresAt":"2027-01-01T00:00:00.000Z","secretHash":"96925a1f25f592cdec6d7a9b00c1168212f3699485cc29479ae42e3ba420d590"}}\n{"revision":46,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"lapsed","uid":"18787bc7-f1b1-46bc-916d-0b7f89a52a27","revision":46,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"viewer","expiresAt":"2026-01-06T00:00:00.000Z","secretHash":"c6b61e9562e8c2b5ffe37e1689493afc80f33cc6b7dab6b754d7b32c35b48b50"}}\n{"revision":47,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"speech-ci","uid":"28032ac0-973f-4820-a6b5-9094dc801f5d","revision":47,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"team","team":"speech","secretHash":"af5016ab67db587e53fc93032d83bca3ab18e6b2fa981b5fcb4955db565e233c"}}\n{"revision":48,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"europe-kube","uid":"a8e0df38-4260-4278-a4f1-ed38682fd7de","revision":48,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","cluster":"europe","secretHash":"529c7b4f6ab0586aff0e59b76edcc4bb15fb7c64bd38732699fe7370e7da5d14"}}\n{"revision":49,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"l4-agents","uid":"a33e44f0-3d8f-4a86-bed6-fdd3f0cec937","revision":49,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","nodePool":"l4","secretHash":"30438efef988207e6920eb14d310ca93528f938142403f8c91aab465249991ee"}}\n{"revision":50,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"lab-1-agent","uid":"8613a376-a922-48a7-8783-a5df354f1047","revision":50,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","node":"lab-1","secretHash":"b16c5fda8fc0d68de156a21ec12dc7b4200fb19cf8252c9aa2e12b6d2351a461"}}\n{"revision":51,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"audit","uid":"dc478646-dde2-400d-862a-d6996afe949a","revision":51,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://audit.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgYXVkaXQ=","eventTypes":["teamQuota.*"]}}\n{"revision":52,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"l4-policy","uid":"82b38556-d041-42b0-abd8-ed0cd0a5953e","revision":52,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","nodePool":"l4"}}\n{"revision":53,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"retired","uid":"c159d042-4518-4107-825d-81e4b925c85b","revision":53,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://retired.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgcmV0aXJlZA==","node":"l4-3"}}
54	54	c6877c41-dd8d-4ed6-834a-c824b829860e	2026-12-25 19:01:18.435577+00	{"revision":54,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"63089043-6266-4bfa-b80e-547404d6736c","revision":29,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-1","uid":"63089043-6266-4bfa-b80e-547404d6736c","revision":54,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"}}}}
55	55	3b64a6ac-e01f-46a2-95d1-fa91dab4f86a	2026-12-25 19:01:18.514733+00	{"revision":55,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"l4-2","uid":"e21b5670-4eee-4701-b06f-14c065755909","revision":30,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-2","uid":"e21b5670-4eee-4701-b06f-14c065755909","revision":55,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"}}}}
56	56	4c5b5eaa-4719-4524-8fc4-51d8cfd00ea7	2026-12-25 19:01:18.54292+00	{"revision":56,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-1","uid":"a342eb3d-bf86-4fe4-b850-e68a3b697d67","revision":32,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-1","uid":"a342eb3d-bf86-4fe4-b850-e68a3b697d67","revision":56,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"hardware":{"driverVersion":"550.90.07","gpus":[{"index":0,"uuid":"GPU-lab-1-0","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-1-0-0","profile":"2g.24gb"},{"uuid":"MIG-lab-1-0-1","profile":"2g.24gb"}]},{"index":1,"uuid":"GPU-lab-1-1","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-1-1-0","profile":"2g.24gb"},{"uuid":"MIG-lab-1-1-1","profile":"2g.24gb"}]}]},"appliedSetup":"9ae63f57fb6e598b"}}}}
57	57	1a20edeb-82c7-4288-8150-8f44e4d95ed0	2026-12-25 19:01:18.582621+00	{"revision":57,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-2","uid":"e6f23a28-2093-41d5-a10a-3cb175e62639","revision":33,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-2","uid":"e6f23a28-2093-41d5-a10a-3cb175e62639","revision":57,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"hardware":{"driverVersion":"535.54","gpus":[{"index":0,"uuid":"GPU-lab-2-0","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-2-0-0","profile":"2g.24gb"},{"uuid":"MIG-lab-2-0-1","profile":"2g.24gb"}]},{"index":1,"uuid":"GPU-lab-2-1","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-2-1-0","profile":"2g.24gb"},{"uuid":"MIG-lab-2-1-1","profile":"2g.24gb"}]}]},"busy":["MIG-lab-2-1-1"],"appliedSetup":"9ae63f57fb6e598b"}}}}
58	58	14c91a00-6f68-4333-bd4f-13ffd76d0204	2026-12-25 19:01:18.636252+00	{"revision":58,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-3","uid":"edc2c10e-b6f0-4e60-9180-c4d94c69ae0a","revision":34,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-3","uid":"edc2c10e-b6f0-4e60-9180-c4d94c69ae0a","revision":58,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"9ae63f57fb6e598b"}}}}
59	59	4ec5abed-94ba-4ca3-8536-c5cf69410164	2026-12-25 19:01:18.678061+00	{"revision":59,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-3","uid":"edc2c10e-b6f0-4e60-9180-c4d94c69ae0a","revision":58,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"9ae63f57fb6e598b"}}},"after":{"kind":"Node","name":"lab-3","uid":"edc2c10e-b6f0-4e60-9180-c4d94c69ae0a","revision":59,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"SILENT","report":{"appliedSetup":"9ae63f57fb6e598b"}}}}
60	60	da1a3e08-b7d3-4720-bae6-d0d4fe4859cd	2026-12-25 19:01:18.69167+00	{"revision":60,"time":1767603600000,"actor":"speech-ci","after":{"kind":"Allocation","name":"asr","uid":"33994135-ff97-4759-85fb-f52cc695eb5e","revision":60,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
61	61	00931406-2990-41c8-8d5f-1dc1f1a76cab	2026-12-25 19:01:18.701581+00	{"revision":61,"time":1767603600000,"actor":"admin","after":{"kind":"Allocation","name":"forgotten","uid":"e8fe8d96-819c-4b24-8d1a-095df0c41fe1","revision":61,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}}
62	62	281bad91-c291-4009-95f0-44090f1b7629	2026-12-25 19:01:18.731889+00	{"revision":62,"time":1767603600000,"actor":"admin","after":{"kind":"Allocation","name":"bounded","uid":"efbf345e-a68f-4a5d-ab6b-d48af2d28496","revision":62,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
63	64	39d18196-f5fc-41ea-b631-22a38a3fc802	2026-12-25 19:01:18.802916+00	{"revision":63,"time":1767607200000,"actor":"allot","before":{"kind":"Allocation","name":"forgotten","uid":"e8fe8d96-819c-4b24-8d1a-095df0c41fe1","revision":61,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}},"after":{"kind":"Allocation","name":"forgotten","uid":"e8fe8d96-819c-4b24-8d1a-095df0c41fe1","revision":63,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}}\n{"revision":64,"time":1767607200000,"actor":"allot","before":{"kind":"Allocation","name":"bounded","uid":"efbf345e-a68f-4a5d-ab6b-d48af2d28496","revision":62,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}},"after":{"kind":"Allocation","name":"bounded","uid":"efbf345e-a68f-4a5d-ab6b-d48af2d28496","revision":64,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
95	95	53a33047-5326-42ae-9cbd-24e01f1cf047	2026-12-25 19:01:20.058653+00	{"revision":95,"time":1767787200000,"actor":"admin","before":{"kind":"Webhook","name":"l4-policy","uid":"82b38556-d041-42b0-abd8-ed0cd0a5953e","revision":94,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z"},"after":{"kind":"Webhook","name":"l4-policy","uid":"82b38556-d041-42b0-abd8-ed0cd0a5953e","revision":95,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z","redeliveredAt":"2026-01-07T12:00:00.000Z"}}
65	66	4515665c-49ba-4a7b-aca4-6da12ab2369f	2026-12-25 19:01:18.902666+00	{"revision":65,"time":1767607200000,"actor":"admin","after":{"kind":"Allocation","name":"segment","uid":"d20e2a17-6e62-499b-ac91-b48c242c5c12","revision":65,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":65},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z"}}}\n{"revision":66,"time":1767607200000,"actor":"admin","before":{"kind":"Allocation","name":"asr","uid":"33994135-ff97-4759-85fb-f52cc695eb5e","revision":60,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z"}},"after":{"kind":"Allocation","name":"asr","uid":"33994135-ff97-4759-85fb-f52cc695eb5e","revision":66,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"}}}}
67	68	7ed83291-b643-4bf2-8c6f-14871d329419	2026-12-25 19:01:18.979259+00	{"revision":67,"time":1767607560000,"actor":"speech-ci","before":{"kind":"Allocation","name":"asr","uid":"33994135-ff97-4759-85fb-f52cc695eb5e","revision":66,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"}}},"after":{"kind":"Allocation","name":"asr","uid":"33994135-ff97-4759-85fb-f52cc695eb5e","revision":67,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"},"evictions":1}}}\n{"revision":68,"time":1767607560000,"actor":"allot","before":{"kind":"Allocation","name":"segment","uid":"d20e2a17-6e62-499b-ac91-b48c242c5c12","revision":65,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":65},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"d20e2a17-6e62-499b-ac91-b48c242c5c12","revision":68,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}}
69	69	d3a69fb2-d734-466e-b0a3-1a2badec12d1	2026-12-25 19:01:18.990729+00	{"revision":69,"time":1767679200000,"actor":"admin","before":{"kind":"NodePool","name":"h100","uid":"d0d9fe22-32a9-4d99-8088-90f460d2e579","revision":26,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":4},"after":{"kind":"NodePool","name":"h100","uid":"d0d9fe22-32a9-4d99-8088-90f460d2e579","revision":69,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":3.5}}
70	70	5fca9c28-34cc-462b-a3ab-aadf77c97ab5	2026-12-25 19:01:19.046878+00	{"revision":70,"time":1767679200000,"actor":"admin","before":{"kind":"TeamQuota","name":"dissolved","uid":"25f02c49-e8f2-48b5-a839-3593c8a7c282","revision":43,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}
71	71	829fa08c-b472-406e-aa98-947e7893dbf7	2026-12-25 19:01:19.067796+00	{"revision":71,"time":1767679200000,"actor":"admin","before":{"kind":"Allocation","name":"segment","uid":"d20e2a17-6e62-499b-ac91-b48c242c5c12","revision":68,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"d20e2a17-6e62-499b-ac91-b48c242c5c12","revision":71,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"RELEASED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}}
72	72	0e6c23ba-a766-4fbb-b313-376242334492	2026-12-25 19:01:19.071573+00	{"revision":72,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"pinned","uid":"7b2acb71-b9df-45d9-8b08-0b2a82099e96","revision":72,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":1,"nodePools":["lab"],"cluster":"europe","node":"lab-2","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":72,"places":[{"node":"lab-2","seats":[{"gpu":1,"partition":0,"slots":1}]}]},"arrival":72,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
73	73	af0e0a76-24ec-4c49-8e6a-a286e2abedd9	2026-12-25 19:01:19.097473+00	{"revision":73,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"gang","uid":"6487d4bf-868b-4368-a4a7-772bdb9538f6","revision":73,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":3,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]},{"node":"lab-1","seats":[{"gpu":0,"partition":0,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
74	74	c396d55d-fc11-4edc-889c-15f316cf9d85	2026-12-25 19:01:19.106769+00	{"revision":74,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"notebook","uid":"09045de1-30ad-4be0-b243-956f58eca738","revision":74,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"acceleratorType":"nvidia-l4","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":74},"arrival":74,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
75	75	e1cc7698-1a1d-43ca-ab2a-128b5a28b5ec	2026-12-25 19:01:19.12228+00	{"revision":75,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"found","uid":"c20dcd9c-4f46-475c-abfd-adc2e1b4649f","revision":75,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"search","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"adopted":true,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":75},"arrival":75,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
76	76	882e0cb3-e17d-466d-8162-266e447be442	2026-12-25 19:01:19.158004+00	{"revision":76,"time":1767722400000,"actor":"admin","before":{"kind":"Allocation","name":"gang","uid":"6487d4bf-868b-4368-a4a7-772bdb9538f6","revision":73,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":3,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]},{"node":"lab-1","seats":[{"gpu":0,"partition":0,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z"}},"after":{"kind":"Allocation","name":"gang","uid":"6487d4bf-868b-4368-a4a7-772bdb9538f6","revision":76,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","labels":{"project":"grasping"},"team":"robotics","resources":{"gpu":0.5},"count":2,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z","amendedAt":"2026-01-06T18:00:00.000Z","usedBefore":64800000}}}
77	81	01a6bb37-afd3-40e0-a2bd-db067f5676fd	2026-12-25 19:01:19.175059+00	{"revision":77,"time":1767722400000,"actor":"admin","before":{"kind":"NodePool","name":"l4","uid":"104e1fdf-436b-4806-af7f-8bdf75a106ef","revision":27,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"mps","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}},"after":{"kind":"NodePool","name":"l4","uid":"104e1fdf-436b-4806-af7f-8bdf75a106ef","revision":77,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"four-way","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}}}\n{"revision":78,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"63089043-6266-4bfa-b80e-547404d6736c","revision":54,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"}}},"after":{"kind":"Node","name":"l4-1","uid":"63089043-6266-4bfa-b80e-547404d6736c","revision":78,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":79,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-2","uid":"e21b5670-4eee-4701-b06f-14c065755909","revision":55,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"}}},"after":{"kind":"Node","name":"l4-2","uid":"e21b5670-4eee-4701-b06f-14c065755909","revision":79,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":80,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-3","uid":"1bce0ffa-8022-40f8-8a69-2e038fc7a5c0","revision":31,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-3","uid":"1bce0ffa-8022-40f8-8a69-2e038fc7a5c0","revision":80,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":81,"time":1767722400000,"actor":"allot","before":{"kind":"Node","name":"l4-1","uid":"63089043-6266-4bfa-b80e-547404d6736c","revision":78,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}},"after":{"kind":"Node","name":"l4-1","uid":"63089043-6266-4bfa-b80e-547404d6736c","revision":81,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"inWave":true}}}
82	82	ff67e6a0-c7c8-44a0-99eb-6308d806d207	2026-12-25 19:01:19.240871+00	{"revision":82,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"63089043-6266-4bfa-b80e-547404d6736c","revision":81,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"inWave":true}},"after":{"kind":"Node","name":"l4-1","uid":"63089043-6266-4bfa-b80e-547404d6736c","revision":82,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"error":"the reload command exited with 1","failedSetup":"ba46a15e2dcc3f54"},"inWave":true}}}
83	83	d18d55bc-d62c-49fb-b4b4-af5a3208f21a	2026-12-25 19:01:19.852115+00	{"revision":83,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"serve","uid":"ee000b44-c3ef-4abc-8a6e-33ac9cb25604","revision":83,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":2,"cpu":8.5,"memory":"64Gi"},"count":1,"nodePools":["h100"],"acceleratorType":"nvidia-h100-80gb","driverVersion":"550.90.07","acceleratorSpec":"h100x8","priorityClass":"production","priority":100,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":1800,"maxRunSeconds":86400,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":2,"slotsPerGpu":1,"revision":83},"arrival":83,"admittedAt":"2026-01-07T12:00:00.000Z","leaseExpiresAt":"2026-01-07T12:30:00.000Z"}}}
84	84	f779f197-c498-48cf-8efb-0e6485b7ef22	2026-12-25 19:01:19.884652+00	{"revision":84,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"victim","uid":"43368ab9-200f-497f-b6b2-195c87eaab9f","revision":84,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z"}}}
85	85	ed959b10-d016-46d9-bb82-e5d483e338c4	2026-12-25 19:01:19.895314+00	{"revision":85,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"requeued","uid":"d9fe082d-850f-4d85-a23c-32c543ced817","revision":85,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z"}}}
86	87	83450916-af4e-4626-9365-a3c99abcbbd1	2026-12-25 19:01:19.908009+00	{"revision":86,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"segment","uid":"a01706f5-5259-4ec7-87ce-167ecd4a7bf4","revision":86,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":86},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z"}}}\n{"revision":87,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"requeued","uid":"d9fe082d-850f-4d85-a23c-32c543ced817","revision":85,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"requeued","uid":"d9fe082d-850f-4d85-a23c-32c543ced817","revision":87,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}}
88	89	f17b3b22-5f88-4048-9075-ff58f23e5d54	2026-12-25 19:01:19.947698+00	{"revision":88,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"requeued","uid":"d9fe082d-850f-4d85-a23c-32c543ced817","revision":87,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}},"after":{"kind":"Allocation","name":"requeued","uid":"d9fe082d-850f-4d85-a23c-32c543ced817","revision":88,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}}\n{"revision":89,"time":1767787200000,"actor":"allot","before":{"kind":"Allocation","name":"segment","uid":"a01706f5-5259-4ec7-87ce-167ecd4a7bf4","revision":86,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":86},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"a01706f5-5259-4ec7-87ce-167ecd4a7bf4","revision":89,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":89},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z","admittedAt":"2026-01-07T12:00:00.000Z"}}}
90	92	2c47d1f4-7299-4090-a63f-e3e389ac91a5	2026-12-25 19:01:19.979154+00	{"revision":90,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"reserved","uid":"d99fe05b-a293-4302-8d6d-a4cfd5063cac","revision":90,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":90},"arrival":90,"queuedAt":"2026-01-07T12:00:00.000Z"}}}\n{"revision":91,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"victim","uid":"43368ab9-200f-497f-b6b2-195c87eaab9f","revision":84,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"victim","uid":"43368ab9-200f-497f-b6b2-195c87eaab9f","revision":91,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"reserved","team":"vision","arrival":90,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}}\n{"revision":92,"time":1767787200000,"actor":"allot","before":{"kind":"Allocation","name":"requeued","uid":"d9fe082d-850f-4d85-a23c-32c543ced817","revision":88,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}},"after":{"kind":"Allocation","name":"requeued","uid":"d9fe082d-850f-4d85-a23c-32c543ced817","revision":92,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":92},"arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}}
93	93	48909693-a725-47f4-b577-5e88112a3264	2026-12-25 19:01:19.998854+00	{"revision":93,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"waiting","uid":"190d6753-9311-4528-91b6-fa68e9953969","revision":93,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":93,"queuedAt":"2026-01-07T12:00:00.000Z"}}}
94	94	e199eb92-2406-4800-9a04-35c761cd0bfd	2026-12-25 19:01:20.016833+00	{"revision":94,"time":1767787200000,"actor":"admin","before":{"kind":"Webhook","name":"l4-policy","uid":"82b38556-d041-42b0-abd8-ed0cd0a5953e","revision":52,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","nodePool":"l4"},"after":{"kind":"Webhook","name":"l4-policy","uid":"82b38556-d041-42b0-abd8-ed0cd0a5953e","revision":94,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z"}}
96	96	f6d7db1c-4372-483c-808e-e7002af257ea	2026-12-25 19:01:20.110619+00	{"revision":96,"time":1767787200000,"actor":"admin","before":{"kind":"TeamQuota","name":"closed","uid":"5f64ccf3-7389-48c5-a594-f2b17e564ebf","revision":42,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"},"after":{"kind":"TeamQuota","name":"closed","uid":"5f64ccf3-7389-48c5-a594-f2b17e564ebf","revision":96,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","description":"audit is still owed this change","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"}}
\.


--
-- Data for Name: clusters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.clusters (name, document) FROM stdin;
europe	{"uid": "6830fee8-659f-4f9b-8d71-78eea7b88097", "kind": "Cluster", "name": "europe", "labels": {"owner": "platform"}, "revision": 18, "createdAt": "2026-01-05T09:00:00.000Z", "fairShare": false, "updatedAt": "2026-01-05T09:00:00.000Z", "annotations": {"example.com/id": "c-17"}, "description": "Zürich: \\"quoted\\", a \\\\, a\\ttab and\\na second line", "maxOvertakeSeconds": 7200, "nodeTimeoutSeconds": 31536000, "idleResourceSharing": false, "preemptionGraceSeconds": 30}
default	{"uid": "c006c937-f90c-418d-8f19-461fed3307fe", "kind": "Cluster", "name": "default", "revision": 17, "createdAt": "2026-01-05T09:00:00.000Z", "fairShare": true, "updatedAt": "2026-01-05T09:00:00.000Z", "maxOvertakeSeconds": 3600, "nodeTimeoutSeconds": 31536000, "idleResourceSharing": true, "preemptionGraceSeconds": 600}
\.


--
-- Data for Name: leadership; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leadership (server, expires_at) FROM stdin;
5a9752b7-4476-45cf-9cd1-5b67550d4c95	2026-12-25 19:01:20.218632+00
\.


--
-- Data for Name: node_pools; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.node_pools (name, document) FROM stdin;
lab	{"uid": "d2e8527a-4b00-4f19-83a8-28fded690b55", "kind": "NodePool", "name": "lab", "cluster": "europe", "revision": 28, "createdAt": "2026-01-05T09:00:00.000Z", "placement": true, "updatedAt": "2026-01-05T09:00:00.000Z", "nodeResources": {"cpu": 31.5, "memory": "128Gi"}, "sharingConfig": "halves", "acceleratorSpec": "labx2", "pricePerGpuHour": 0.75}
h100	{"uid": "d0d9fe22-32a9-4d99-8088-90f460d2e579", "kind": "NodePool", "name": "h100", "cluster": "default", "capacity": {"cpu": 256, "gpu": 16, "memory": "2Ti"}, "revision": 69, "createdAt": "2026-01-05T09:00:00.000Z", "placement": false, "updatedAt": "2026-01-06T06:00:00.000Z", "nodeLabels": {"example.com/pool": "h100"}, "instanceType": "a3-highgpu-8g", "acceleratorSpec": "h100x8", "pricePerGpuHour": 3.5, "coveredResources": ["gpu", "cpu", "memory"]}
l4	{"uid": "104e1fdf-436b-4806-af7f-8bdf75a106ef", "kind": "NodePool", "name": "l4", "cluster": "default", "rollout": {"batchSize": 1}, "capacity": {"gpu": 4}, "revision": 77, "createdAt": "2026-01-05T09:00:00.000Z", "placement": false, "updatedAt": "2026-01-06T18:00:00.000Z", "sharingConfig": "four-way", "acceleratorSpec": "l4x2", "installGpuDrivers": false}
\.


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.nodes (name, document) FROM stdin;
lab-4	{"uid": "937c4675-3f37-43a3-9f68-23607f52a43c", "kind": "Node", "name": "lab-4", "nodePool": "lab", "revision": 35, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": false}
lab-1	{"uid": "a342eb3d-bf86-4fe4-b850-e68a3b697d67", "kind": "Node", "name": "lab-1", "status": {"report": {"hardware": {"gpus": [{"uuid": "GPU-lab-1-0", "index": 0, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-1-0-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-1-0-1", "profile": "2g.24gb"}]}, {"uuid": "GPU-lab-1-1", "index": 1, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-1-1-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-1-1-1", "profile": "2g.24gb"}]}], "driverVersion": "550.90.07"}, "appliedSetup": "9ae63f57fb6e598b"}, "readiness": "READY"}, "nodePool": "lab", "revision": 56, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
lab-2	{"uid": "e6f23a28-2093-41d5-a10a-3cb175e62639", "kind": "Node", "name": "lab-2", "status": {"report": {"busy": ["MIG-lab-2-1-1"], "hardware": {"gpus": [{"uuid": "GPU-lab-2-0", "index": 0, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-2-0-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-2-0-1", "profile": "2g.24gb"}]}, {"uuid": "GPU-lab-2-1", "index": 1, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-2-1-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-2-1-1", "profile": "2g.24gb"}]}], "driverVersion": "535.54"}, "appliedSetup": "9ae63f57fb6e598b"}, "readiness": "READY"}, "nodePool": "lab", "revision": 57, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
lab-3	{"uid": "edc2c10e-b6f0-4e60-9180-c4d94c69ae0a", "kind": "Node", "name": "lab-3", "status": {"report": {"appliedSetup": "9ae63f57fb6e598b"}, "readiness": "SILENT"}, "nodePool": "lab", "revision": 59, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
l4-2	{"uid": "e21b5670-4eee-4701-b06f-14c065755909", "kind": "Node", "name": "l4-2", "status": {"pinned": {"version": "89efc9ecb596cb41", "partitions": 1, "driverVersion": "LATEST", "installGpuDrivers": false, "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}, "report": {"appliedSetup": "89efc9ecb596cb41", "hardwareError": "nvidia-smi was not found"}, "readiness": "READY"}, "nodePool": "l4", "revision": 79, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
l4-3	{"uid": "1bce0ffa-8022-40f8-8a69-2e038fc7a5c0", "kind": "Node", "name": "l4-3", "status": {"pinned": {"version": "89efc9ecb596cb41", "partitions": 1, "driverVersion": "LATEST", "installGpuDrivers": false, "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}}, "nodePool": "l4", "revision": 80, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
l4-1	{"uid": "63089043-6266-4bfa-b80e-547404d6736c", "kind": "Node", "name": "l4-1", "status": {"inWave": true, "report": {"error": "the reload command exited with 1", "failedSetup": "ba46a15e2dcc3f54"}, "readiness": "READY"}, "nodePool": "l4", "revision": 82, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
\.


--
-- Data for Name: priority_classes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.priority_classes (name, document) FROM stdin;
production	{"uid": "9262b6bd-7a22-4b84-9484-a7730c64b986", "kind": "PriorityClass", "name": "production", "priority": 100, "revision": 36, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z"}
\.


--
-- Data for Name: schema_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schema_migrations (version, applied_at) FROM stdin;
1	2026-12-25 19:01:18.280913+00
\.


--
-- Data for Name: sharing_configs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sharing_configs (name, document) FROM stdin;
mps	{"uid": "b68e6c98-4609-4b35-bfe7-958d83077886", "kind": "SharingConfig", "name": "mps", "revision": 24, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}
halves	{"uid": "a81f41ea-ed70-4863-888b-6241cc830601", "kind": "SharingConfig", "name": "halves", "revision": 25, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuPartitionSize": "2g.24gb"}
four-way	{"uid": "ab95fdf9-59a1-40c8-9b96-3876c4320e12", "kind": "SharingConfig", "name": "four-way", "revision": 23, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuSharingStrategy": "TIME_SHARING", "maxSharedClientsPerGpu": 4}
\.


--
-- Data for Name: team_quotas; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.team_quotas (name, document) FROM stdin;
search	{"uid": "d917eff7-9cba-46b1-9d24-8f7600483b96", "kind": "TeamQuota", "name": "search", "labels": {"owner": "platform"}, "revision": 40, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 4}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 25, "absoluteLendLimits": {"h100": {"gpu": 3}}, "absoluteBorrowLimits": {"l4": {"gpu": 1}}}}
speech	{"uid": "92ab5a7f-599c-4148-9007-4c95b4935b72", "kind": "TeamQuota", "name": "speech", "parent": "research", "revision": 38, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 4}}, "updatedAt": "2026-01-05T09:00:00.000Z", "namespaces": ["asr"], "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": "unlimited"}}
vision	{"uid": "83ecc2ed-f658-411d-a228-b4c8dedd68f1", "kind": "TeamQuota", "name": "vision", "parent": "research", "revision": 39, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 8}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 3, "preemptTeamTasks": "Never", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 50}}
research	{"uid": "b0e02206-6bf3-4a32-9ec6-212a62b67db1", "kind": "TeamQuota", "name": "research", "revision": 37, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 12}}, "updatedAt": "2026-01-05T09:00:00.000Z", "maxPriority": 1000, "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 50}}
robotics	{"uid": "5288d66e-837d-4f98-8b3b-67e27ae65d81", "kind": "TeamQuota", "name": "robotics", "revision": 41, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"l4": {"slots": 8}, "lab": {"gpu": 3}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "Lend", "borrowLimit": 50}}
closed	{"uid": "5f64ccf3-7389-48c5-a594-f2b17e564ebf", "kind": "TeamQuota", "name": "closed", "revision": 96, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 0}}, "updatedAt": "2026-01-07T12:00:00.000Z", "description": "audit is still owed this change", "activationState": "Disabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "DontLend", "borrowLimit": 50}}
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (name, document) FROM stdin;
lapsed	{"uid": "18787bc7-f1b1-46bc-916d-0b7f89a52a27", "kind": "Token", "name": "lapsed", "role": "viewer", "revision": 46, "createdAt": "2026-01-05T09:00:00.000Z", "expiresAt": "2026-01-06T00:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "c6b61e9562e8c2b5ffe37e1689493afc80f33cc6b7dab6b754d7b32c35b48b50"}
operator	{"uid": "d36b3cf3-1e07-4272-9165-8f4e6deabd87", "kind": "Token", "name": "operator", "role": "admin", "revision": 44, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "204bb1a6906d94516159e0fffc4c42af95155ae3b898899824ef301bcb6bc3ce", "requestsPerSecond": 10000}
dashboard	{"uid": "4999792e-5da3-41b5-8e82-52f80d0bb91a", "kind": "Token", "name": "dashboard", "role": "viewer", "revision": 45, "createdAt": "2026-01-05T09:00:00.000Z", "expiresAt": "2027-01-01T00:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "96925a1f25f592cdec6d7a9b00c1168212f3699485cc29479ae42e3ba420d590"}
l4-agents	{"uid": "a33e44f0-3d8f-4a86-bed6-fdd3f0cec937", "kind": "Token", "name": "l4-agents", "role": "agent", "nodePool": "l4", "revision": 49, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "30438efef988207e6920eb14d310ca93528f938142403f8c91aab465249991ee"}
speech-ci	{"uid": "28032ac0-973f-4820-a6b5-9094dc801f5d", "kind": "Token", "name": "speech-ci", "role": "team", "team": "speech", "revision": 47, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "af5016ab67db587e53fc93032d83bca3ab18e6b2fa981b5fcb4955db565e233c"}
europe-kube	{"uid": "a8e0df38-4260-4278-a4f1-ed38682fd7de", "kind": "Token", "name": "europe-kube", "role": "agent", "cluster": "europe", "revision": 48, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "529c7b4f6ab0586aff0e59b76edcc4bb15fb7c64bd38732699fe7370e7da5d14"}
lab-1-agent	{"uid": "8613a376-a922-48a7-8783-a5df354f1047", "kind": "Token", "name": "lab-1-agent", "node": "lab-1", "role": "agent", "revision": 50, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "b16c5fda8fc0d68de156a21ec12dc7b4200fb19cf8252c9aa2e12b6d2351a461"}
\.


--
-- Data for Name: usage_days; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_days (day, team, node_pool, gpu_hours, borrowed_gpu_hours, guaranteed_gpu_hours, cost, lost_gpu_hours, preemptions, admissions, total_wait, longest_wait) FROM stdin;
1767571200000	robotics	l4	0	0	15	0	0	0	0	0	0
1767571200000	robotics	lab	0	0	45	0	0	0	0	0	0
1767571200000	search	h100	2	0	60	8	0	0	2	0	0
1767571200000	speech	h100	10.999999999999996	6.600000000000001	60	44	11	1	1	0	0
1767571200000	vision	h100	111.2	0	120	444.8	0	0	1	360000	360000
1767657600000	robotics	l4	2.25	0	30	0	0	0	1	0	0
1767657600000	robotics	lab	33	0	72	24.75	0	0	2	0	0
1767657600000	search	h100	0	0	96	0	0	0	0	0	0
1767657600000	search	l4	2.25	2.25	0	0	0	0	0	0	0
1767657600000	speech	h100	0	0	96	0	0	0	0	0	0
1767657600000	vision	h100	48	0	192	192	0	0	0	0	0
\.


--
-- Data for Name: usage_days_summed; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_days_summed (since, until) FROM stdin;
1767571200000	1767744000000
\.


--
-- Data for Name: usage_stretches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_stretches (revision, started, ended, gpus, waited, lost, team, node_pool, user_name, labels) FROM stdin;
63	1767603600000	1767607200000	1000000000	0	\N	search	h100	admin	\N
64	1767603600000	1767607200000	1000000000	0	\N	search	h100	admin	\N
67	1767603600000	1767607560000	10000000000	0	39600000	speech	h100	speech-ci	{"project": "transcribe"}
71	1767607560000	1767679200000	8000000000	360000	\N	vision	h100	sweeps	{"project": "maps"}
76	1767679200000	1767722400000	1500000000	0	\N	robotics	lab	admin	\N
88	1767787200000	1767787200000	6000000000	0	0	speech	h100	admin	\N
\.


--
-- Data for Name: usage_terms; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage_terms (revision, since, node_pool, team, value) FROM stdin;
53	1767603600000	h100	\N	4000000
53	1767603600000	h100	search	4000000000
53	1767603600000	h100	speech	4000000000
53	1767603600000	h100	vision	8000000000
53	1767603600000	l4	robotics	1000000000
53	1767603600000	lab	\N	750000
53	1767603600000	lab	robotics	3000000000
69	1767679200000	h100	\N	3500000
81	1767722400000	l4	robotics	2000000000
\.


--
-- Data for Name: webhook_progress; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhook_progress (name, uid, delivered_revision, disabled_revision, webhook_revision, status, saved_at) FROM stdin;
retired	c159d042-4518-4107-825d-81e4b925c85b	53	53	53	"state":"DISABLED","lastAttemptAt":"2026-01-05T09:00:00.000Z","lastStatusCode":410,"lastError":"the receiver answered 410","failures":1	2026-12-25 19:01:18.806565+00
audit	dc478646-dde2-400d-862a-d6996afe949a	95	0	51	"state":"FAILING","lastAttemptAt":"2026-01-07T12:00:00.000Z","lastStatusCode":503,"lastError":"the receiver answered 503","failures":1,"nextAttemptAt":"2026-01-07T12:00:00.446Z","deliveredRevision":95	2026-12-25 19:01:20.217515+00
l4-policy	82b38556-d041-42b0-abd8-ed0cd0a5953e	95	0	95	"state":"DELIVERED","lastAttemptAt":"2026-01-07T12:00:00.000Z","lastSuccessAt":"2026-01-07T12:00:00.000Z","lastStatusCode":204,"failures":0,"deliveredVersion":"ca44f8754af36359cdc39e9105f7558e"	2026-12-25 19:01:20.217515+00
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (name, document) FROM stdin;
audit	{"uid": "dc478646-dde2-400d-862a-d6996afe949a", "url": "http://audit.invalid/hook", "kind": "Webhook", "name": "audit", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgYXVkaXQ=", "revision": 51, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "eventTypes": ["teamQuota.*"]}
retired	{"uid": "c159d042-4518-4107-825d-81e4b925c85b", "url": "http://retired.invalid/hook", "kind": "Webhook", "name": "retired", "node": "l4-3", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgcmV0aXJlZA==", "revision": 53, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z"}
l4-policy	{"uid": "82b38556-d041-42b0-abd8-ed0cd0a5953e", "url": "http://l4-policy.invalid/hook", "kind": "Webhook", "name": "l4-policy", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk", "nodePool": "l4", "revision": 95, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-07T12:00:00.000Z", "redeliveredAt": "2026-01-07T12:00:00.000Z", "previousSecret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5", "previousSecretExpiresAt": "2026-01-08T12:00:00.000Z"}
\.


--
-- Name: accelerator_specs accelerator_specs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accelerator_specs
    ADD CONSTRAINT accelerator_specs_pkey PRIMARY KEY (name);


--
-- Name: accelerator_types accelerator_types_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accelerator_types
    ADD CONSTRAINT accelerator_types_pkey PRIMARY KEY (name);


--
-- Name: allocation_history allocation_history_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.allocation_history
    ADD CONSTRAINT allocation_history_pkey PRIMARY KEY (name, revision);


--
-- Name: allocations allocations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.allocations
    ADD CONSTRAINT allocations_pkey PRIMARY KEY (name);


--
-- Name: change_log change_log_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.change_log
    ADD CONSTRAINT change_log_pkey PRIMARY KEY (first_revision);


--
-- Name: clusters clusters_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.clusters
    ADD CONSTRAINT clusters_pkey PRIMARY KEY (name);


--
-- Name: commit_turns commit_turns_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.commit_turns
    ADD CONSTRAINT commit_turns_pkey PRIMARY KEY (server);


--
-- Name: node_pools node_pools_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_pools
    ADD CONSTRAINT node_pools_pkey PRIMARY KEY (name);


--
-- Name: node_sightings node_sightings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_sightings
    ADD CONSTRAINT node_sightings_pkey PRIMARY KEY (node_uid);


--
-- Name: nodes nodes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (name);


--
-- Name: priority_classes priority_classes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.priority_classes
    ADD CONSTRAINT priority_classes_pkey PRIMARY KEY (name);


--
-- Name: schema_migrations schema_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);


--
-- Name: sharing_configs sharing_configs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sharing_configs
    ADD CONSTRAINT sharing_configs_pkey PRIMARY KEY (name);


--
-- Name: team_quotas team_quotas_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.team_quotas
    ADD CONSTRAINT team_quotas_pkey PRIMARY KEY (name);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (name);


--
-- Name: webhook_progress webhook_progress_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhook_progress
    ADD CONSTRAINT webhook_progress_pkey PRIMARY KEY (name);


--
-- Name: webhooks webhooks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (name);


--
-- Name: allocation_history_ended_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX allocation_history_ended_at_idx ON public.allocation_history USING brin (ended_at) WITH (autosummarize='on');


--
-- Name: team_quotas_parent_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX team_quotas_parent_idx ON public.team_quotas USING btree (parent);


--
-- Name: tokens_node_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tokens_node_idx ON public.tokens USING btree (node);


--
-- Name: usage_days_day_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX usage_days_day_idx ON public.usage_days USING btree (day);


--
-- Name: usage_stretches_ended_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX usage_stretches_ended_idx ON public.usage_stretches USING brin (ended) WITH (autosummarize='on');


--
-- Name: webhooks_node_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX webhooks_node_idx ON public.webhooks USING btree (node);


--
-- Name: accelerator_specs accelerator_specs_type_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accelerator_specs
    ADD CONSTRAINT accelerator_specs_type_fkey FOREIGN KEY (type) REFERENCES public.accelerator_types(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: node_pools node_pools_accelerator_spec_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_pools
    ADD CONSTRAINT node_pools_accelerator_spec_fkey FOREIGN KEY (accelerator_spec) REFERENCES public.accelerator_specs(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: node_pools node_pools_cluster_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_pools
    ADD CONSTRAINT node_pools_cluster_fkey FOREIGN KEY (cluster) REFERENCES public.clusters(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: node_pools node_pools_sharing_config_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_pools
    ADD CONSTRAINT node_pools_sharing_config_fkey FOREIGN KEY (sharing_config) REFERENCES public.sharing_configs(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: nodes nodes_node_pool_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_node_pool_fkey FOREIGN KEY (node_pool) REFERENCES public.node_pools(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: team_quotas team_quotas_parent_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.team_quotas
    ADD CONSTRAINT team_quotas_parent_fkey FOREIGN KEY (parent) REFERENCES public.team_quotas(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: tokens tokens_cluster_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_cluster_fkey FOREIGN KEY (cluster) REFERENCES public.clusters(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: tokens tokens_node_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_node_fkey FOREIGN KEY (node) REFERENCES public.nodes(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: tokens tokens_node_pool_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_node_pool_fkey FOREIGN KEY (node_pool) REFERENCES public.node_pools(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: tokens tokens_team_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_team_fkey FOREIGN KEY (team) REFERENCES public.team_quotas(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: webhook_progress webhook_progress_name_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhook_progress
    ADD CONSTRAINT webhook_progress_name_fkey FOREIGN KEY (name) REFERENCES public.webhooks(name) ON DELETE CASCADE;


--
-- Name: webhooks webhooks_node_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_node_fkey FOREIGN KEY (node) REFERENCES public.nodes(name) DEFERRABLE INITIALLY DEFERRED;


--
-- Name: webhooks webhooks_node_pool_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_node_pool_fkey FOREIGN KEY (node_pool) REFERENCES public.node_pools(name) DEFERRABLE INITIALLY DEFERRED;


--
-- PostgreSQL database dump complete
--


