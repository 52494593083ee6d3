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
    SET plan_cache_mode TO 'force_generic_plan'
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
        INSERT INTO allocations SELECT unnest(lines(live_names)), unnest(lines(live_documents));
    END IF;
    IF ended_names <> '' THEN
        INSERT INTO allocation_history (name, revision, document)
        SELECT * FROM unnest(lines(ended_names), lines(ended_revisions)::bigint[], lines(ended_documents));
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
    document text NOT NULL
);


--
-- Name: allocations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.allocations (
    name text NOT NULL COLLATE pg_catalog."C",
    document text NOT NULL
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
l4x2	{"uid": "fcb3240b-e5c3-4912-a00c-c84275d41fcc", "kind": "AcceleratorSpec", "name": "l4x2", "type": "nvidia-l4", "count": 2, "revision": 21, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "LATEST", "installGpuDrivers": true}
labx2	{"uid": "6742c7cb-d682-4f59-bf32-85ca49d87cda", "kind": "AcceleratorSpec", "name": "labx2", "type": "lab-gpu", "count": 2, "revision": 22, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "550.90.07"}
h100x8	{"uid": "3d86d67a-c59f-4270-ab6d-69f16677a5b8", "kind": "AcceleratorSpec", "name": "h100x8", "type": "nvidia-h100-80gb", "count": 8, "revision": 20, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "550.90.07"}
\.


--
-- Data for Name: accelerator_types; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.accelerator_types (name, document) FROM stdin;
nvidia-l4	{"uid": "4518c89f-3841-4d90-839e-0ac54af01197", "kind": "AcceleratorType", "name": "nvidia-l4", "memory": "24Gi", "revision": 6, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA L4"], "maxMpsClients": 48}
nvidia-a30	{"uid": "b0b9d3a6-6e93-4cc5-91e0-895ecd7c2f85", "kind": "AcceleratorType", "name": "nvidia-a30", "memory": "24Gi", "revision": 8, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.6gb": 4, "2g.12gb": 2, "4g.24gb": 1}, "productNames": ["NVIDIA A30"], "maxMpsClients": 48, "minDriverVersion": "460.73.01"}
nvidia-a10g	{"uid": "7219aa8a-893a-4113-a738-0238e537a06e", "kind": "AcceleratorType", "name": "nvidia-a10g", "memory": "24Gi", "revision": 5, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA A10G"], "maxMpsClients": 48}
nvidia-b200	{"uid": "6527a577-6573-4bcb-8d59-327e5d013ffe", "kind": "AcceleratorType", "name": "nvidia-b200", "memory": "180Gi", "revision": 13, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.23gb": 7, "1g.45gb": 4, "2g.45gb": 3, "3g.90gb": 2, "4g.90gb": 1, "7g.180gb": 1}, "productNames": ["NVIDIA B200"], "maxMpsClients": 48, "minDriverVersion": "570.133.20"}
nvidia-l40s	{"uid": "13934a88-b775-4792-8467-9b6df54ce3f6", "kind": "AcceleratorType", "name": "nvidia-l40s", "memory": "48Gi", "revision": 7, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA L40S"], "maxMpsClients": 48}
nvidia-gb200	{"uid": "ae477e60-feec-44ff-a024-bca8d2326a2c", "kind": "AcceleratorType", "name": "nvidia-gb200", "memory": "186Gi", "revision": 14, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.23gb": 7, "1g.47gb": 4, "2g.47gb": 3, "3g.93gb": 2, "4g.93gb": 1, "7g.186gb": 1}, "productNames": ["NVIDIA GB200"], "maxMpsClients": 48, "minDriverVersion": "570.133.20"}
nvidia-tesla-p4	{"uid": "b3122a51-728a-444d-b57b-937f0b585449", "kind": "AcceleratorType", "name": "nvidia-tesla-p4", "memory": "8Gi", "revision": 1, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla P4"], "maxMpsClients": 16}
nvidia-tesla-t4	{"uid": "7c73f383-a858-45ca-aeea-bdf91bfb8056", "kind": "AcceleratorType", "name": "nvidia-tesla-t4", "memory": "16Gi", "revision": 4, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla T4"], "maxMpsClients": 48}
nvidia-a100-80gb	{"uid": "e8f850ce-edfd-4165-83c2-350842ee76e2", "kind": "AcceleratorType", "name": "nvidia-a100-80gb", "memory": "80Gi", "revision": 10, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.10gb": 7, "1g.20gb": 4, "2g.20gb": 3, "3g.40gb": 2, "4g.40gb": 1, "7g.80gb": 1}, "productNames": ["NVIDIA A100-SXM4-80GB", "NVIDIA A100 80GB PCIe"], "maxMpsClients": 48, "minDriverVersion": "450.80.02"}
nvidia-h100-80gb	{"uid": "5a172106-2d26-4e42-a198-196bd76d543e", "kind": "AcceleratorType", "name": "nvidia-h100-80gb", "memory": "80Gi", "revision": 11, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.10gb": 7, "1g.20gb": 4, "2g.20gb": 3, "3g.40gb": 2, "4g.40gb": 1, "7g.80gb": 1}, "productNames": ["NVIDIA H100 80GB HBM3", "NVIDIA H100 PCIe"], "maxMpsClients": 48, "minDriverVersion": "525.85.12"}
nvidia-h200-141gb	{"uid": "dbb688a1-959e-4311-a80c-1990d7492d1e", "kind": "AcceleratorType", "name": "nvidia-h200-141gb", "memory": "141Gi", "revision": 12, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.18gb": 7, "1g.35gb": 4, "2g.35gb": 3, "3g.71gb": 2, "4g.71gb": 1, "7g.141gb": 1}, "productNames": ["NVIDIA H200"], "maxMpsClients": 48, "minDriverVersion": "550.90.07"}
nvidia-tesla-a100	{"uid": "af070ad7-d0a9-4d4b-a659-ed0c6dfe9a17", "kind": "AcceleratorType", "name": "nvidia-tesla-a100", "memory": "40Gi", "revision": 9, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.5gb": 7, "1g.10gb": 4, "2g.10gb": 3, "3g.20gb": 2, "4g.20gb": 1, "7g.40gb": 1}, "productNames": ["NVIDIA A100-SXM4-40GB", "NVIDIA A100-PCIE-40GB"], "maxMpsClients": 48, "minDriverVersion": "450.80.02"}
nvidia-tesla-p100	{"uid": "c3a4a684-25cd-4668-a0c3-318d2ea9556a", "kind": "AcceleratorType", "name": "nvidia-tesla-p100", "memory": "16Gi", "revision": 2, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla P100"], "maxMpsClients": 16}
nvidia-tesla-v100	{"uid": "a1f8fcc6-a452-42e8-8345-326fd9e2b1c1", "kind": "AcceleratorType", "name": "nvidia-tesla-v100", "memory": "16Gi", "revision": 3, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla V100"], "maxMpsClients": 48}
nvidia-rtx-pro-6000	{"uid": "aed86aa2-7392-4bf9-a48a-7ff9e196da36", "kind": "AcceleratorType", "name": "nvidia-rtx-pro-6000", "memory": "96Gi", "revision": 15, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.24gb": 4, "2g.48gb": 2, "4g.96gb": 1}, "productNames": ["NVIDIA RTX PRO 6000"], "maxMpsClients": 48, "minDriverVersion": "575.51.03"}
lab-gpu	{"uid": "28e29c91-0f3f-40d2-962f-f1bd474bf313", "kind": "AcceleratorType", "name": "lab-gpu", "memory": "48Gi", "revision": 19, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"2g.24gb": 2}, "productNames": ["Lab GPU"], "maxMpsClients": 16, "minDriverVersion": "535.54"}
\.


--
-- Data for Name: allocation_history; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.allocation_history (name, revision, ended_at, document) FROM stdin;
forgotten	63	2026-12-25 21:18:30.93298+00	{"kind":"Allocation","name":"forgotten","uid":"f28001bb-234d-4872-be6b-2498505d5950","revision":63,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}
bounded	64	2026-12-25 21:18:30.93298+00	{"kind":"Allocation","name":"bounded","uid":"c3215762-790d-4cae-8f53-c8c4d1ab596d","revision":64,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}
asr	67	2026-12-25 21:18:31.285141+00	{"kind":"Allocation","name":"asr","uid":"784ab335-3fa2-4eb1-8307-8e4e13980527","revision":67,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"},"evictions":1}}
segment	71	2026-12-25 21:18:31.593665+00	{"kind":"Allocation","name":"segment","uid":"07b1b38a-4eaf-4682-8c20-6ced129a198c","revision":71,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"RELEASED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}
\.


--
-- Data for Name: allocations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.allocations (name, document) FROM stdin;
pinned	{"kind":"Allocation","name":"pinned","uid":"e070c2b7-3e14-453b-a6ea-595502655f57","revision":72,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":1,"nodePools":["lab"],"cluster":"europe","node":"lab-2","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":72,"places":[{"node":"lab-2","seats":[{"gpu":1,"partition":0,"slots":1}]}]},"arrival":72,"admittedAt":"2026-01-06T06:00:00.000Z"}}
notebook	{"kind":"Allocation","name":"notebook","uid":"a28045e9-68cb-4874-94bf-a465b74de606","revision":74,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"acceleratorType":"nvidia-l4","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":74},"arrival":74,"admittedAt":"2026-01-06T06:00:00.000Z"}}
found	{"kind":"Allocation","name":"found","uid":"e2fb5d61-c9f0-482b-bff1-a6ae98446a16","revision":75,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"search","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"adopted":true,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":75},"arrival":75,"admittedAt":"2026-01-06T06:00:00.000Z"}}
gang	{"kind":"Allocation","name":"gang","uid":"2a2e1b95-7fb9-4c64-a200-668381c5f7da","revision":76,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","labels":{"project":"grasping"},"team":"robotics","resources":{"gpu":0.5},"count":2,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z","amendedAt":"2026-01-06T18:00:00.000Z","usedBefore":64800000}}
serve	{"kind":"Allocation","name":"serve","uid":"0de4fbf1-df73-4c63-86ef-7ce8f2ab0eca","revision":83,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":2,"cpu":8.5,"memory":"64Gi"},"count":1,"nodePools":["h100"],"acceleratorType":"nvidia-h100-80gb","driverVersion":"550.90.07","acceleratorSpec":"h100x8","priorityClass":"production","priority":100,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":1800,"maxRunSeconds":86400,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":2,"slotsPerGpu":1,"revision":83},"arrival":83,"admittedAt":"2026-01-07T12:00:00.000Z","leaseExpiresAt":"2026-01-07T12:30:00.000Z"}}
segment	{"kind":"Allocation","name":"segment","uid":"3e6462c2-b0b3-45e5-a32d-e253c41bb9a4","revision":89,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":89},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z","admittedAt":"2026-01-07T12:00:00.000Z"}}
reserved	{"kind":"Allocation","name":"reserved","uid":"4dbdf73d-35be-455a-bc97-5b317f5ac0bc","revision":90,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":90},"arrival":90,"queuedAt":"2026-01-07T12:00:00.000Z"}}
victim	{"kind":"Allocation","name":"victim","uid":"cc07674b-c4a5-4935-a5bc-05a10074ab9a","revision":91,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"reserved","team":"vision","arrival":90,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}
requeued	{"kind":"Allocation","name":"requeued","uid":"254134d5-9588-4fff-97fe-89ee4c1ed397","revision":92,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":92},"arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}
waiting	{"kind":"Allocation","name":"waiting","uid":"219856cb-0842-47c4-8667-b7e822228ff5","revision":93,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":93,"queuedAt":"2026-01-07T12:00:00.000Z"}}
\.


--
-- Data for Name: change_log; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.change_log (first_revision, last_revision, id, committed_at, changes) FROM stdin;
0	0	6b8e8fd2-7825-4d21-a456-f0ffcb343973	2026-12-25 21:18:29.259779+00	
1	16	a1cfacfe-4a5f-4ef0-b44f-86de2671c0ef	2026-12-25 21:18:29.306327+00	{"revision":1,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-p4","uid":"b3122a51-728a-444d-b57b-937f0b585449","revision":1,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"8Gi","maxMpsClients":16,"productNames":["Tesla P4"]}}\n{"revision":2,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-p100","uid":"c3a4a684-25cd-4668-a0c3-318d2ea9556a","revision":2,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":16,"productNames":["Tesla P100"]}}\n{"revision":3,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-v100","uid":"a1f8fcc6-a452-42e8-8345-326fd9e2b1c1","revision":3,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":48,"productNames":["Tesla V100"]}}\n{"revision":4,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-t4","uid":"7c73f383-a858-45ca-aeea-bdf91bfb8056","revision":4,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":48,"productNames":["Tesla T4"]}}\n{"revision":5,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a10g","uid":"7219aa8a-893a-4113-a738-0238e537a06e","revision":5,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","maxMpsClients":48,"productNames":["NVIDIA A10G"]}}\n{"revision":6,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-l4","uid":"4518c89f-3841-4d90-839e-0ac54af01197","revision":6,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","maxMpsClients":48,"productNames":["NVIDIA L4"]}}\n{"revision":7,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-l40s","uid":"13934a88-b775-4792-8467-9b6df54ce3f6","revision":7,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"48Gi","maxMpsClients":48,"productNames":["NVIDIA L40S"]}}\n{"revision":8,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a30","uid":"b0b9d3a6-6e93-4cc5-91e0-895ecd7c2f85","revision":8,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","minDriverVersion":"460.73.01","maxMpsClients":48,"migProfiles":{"1g.6gb":4,"2g.12gb":2,"4g.24gb":1},"productNames":["NVIDIA A30"]}}\n{"revision":9,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-a100","uid":"af070ad7-d0a9-4d4b-a659-ed0c6dfe9a17","revision":9,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"40Gi","minDriverVersion":"450.80.02","maxMpsClients":48,"migProfiles":{"1g.10gb":4,"1g.5gb":7,"2g.10gb":3,"3g.20gb":2,"4g.20gb":1,"7g.40gb":1},"productNames":["NVIDIA A100-SXM4-40GB","NVIDIA A100-PCIE-40GB"]}}\n{"revision":10,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a100-80gb","uid":"e8f850ce-edfd-4165-83c2-350842ee76e2","revision":10,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"80Gi","minDriverVersion":"450.80.02","maxMpsClients":48,"migProfiles":{"1g.10gb":7,"1g.20gb":4,"2g.20gb":3,"3g.40gb":2,"4g.40gb":1,"7g.80gb":1},"productNames":["NVIDIA A100-SXM4-80GB","NVIDIA A100 80GB PCIe"]}}\n{"revision":11,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-h100-80gb","uid":"5a172106-2d26-4e42-a198-196bd76d543e","revision":11,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"80Gi","minDriverVersion":"525.85.12","maxMpsClients":48,"migProfiles":{"1g.10gb":7,"1g.20gb":4,"2g.20gb":3,"3g.40gb":2,"4g.40gb":1,"7g.80gb":1},"productNames":["NVIDIA H100 80GB HBM3","NVIDIA H100 PCIe"]}}\n{"revision":12,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-h200-141gb","uid":"dbb688a1-959e-4311-a80c-1990d7492d1e","revision":12,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"141Gi","minDriverVersion":"550.90.07","maxMpsClients":48,"migProfiles":{"1g.18gb":7,"1g.35gb":4,"2g.35gb":3,"3g.71gb":2,"4g.71gb":1,"7g.141gb":1},"productNames":["NVIDIA H200"]}}\n{"revision":13,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-b200","uid":"6527a577-6573-4bcb-8d59-327e5d013ffe","revision":13,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"180Gi","minDriverVersion":"570.133.20","maxMpsClients":48,"migProfiles":{"1g.23gb":7,"1g.45gb":4,"2g.45gb":3,"3g.90gb":2,"4g.90gb":1,"7g.180gb":1},"productNames":["NVIDIA B200"]}}\n{"revision":14,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-gb200","uid":"ae477e60-feec-44ff-a024-bca8d2326a2c","revision":14,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"186Gi","minDriverVersion":"570.133.20","maxMpsClients":48,"migProfiles":{"1g.23gb":7,"1g.47gb":4,"2g.47gb":3,"3g.93gb":2,"4g.93gb":1,"7g.186gb":1},"productNames":["NVIDIA GB200"]}}\n{"revision":15,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-rtx-pro-6000","uid":"aed86aa2-7392-4bf9-a48a-7ff9e196da36","revision":15,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"96Gi","minDriverVersion":"575.51.03","maxMpsClients":48,"migProfiles":{"1g.24gb":4,"2g.48gb":2,"4g.96gb":1},"productNames":["NVIDIA RTX PRO 6000"]}}\n{"revision":16,"time":1767603600000,"actor":"allot","after":{"kind":"Cluster","name":"default","uid":"a9da8ae7-a591-4502-8915-60e513bba709","revision":16,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":30,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":40}}
17	53	34626df5-43a2-4c85-bf72-0d86c5dc72c6	2026-12-25 21:18:29.332134+00	{"revision":17,"time":1767603600000,"actor":"admin","before":{"kind":"Cluster","name":"default","uid":"a9da8ae7-a591-4502-8915-60e513bba709","revision":16,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":30,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":40},"after":{"kind":"Cluster","name":"default","uid":"a9da8ae7-a591-4502-8915-60e513bba709","revision":17,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":600,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":31536000}}\n{"revision":18,"time":1767603600000,"actor":"admin","after":{"kind":"Cluster","name":"europe","uid":"d8f60e89-c58b-470c-b2b6-57b78e6dead9","revision":18,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","description":"Zürich: \\"quoted\\", a \\\\, a\\u0009tab and\\u000aa second line","labels":{"owner":"platform"},"annotations":{"example.com/id":"c-17"},"fairShare":false,"idleResourceSharing":false,"preemptionGraceSeconds":30,"maxOvertakeSeconds":7200,"nodeTimeoutSeconds":31536000}}\n{"revision":19,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorType","name":"lab-gpu","uid":"28e29c91-0f3f-40d2-962f-f1bd474bf313","revision":19,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"48Gi","minDriverVersion":"535.54","maxMpsClients":16,"migProfiles":{"2g.24gb":2},"productNames":["Lab GPU"]}}\n{"revision":20,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"h100x8","uid":"3d86d67a-c59f-4270-ab6d-69f16677a5b8","revision":20,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"nvidia-h100-80gb","count":8,"driverVersion":"550.90.07"}}\n{"revision":21,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"l4x2","uid":"fcb3240b-e5c3-4912-a00c-c84275d41fcc","revision":21,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"nvidia-l4","count":2,"driverVersion":"LATEST","installGpuDrivers":true}}\n{"revision":22,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"labx2","uid":"6742c7cb-d682-4f59-bf32-85ca49d87cda","revision":22,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"lab-gpu","count":2,"driverVersion":"550.90.07"}}\n{"revision":23,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"four-way","uid":"7f339512-2600-4856-b560-6a6da7d8853e","revision":23,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuSharingStrategy":"TIME_SHARING","maxSharedClientsPerGpu":4}}\n{"revision":24,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"mps","uid":"19e873b6-e0af-456d-8aa6-d34939518da9","revision":24,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8}}\n{"revision":25,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"halves","uid":"d165730d-6a77-4591-9026-bdace043255c","revision":25,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuPartitionSize":"2g.24gb"}}\n{"revision":26,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"h100","uid":"daa3ee28-879f-4604-acdd-6763e01d9061","revision":26,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":4}}\n{"revision":27,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"l4","uid":"49c26bb1-d3f9-4416-882e-8aefc653ddb3","revision":27,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"mps","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}}}\n{"revision":28,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"lab","uid":"07b5e248-e75d-4173-90aa-a03f89048dd1","revision":28,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"europe","acceleratorSpec":"labx2","sharingConfig":"halves","nodeResources":{"cpu":31.5,"memory":"128Gi"},"placement":true,"pricePerGpuHour":0.75}}\n{"revision":29,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-1","uid":"b8343f65-b013-4d6c-99ce-5b397584f2d7","revision":29,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":30,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-2","uid":"57146a7e-198f-42d9-9788-f7bb605f72fe","revision":30,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":31,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-3","uid":"c9cb2493-f840-415d-885f-d8842ee07a20","revision":31,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":32,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-1","uid":"dc057fe2-6bd6-444e-820c-70d5fab8b4bd","revision":32,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":33,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-2","uid":"06928f9b-7c3b-4a75-baeb-71458badae8b","revision":33,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":34,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-3","uid":"1d2a1fe8-15c4-4654-a36a-9cbb1fe5ee2c","revision":34,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":35,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-4","uid":"dba93507-7274-48d0-8677-215406f78bac","revision":35,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":false}}\n{"revision":36,"time":1767603600000,"actor":"admin","after":{"kind":"PriorityClass","name":"production","uid":"205870c1-eacf-4530-9122-666d80358faf","revision":36,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","priority":100}}\n{"revision":37,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"research","uid":"98c5fe92-e693-4877-b17f-5e4e32155411","revision":37,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":12}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled","maxPriority":1000}}\n{"revision":38,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"speech","uid":"f076bfa3-e96c-485e-9010-391429360a64","revision":38,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","parent":"research","resources":{"h100":{"gpu":4}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":"unlimited"},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled","namespaces":["asr"]}}\n{"revision":39,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"vision","uid":"220cbadb-f3a9-427f-a924-c6787704d6ff","revision":39,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","parent":"research","resources":{"h100":{"gpu":8}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"Never","fairShareWeight":3,"activationState":"Enabled"}}\n{"revision":40,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"search","uid":"43eaf93f-73b6-4333-bf1d-c0a74071ec38","revision":40,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"owner":"platform"},"resources":{"h100":{"gpu":4}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":25,"absoluteBorrowLimits":{"l4":{"gpu":1}},"absoluteLendLimits":{"h100":{"gpu":3}}},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":41,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"robotics","uid":"f48d53db-2377-479e-a46f-a3df30d0a286","revision":41,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"l4":{"slots":8},"lab":{"gpu":3}},"resourceSharingConfig":{"strategy":"Lend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":42,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"closed","uid":"8a1c02f6-415c-426e-a8f0-88460f53250b","revision":42,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"}}\n{"revision":43,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"dissolved","uid":"1da19291-d2fe-48e4-a5ec-da3d7ae16b15","revision":43,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":44,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"operator","uid":"58eaf01d-3a36-4494-a4e2-09c4b10b45db","revision":44,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"admin","requestsPerSecond":10000,"secretHash":"204bb1a6906d94516159e0fffc4c42af95155ae3b898899824ef301bcb6bc3ce"}}\n{"revision":45,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"dashboard","uid":"d6ea61ae-99e1-4048-ad24-69c23211b577","revision":45,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"viewer","expiresAt":"2027-01-01T00:00:00.000Z","secretHash":"96925a1f25f592cdec6d7a9b00c1168212f3699485cc29479ae42e3ba420d590"}}\n{"revision":46,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"lapsed","uid":"45d63e61-b93a-4e31-a875-a46f75f00cd8","revision":46,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"viewer","expiresAt":"2026-01-06T00:00:00.000Z","secretHash":"c6b61e9562e8c2b5ffe37e1689493afc80f33cc6b7dab6b754d7b32c35b48b50"}}\n{"revision":47,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"speech-ci","uid":"f1d86303-3b27-4942-87cb-f00b75874a5e","revision":47,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"team","team":"speech","secretHash":"af5016ab67db587e53fc93032d83bca3ab18e6b2fa981b5fcb4955db565e233c"}}\n{"revision":48,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"europe-kube","uid":"22baa51b-90af-438d-9945-62d6393e726a","revision":48,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","cluster":"europe","secretHash":"529c7b4f6ab0586aff0e59b76edcc4bb15fb7c64bd38732699fe7370e7da5d14"}}\n{"revision":49,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"l4-agents","uid":"15779d5a-6333-464c-b1ab-00568a23b072","revision":49,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","nodePool":"l4","secretHash":"30438efef988207e6920eb14d310ca93528f938142403f8c91aab465249991ee"}}\n{"revision":50,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"lab-1-agent","uid":"4be9106f-9500-4983-848a-22450074c1e1","revision":50,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","node":"lab-1","secretHash":"b16c5fda8fc0d68de156a21ec12dc7b4200fb19cf8252c9aa2e12b6d2351a461"}}\n{"revision":51,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"audit","uid":"52ee23de-9a90-4b09-acdb-be1df62dd088","revision":51,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://audit.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgYXVkaXQ=","eventTypes":["teamQuota.*"]}}\n{"revision":52,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"l4-policy","uid":"b6f3b06f-e830-485e-a538-7ce507829a6a","revision":52,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","nodePool":"l4"}}\n{"revision":53,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"retired","uid":"f855d1be-c2cf-435d-88d3-a8e4de305de5","revision":53,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://retired.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgcmV0aXJlZA==","node":"l4-3"}}
54	54	bd2e3aee-bad2-439c-be59-341360467aee	2026-12-25 21:18:29.453926+00	{"revision":54,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"b8343f65-b013-4d6c-99ce-5b397584f2d7","revision":29,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-1","uid":"b8343f65-b013-4d6c-99ce-5b397584f2d7","revision":54,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"}}}}
55	55	8d68c211-d890-4749-a5d4-65d4044d3df9	2026-12-25 21:18:29.475884+00	{"revision":55,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"l4-2","uid":"57146a7e-198f-42d9-9788-f7bb605f72fe","revision":30,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-2","uid":"57146a7e-198f-42d9-9788-f7bb605f72fe","revision":55,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"}}}}
56	56	3deffdcf-6c99-45c3-b921-393b91d3b318	2026-12-25 21:18:29.506807+00	{"revision":56,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-1","uid":"dc057fe2-6bd6-444e-820c-70d5fab8b4bd","revision":32,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-1","uid":"dc057fe2-6bd6-444e-820c-70d5fab8b4bd","revision":56,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"hardware":{"driverVersion":"550.90.07","gpus":[{"index":0,"uuid":"GPU-lab-1-0","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-1-0-0","profile":"2g.24gb"},{"uuid":"MIG-lab-1-0-1","profile":"2g.24gb"}]},{"index":1,"uuid":"GPU-lab-1-1","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-1-1-0","profile":"2g.24gb"},{"uuid":"MIG-lab-1-1-1","profile":"2g.24gb"}]}]},"appliedSetup":"9ae63f57fb6e598b"}}}}
57	57	07b988e6-8044-4481-92ae-67b04f7478f1	2026-12-25 21:18:29.855003+00	{"revision":57,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-2","uid":"06928f9b-7c3b-4a75-baeb-71458badae8b","revision":33,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-2","uid":"06928f9b-7c3b-4a75-baeb-71458badae8b","revision":57,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"hardware":{"driverVersion":"535.54","gpus":[{"index":0,"uuid":"GPU-lab-2-0","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-2-0-0","profile":"2g.24gb"},{"uuid":"MIG-lab-2-0-1","profile":"2g.24gb"}]},{"index":1,"uuid":"GPU-lab-2-1","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-2-1-0","profile":"2g.24gb"},{"uuid":"MIG-lab-2-1-1","profile":"2g.24gb"}]}]},"busy":["MIG-lab-2-1-1"],"appliedSetup":"9ae63f57fb6e598b"}}}}
58	58	283dabe0-edad-4c66-8f09-3e8971e32b83	2026-12-25 21:18:30.159252+00	{"revision":58,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-3","uid":"1d2a1fe8-15c4-4654-a36a-9cbb1fe5ee2c","revision":34,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-3","uid":"1d2a1fe8-15c4-4654-a36a-9cbb1fe5ee2c","revision":58,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"9ae63f57fb6e598b"}}}}
59	59	1916cf46-1b3e-429c-aefc-660e349294eb	2026-12-25 21:18:30.320621+00	{"revision":59,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-3","uid":"1d2a1fe8-15c4-4654-a36a-9cbb1fe5ee2c","revision":58,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"9ae63f57fb6e598b"}}},"after":{"kind":"Node","name":"lab-3","uid":"1d2a1fe8-15c4-4654-a36a-9cbb1fe5ee2c","revision":59,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"SILENT","report":{"appliedSetup":"9ae63f57fb6e598b"}}}}
60	60	f4b30211-71b1-44e5-9366-40d1bdf7af9e	2026-12-25 21:18:30.658234+00	{"revision":60,"time":1767603600000,"actor":"speech-ci","after":{"kind":"Allocation","name":"asr","uid":"784ab335-3fa2-4eb1-8307-8e4e13980527","revision":60,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
61	61	d26f3425-bff4-4ffd-87e2-04f8993bb323	2026-12-25 21:18:30.781464+00	{"revision":61,"time":1767603600000,"actor":"admin","after":{"kind":"Allocation","name":"forgotten","uid":"f28001bb-234d-4872-be6b-2498505d5950","revision":61,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}}
62	62	08ab9083-1417-4080-8b74-9bd3d3e4a323	2026-12-25 21:18:30.826877+00	{"revision":62,"time":1767603600000,"actor":"admin","after":{"kind":"Allocation","name":"bounded","uid":"c3215762-790d-4cae-8f53-c8c4d1ab596d","revision":62,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
63	64	5cf6b77d-bd8e-446f-a6a0-fdb19e555f83	2026-12-25 21:18:30.93298+00	{"revision":63,"time":1767607200000,"actor":"allot","before":{"kind":"Allocation","name":"forgotten","uid":"f28001bb-234d-4872-be6b-2498505d5950","revision":61,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}},"after":{"kind":"Allocation","name":"forgotten","uid":"f28001bb-234d-4872-be6b-2498505d5950","revision":63,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}}\n{"revision":64,"time":1767607200000,"actor":"allot","before":{"kind":"Allocation","name":"bounded","uid":"c3215762-790d-4cae-8f53-c8c4d1ab596d","revision":62,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}},"after":{"kind":"Allocation","name":"bounded","uid":"c3215762-790d-4cae-8f53-c8c4d1ab596d","revision":64,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
95	95	dc5d87e4-677f-4279-9a50-256e6cdffbcc	2026-12-25 21:18:33.004951+00	{"revision":95,"time":1767787200000,"actor":"admin","before":{"kind":"Webhook","name":"l4-policy","uid":"b6f3b06f-e830-485e-a538-7ce507829a6a","revision":94,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z"},"after":{"kind":"Webhook","name":"l4-policy","uid":"b6f3b06f-e830-485e-a538-7ce507829a6a","revision":95,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z","redeliveredAt":"2026-01-07T12:00:00.000Z"}}
65	66	161271c7-ccd1-4a88-ae1c-15c4b033b6e0	2026-12-25 21:18:31.175833+00	{"revision":65,"time":1767607200000,"actor":"admin","after":{"kind":"Allocation","name":"segment","uid":"07b1b38a-4eaf-4682-8c20-6ced129a198c","revision":65,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":65},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z"}}}\n{"revision":66,"time":1767607200000,"actor":"admin","before":{"kind":"Allocation","name":"asr","uid":"784ab335-3fa2-4eb1-8307-8e4e13980527","revision":60,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z"}},"after":{"kind":"Allocation","name":"asr","uid":"784ab335-3fa2-4eb1-8307-8e4e13980527","revision":66,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"}}}}
67	68	9230002e-8e5c-44f1-af99-c674d24ef2e3	2026-12-25 21:18:31.285141+00	{"revision":67,"time":1767607560000,"actor":"speech-ci","before":{"kind":"Allocation","name":"asr","uid":"784ab335-3fa2-4eb1-8307-8e4e13980527","revision":66,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"}}},"after":{"kind":"Allocation","name":"asr","uid":"784ab335-3fa2-4eb1-8307-8e4e13980527","revision":67,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"},"evictions":1}}}\n{"revision":68,"time":1767607560000,"actor":"allot","before":{"kind":"Allocation","name":"segment","uid":"07b1b38a-4eaf-4682-8c20-6ced129a198c","revision":65,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":65},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"07b1b38a-4eaf-4682-8c20-6ced129a198c","revision":68,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}}
69	69	dcb2d220-38a7-464a-988d-6732f4cb7f79	2026-12-25 21:18:31.438084+00	{"revision":69,"time":1767679200000,"actor":"admin","before":{"kind":"NodePool","name":"h100","uid":"daa3ee28-879f-4604-acdd-6763e01d9061","revision":26,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":4},"after":{"kind":"NodePool","name":"h100","uid":"daa3ee28-879f-4604-acdd-6763e01d9061","revision":69,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":3.5}}
70	70	17af8c5f-c6d3-4743-8de5-b5e1fbaeeb32	2026-12-25 21:18:31.580935+00	{"revision":70,"time":1767679200000,"actor":"admin","before":{"kind":"TeamQuota","name":"dissolved","uid":"1da19291-d2fe-48e4-a5ec-da3d7ae16b15","revision":43,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}
71	71	001346f8-bba1-42fc-b8e7-1714049f029f	2026-12-25 21:18:31.593665+00	{"revision":71,"time":1767679200000,"actor":"admin","before":{"kind":"Allocation","name":"segment","uid":"07b1b38a-4eaf-4682-8c20-6ced129a198c","revision":68,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"07b1b38a-4eaf-4682-8c20-6ced129a198c","revision":71,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"RELEASED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}}
72	72	efb57cd3-42bf-4d3c-a8fc-fbf831992dce	2026-12-25 21:18:31.623517+00	{"revision":72,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"pinned","uid":"e070c2b7-3e14-453b-a6ea-595502655f57","revision":72,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":1,"nodePools":["lab"],"cluster":"europe","node":"lab-2","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":72,"places":[{"node":"lab-2","seats":[{"gpu":1,"partition":0,"slots":1}]}]},"arrival":72,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
73	73	9a83065a-5f93-4b36-bd6b-53ed8b385364	2026-12-25 21:18:31.693476+00	{"revision":73,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"gang","uid":"2a2e1b95-7fb9-4c64-a200-668381c5f7da","revision":73,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":3,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]},{"node":"lab-1","seats":[{"gpu":0,"partition":0,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
74	74	e1b1a903-8681-4df8-b96b-b1703faf7644	2026-12-25 21:18:31.729386+00	{"revision":74,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"notebook","uid":"a28045e9-68cb-4874-94bf-a465b74de606","revision":74,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"acceleratorType":"nvidia-l4","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":74},"arrival":74,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
75	75	bd3b09b2-aabf-42ae-8cd8-40e01e4df73a	2026-12-25 21:18:31.735842+00	{"revision":75,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"found","uid":"e2fb5d61-c9f0-482b-bff1-a6ae98446a16","revision":75,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"search","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"adopted":true,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":75},"arrival":75,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
76	76	f18e4875-69bd-4025-b001-328bdab91deb	2026-12-25 21:18:31.770144+00	{"revision":76,"time":1767722400000,"actor":"admin","before":{"kind":"Allocation","name":"gang","uid":"2a2e1b95-7fb9-4c64-a200-668381c5f7da","revision":73,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":3,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]},{"node":"lab-1","seats":[{"gpu":0,"partition":0,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z"}},"after":{"kind":"Allocation","name":"gang","uid":"2a2e1b95-7fb9-4c64-a200-668381c5f7da","revision":76,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","labels":{"project":"grasping"},"team":"robotics","resources":{"gpu":0.5},"count":2,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z","amendedAt":"2026-01-06T18:00:00.000Z","usedBefore":64800000}}}
77	81	1b144549-d987-4243-a074-daa9be4f5933	2026-12-25 21:18:31.79015+00	{"revision":77,"time":1767722400000,"actor":"admin","before":{"kind":"NodePool","name":"l4","uid":"49c26bb1-d3f9-4416-882e-8aefc653ddb3","revision":27,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"mps","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}},"after":{"kind":"NodePool","name":"l4","uid":"49c26bb1-d3f9-4416-882e-8aefc653ddb3","revision":77,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"four-way","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}}}\n{"revision":78,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"b8343f65-b013-4d6c-99ce-5b397584f2d7","revision":54,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"}}},"after":{"kind":"Node","name":"l4-1","uid":"b8343f65-b013-4d6c-99ce-5b397584f2d7","revision":78,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":79,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-2","uid":"57146a7e-198f-42d9-9788-f7bb605f72fe","revision":55,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"}}},"after":{"kind":"Node","name":"l4-2","uid":"57146a7e-198f-42d9-9788-f7bb605f72fe","revision":79,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":80,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-3","uid":"c9cb2493-f840-415d-885f-d8842ee07a20","revision":31,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-3","uid":"c9cb2493-f840-415d-885f-d8842ee07a20","revision":80,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":81,"time":1767722400000,"actor":"allot","before":{"kind":"Node","name":"l4-1","uid":"b8343f65-b013-4d6c-99ce-5b397584f2d7","revision":78,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}},"after":{"kind":"Node","name":"l4-1","uid":"b8343f65-b013-4d6c-99ce-5b397584f2d7","revision":81,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"inWave":true}}}
82	82	5ca9e8b1-50a9-4998-b45a-d85eb9a0a4ee	2026-12-25 21:18:31.806674+00	{"revision":82,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"b8343f65-b013-4d6c-99ce-5b397584f2d7","revision":81,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"inWave":true}},"after":{"kind":"Node","name":"l4-1","uid":"b8343f65-b013-4d6c-99ce-5b397584f2d7","revision":82,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"error":"the reload command exited with 1","failedSetup":"ba46a15e2dcc3f54"},"inWave":true}}}
83	83	cd5db204-320d-4bcc-bf9b-8e2eda693628	2026-12-25 21:18:32.550415+00	{"revision":83,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"serve","uid":"0de4fbf1-df73-4c63-86ef-7ce8f2ab0eca","revision":83,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":2,"cpu":8.5,"memory":"64Gi"},"count":1,"nodePools":["h100"],"acceleratorType":"nvidia-h100-80gb","driverVersion":"550.90.07","acceleratorSpec":"h100x8","priorityClass":"production","priority":100,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":1800,"maxRunSeconds":86400,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":2,"slotsPerGpu":1,"revision":83},"arrival":83,"admittedAt":"2026-01-07T12:00:00.000Z","leaseExpiresAt":"2026-01-07T12:30:00.000Z"}}}
84	84	8cbe3964-965d-4ac0-884a-e7be0e67b6e5	2026-12-25 21:18:32.598398+00	{"revision":84,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"victim","uid":"cc07674b-c4a5-4935-a5bc-05a10074ab9a","revision":84,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z"}}}
85	85	4241e0cd-a122-49b4-8221-d6cc169e5f56	2026-12-25 21:18:32.647023+00	{"revision":85,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"requeued","uid":"254134d5-9588-4fff-97fe-89ee4c1ed397","revision":85,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z"}}}
86	87	a2dca79f-a4ae-419c-b621-246e6dd0bc22	2026-12-25 21:18:32.710791+00	{"revision":86,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"segment","uid":"3e6462c2-b0b3-45e5-a32d-e253c41bb9a4","revision":86,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":86},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z"}}}\n{"revision":87,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"requeued","uid":"254134d5-9588-4fff-97fe-89ee4c1ed397","revision":85,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"requeued","uid":"254134d5-9588-4fff-97fe-89ee4c1ed397","revision":87,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}}
88	89	f5a3652e-ac17-4b2b-8410-6642889f6120	2026-12-25 21:18:32.722879+00	{"revision":88,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"requeued","uid":"254134d5-9588-4fff-97fe-89ee4c1ed397","revision":87,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}},"after":{"kind":"Allocation","name":"requeued","uid":"254134d5-9588-4fff-97fe-89ee4c1ed397","revision":88,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}}\n{"revision":89,"time":1767787200000,"actor":"allot","before":{"kind":"Allocation","name":"segment","uid":"3e6462c2-b0b3-45e5-a32d-e253c41bb9a4","revision":86,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":86},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"3e6462c2-b0b3-45e5-a32d-e253c41bb9a4","revision":89,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":89},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z","admittedAt":"2026-01-07T12:00:00.000Z"}}}
90	92	482cd8c0-1d6a-450e-8cf3-a5ee93791d9c	2026-12-25 21:18:32.762404+00	{"revision":90,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"reserved","uid":"4dbdf73d-35be-455a-bc97-5b317f5ac0bc","revision":90,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":90},"arrival":90,"queuedAt":"2026-01-07T12:00:00.000Z"}}}\n{"revision":91,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"victim","uid":"cc07674b-c4a5-4935-a5bc-05a10074ab9a","revision":84,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"victim","uid":"cc07674b-c4a5-4935-a5bc-05a10074ab9a","revision":91,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"reserved","team":"vision","arrival":90,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}}\n{"revision":92,"time":1767787200000,"actor":"allot","before":{"kind":"Allocation","name":"requeued","uid":"254134d5-9588-4fff-97fe-89ee4c1ed397","revision":88,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}},"after":{"kind":"Allocation","name":"requeued","uid":"254134d5-9588-4fff-97fe-89ee4c1ed397","revision":92,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":92},"arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}}
93	93	0d8f93f6-0fa2-47b6-8f18-69c6154c1299	2026-12-25 21:18:32.78603+00	{"revision":93,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"waiting","uid":"219856cb-0842-47c4-8667-b7e822228ff5","revision":93,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":93,"queuedAt":"2026-01-07T12:00:00.000Z"}}}
94	94	2bbcfe13-384f-4806-bf3d-823a651baaf2	2026-12-25 21:18:32.960121+00	{"revision":94,"time":1767787200000,"actor":"admin","before":{"kind":"Webhook","name":"l4-policy","uid":"b6f3b06f-e830-485e-a538-7ce507829a6a","revision":52,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","nodePool":"l4"},"after":{"kind":"Webhook","name":"l4-policy","uid":"b6f3b06f-e830-485e-a538-7ce507829a6a","revision":94,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z"}}
96	96	c5a8db3b-fdbe-4249-ac7d-ca19759746cd	2026-12-25 21:18:33.205362+00	{"revision":96,"time":1767787200000,"actor":"admin","before":{"kind":"TeamQuota","name":"closed","uid":"8a1c02f6-415c-426e-a8f0-88460f53250b","revision":42,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"},"after":{"kind":"TeamQuota","name":"closed","uid":"8a1c02f6-415c-426e-a8f0-88460f53250b","revision":96,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","description":"audit is still owed this change","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"}}
\.


--
-- Data for Name: clusters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.clusters (name, document) FROM stdin;
europe	{"uid": "d8f60e89-c58b-470c-b2b6-57b78e6dead9", "kind": "Cluster", "name": "europe", "labels": {"owner": "platform"}, "revision": 18, "createdAt": "2026-01-05T09:00:00.000Z", "fairShare": false, "updatedAt": "2026-01-05T09:00:00.000Z", "annotations": {"example.com/id": "c-17"}, "description": "Zürich: \\"quoted\\", a \\\\, a\\ttab and\\na second line", "maxOvertakeSeconds": 7200, "nodeTimeoutSeconds": 31536000, "idleResourceSharing": false, "preemptionGraceSeconds": 30}
default	{"uid": "a9da8ae7-a591-4502-8915-60e513bba709", "kind": "Cluster", "name": "default", "revision": 17, "createdAt": "2026-01-05T09:00:00.000Z", "fairShare": true, "updatedAt": "2026-01-05T09:00:00.000Z", "maxOvertakeSeconds": 3600, "nodeTimeoutSeconds": 31536000, "idleResourceSharing": true, "preemptionGraceSeconds": 600}
\.


--
-- Data for Name: leadership; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leadership (server, expires_at) FROM stdin;
1f320cab-559c-4950-a69e-2533c61929f0	2026-12-25 21:18:33.36775+00
\.


--
-- Data for Name: node_pools; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.node_pools (name, document) FROM stdin;
lab	{"uid": "07b5e248-e75d-4173-90aa-a03f89048dd1", "kind": "NodePool", "name": "lab", "cluster": "europe", "revision": 28, "createdAt": "2026-01-05T09:00:00.000Z", "placement": true, "updatedAt": "2026-01-05T09:00:00.000Z", "nodeResources": {"cpu": 31.5, "memory": "128Gi"}, "sharingConfig": "halves", "acceleratorSpec": "labx2", "pricePerGpuHour": 0.75}
h100	{"uid": "daa3ee28-879f-4604-acdd-6763e01d9061", "kind": "NodePool", "name": "h100", "cluster": "default", "capacity": {"cpu": 256, "gpu": 16, "memory": "2Ti"}, "revision": 69, "createdAt": "2026-01-05T09:00:00.000Z", "placement": false, "updatedAt": "2026-01-06T06:00:00.000Z", "nodeLabels": {"example.com/pool": "h100"}, "instanceType": "a3-highgpu-8g", "acceleratorSpec": "h100x8", "pricePerGpuHour": 3.5, "coveredResources": ["gpu", "cpu", "memory"]}
l4	{"uid": "49c26bb1-d3f9-4416-882e-8aefc653ddb3", "kind": "NodePool", "name": "l4", "cluster": "default", "rollout": {"batchSize": 1}, "capacity": {"gpu": 4}, "revision": 77, "createdAt": "2026-01-05T09:00:00.000Z", "placement": false, "updatedAt": "2026-01-06T18:00:00.000Z", "sharingConfig": "four-way", "acceleratorSpec": "l4x2", "installGpuDrivers": false}
\.


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.nodes (name, document) FROM stdin;
lab-4	{"uid": "dba93507-7274-48d0-8677-215406f78bac", "kind": "Node", "name": "lab-4", "nodePool": "lab", "revision": 35, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": false}
lab-1	{"uid": "dc057fe2-6bd6-444e-820c-70d5fab8b4bd", "kind": "Node", "name": "lab-1", "status": {"report": {"hardware": {"gpus": [{"uuid": "GPU-lab-1-0", "index": 0, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-1-0-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-1-0-1", "profile": "2g.24gb"}]}, {"uuid": "GPU-lab-1-1", "index": 1, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-1-1-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-1-1-1", "profile": "2g.24gb"}]}], "driverVersion": "550.90.07"}, "appliedSetup": "9ae63f57fb6e598b"}, "readiness": "READY"}, "nodePool": "lab", "revision": 56, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
lab-2	{"uid": "06928f9b-7c3b-4a75-baeb-71458badae8b", "kind": "Node", "name": "lab-2", "status": {"report": {"busy": ["MIG-lab-2-1-1"], "hardware": {"gpus": [{"uuid": "GPU-lab-2-0", "index": 0, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-2-0-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-2-0-1", "profile": "2g.24gb"}]}, {"uuid": "GPU-lab-2-1", "index": 1, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-2-1-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-2-1-1", "profile": "2g.24gb"}]}], "driverVersion": "535.54"}, "appliedSetup": "9ae63f57fb6e598b"}, "readiness": "READY"}, "nodePool": "lab", "revision": 57, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
lab-3	{"uid": "1d2a1fe8-15c4-4654-a36a-9cbb1fe5ee2c", "kind": "Node", "name": "lab-3", "status": {"report": {"appliedSetup": "9ae63f57fb6e598b"}, "readiness": "SILENT"}, "nodePool": "lab", "revision": 59, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
l4-2	{"uid": "57146a7e-198f-42d9-9788-f7bb605f72fe", "kind": "Node", "name": "l4-2", "status": {"pinned": {"version": "89efc9ecb596cb41", "partitions": 1, "driverVersion": "LATEST", "installGpuDrivers": false, "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}, "report": {"appliedSetup": "89efc9ecb596cb41", "hardwareError": "nvidia-smi was not found"}, "readiness": "READY"}, "nodePool": "l4", "revision": 79, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
l4-3	{"uid": "c9cb2493-f840-415d-885f-d8842ee07a20", "kind": "Node", "name": "l4-3", "status": {"pinned": {"version": "89efc9ecb596cb41", "partitions": 1, "driverVersion": "LATEST", "installGpuDrivers": false, "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}}, "nodePool": "l4", "revision": 80, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
l4-1	{"uid": "b8343f65-b013-4d6c-99ce-5b397584f2d7", "kind": "Node", "name": "l4-1", "status": {"inWave": true, "report": {"error": "the reload command exited with 1", "failedSetup": "ba46a15e2dcc3f54"}, "readiness": "READY"}, "nodePool": "l4", "revision": 82, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
\.


--
-- Data for Name: priority_classes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.priority_classes (name, document) FROM stdin;
production	{"uid": "205870c1-eacf-4530-9122-666d80358faf", "kind": "PriorityClass", "name": "production", "priority": 100, "revision": 36, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z"}
\.


--
-- Data for Name: schema_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schema_migrations (version, applied_at) FROM stdin;
1	2026-12-25 21:18:29.259779+00
\.


--
-- Data for Name: sharing_configs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sharing_configs (name, document) FROM stdin;
mps	{"uid": "19e873b6-e0af-456d-8aa6-d34939518da9", "kind": "SharingConfig", "name": "mps", "revision": 24, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}
halves	{"uid": "d165730d-6a77-4591-9026-bdace043255c", "kind": "SharingConfig", "name": "halves", "revision": 25, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuPartitionSize": "2g.24gb"}
four-way	{"uid": "7f339512-2600-4856-b560-6a6da7d8853e", "kind": "SharingConfig", "name": "four-way", "revision": 23, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuSharingStrategy": "TIME_SHARING", "maxSharedClientsPerGpu": 4}
\.


--
-- Data for Name: team_quotas; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.team_quotas (name, document) FROM stdin;
search	{"uid": "43eaf93f-73b6-4333-bf1d-c0a74071ec38", "kind": "TeamQuota", "name": "search", "labels": {"owner": "platform"}, "revision": 40, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 4}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 25, "absoluteLendLimits": {"h100": {"gpu": 3}}, "absoluteBorrowLimits": {"l4": {"gpu": 1}}}}
speech	{"uid": "f076bfa3-e96c-485e-9010-391429360a64", "kind": "TeamQuota", "name": "speech", "parent": "research", "revision": 38, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 4}}, "updatedAt": "2026-01-05T09:00:00.000Z", "namespaces": ["asr"], "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": "unlimited"}}
vision	{"uid": "220cbadb-f3a9-427f-a924-c6787704d6ff", "kind": "TeamQuota", "name": "vision", "parent": "research", "revision": 39, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 8}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 3, "preemptTeamTasks": "Never", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 50}}
research	{"uid": "98c5fe92-e693-4877-b17f-5e4e32155411", "kind": "TeamQuota", "name": "research", "revision": 37, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 12}}, "updatedAt": "2026-01-05T09:00:00.000Z", "maxPriority": 1000, "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 50}}
robotics	{"uid": "f48d53db-2377-479e-a46f-a3df30d0a286", "kind": "TeamQuota", "name": "robotics", "revision": 41, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"l4": {"slots": 8}, "lab": {"gpu": 3}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "Lend", "borrowLimit": 50}}
closed	{"uid": "8a1c02f6-415c-426e-a8f0-88460f53250b", "kind": "TeamQuota", "name": "closed", "revision": 96, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 0}}, "updatedAt": "2026-01-07T12:00:00.000Z", "description": "audit is still owed this change", "activationState": "Disabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "DontLend", "borrowLimit": 50}}
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (name, document) FROM stdin;
lapsed	{"uid": "45d63e61-b93a-4e31-a875-a46f75f00cd8", "kind": "Token", "name": "lapsed", "role": "viewer", "revision": 46, "createdAt": "2026-01-05T09:00:00.000Z", "expiresAt": "2026-01-06T00:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "c6b61e9562e8c2b5ffe37e1689493afc80f33cc6b7dab6b754d7b32c35b48b50"}
operator	{"uid": "58eaf01d-3a36-4494-a4e2-09c4b10b45db", "kind": "Token", "name": "operator", "role": "admin", "revision": 44, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "204bb1a6906d94516159e0fffc4c42af95155ae3b898899824ef301bcb6bc3ce", "requestsPerSecond": 10000}
dashboard	{"uid": "d6ea61ae-99e1-4048-ad24-69c23211b577", "kind": "Token", "name": "dashboard", "role": "viewer", "revision": 45, "createdAt": "2026-01-05T09:00:00.000Z", "expiresAt": "2027-01-01T00:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "96925a1f25f592cdec6d7a9b00c1168212f3699485cc29479ae42e3ba420d590"}
l4-agents	{"uid": "15779d5a-6333-464c-b1ab-00568a23b072", "kind": "Token", "name": "l4-agents", "role": "agent", "nodePool": "l4", "revision": 49, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "30438efef988207e6920eb14d310ca93528f938142403f8c91aab465249991ee"}
speech-ci	{"uid": "f1d86303-3b27-4942-87cb-f00b75874a5e", "kind": "Token", "name": "speech-ci", "role": "team", "team": "speech", "revision": 47, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "af5016ab67db587e53fc93032d83bca3ab18e6b2fa981b5fcb4955db565e233c"}
europe-kube	{"uid": "22baa51b-90af-438d-9945-62d6393e726a", "kind": "Token", "name": "europe-kube", "role": "agent", "cluster": "europe", "revision": 48, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "529c7b4f6ab0586aff0e59b76edcc4bb15fb7c64bd38732699fe7370e7da5d14"}
lab-1-agent	{"uid": "4be9106f-9500-4983-848a-22450074c1e1", "kind": "Token", "name": "lab-1-agent", "node": "lab-1", "role": "agent", "revision": 50, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "b16c5fda8fc0d68de156a21ec12dc7b4200fb19cf8252c9aa2e12b6d2351a461"}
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
retired	f855d1be-c2cf-435d-88d3-a8e4de305de5	53	53	53	"state":"DISABLED","lastAttemptAt":"2026-01-05T09:00:00.000Z","lastStatusCode":410,"lastError":"the receiver answered 410","failures":1	2026-12-25 21:18:30.943431+00
audit	52ee23de-9a90-4b09-acdb-be1df62dd088	95	0	51	"state":"FAILING","lastAttemptAt":"2026-01-07T12:00:00.000Z","lastStatusCode":503,"lastError":"the receiver answered 503","failures":1,"nextAttemptAt":"2026-01-07T12:00:00.368Z","deliveredRevision":95	2026-12-25 21:18:33.365284+00
l4-policy	b6f3b06f-e830-485e-a538-7ce507829a6a	95	0	95	"state":"DELIVERED","lastAttemptAt":"2026-01-07T12:00:00.000Z","lastSuccessAt":"2026-01-07T12:00:00.000Z","lastStatusCode":204,"failures":0,"deliveredVersion":"ca44f8754af36359cdc39e9105f7558e"	2026-12-25 21:18:33.365284+00
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (name, document) FROM stdin;
audit	{"uid": "52ee23de-9a90-4b09-acdb-be1df62dd088", "url": "http://audit.invalid/hook", "kind": "Webhook", "name": "audit", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgYXVkaXQ=", "revision": 51, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "eventTypes": ["teamQuota.*"]}
retired	{"uid": "f855d1be-c2cf-435d-88d3-a8e4de305de5", "url": "http://retired.invalid/hook", "kind": "Webhook", "name": "retired", "node": "l4-3", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgcmV0aXJlZA==", "revision": 53, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z"}
l4-policy	{"uid": "b6f3b06f-e830-485e-a538-7ce507829a6a", "url": "http://l4-policy.invalid/hook", "kind": "Webhook", "name": "l4-policy", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk", "nodePool": "l4", "revision": 95, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-07T12:00:00.000Z", "redeliveredAt": "2026-01-07T12:00:00.000Z", "previousSecret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5", "previousSecretExpiresAt": "2026-01-08T12:00:00.000Z"}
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


