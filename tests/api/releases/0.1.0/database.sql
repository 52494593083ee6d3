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
l4x2	{"uid": "5f66a8e8-6f91-4e0f-9f03-567029f6ee72", "kind": "AcceleratorSpec", "name": "l4x2", "type": "nvidia-l4", "count": 2, "revision": 21, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "LATEST", "installGpuDrivers": true}
labx2	{"uid": "4d01edaa-8186-41dd-81a4-3cb7400c153a", "kind": "AcceleratorSpec", "name": "labx2", "type": "lab-gpu", "count": 2, "revision": 22, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "550.90.07"}
h100x8	{"uid": "169b53ee-1046-4c1b-8d6a-2a37107198a9", "kind": "AcceleratorSpec", "name": "h100x8", "type": "nvidia-h100-80gb", "count": 8, "revision": 20, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "550.90.07"}
\.


--
-- Data for Name: accelerator_types; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.accelerator_types (name, document) FROM stdin;
nvidia-l4	{"uid": "48d3994c-2295-4939-8ded-6e1b246be2a9", "kind": "AcceleratorType", "name": "nvidia-l4", "memory": "24Gi", "revision": 6, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA L4"], "maxMpsClients": 48}
nvidia-a30	{"uid": "99b8b954-4ffd-4938-9343-12e1631b7538", "kind": "AcceleratorType", "name": "nvidia-a30", "memory": "24Gi", "revision": 8, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.6gb": 4, "2g.12gb": 2, "4g.24gb": 1}, "productNames": ["NVIDIA A30"], "maxMpsClients": 48, "minDriverVersion": "460.73.01"}
nvidia-a10g	{"uid": "cbf7a2c9-7685-41df-9e30-4b7271a8c61c", "kind": "AcceleratorType", "name": "nvidia-a10g", "memory": "24Gi", "revision": 5, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA A10G"], "maxMpsClients": 48}
nvidia-b200	{"uid": "a3d8f4c4-d003-4a34-8c68-34e5ecf2fa2f", "kind": "AcceleratorType", "name": "nvidia-b200", "memory": "180Gi", "revision": 13, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.23gb": 7, "1g.45gb": 4, "2g.45gb": 3, "3g.90gb": 2, "4g.90gb": 1, "7g.180gb": 1}, "productNames": ["NVIDIA B200"], "maxMpsClients": 48, "minDriverVersion": "570.133.20"}
nvidia-l40s	{"uid": "078adea7-00d6-4eb8-95d8-90389eba500d", "kind": "AcceleratorType", "name": "nvidia-l40s", "memory": "48Gi", "revision": 7, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA L40S"], "maxMpsClients": 48}
nvidia-gb200	{"uid": "e9c7d702-c16d-4428-9107-1eadf20c6f3e", "kind": "AcceleratorType", "name": "nvidia-gb200", "memory": "186Gi", "revision": 14, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.23gb": 7, "1g.47gb": 4, "2g.47gb": 3, "3g.93gb": 2, "4g.93gb": 1, "7g.186gb": 1}, "productNames": ["NVIDIA GB200"], "maxMpsClients": 48, "minDriverVersion": "570.133.20"}
nvidia-tesla-p4	{"uid": "6e9a1c21-196f-41b6-bd95-0499a78f933c", "kind": "AcceleratorType", "name": "nvidia-tesla-p4", "memory": "8Gi", "revision": 1, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla P4"], "maxMpsClients": 16}
nvidia-tesla-t4	{"uid": "c1e62b83-7632-44dc-be27-68316ab78f99", "kind": "AcceleratorType", "name": "nvidia-tesla-t4", "memory": "16Gi", "revision": 4, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla T4"], "maxMpsClients": 48}
nvidia-a100-80gb	{"uid": "a81c0ea6-9df2-4c56-99e9-9e84175a6b8a", "kind": "AcceleratorType", "name": "nvidia-a100-80gb", "memory": "80Gi", "revision": 10, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.10gb": 7, "1g.20gb": 4, "2g.20gb": 3, "3g.40gb": 2, "4g.40gb": 1, "7g.80gb": 1}, "productNames": ["NVIDIA A100-SXM4-80GB", "NVIDIA A100 80GB PCIe"], "maxMpsClients": 48, "minDriverVersion": "450.80.02"}
nvidia-h100-80gb	{"uid": "e6baea55-1c67-4f10-aeff-1c2281f4e145", "kind": "AcceleratorType", "name": "nvidia-h100-80gb", "memory": "80Gi", "revision": 11, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.10gb": 7, "1g.20gb": 4, "2g.20gb": 3, "3g.40gb": 2, "4g.40gb": 1, "7g.80gb": 1}, "productNames": ["NVIDIA H100 80GB HBM3", "NVIDIA H100 PCIe"], "maxMpsClients": 48, "minDriverVersion": "525.85.12"}
nvidia-h200-141gb	{"uid": "1021e109-1ff8-4422-bd0a-757a7ce4829d", "kind": "AcceleratorType", "name": "nvidia-h200-141gb", "memory": "141Gi", "revision": 12, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.18gb": 7, "1g.35gb": 4, "2g.35gb": 3, "3g.71gb": 2, "4g.71gb": 1, "7g.141gb": 1}, "productNames": ["NVIDIA H200"], "maxMpsClients": 48, "minDriverVersion": "550.90.07"}
nvidia-tesla-a100	{"uid": "a1bed203-0f06-49e2-bd57-b4cac138294f", "kind": "AcceleratorType", "name": "nvidia-tesla-a100", "memory": "40Gi", "revision": 9, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.5gb": 7, "1g.10gb": 4, "2g.10gb": 3, "3g.20gb": 2, "4g.20gb": 1, "7g.40gb": 1}, "productNames": ["NVIDIA A100-SXM4-40GB", "NVIDIA A100-PCIE-40GB"], "maxMpsClients": 48, "minDriverVersion": "450.80.02"}
nvidia-tesla-p100	{"uid": "9a7100fc-433e-48a6-b4ee-c64436a91ba5", "kind": "AcceleratorType", "name": "nvidia-tesla-p100", "memory": "16Gi", "revision": 2, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla P100"], "maxMpsClients": 16}
nvidia-tesla-v100	{"uid": "b776a279-57cd-4b91-aaa6-811a4c83b793", "kind": "AcceleratorType", "name": "nvidia-tesla-v100", "memory": "16Gi", "revision": 3, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla V100"], "maxMpsClients": 48}
nvidia-rtx-pro-6000	{"uid": "5408aa6e-2f45-4160-a13f-677ecdc21a86", "kind": "AcceleratorType", "name": "nvidia-rtx-pro-6000", "memory": "96Gi", "revision": 15, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.24gb": 4, "2g.48gb": 2, "4g.96gb": 1}, "productNames": ["NVIDIA RTX PRO 6000"], "maxMpsClients": 48, "minDriverVersion": "575.51.03"}
lab-gpu	{"uid": "9a0586f0-281b-4d87-a817-fcfb362bdcbd", "kind": "AcceleratorType", "name": "lab-gpu", "memory": "48Gi", "revision": 19, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"2g.24gb": 2}, "productNames": ["Lab GPU"], "maxMpsClients": 16, "minDriverVersion": "535.54"}
\.


--
-- Data for Name: allocation_history; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.allocation_history (name, revision, ended_at, document) FROM stdin;
forgotten	63	2026-12-25 20:03:17.632868+00	{"kind":"Allocation","name":"forgotten","uid":"cb025f35-861d-4679-8ce4-fb792797d683","revision":63,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}
bounded	64	2026-12-25 20:03:17.632868+00	{"kind":"Allocation","name":"bounded","uid":"564b1f3f-9e45-4393-a7ab-99abd9457121","revision":64,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}
asr	67	2026-12-25 20:03:17.696632+00	{"kind":"Allocation","name":"asr","uid":"3c878f9a-db32-4993-b7f7-1d9de0375315","revision":67,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"},"evictions":1}}
segment	71	2026-12-25 20:03:17.736859+00	{"kind":"Allocation","name":"segment","uid":"e8580bc3-8547-4a5b-a184-a73d911a7188","revision":71,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"RELEASED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}
\.


--
-- Data for Name: allocations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.allocations (name, document) FROM stdin;
pinned	{"kind":"Allocation","name":"pinned","uid":"b39a09a2-93d3-4610-b0a5-c4676ea86791","revision":72,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":1,"nodePools":["lab"],"cluster":"europe","node":"lab-2","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":72,"places":[{"node":"lab-2","seats":[{"gpu":1,"partition":0,"slots":1}]}]},"arrival":72,"admittedAt":"2026-01-06T06:00:00.000Z"}}
notebook	{"kind":"Allocation","name":"notebook","uid":"5bacb629-7682-41a7-977a-c8c238d562da","revision":74,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"acceleratorType":"nvidia-l4","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":74},"arrival":74,"admittedAt":"2026-01-06T06:00:00.000Z"}}
found	{"kind":"Allocation","name":"found","uid":"cb1b6a0e-40e1-4814-92a2-86bedecc546d","revision":75,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"search","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"adopted":true,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":75},"arrival":75,"admittedAt":"2026-01-06T06:00:00.000Z"}}
gang	{"kind":"Allocation","name":"gang","uid":"4b0cdd22-41cd-4a30-a8df-3a8f3ceedac2","revision":76,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","labels":{"project":"grasping"},"team":"robotics","resources":{"gpu":0.5},"count":2,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z","amendedAt":"2026-01-06T18:00:00.000Z","usedBefore":64800000}}
serve	{"kind":"Allocation","name":"serve","uid":"268edb6a-ae83-4319-9ecd-07dd21c37901","revision":83,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":2,"cpu":8.5,"memory":"64Gi"},"count":1,"nodePools":["h100"],"acceleratorType":"nvidia-h100-80gb","driverVersion":"550.90.07","acceleratorSpec":"h100x8","priorityClass":"production","priority":100,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":1800,"maxRunSeconds":86400,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":2,"slotsPerGpu":1,"revision":83},"arrival":83,"admittedAt":"2026-01-07T12:00:00.000Z","leaseExpiresAt":"2026-01-07T12:30:00.000Z"}}
segment	{"kind":"Allocation","name":"segment","uid":"e65ad60d-efd5-429e-80d3-e4d06d468de7","revision":89,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":89},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z","admittedAt":"2026-01-07T12:00:00.000Z"}}
reserved	{"kind":"Allocation","name":"reserved","uid":"1d3dc7fb-3bce-4fc5-8dc5-e58a41ffe0e6","revision":90,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":90},"arrival":90,"queuedAt":"2026-01-07T12:00:00.000Z"}}
victim	{"kind":"Allocation","name":"victim","uid":"10b2eb1a-e1d8-4bfc-89f8-18a07f184f69","revision":91,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"reserved","team":"vision","arrival":90,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}
requeued	{"kind":"Allocation","name":"requeued","uid":"865b854b-12c8-49fb-81f8-9e4d0ce08ff2","revision":92,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":92},"arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}
waiting	{"kind":"Allocation","name":"waiting","uid":"63835f98-60db-477c-9d4a-93bc4c396cf2","revision":93,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":93,"queuedAt":"2026-01-07T12:00:00.000Z"}}
\.


--
-- Data for Name: change_log; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.change_log (first_revision, last_revision, id, committed_at, changes) FROM stdin;
0	0	41317906-e5ee-4b52-b2a8-78bc0d6b7fe8	2026-12-25 20:03:17.301397+00	
1	16	ad3d1a7f-aee5-44ef-a81c-cbd90d3dc576	2026-12-25 20:03:17.360827+00	{"revision":1,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-p4","uid":"6e9a1c21-196f-41b6-bd95-0499a78f933c","revision":1,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"8Gi","maxMpsClients":16,"productNames":["Tesla P4"]}}\n{"revision":2,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-p100","uid":"9a7100fc-433e-48a6-b4ee-c64436a91ba5","revision":2,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":16,"productNames":["Tesla P100"]}}\n{"revision":3,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-v100","uid":"b776a279-57cd-4b91-aaa6-811a4c83b793","revision":3,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":48,"productNames":["Tesla V100"]}}\n{"revision":4,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-t4","uid":"c1e62b83-7632-44dc-be27-68316ab78f99","revision":4,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":48,"productNames":["Tesla T4"]}}\n{"revision":5,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a10g","uid":"cbf7a2c9-7685-41df-9e30-4b7271a8c61c","revision":5,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","maxMpsClients":48,"productNames":["NVIDIA A10G"]}}\n{"revision":6,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-l4","uid":"48d3994c-2295-4939-8ded-6e1b246be2a9","revision":6,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","maxMpsClients":48,"productNames":["NVIDIA L4"]}}\n{"revision":7,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-l40s","uid":"078adea7-00d6-4eb8-95d8-90389eba500d","revision":7,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"48Gi","maxMpsClients":48,"productNames":["NVIDIA L40S"]}}\n{"revision":8,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a30","uid":"99b8b954-4ffd-4938-9343-12e1631b7538","revision":8,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","minDriverVersion":"460.73.01","maxMpsClients":48,"migProfiles":{"1g.6gb":4,"2g.12gb":2,"4g.24gb":1},"productNames":["NVIDIA A30"]}}\n{"revision":9,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-a100","uid":"a1bed203-0f06-49e2-bd57-b4cac138294f","revision":9,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"40Gi","minDriverVersion":"450.80.02","maxMpsClients":48,"migProfiles":{"1g.10gb":4,"1g.5gb":7,"2g.10gb":3,"3g.20gb":2,"4g.20gb":1,"7g.40gb":1},"productNames":["NVIDIA A100-SXM4-40GB","NVIDIA A100-PCIE-40GB"]}}\n{"revision":10,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a100-80gb","uid":"a81c0ea6-9df2-4c56-99e9-9e84175a6b8a","revision":10,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"80Gi","minDriverVersion":"450.80.02","maxMpsClients":48,"migProfiles":{"1g.10gb":7,"1g.20gb":4,"2g.20gb":3,"3g.40gb":2,"4g.40gb":1,"7g.80gb":1},"productNames":["NVIDIA A100-SXM4-80GB","NVIDIA A100 80GB PCIe"]}}\n{"revision":11,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-h100-80gb","uid":"e6baea55-1c67-4f10-aeff-1c2281f4e145","revision":11,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"80Gi","minDriverVersion":"525.85.12","maxMpsClients":48,"migProfiles":{"1g.10gb":7,"1g.20gb":4,"2g.20gb":3,"3g.40gb":2,"4g.40gb":1,"7g.80gb":1},"productNames":["NVIDIA H100 80GB HBM3","NVIDIA H100 PCIe"]}}\n{"revision":12,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-h200-141gb","uid":"1021e109-1ff8-4422-bd0a-757a7ce4829d","revision":12,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"141Gi","minDriverVersion":"550.90.07","maxMpsClients":48,"migProfiles":{"1g.18gb":7,"1g.35gb":4,"2g.35gb":3,"3g.71gb":2,"4g.71gb":1,"7g.141gb":1},"productNames":["NVIDIA H200"]}}\n{"revision":13,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-b200","uid":"a3d8f4c4-d003-4a34-8c68-34e5ecf2fa2f","revision":13,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"180Gi","minDriverVersion":"570.133.20","maxMpsClients":48,"migProfiles":{"1g.23gb":7,"1g.45gb":4,"2g.45gb":3,"3g.90gb":2,"4g.90gb":1,"7g.180gb":1},"productNames":["NVIDIA B200"]}}\n{"revision":14,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-gb200","uid":"e9c7d702-c16d-4428-9107-1eadf20c6f3e","revision":14,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"186Gi","minDriverVersion":"570.133.20","maxMpsClients":48,"migProfiles":{"1g.23gb":7,"1g.47gb":4,"2g.47gb":3,"3g.93gb":2,"4g.93gb":1,"7g.186gb":1},"productNames":["NVIDIA GB200"]}}\n{"revision":15,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-rtx-pro-6000","uid":"5408aa6e-2f45-4160-a13f-677ecdc21a86","revision":15,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"96Gi","minDriverVersion":"575.51.03","maxMpsClients":48,"migProfiles":{"1g.24gb":4,"2g.48gb":2,"4g.96gb":1},"productNames":["NVIDIA RTX PRO 6000"]}}\n{"revision":16,"time":1767603600000,"actor":"allot","after":{"kind":"Cluster","name":"default","uid":"42070dbb-7a30-4b13-b2d6-f95f553c2eb5","revision":16,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":30,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":40}}
17	53	6163f36f-87d3-4651-9645-1e4196626661	2026-12-25 20:03:17.384068+00	{"revision":17,"time":1767603600000,"actor":"admin","before":{"kind":"Cluster","name":"default","uid":"42070dbb-7a30-4b13-b2d6-f95f553c2eb5","revision":16,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":30,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":40},"after":{"kind":"Cluster","name":"default","uid":"42070dbb-7a30-4b13-b2d6-f95f553c2eb5","revision":17,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":600,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":31536000}}\n{"revision":18,"time":1767603600000,"actor":"admin","after":{"kind":"Cluster","name":"europe","uid":"80c20544-7c64-48fa-960f-936759f66fc0","revision":18,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","description":"Zürich: \\"quoted\\", a \\\\, a\\u0009tab and\\u000aa second line","labels":{"owner":"platform"},"annotations":{"example.com/id":"c-17"},"fairShare":false,"idleResourceSharing":false,"preemptionGraceSeconds":30,"maxOvertakeSeconds":7200,"nodeTimeoutSeconds":31536000}}\n{"revision":19,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorType","name":"lab-gpu","uid":"9a0586f0-281b-4d87-a817-fcfb362bdcbd","revision":19,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"48Gi","minDriverVersion":"535.54","maxMpsClients":16,"migProfiles":{"2g.24gb":2},"productNames":["Lab GPU"]}}\n{"revision":20,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"h100x8","uid":"169b53ee-1046-4c1b-8d6a-2a37107198a9","revision":20,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"nvidia-h100-80gb","count":8,"driverVersion":"550.90.07"}}\n{"revision":21,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"l4x2","uid":"5f66a8e8-6f91-4e0f-9f03-567029f6ee72","revision":21,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"nvidia-l4","count":2,"driverVersion":"LATEST","installGpuDrivers":true}}\n{"revision":22,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"labx2","uid":"4d01edaa-8186-41dd-81a4-3cb7400c153a","revision":22,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"lab-gpu","count":2,"driverVersion":"550.90.07"}}\n{"revision":23,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"four-way","uid":"44c6da98-14c3-44ee-b30f-2d1465d2434e","revision":23,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuSharingStrategy":"TIME_SHARING","maxSharedClientsPerGpu":4}}\n{"revision":24,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"mps","uid":"2fe0e185-a4fa-4f71-860c-8455e5232570","revision":24,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8}}\n{"revision":25,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"halves","uid":"26d10c98-c6f1-4fc0-bbdd-95f8ccd18bc9","revision":25,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuPartitionSize":"2g.24gb"}}\n{"revision":26,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"h100","uid":"d6b48a0f-3fae-4931-8b52-0bcd90951734","revision":26,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":4}}\n{"revision":27,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"l4","uid":"4f2df470-e600-49f8-9306-1b0a186ddf76","revision":27,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"mps","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}}}\n{"revision":28,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"lab","uid":"de277648-726c-4f4e-a2f6-2ad4c9e56005","revision":28,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"europe","acceleratorSpec":"labx2","sharingConfig":"halves","nodeResources":{"cpu":31.5,"memory":"128Gi"},"placement":true,"pricePerGpuHour":0.75}}\n{"revision":29,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-1","uid":"7bf9f52c-a464-45b5-8762-8f43dc4a85dd","revision":29,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":30,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-2","uid":"905a4a75-970b-4b34-a0cd-82edc3fdfdc4","revision":30,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":31,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-3","uid":"5d4dd6ad-9ef8-45c5-9fa0-9fab051ae53d","revision":31,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":32,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-1","uid":"3d5afaa5-7336-4fb6-85bf-4ea02e11b6c1","revision":32,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":33,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-2","uid":"eb42e6f2-1684-46e5-9193-fe95b4121481","revision":33,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":34,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-3","uid":"a6c5e7e0-2568-4181-a7a4-44ec1282b0c8","revision":34,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":35,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-4","uid":"7b45e4a2-ad69-458a-8340-2246be470845","revision":35,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":false}}\n{"revision":36,"time":1767603600000,"actor":"admin","after":{"kind":"PriorityClass","name":"production","uid":"287fdf38-1c01-46f7-901e-d5fcdc176d4d","revision":36,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","priority":100}}\n{"revision":37,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"research","uid":"85200cd8-c52e-456b-86c9-04379eb30aef","revision":37,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":12}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled","maxPriority":1000}}\n{"revision":38,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"speech","uid":"b18287bc-3361-457b-8d6d-aa9b69b950ee","revision":38,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","parent":"research","resources":{"h100":{"gpu":4}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":"unlimited"},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled","namespaces":["asr"]}}\n{"revision":39,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"vision","uid":"a5be20cc-b063-441b-89d5-324a92d2857b","revision":39,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","parent":"research","resources":{"h100":{"gpu":8}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"Never","fairShareWeight":3,"activationState":"Enabled"}}\n{"revision":40,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"search","uid":"319d678d-de26-4abf-bdd9-86f86bf5c1f5","revision":40,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"owner":"platform"},"resources":{"h100":{"gpu":4}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":25,"absoluteBorrowLimits":{"l4":{"gpu":1}},"absoluteLendLimits":{"h100":{"gpu":3}}},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":41,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"robotics","uid":"1f632e85-8402-44bf-9ca8-e50d1c6fa97d","revision":41,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"l4":{"slots":8},"lab":{"gpu":3}},"resourceSharingConfig":{"strategy":"Lend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":42,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"closed","uid":"2b889a0c-dce1-4762-ad2d-208a2a1f6743","revision":42,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"}}\n{"revision":43,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"dissolved","uid":"7d9a0279-ba3a-44fd-960b-402b42f703e4","revision":43,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":44,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"operator","uid":"e417179e-adce-4c30-a21a-a0ed7f35f903","revision":44,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"admin","requestsPerSecond":10000,"secretHash":"204bb1a6906d94516159e0fffc4c42af95155ae3b898899824ef301bcb6bc3ce"}}\n{"revision":45,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"dashboard","uid":"a37b07c1-01b8-4e51-8311-de39319383dc","revision":45,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"viewer","expiresAt":"2027-01-01T00:00:00.000Z","secretHash":"96925a1f25f592cdec6d7a9b00c1168212f3699485cc29479ae42e3ba420d590"}}\n{"revision":46,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"lapsed","uid":"9319f7ab-c8f5-462b-a200-146d7bfae13f","revision":46,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"viewer","expiresAt":"2026-01-06T00:00:00.000Z","secretHash":"c6b61e9562e8c2b5ffe37e1689493afc80f33cc6b7dab6b754d7b32c35b48b50"}}\n{"revision":47,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"speech-ci","uid":"762d2d10-cdc5-49f6-ae5b-5e8b77e11279","revision":47,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"team","team":"speech","secretHash":"af5016ab67db587e53fc93032d83bca3ab18e6b2fa981b5fcb4955db565e233c"}}\n{"revision":48,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"europe-kube","uid":"ed119d53-2b55-4a36-bc98-255e4049d5c5","revision":48,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","cluster":"europe","secretHash":"529c7b4f6ab0586aff0e59b76edcc4bb15fb7c64bd38732699fe7370e7da5d14"}}\n{"revision":49,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"l4-agents","uid":"c4de5dc4-662b-4d6a-8736-a5a1cfc037b1","revision":49,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","nodePool":"l4","secretHash":"30438efef988207e6920eb14d310ca93528f938142403f8c91aab465249991ee"}}\n{"revision":50,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"lab-1-agent","uid":"999d88e0-b748-4274-bd2e-e3133e2e6060","revision":50,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","node":"lab-1","secretHash":"b16c5fda8fc0d68de156a21ec12dc7b4200fb19cf8252c9aa2e12b6d2351a461"}}\n{"revision":51,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"audit","uid":"378d9f00-ecb4-4028-80c8-dcbfe170527b","revision":51,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://audit.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgYXVkaXQ=","eventTypes":["teamQuota.*"]}}\n{"revision":52,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"l4-policy","uid":"8c7ff93b-0ea7-423f-8888-082ee886aba3","revision":52,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","nodePool":"l4"}}\n{"revision":53,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"retired","uid":"1781f505-d168-4e39-ad4f-99667c91a691","revision":53,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://retired.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgcmV0aXJlZA==","node":"l4-3"}}
54	54	eff4d6de-607e-4ee0-8235-4dd7a350d59d	2026-12-25 20:03:17.458478+00	{"revision":54,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"7bf9f52c-a464-45b5-8762-8f43dc4a85dd","revision":29,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-1","uid":"7bf9f52c-a464-45b5-8762-8f43dc4a85dd","revision":54,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"}}}}
55	55	3bfdb94e-207f-47b3-a85c-feee36c353c8	2026-12-25 20:03:17.466578+00	{"revision":55,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"l4-2","uid":"905a4a75-970b-4b34-a0cd-82edc3fdfdc4","revision":30,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-2","uid":"905a4a75-970b-4b34-a0cd-82edc3fdfdc4","revision":55,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"}}}}
56	56	4faaf099-c56e-4bae-b043-d5eea8c01e8a	2026-12-25 20:03:17.480247+00	{"revision":56,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-1","uid":"3d5afaa5-7336-4fb6-85bf-4ea02e11b6c1","revision":32,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-1","uid":"3d5afaa5-7336-4fb6-85bf-4ea02e11b6c1","revision":56,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"hardware":{"driverVersion":"550.90.07","gpus":[{"index":0,"uuid":"GPU-lab-1-0","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-1-0-0","profile":"2g.24gb"},{"uuid":"MIG-lab-1-0-1","profile":"2g.24gb"}]},{"index":1,"uuid":"GPU-lab-1-1","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-1-1-0","profile":"2g.24gb"},{"uuid":"MIG-lab-1-1-1","profile":"2g.24gb"}]}]},"appliedSetup":"9ae63f57fb6e598b"}}}}
57	57	2ac8f4ee-186c-4352-a6b8-e025db56554a	2026-12-25 20:03:17.502864+00	{"revision":57,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-2","uid":"eb42e6f2-1684-46e5-9193-fe95b4121481","revision":33,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-2","uid":"eb42e6f2-1684-46e5-9193-fe95b4121481","revision":57,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"hardware":{"driverVersion":"535.54","gpus":[{"index":0,"uuid":"GPU-lab-2-0","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-2-0-0","profile":"2g.24gb"},{"uuid":"MIG-lab-2-0-1","profile":"2g.24gb"}]},{"index":1,"uuid":"GPU-lab-2-1","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-2-1-0","profile":"2g.24gb"},{"uuid":"MIG-lab-2-1-1","profile":"2g.24gb"}]}]},"busy":["MIG-lab-2-1-1"],"appliedSetup":"9ae63f57fb6e598b"}}}}
58	58	48ffab65-10e0-430b-9552-f836022b79a8	2026-12-25 20:03:17.54085+00	{"revision":58,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-3","uid":"a6c5e7e0-2568-4181-a7a4-44ec1282b0c8","revision":34,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-3","uid":"a6c5e7e0-2568-4181-a7a4-44ec1282b0c8","revision":58,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"9ae63f57fb6e598b"}}}}
59	59	5fb6def7-27cd-472f-b50d-7fecd339dc0b	2026-12-25 20:03:17.594414+00	{"revision":59,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-3","uid":"a6c5e7e0-2568-4181-a7a4-44ec1282b0c8","revision":58,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"9ae63f57fb6e598b"}}},"after":{"kind":"Node","name":"lab-3","uid":"a6c5e7e0-2568-4181-a7a4-44ec1282b0c8","revision":59,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"SILENT","report":{"appliedSetup":"9ae63f57fb6e598b"}}}}
60	60	45c01186-88f3-4a16-81be-abf6c0d737fa	2026-12-25 20:03:17.603897+00	{"revision":60,"time":1767603600000,"actor":"speech-ci","after":{"kind":"Allocation","name":"asr","uid":"3c878f9a-db32-4993-b7f7-1d9de0375315","revision":60,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
61	61	df33f1fc-de2c-4924-a912-dbe238d5ceed	2026-12-25 20:03:17.609865+00	{"revision":61,"time":1767603600000,"actor":"admin","after":{"kind":"Allocation","name":"forgotten","uid":"cb025f35-861d-4679-8ce4-fb792797d683","revision":61,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}}
62	62	10295cbf-de0b-4f42-8a38-89c405a4776f	2026-12-25 20:03:17.618782+00	{"revision":62,"time":1767603600000,"actor":"admin","after":{"kind":"Allocation","name":"bounded","uid":"564b1f3f-9e45-4393-a7ab-99abd9457121","revision":62,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
63	64	58355b0e-255f-4d03-be4d-ed6794375acd	2026-12-25 20:03:17.632868+00	{"revision":63,"time":1767607200000,"actor":"allot","before":{"kind":"Allocation","name":"forgotten","uid":"cb025f35-861d-4679-8ce4-fb792797d683","revision":61,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}},"after":{"kind":"Allocation","name":"forgotten","uid":"cb025f35-861d-4679-8ce4-fb792797d683","revision":63,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}}\n{"revision":64,"time":1767607200000,"actor":"allot","before":{"kind":"Allocation","name":"bounded","uid":"564b1f3f-9e45-4393-a7ab-99abd9457121","revision":62,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}},"after":{"kind":"Allocation","name":"bounded","uid":"564b1f3f-9e45-4393-a7ab-99abd9457121","revision":64,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
95	95	24bcc589-6735-4277-b012-91ad0829d3a0	2026-12-25 20:03:18.800973+00	{"revision":95,"time":1767787200000,"actor":"admin","before":{"kind":"Webhook","name":"l4-policy","uid":"8c7ff93b-0ea7-423f-8888-082ee886aba3","revision":94,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z"},"after":{"kind":"Webhook","name":"l4-policy","uid":"8c7ff93b-0ea7-423f-8888-082ee886aba3","revision":95,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z","redeliveredAt":"2026-01-07T12:00:00.000Z"}}
65	66	c4156037-6871-4b1c-9f54-85ab6edd3e2a	2026-12-25 20:03:17.670517+00	{"revision":65,"time":1767607200000,"actor":"admin","after":{"kind":"Allocation","name":"segment","uid":"e8580bc3-8547-4a5b-a184-a73d911a7188","revision":65,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":65},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z"}}}\n{"revision":66,"time":1767607200000,"actor":"admin","before":{"kind":"Allocation","name":"asr","uid":"3c878f9a-db32-4993-b7f7-1d9de0375315","revision":60,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z"}},"after":{"kind":"Allocation","name":"asr","uid":"3c878f9a-db32-4993-b7f7-1d9de0375315","revision":66,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"}}}}
67	68	d26a4166-8ebb-4c82-ba59-940921c695ae	2026-12-25 20:03:17.696632+00	{"revision":67,"time":1767607560000,"actor":"speech-ci","before":{"kind":"Allocation","name":"asr","uid":"3c878f9a-db32-4993-b7f7-1d9de0375315","revision":66,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"}}},"after":{"kind":"Allocation","name":"asr","uid":"3c878f9a-db32-4993-b7f7-1d9de0375315","revision":67,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"},"evictions":1}}}\n{"revision":68,"time":1767607560000,"actor":"allot","before":{"kind":"Allocation","name":"segment","uid":"e8580bc3-8547-4a5b-a184-a73d911a7188","revision":65,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":65},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"e8580bc3-8547-4a5b-a184-a73d911a7188","revision":68,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}}
69	69	4c27c6c0-038b-41f2-844a-981ae47896e3	2026-12-25 20:03:17.712453+00	{"revision":69,"time":1767679200000,"actor":"admin","before":{"kind":"NodePool","name":"h100","uid":"d6b48a0f-3fae-4931-8b52-0bcd90951734","revision":26,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":4},"after":{"kind":"NodePool","name":"h100","uid":"d6b48a0f-3fae-4931-8b52-0bcd90951734","revision":69,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":3.5}}
70	70	a38d043d-dc00-4a39-8998-71280b2a9c82	2026-12-25 20:03:17.731124+00	{"revision":70,"time":1767679200000,"actor":"admin","before":{"kind":"TeamQuota","name":"dissolved","uid":"7d9a0279-ba3a-44fd-960b-402b42f703e4","revision":43,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}
71	71	8f79c3b5-1847-4461-b5c1-a1092b3f95d3	2026-12-25 20:03:17.736859+00	{"revision":71,"time":1767679200000,"actor":"admin","before":{"kind":"Allocation","name":"segment","uid":"e8580bc3-8547-4a5b-a184-a73d911a7188","revision":68,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"e8580bc3-8547-4a5b-a184-a73d911a7188","revision":71,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"RELEASED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}}
72	72	e6434ada-2437-4f74-8979-2ac18cea8ebe	2026-12-25 20:03:17.741383+00	{"revision":72,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"pinned","uid":"b39a09a2-93d3-4610-b0a5-c4676ea86791","revision":72,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":1,"nodePools":["lab"],"cluster":"europe","node":"lab-2","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":72,"places":[{"node":"lab-2","seats":[{"gpu":1,"partition":0,"slots":1}]}]},"arrival":72,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
73	73	f7d54465-9851-4c70-b1cc-7bd3cd20c4d1	2026-12-25 20:03:17.758697+00	{"revision":73,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"gang","uid":"4b0cdd22-41cd-4a30-a8df-3a8f3ceedac2","revision":73,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":3,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]},{"node":"lab-1","seats":[{"gpu":0,"partition":0,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
74	74	6150671c-8f03-4f0f-9f52-6a787afb7b4e	2026-12-25 20:03:17.773457+00	{"revision":74,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"notebook","uid":"5bacb629-7682-41a7-977a-c8c238d562da","revision":74,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"acceleratorType":"nvidia-l4","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":74},"arrival":74,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
75	75	59d02485-744f-460f-bf50-92050a4bd92b	2026-12-25 20:03:17.780555+00	{"revision":75,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"found","uid":"cb1b6a0e-40e1-4814-92a2-86bedecc546d","revision":75,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"search","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"adopted":true,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":75},"arrival":75,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
76	76	1dcd1ea4-cd81-4903-8a4e-e78461e08e81	2026-12-25 20:03:17.827841+00	{"revision":76,"time":1767722400000,"actor":"admin","before":{"kind":"Allocation","name":"gang","uid":"4b0cdd22-41cd-4a30-a8df-3a8f3ceedac2","revision":73,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":3,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]},{"node":"lab-1","seats":[{"gpu":0,"partition":0,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z"}},"after":{"kind":"Allocation","name":"gang","uid":"4b0cdd22-41cd-4a30-a8df-3a8f3ceedac2","revision":76,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","labels":{"project":"grasping"},"team":"robotics","resources":{"gpu":0.5},"count":2,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z","amendedAt":"2026-01-06T18:00:00.000Z","usedBefore":64800000}}}
77	81	c9b92b3f-eec1-466a-923f-f4f4ee4647ee	2026-12-25 20:03:17.854436+00	{"revision":77,"time":1767722400000,"actor":"admin","before":{"kind":"NodePool","name":"l4","uid":"4f2df470-e600-49f8-9306-1b0a186ddf76","revision":27,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"mps","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}},"after":{"kind":"NodePool","name":"l4","uid":"4f2df470-e600-49f8-9306-1b0a186ddf76","revision":77,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"four-way","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}}}\n{"revision":78,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"7bf9f52c-a464-45b5-8762-8f43dc4a85dd","revision":54,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"}}},"after":{"kind":"Node","name":"l4-1","uid":"7bf9f52c-a464-45b5-8762-8f43dc4a85dd","revision":78,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":79,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-2","uid":"905a4a75-970b-4b34-a0cd-82edc3fdfdc4","revision":55,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"}}},"after":{"kind":"Node","name":"l4-2","uid":"905a4a75-970b-4b34-a0cd-82edc3fdfdc4","revision":79,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":80,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-3","uid":"5d4dd6ad-9ef8-45c5-9fa0-9fab051ae53d","revision":31,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-3","uid":"5d4dd6ad-9ef8-45c5-9fa0-9fab051ae53d","revision":80,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":81,"time":1767722400000,"actor":"allot","before":{"kind":"Node","name":"l4-1","uid":"7bf9f52c-a464-45b5-8762-8f43dc4a85dd","revision":78,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}},"after":{"kind":"Node","name":"l4-1","uid":"7bf9f52c-a464-45b5-8762-8f43dc4a85dd","revision":81,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"inWave":true}}}
82	82	666df5bb-e8ee-465e-a560-49625d27e19e	2026-12-25 20:03:17.878393+00	{"revision":82,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"7bf9f52c-a464-45b5-8762-8f43dc4a85dd","revision":81,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"inWave":true}},"after":{"kind":"Node","name":"l4-1","uid":"7bf9f52c-a464-45b5-8762-8f43dc4a85dd","revision":82,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"error":"the reload command exited with 1","failedSetup":"ba46a15e2dcc3f54"},"inWave":true}}}
83	83	77609aef-d554-4323-a404-9fe86d563936	2026-12-25 20:03:18.514615+00	{"revision":83,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"serve","uid":"268edb6a-ae83-4319-9ecd-07dd21c37901","revision":83,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":2,"cpu":8.5,"memory":"64Gi"},"count":1,"nodePools":["h100"],"acceleratorType":"nvidia-h100-80gb","driverVersion":"550.90.07","acceleratorSpec":"h100x8","priorityClass":"production","priority":100,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":1800,"maxRunSeconds":86400,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":2,"slotsPerGpu":1,"revision":83},"arrival":83,"admittedAt":"2026-01-07T12:00:00.000Z","leaseExpiresAt":"2026-01-07T12:30:00.000Z"}}}
84	84	2ea71972-1bc5-4357-befc-789abc01cb13	2026-12-25 20:03:18.526454+00	{"revision":84,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"victim","uid":"10b2eb1a-e1d8-4bfc-89f8-18a07f184f69","revision":84,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z"}}}
85	85	9c92db7f-cb37-4e74-ba45-f4341ff15b7d	2026-12-25 20:03:18.546391+00	{"revision":85,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"requeued","uid":"865b854b-12c8-49fb-81f8-9e4d0ce08ff2","revision":85,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z"}}}
86	87	ed4cb485-819c-45ea-a3d7-7fb33b91b09a	2026-12-25 20:03:18.56156+00	{"revision":86,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"segment","uid":"e65ad60d-efd5-429e-80d3-e4d06d468de7","revision":86,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":86},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z"}}}\n{"revision":87,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"requeued","uid":"865b854b-12c8-49fb-81f8-9e4d0ce08ff2","revision":85,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"requeued","uid":"865b854b-12c8-49fb-81f8-9e4d0ce08ff2","revision":87,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}}
88	89	51ca0665-d467-44b8-98fa-ca1eb4b32fb7	2026-12-25 20:03:18.599223+00	{"revision":88,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"requeued","uid":"865b854b-12c8-49fb-81f8-9e4d0ce08ff2","revision":87,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}},"after":{"kind":"Allocation","name":"requeued","uid":"865b854b-12c8-49fb-81f8-9e4d0ce08ff2","revision":88,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}}\n{"revision":89,"time":1767787200000,"actor":"allot","before":{"kind":"Allocation","name":"segment","uid":"e65ad60d-efd5-429e-80d3-e4d06d468de7","revision":86,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":86},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"e65ad60d-efd5-429e-80d3-e4d06d468de7","revision":89,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":89},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z","admittedAt":"2026-01-07T12:00:00.000Z"}}}
90	92	5906f336-7dea-4b6c-8271-a7ab7f8b9e72	2026-12-25 20:03:18.686147+00	{"revision":90,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"reserved","uid":"1d3dc7fb-3bce-4fc5-8dc5-e58a41ffe0e6","revision":90,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":90},"arrival":90,"queuedAt":"2026-01-07T12:00:00.000Z"}}}\n{"revision":91,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"victim","uid":"10b2eb1a-e1d8-4bfc-89f8-18a07f184f69","revision":84,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"victim","uid":"10b2eb1a-e1d8-4bfc-89f8-18a07f184f69","revision":91,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"reserved","team":"vision","arrival":90,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}}\n{"revision":92,"time":1767787200000,"actor":"allot","before":{"kind":"Allocation","name":"requeued","uid":"865b854b-12c8-49fb-81f8-9e4d0ce08ff2","revision":88,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}},"after":{"kind":"Allocation","name":"requeued","uid":"865b854b-12c8-49fb-81f8-9e4d0ce08ff2","revision":92,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":92},"arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}}
93	93	9a1dbcf3-a48d-4ea6-927d-4b8a6aa6eeed	2026-12-25 20:03:18.71054+00	{"revision":93,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"waiting","uid":"63835f98-60db-477c-9d4a-93bc4c396cf2","revision":93,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":93,"queuedAt":"2026-01-07T12:00:00.000Z"}}}
94	94	186dbccf-848a-4249-8c77-99fb0c734fa3	2026-12-25 20:03:18.794327+00	{"revision":94,"time":1767787200000,"actor":"admin","before":{"kind":"Webhook","name":"l4-policy","uid":"8c7ff93b-0ea7-423f-8888-082ee886aba3","revision":52,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","nodePool":"l4"},"after":{"kind":"Webhook","name":"l4-policy","uid":"8c7ff93b-0ea7-423f-8888-082ee886aba3","revision":94,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z"}}
96	96	8de28a7b-7dee-4044-b91e-76b7ae695a8e	2026-12-25 20:03:18.84335+00	{"revision":96,"time":1767787200000,"actor":"admin","before":{"kind":"TeamQuota","name":"closed","uid":"2b889a0c-dce1-4762-ad2d-208a2a1f6743","revision":42,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"},"after":{"kind":"TeamQuota","name":"closed","uid":"2b889a0c-dce1-4762-ad2d-208a2a1f6743","revision":96,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","description":"audit is still owed this change","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"}}
\.


--
-- Data for Name: clusters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.clusters (name, document) FROM stdin;
europe	{"uid": "80c20544-7c64-48fa-960f-936759f66fc0", "kind": "Cluster", "name": "europe", "labels": {"owner": "platform"}, "revision": 18, "createdAt": "2026-01-05T09:00:00.000Z", "fairShare": false, "updatedAt": "2026-01-05T09:00:00.000Z", "annotations": {"example.com/id": "c-17"}, "description": "Zürich: \\"quoted\\", a \\\\, a\\ttab and\\na second line", "maxOvertakeSeconds": 7200, "nodeTimeoutSeconds": 31536000, "idleResourceSharing": false, "preemptionGraceSeconds": 30}
default	{"uid": "42070dbb-7a30-4b13-b2d6-f95f553c2eb5", "kind": "Cluster", "name": "default", "revision": 17, "createdAt": "2026-01-05T09:00:00.000Z", "fairShare": true, "updatedAt": "2026-01-05T09:00:00.000Z", "maxOvertakeSeconds": 3600, "nodeTimeoutSeconds": 31536000, "idleResourceSharing": true, "preemptionGraceSeconds": 600}
\.


--
-- Data for Name: leadership; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leadership (server, expires_at) FROM stdin;
31c6db4d-c78e-4598-b2a4-f64954f3db18	2026-12-25 20:03:18.867978+00
\.


--
-- Data for Name: node_pools; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.node_pools (name, document) FROM stdin;
lab	{"uid": "de277648-726c-4f4e-a2f6-2ad4c9e56005", "kind": "NodePool", "name": "lab", "cluster": "europe", "revision": 28, "createdAt": "2026-01-05T09:00:00.000Z", "placement": true, "updatedAt": "2026-01-05T09:00:00.000Z", "nodeResources": {"cpu": 31.5, "memory": "128Gi"}, "sharingConfig": "halves", "acceleratorSpec": "labx2", "pricePerGpuHour": 0.75}
h100	{"uid": "d6b48a0f-3fae-4931-8b52-0bcd90951734", "kind": "NodePool", "name": "h100", "cluster": "default", "capacity": {"cpu": 256, "gpu": 16, "memory": "2Ti"}, "revision": 69, "createdAt": "2026-01-05T09:00:00.000Z", "placement": false, "updatedAt": "2026-01-06T06:00:00.000Z", "nodeLabels": {"example.com/pool": "h100"}, "instanceType": "a3-highgpu-8g", "acceleratorSpec": "h100x8", "pricePerGpuHour": 3.5, "coveredResources": ["gpu", "cpu", "memory"]}
l4	{"uid": "4f2df470-e600-49f8-9306-1b0a186ddf76", "kind": "NodePool", "name": "l4", "cluster": "default", "rollout": {"batchSize": 1}, "capacity": {"gpu": 4}, "revision": 77, "createdAt": "2026-01-05T09:00:00.000Z", "placement": false, "updatedAt": "2026-01-06T18:00:00.000Z", "sharingConfig": "four-way", "acceleratorSpec": "l4x2", "installGpuDrivers": false}
\.


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.nodes (name, document) FROM stdin;
lab-4	{"uid": "7b45e4a2-ad69-458a-8340-2246be470845", "kind": "Node", "name": "lab-4", "nodePool": "lab", "revision": 35, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": false}
lab-1	{"uid": "3d5afaa5-7336-4fb6-85bf-4ea02e11b6c1", "kind": "Node", "name": "lab-1", "status": {"report": {"hardware": {"gpus": [{"uuid": "GPU-lab-1-0", "index": 0, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-1-0-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-1-0-1", "profile": "2g.24gb"}]}, {"uuid": "GPU-lab-1-1", "index": 1, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-1-1-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-1-1-1", "profile": "2g.24gb"}]}], "driverVersion": "550.90.07"}, "appliedSetup": "9ae63f57fb6e598b"}, "readiness": "READY"}, "nodePool": "lab", "revision": 56, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
lab-2	{"uid": "eb42e6f2-1684-46e5-9193-fe95b4121481", "kind": "Node", "name": "lab-2", "status": {"report": {"busy": ["MIG-lab-2-1-1"], "hardware": {"gpus": [{"uuid": "GPU-lab-2-0", "index": 0, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-2-0-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-2-0-1", "profile": "2g.24gb"}]}, {"uuid": "GPU-lab-2-1", "index": 1, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-2-1-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-2-1-1", "profile": "2g.24gb"}]}], "driverVersion": "535.54"}, "appliedSetup": "9ae63f57fb6e598b"}, "readiness": "READY"}, "nodePool": "lab", "revision": 57, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
lab-3	{"uid": "a6c5e7e0-2568-4181-a7a4-44ec1282b0c8", "kind": "Node", "name": "lab-3", "status": {"report": {"appliedSetup": "9ae63f57fb6e598b"}, "readiness": "SILENT"}, "nodePool": "lab", "revision": 59, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
l4-2	{"uid": "905a4a75-970b-4b34-a0cd-82edc3fdfdc4", "kind": "Node", "name": "l4-2", "status": {"pinned": {"version": "89efc9ecb596cb41", "partitions": 1, "driverVersion": "LATEST", "installGpuDrivers": false, "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}, "report": {"appliedSetup": "89efc9ecb596cb41", "hardwareError": "nvidia-smi was not found"}, "readiness": "READY"}, "nodePool": "l4", "revision": 79, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
l4-3	{"uid": "5d4dd6ad-9ef8-45c5-9fa0-9fab051ae53d", "kind": "Node", "name": "l4-3", "status": {"pinned": {"version": "89efc9ecb596cb41", "partitions": 1, "driverVersion": "LATEST", "installGpuDrivers": false, "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}}, "nodePool": "l4", "revision": 80, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
l4-1	{"uid": "7bf9f52c-a464-45b5-8762-8f43dc4a85dd", "kind": "Node", "name": "l4-1", "status": {"inWave": true, "report": {"error": "the reload command exited with 1", "failedSetup": "ba46a15e2dcc3f54"}, "readiness": "READY"}, "nodePool": "l4", "revision": 82, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
\.


--
-- Data for Name: priority_classes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.priority_classes (name, document) FROM stdin;
production	{"uid": "287fdf38-1c01-46f7-901e-d5fcdc176d4d", "kind": "PriorityClass", "name": "production", "priority": 100, "revision": 36, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z"}
\.


--
-- Data for Name: schema_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schema_migrations (version, applied_at) FROM stdin;
1	2026-12-25 20:03:17.301397+00
\.


--
-- Data for Name: sharing_configs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sharing_configs (name, document) FROM stdin;
mps	{"uid": "2fe0e185-a4fa-4f71-860c-8455e5232570", "kind": "SharingConfig", "name": "mps", "revision": 24, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}
halves	{"uid": "26d10c98-c6f1-4fc0-bbdd-95f8ccd18bc9", "kind": "SharingConfig", "name": "halves", "revision": 25, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuPartitionSize": "2g.24gb"}
four-way	{"uid": "44c6da98-14c3-44ee-b30f-2d1465d2434e", "kind": "SharingConfig", "name": "four-way", "revision": 23, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuSharingStrategy": "TIME_SHARING", "maxSharedClientsPerGpu": 4}
\.


--
-- Data for Name: team_quotas; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.team_quotas (name, document) FROM stdin;
search	{"uid": "319d678d-de26-4abf-bdd9-86f86bf5c1f5", "kind": "TeamQuota", "name": "search", "labels": {"owner": "platform"}, "revision": 40, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 4}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 25, "absoluteLendLimits": {"h100": {"gpu": 3}}, "absoluteBorrowLimits": {"l4": {"gpu": 1}}}}
speech	{"uid": "b18287bc-3361-457b-8d6d-aa9b69b950ee", "kind": "TeamQuota", "name": "speech", "parent": "research", "revision": 38, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 4}}, "updatedAt": "2026-01-05T09:00:00.000Z", "namespaces": ["asr"], "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": "unlimited"}}
vision	{"uid": "a5be20cc-b063-441b-89d5-324a92d2857b", "kind": "TeamQuota", "name": "vision", "parent": "research", "revision": 39, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 8}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 3, "preemptTeamTasks": "Never", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 50}}
research	{"uid": "85200cd8-c52e-456b-86c9-04379eb30aef", "kind": "TeamQuota", "name": "research", "revision": 37, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 12}}, "updatedAt": "2026-01-05T09:00:00.000Z", "maxPriority": 1000, "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 50}}
robotics	{"uid": "1f632e85-8402-44bf-9ca8-e50d1c6fa97d", "kind": "TeamQuota", "name": "robotics", "revision": 41, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"l4": {"slots": 8}, "lab": {"gpu": 3}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "Lend", "borrowLimit": 50}}
closed	{"uid": "2b889a0c-dce1-4762-ad2d-208a2a1f6743", "kind": "TeamQuota", "name": "closed", "revision": 96, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 0}}, "updatedAt": "2026-01-07T12:00:00.000Z", "description": "audit is still owed this change", "activationState": "Disabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "DontLend", "borrowLimit": 50}}
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (name, document) FROM stdin;
lapsed	{"uid": "9319f7ab-c8f5-462b-a200-146d7bfae13f", "kind": "Token", "name": "lapsed", "role": "viewer", "revision": 46, "createdAt": "2026-01-05T09:00:00.000Z", "expiresAt": "2026-01-06T00:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "c6b61e9562e8c2b5ffe37e1689493afc80f33cc6b7dab6b754d7b32c35b48b50"}
operator	{"uid": "e417179e-adce-4c30-a21a-a0ed7f35f903", "kind": "Token", "name": "operator", "role": "admin", "revision": 44, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "204bb1a6906d94516159e0fffc4c42af95155ae3b898899824ef301bcb6bc3ce", "requestsPerSecond": 10000}
dashboard	{"uid": "a37b07c1-01b8-4e51-8311-de39319383dc", "kind": "Token", "name": "dashboard", "role": "viewer", "revision": 45, "createdAt": "2026-01-05T09:00:00.000Z", "expiresAt": "2027-01-01T00:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "96925a1f25f592cdec6d7a9b00c1168212f3699485cc29479ae42e3ba420d590"}
l4-agents	{"uid": "c4de5dc4-662b-4d6a-8736-a5a1cfc037b1", "kind": "Token", "name": "l4-agents", "role": "agent", "nodePool": "l4", "revision": 49, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "30438efef988207e6920eb14d310ca93528f938142403f8c91aab465249991ee"}
speech-ci	{"uid": "762d2d10-cdc5-49f6-ae5b-5e8b77e11279", "kind": "Token", "name": "speech-ci", "role": "team", "team": "speech", "revision": 47, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "af5016ab67db587e53fc93032d83bca3ab18e6b2fa981b5fcb4955db565e233c"}
europe-kube	{"uid": "ed119d53-2b55-4a36-bc98-255e4049d5c5", "kind": "Token", "name": "europe-kube", "role": "agent", "cluster": "europe", "revision": 48, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "529c7b4f6ab0586aff0e59b76edcc4bb15fb7c64bd38732699fe7370e7da5d14"}
lab-1-agent	{"uid": "999d88e0-b748-4274-bd2e-e3133e2e6060", "kind": "Token", "name": "lab-1-agent", "node": "lab-1", "role": "agent", "revision": 50, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "b16c5fda8fc0d68de156a21ec12dc7b4200fb19cf8252c9aa2e12b6d2351a461"}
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
retired	1781f505-d168-4e39-ad4f-99667c91a691	53	53	53	"state":"DISABLED","lastAttemptAt":"2026-01-05T09:00:00.000Z","lastStatusCode":410,"lastError":"the receiver answered 410","failures":1	2026-12-25 20:03:17.63867+00
audit	378d9f00-ecb4-4028-80c8-dcbfe170527b	95	0	51	"state":"FAILING","lastAttemptAt":"2026-01-07T12:00:00.000Z","lastStatusCode":503,"lastError":"the receiver answered 503","failures":1,"nextAttemptAt":"2026-01-07T12:00:00.261Z","deliveredRevision":95	2026-12-25 20:03:18.866974+00
l4-policy	8c7ff93b-0ea7-423f-8888-082ee886aba3	95	0	95	"state":"DELIVERED","lastAttemptAt":"2026-01-07T12:00:00.000Z","lastSuccessAt":"2026-01-07T12:00:00.000Z","lastStatusCode":204,"failures":0,"deliveredVersion":"ca44f8754af36359cdc39e9105f7558e"	2026-12-25 20:03:18.866974+00
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (name, document) FROM stdin;
audit	{"uid": "378d9f00-ecb4-4028-80c8-dcbfe170527b", "url": "http://audit.invalid/hook", "kind": "Webhook", "name": "audit", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgYXVkaXQ=", "revision": 51, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "eventTypes": ["teamQuota.*"]}
retired	{"uid": "1781f505-d168-4e39-ad4f-99667c91a691", "url": "http://retired.invalid/hook", "kind": "Webhook", "name": "retired", "node": "l4-3", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgcmV0aXJlZA==", "revision": 53, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z"}
l4-policy	{"uid": "8c7ff93b-0ea7-423f-8888-082ee886aba3", "url": "http://l4-policy.invalid/hook", "kind": "Webhook", "name": "l4-policy", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk", "nodePool": "l4", "revision": 95, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-07T12:00:00.000Z", "redeliveredAt": "2026-01-07T12:00:00.000Z", "previousSecret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5", "previousSecretExpiresAt": "2026-01-08T12:00:00.000Z"}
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


