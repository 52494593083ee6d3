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
l4x2	{"uid": "fa45d5c7-babe-4b86-a69b-1cd37ba2ab2c", "kind": "AcceleratorSpec", "name": "l4x2", "type": "nvidia-l4", "count": 2, "revision": 21, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "LATEST", "installGpuDrivers": true}
labx2	{"uid": "20853369-5776-4ccb-8eef-018d0e6820a2", "kind": "AcceleratorSpec", "name": "labx2", "type": "lab-gpu", "count": 2, "revision": 22, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "550.90.07"}
h100x8	{"uid": "cc55d949-192b-46cc-b2df-4fae4aa0073f", "kind": "AcceleratorSpec", "name": "h100x8", "type": "nvidia-h100-80gb", "count": 8, "revision": 20, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "driverVersion": "550.90.07"}
\.


--
-- Data for Name: accelerator_types; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.accelerator_types (name, document) FROM stdin;
nvidia-l4	{"uid": "9f06933d-b9e9-4416-bbe7-bfe05eb11e6d", "kind": "AcceleratorType", "name": "nvidia-l4", "memory": "24Gi", "revision": 6, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA L4"], "maxMpsClients": 48}
nvidia-a30	{"uid": "f51d55c1-f869-4efe-b75a-38d22101d98b", "kind": "AcceleratorType", "name": "nvidia-a30", "memory": "24Gi", "revision": 8, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.6gb": 4, "2g.12gb": 2, "4g.24gb": 1}, "productNames": ["NVIDIA A30"], "maxMpsClients": 48, "minDriverVersion": "460.73.01"}
nvidia-a10g	{"uid": "6d9639ba-2be3-463c-a1ce-656444394b1f", "kind": "AcceleratorType", "name": "nvidia-a10g", "memory": "24Gi", "revision": 5, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA A10G"], "maxMpsClients": 48}
nvidia-b200	{"uid": "47c511bd-da9f-4293-9b37-35a924271c07", "kind": "AcceleratorType", "name": "nvidia-b200", "memory": "180Gi", "revision": 13, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.23gb": 7, "1g.45gb": 4, "2g.45gb": 3, "3g.90gb": 2, "4g.90gb": 1, "7g.180gb": 1}, "productNames": ["NVIDIA B200"], "maxMpsClients": 48, "minDriverVersion": "570.133.20"}
nvidia-l40s	{"uid": "44593c0f-6dea-4e09-807f-3b3553dd2d25", "kind": "AcceleratorType", "name": "nvidia-l40s", "memory": "48Gi", "revision": 7, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["NVIDIA L40S"], "maxMpsClients": 48}
nvidia-gb200	{"uid": "932915e1-de43-4c1c-8128-199f962f3083", "kind": "AcceleratorType", "name": "nvidia-gb200", "memory": "186Gi", "revision": 14, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.23gb": 7, "1g.47gb": 4, "2g.47gb": 3, "3g.93gb": 2, "4g.93gb": 1, "7g.186gb": 1}, "productNames": ["NVIDIA GB200"], "maxMpsClients": 48, "minDriverVersion": "570.133.20"}
nvidia-tesla-p4	{"uid": "84da9de6-0881-4d5b-9572-44a8d8a04fa1", "kind": "AcceleratorType", "name": "nvidia-tesla-p4", "memory": "8Gi", "revision": 1, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla P4"], "maxMpsClients": 16}
nvidia-tesla-t4	{"uid": "9923abf3-b67f-4212-be51-4f76b9fc6989", "kind": "AcceleratorType", "name": "nvidia-tesla-t4", "memory": "16Gi", "revision": 4, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla T4"], "maxMpsClients": 48}
nvidia-a100-80gb	{"uid": "adb48cf7-291b-4d0b-a525-95f05f10f597", "kind": "AcceleratorType", "name": "nvidia-a100-80gb", "memory": "80Gi", "revision": 10, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.10gb": 7, "1g.20gb": 4, "2g.20gb": 3, "3g.40gb": 2, "4g.40gb": 1, "7g.80gb": 1}, "productNames": ["NVIDIA A100-SXM4-80GB", "NVIDIA A100 80GB PCIe"], "maxMpsClients": 48, "minDriverVersion": "450.80.02"}
nvidia-h100-80gb	{"uid": "4cfc127f-ba8e-4b35-be5c-d7a822361b63", "kind": "AcceleratorType", "name": "nvidia-h100-80gb", "memory": "80Gi", "revision": 11, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.10gb": 7, "1g.20gb": 4, "2g.20gb": 3, "3g.40gb": 2, "4g.40gb": 1, "7g.80gb": 1}, "productNames": ["NVIDIA H100 80GB HBM3", "NVIDIA H100 PCIe"], "maxMpsClients": 48, "minDriverVersion": "525.85.12"}
nvidia-h200-141gb	{"uid": "3db01464-32b3-4481-a312-03a93673dd19", "kind": "AcceleratorType", "name": "nvidia-h200-141gb", "memory": "141Gi", "revision": 12, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.18gb": 7, "1g.35gb": 4, "2g.35gb": 3, "3g.71gb": 2, "4g.71gb": 1, "7g.141gb": 1}, "productNames": ["NVIDIA H200"], "maxMpsClients": 48, "minDriverVersion": "550.90.07"}
nvidia-tesla-a100	{"uid": "9ac5160a-44f1-4983-b408-9f95e734f9c8", "kind": "AcceleratorType", "name": "nvidia-tesla-a100", "memory": "40Gi", "revision": 9, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.5gb": 7, "1g.10gb": 4, "2g.10gb": 3, "3g.20gb": 2, "4g.20gb": 1, "7g.40gb": 1}, "productNames": ["NVIDIA A100-SXM4-40GB", "NVIDIA A100-PCIE-40GB"], "maxMpsClients": 48, "minDriverVersion": "450.80.02"}
nvidia-tesla-p100	{"uid": "103d945b-b544-4729-a797-cd2dd4447884", "kind": "AcceleratorType", "name": "nvidia-tesla-p100", "memory": "16Gi", "revision": 2, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla P100"], "maxMpsClients": 16}
nvidia-tesla-v100	{"uid": "9c8ff202-445a-4324-a603-d0b69c216ea9", "kind": "AcceleratorType", "name": "nvidia-tesla-v100", "memory": "16Gi", "revision": 3, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "productNames": ["Tesla V100"], "maxMpsClients": 48}
nvidia-rtx-pro-6000	{"uid": "0d76e78c-dc79-48fa-b2f4-b7051fec54e5", "kind": "AcceleratorType", "name": "nvidia-rtx-pro-6000", "memory": "96Gi", "revision": 15, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"1g.24gb": 4, "2g.48gb": 2, "4g.96gb": 1}, "productNames": ["NVIDIA RTX PRO 6000"], "maxMpsClients": 48, "minDriverVersion": "575.51.03"}
lab-gpu	{"uid": "8b870965-6372-46c6-be51-d3da140f12b7", "kind": "AcceleratorType", "name": "lab-gpu", "memory": "48Gi", "revision": 19, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "migProfiles": {"2g.24gb": 2}, "productNames": ["Lab GPU"], "maxMpsClients": 16, "minDriverVersion": "535.54"}
\.


--
-- Data for Name: allocation_history; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.allocation_history (name, revision, ended_at, document) FROM stdin;
forgotten	63	2026-12-25 18:47:38.939506+00	{"kind":"Allocation","name":"forgotten","uid":"512af541-c9b1-4a3f-885e-aa3c8383367d","revision":63,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}
bounded	64	2026-12-25 18:47:38.939506+00	{"kind":"Allocation","name":"bounded","uid":"e0d5e12c-2048-420a-9cfd-148c00320053","revision":64,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}
asr	67	2026-12-25 18:47:39.045949+00	{"kind":"Allocation","name":"asr","uid":"0db80de2-ac51-4a64-9adb-39083214be4e","revision":67,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"},"evictions":1}}
segment	71	2026-12-25 18:47:39.09566+00	{"kind":"Allocation","name":"segment","uid":"24927898-2dd5-47ea-8be5-ccd4864a1913","revision":71,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"RELEASED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}
\.


--
-- Data for Name: allocations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.allocations (name, document) FROM stdin;
pinned	{"kind":"Allocation","name":"pinned","uid":"0c098d58-a325-49c1-8e4c-00601b661c95","revision":72,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":1,"nodePools":["lab"],"cluster":"europe","node":"lab-2","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":72,"places":[{"node":"lab-2","seats":[{"gpu":1,"partition":0,"slots":1}]}]},"arrival":72,"admittedAt":"2026-01-06T06:00:00.000Z"}}
notebook	{"kind":"Allocation","name":"notebook","uid":"c54dc03a-da4f-4ffa-9bd0-d192a3df3eae","revision":74,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"acceleratorType":"nvidia-l4","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":74},"arrival":74,"admittedAt":"2026-01-06T06:00:00.000Z"}}
found	{"kind":"Allocation","name":"found","uid":"a7649571-5193-4a9a-aac2-fa9f137435f2","revision":75,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"search","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"adopted":true,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":75},"arrival":75,"admittedAt":"2026-01-06T06:00:00.000Z"}}
gang	{"kind":"Allocation","name":"gang","uid":"f8e0af95-3a45-46e9-985a-f080eed7c821","revision":76,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","labels":{"project":"grasping"},"team":"robotics","resources":{"gpu":0.5},"count":2,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z","amendedAt":"2026-01-06T18:00:00.000Z","usedBefore":64800000}}
serve	{"kind":"Allocation","name":"serve","uid":"6aa54111-0c84-48eb-b3fe-45199752e8c8","revision":83,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":2,"cpu":8.5,"memory":"64Gi"},"count":1,"nodePools":["h100"],"acceleratorType":"nvidia-h100-80gb","driverVersion":"550.90.07","acceleratorSpec":"h100x8","priorityClass":"production","priority":100,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":1800,"maxRunSeconds":86400,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":2,"slotsPerGpu":1,"revision":83},"arrival":83,"admittedAt":"2026-01-07T12:00:00.000Z","leaseExpiresAt":"2026-01-07T12:30:00.000Z"}}
segment	{"kind":"Allocation","name":"segment","uid":"1d6517a4-c63b-4680-b872-11c5b566c7d7","revision":89,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":89},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z","admittedAt":"2026-01-07T12:00:00.000Z"}}
reserved	{"kind":"Allocation","name":"reserved","uid":"9b3f5181-ec74-4857-a4de-f5b6579c2715","revision":90,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":90},"arrival":90,"queuedAt":"2026-01-07T12:00:00.000Z"}}
victim	{"kind":"Allocation","name":"victim","uid":"b42869cb-df24-4c14-bf57-ba6031f10a66","revision":91,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"reserved","team":"vision","arrival":90,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}
requeued	{"kind":"Allocation","name":"requeued","uid":"fab2754e-da6c-4ecd-a661-743f1e43848c","revision":92,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":92},"arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}
waiting	{"kind":"Allocation","name":"waiting","uid":"462a0e29-21c4-4058-b47a-57b2dc3da4a0","revision":93,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":93,"queuedAt":"2026-01-07T12:00:00.000Z"}}
\.


--
-- Data for Name: change_log; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.change_log (first_revision, last_revision, id, committed_at, changes) FROM stdin;
0	0	e7c184be-8101-4321-96b1-f1b68dcfa7e2	2026-12-25 18:47:38.4729+00	
1	16	1c9e06fe-414a-4707-91bb-3156cec669dd	2026-12-25 18:47:38.536873+00	{"revision":1,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-p4","uid":"84da9de6-0881-4d5b-9572-44a8d8a04fa1","revision":1,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"8Gi","maxMpsClients":16,"productNames":["Tesla P4"]}}\n{"revision":2,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-p100","uid":"103d945b-b544-4729-a797-cd2dd4447884","revision":2,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":16,"productNames":["Tesla P100"]}}\n{"revision":3,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-v100","uid":"9c8ff202-445a-4324-a603-d0b69c216ea9","revision":3,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":48,"productNames":["Tesla V100"]}}\n{"revision":4,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-t4","uid":"9923abf3-b67f-4212-be51-4f76b9fc6989","revision":4,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"16Gi","maxMpsClients":48,"productNames":["Tesla T4"]}}\n{"revision":5,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a10g","uid":"6d9639ba-2be3-463c-a1ce-656444394b1f","revision":5,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","maxMpsClients":48,"productNames":["NVIDIA A10G"]}}\n{"revision":6,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-l4","uid":"9f06933d-b9e9-4416-bbe7-bfe05eb11e6d","revision":6,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","maxMpsClients":48,"productNames":["NVIDIA L4"]}}\n{"revision":7,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-l40s","uid":"44593c0f-6dea-4e09-807f-3b3553dd2d25","revision":7,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"48Gi","maxMpsClients":48,"productNames":["NVIDIA L40S"]}}\n{"revision":8,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a30","uid":"f51d55c1-f869-4efe-b75a-38d22101d98b","revision":8,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"24Gi","minDriverVersion":"460.73.01","maxMpsClients":48,"migProfiles":{"1g.6gb":4,"2g.12gb":2,"4g.24gb":1},"productNames":["NVIDIA A30"]}}\n{"revision":9,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-tesla-a100","uid":"9ac5160a-44f1-4983-b408-9f95e734f9c8","revision":9,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"40Gi","minDriverVersion":"450.80.02","maxMpsClients":48,"migProfiles":{"1g.10gb":4,"1g.5gb":7,"2g.10gb":3,"3g.20gb":2,"4g.20gb":1,"7g.40gb":1},"productNames":["NVIDIA A100-SXM4-40GB","NVIDIA A100-PCIE-40GB"]}}\n{"revision":10,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-a100-80gb","uid":"adb48cf7-291b-4d0b-a525-95f05f10f597","revision":10,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"80Gi","minDriverVersion":"450.80.02","maxMpsClients":48,"migProfiles":{"1g.10gb":7,"1g.20gb":4,"2g.20gb":3,"3g.40gb":2,"4g.40gb":1,"7g.80gb":1},"productNames":["NVIDIA A100-SXM4-80GB","NVIDIA A100 80GB PCIe"]}}\n{"revision":11,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-h100-80gb","uid":"4cfc127f-ba8e-4b35-be5c-d7a822361b63","revision":11,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"80Gi","minDriverVersion":"525.85.12","maxMpsClients":48,"migProfiles":{"1g.10gb":7,"1g.20gb":4,"2g.20gb":3,"3g.40gb":2,"4g.40gb":1,"7g.80gb":1},"productNames":["NVIDIA H100 80GB HBM3","NVIDIA H100 PCIe"]}}\n{"revision":12,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-h200-141gb","uid":"3db01464-32b3-4481-a312-03a93673dd19","revision":12,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"141Gi","minDriverVersion":"550.90.07","maxMpsClients":48,"migProfiles":{"1g.18gb":7,"1g.35gb":4,"2g.35gb":3,"3g.71gb":2,"4g.71gb":1,"7g.141gb":1},"productNames":["NVIDIA H200"]}}\n{"revision":13,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-b200","uid":"47c511bd-da9f-4293-9b37-35a924271c07","revision":13,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"180Gi","minDriverVersion":"570.133.20","maxMpsClients":48,"migProfiles":{"1g.23gb":7,"1g.45gb":4,"2g.45gb":3,"3g.90gb":2,"4g.90gb":1,"7g.180gb":1},"productNames":["NVIDIA B200"]}}\n{"revision":14,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-gb200","uid":"932915e1-de43-4c1c-8128-199f962f3083","revision":14,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"186Gi","minDriverVersion":"570.133.20","maxMpsClients":48,"migProfiles":{"1g.23gb":7,"1g.47gb":4,"2g.47gb":3,"3g.93gb":2,"4g.93gb":1,"7g.186gb":1},"productNames":["NVIDIA GB200"]}}\n{"revision":15,"time":1767603600000,"actor":"allot","after":{"kind":"AcceleratorType","name":"nvidia-rtx-pro-6000","uid":"0d76e78c-dc79-48fa-b2f4-b7051fec54e5","revision":15,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"96Gi","minDriverVersion":"575.51.03","maxMpsClients":48,"migProfiles":{"1g.24gb":4,"2g.48gb":2,"4g.96gb":1},"productNames":["NVIDIA RTX PRO 6000"]}}\n{"revision":16,"time":1767603600000,"actor":"allot","after":{"kind":"Cluster","name":"default","uid":"26de6251-fd33-4791-890e-58de750b62e6","revision":16,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":30,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":40}}
17	53	ed5b5c51-a455-48ba-b31b-4496ede9318c	2026-12-25 18:47:38.565933+00	{"revision":17,"time":1767603600000,"actor":"admin","before":{"kind":"Cluster","name":"default","uid":"26de6251-fd33-4791-890e-58de750b62e6","revision":16,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":30,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":40},"after":{"kind":"Cluster","name":"default","uid":"26de6251-fd33-4791-890e-58de750b62e6","revision":17,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","fairShare":true,"idleResourceSharing":true,"preemptionGraceSeconds":600,"maxOvertakeSeconds":3600,"nodeTimeoutSeconds":31536000}}\n{"revision":18,"time":1767603600000,"actor":"admin","after":{"kind":"Cluster","name":"europe","uid":"34d83ee9-264f-465c-b3af-f31d7721d9fb","revision":18,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","description":"Zürich: \\"quoted\\", a \\\\, a\\u0009tab and\\u000aa second line","labels":{"owner":"platform"},"annotations":{"example.com/id":"c-17"},"fairShare":false,"idleResourceSharing":false,"preemptionGraceSeconds":30,"maxOvertakeSeconds":7200,"nodeTimeoutSeconds":31536000}}\n{"revision":19,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorType","name":"lab-gpu","uid":"8b870965-6372-46c6-be51-d3da140f12b7","revision":19,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","memory":"48Gi","minDriverVersion":"535.54","maxMpsClients":16,"migProfiles":{"2g.24gb":2},"productNames":["Lab GPU"]}}\n{"revision":20,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"h100x8","uid":"cc55d949-192b-46cc-b2df-4fae4aa0073f","revision":20,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"nvidia-h100-80gb","count":8,"driverVersion":"550.90.07"}}\n{"revision":21,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"l4x2","uid":"fa45d5c7-babe-4b86-a69b-1cd37ba2ab2c","revision":21,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"nvidia-l4","count":2,"driverVersion":"LATEST","installGpuDrivers":true}}\n{"revision":22,"time":1767603600000,"actor":"admin","after":{"kind":"AcceleratorSpec","name":"labx2","uid":"20853369-5776-4ccb-8eef-018d0e6820a2","revision":22,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","type":"lab-gpu","count":2,"driverVersion":"550.90.07"}}\n{"revision":23,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"four-way","uid":"6f5f34cd-f0d8-47a8-ba75-ff00e6a0db0a","revision":23,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuSharingStrategy":"TIME_SHARING","maxSharedClientsPerGpu":4}}\n{"revision":24,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"mps","uid":"8e667e13-f6fc-44b8-b925-66e22374eea9","revision":24,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8}}\n{"revision":25,"time":1767603600000,"actor":"admin","after":{"kind":"SharingConfig","name":"halves","uid":"4d067231-7036-4a2f-bef2-44a9def5db69","revision":25,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","gpuPartitionSize":"2g.24gb"}}\n{"revision":26,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"h100","uid":"12db69ef-0017-499a-b208-84c2fa95697b","revision":26,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":4}}\n{"revision":27,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"l4","uid":"65c0f1c9-f73a-4378-a07a-8b218db8633d","revision":27,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"mps","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}}}\n{"revision":28,"time":1767603600000,"actor":"admin","after":{"kind":"NodePool","name":"lab","uid":"4daa0428-31c1-4ab0-8804-d944726aefa5","revision":28,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"europe","acceleratorSpec":"labx2","sharingConfig":"halves","nodeResources":{"cpu":31.5,"memory":"128Gi"},"placement":true,"pricePerGpuHour":0.75}}\n{"revision":29,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-1","uid":"2dee2799-bc6c-4e21-b9bc-afee633467aa","revision":29,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":30,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-2","uid":"8bb281ce-5089-4b18-93ea-07b5329b853b","revision":30,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":31,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"l4-3","uid":"849cb717-4c2c-4cef-a3e5-a928419162bf","revision":31,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true}}\n{"revision":32,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-1","uid":"8fcae88a-bc6f-4095-a898-f2c907f5b6d0","revision":32,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":33,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-2","uid":"a7d0dec9-f278-46a6-ab84-11d4516e3e19","revision":33,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":34,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-3","uid":"c5c0c524-144a-45c4-9160-0be23edeb91d","revision":34,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true}}\n{"revision":35,"time":1767603600000,"actor":"admin","after":{"kind":"Node","name":"lab-4","uid":"7667b6a8-6e2b-4139-bc26-fcc1096a53fd","revision":35,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":false}}\n{"revision":36,"time":1767603600000,"actor":"admin","after":{"kind":"PriorityClass","name":"production","uid":"bf7110e6-722a-480b-8f8b-e58333f3c97f","revision":36,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","priority":100}}\n{"revision":37,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"research","uid":"314e1109-9906-4804-9781-efb36b694642","revision":37,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":12}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled","maxPriority":1000}}\n{"revision":38,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"speech","uid":"bae4515b-e1bc-43b2-bb9c-83010f7733fb","revision":38,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","parent":"research","resources":{"h100":{"gpu":4}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":"unlimited"},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled","namespaces":["asr"]}}\n{"revision":39,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"vision","uid":"db328cb9-18fc-4685-9a14-1672816bfb35","revision":39,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","parent":"research","resources":{"h100":{"gpu":8}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"Never","fairShareWeight":3,"activationState":"Enabled"}}\n{"revision":40,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"search","uid":"d39aa752-eb1a-4762-82b5-35ba454b048b","revision":40,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"owner":"platform"},"resources":{"h100":{"gpu":4}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":25,"absoluteBorrowLimits":{"l4":{"gpu":1}},"absoluteLendLimits":{"h100":{"gpu":3}}},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":41,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"robotics","uid":"2ab98cd9-9060-4fe2-9e5b-d3de9a42f132","revision":41,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"l4":{"slots":8},"lab":{"gpu":3}},"resourceSharingConfig":{"strategy":"Lend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":42,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"closed","uid":"3150d0c3-9fba-4722-b806-9982b4750bfe","revision":42,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"}}\n{"revision":43,"time":1767603600000,"actor":"admin","after":{"kind":"TeamQuota","name":"dissolved","uid":"bf59470c-7217-4ce9-b0ad-b0159c9da874","revision":43,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}\n{"revision":44,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"operator","uid":"314f72ea-df02-43a1-90f3-12bc81df46f5","revision":44,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"admin","requestsPerSecond":10000,"secretHash":"204bb1a6906d94516159e0fffc4c42af95155ae3b898899824ef301bcb6bc3ce"}}\n{"revision":45,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"dashboard","uid":"6253acb3-45bc-4dce-85e5-e929d7f144d8","revision":45,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"viewer","expiresAt":"2027-01-01T00:00:00.000Z","secretHash":"96925a1f25f592cdec6d7a9b00c1168212f3699485cc29479ae42e3ba420d590"}}\n{"revision":46,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"lapsed","uid":"dfa342a9-aec6-4477-aa94-ec9690c472c1","revision":46,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"viewer","expiresAt":"2026-01-06T00:00:00.000Z","secretHash":"c6b61e9562e8c2b5ffe37e1689493afc80f33cc6b7dab6b754d7b32c35b48b50"}}\n{"revision":47,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"speech-ci","uid":"d7f2d338-65ae-4203-8af6-d5622752008b","revision":47,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"team","team":"speech","secretHash":"af5016ab67db587e53fc93032d83bca3ab18e6b2fa981b5fcb4955db565e233c"}}\n{"revision":48,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"europe-kube","uid":"7f259115-b7e9-4bfb-9f78-48c4fa3b4d6d","revision":48,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","cluster":"europe","secretHash":"529c7b4f6ab0586aff0e59b76edcc4bb15fb7c64bd38732699fe7370e7da5d14"}}\n{"revision":49,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"l4-agents","uid":"d4fa1cec-a050-466f-834a-38d05c9c7ff3","revision":49,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","nodePool":"l4","secretHash":"30438efef988207e6920eb14d310ca93528f938142403f8c91aab465249991ee"}}\n{"revision":50,"time":1767603600000,"actor":"admin","after":{"kind":"Token","name":"lab-1-agent","uid":"45335091-6d5f-4f19-9fc1-88b1f2e08c9e","revision":50,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","role":"agent","node":"lab-1","secretHash":"b16c5fda8fc0d68de156a21ec12dc7b4200fb19cf8252c9aa2e12b6d2351a461"}}\n{"revision":51,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"audit","uid":"97718e28-e978-4e72-8410-7ef66d56e65a","revision":51,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://audit.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgYXVkaXQ=","eventTypes":["teamQuota.*"]}}\n{"revision":52,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"l4-policy","uid":"e09dce07-2778-4cc4-aab5-52908acfc729","revision":52,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","nodePool":"l4"}}\n{"revision":53,"time":1767603600000,"actor":"admin","after":{"kind":"Webhook","name":"retired","uid":"79c58d70-b93e-40fd-bc12-5d573a4fb079","revision":53,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://retired.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgcmV0aXJlZA==","node":"l4-3"}}
54	54	1858bb71-76e7-40e4-9d82-c481f9cbc3f6	2026-12-25 18:47:38.617833+00	{"revision":54,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"2dee2799-bc6c-4e21-b9bc-afee633467aa","revision":29,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-1","uid":"2dee2799-bc6c-4e21-b9bc-afee633467aa","revision":54,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"}}}}
55	55	d7985258-36ed-4347-829a-5e615cef0952	2026-12-25 18:47:38.651918+00	{"revision":55,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"l4-2","uid":"8bb281ce-5089-4b18-93ea-07b5329b853b","revision":30,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-2","uid":"8bb281ce-5089-4b18-93ea-07b5329b853b","revision":55,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"}}}}
56	56	59483042-8973-4590-8672-c9c996e02453	2026-12-25 18:47:38.695179+00	{"revision":56,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-1","uid":"8fcae88a-bc6f-4095-a898-f2c907f5b6d0","revision":32,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-1","uid":"8fcae88a-bc6f-4095-a898-f2c907f5b6d0","revision":56,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"hardware":{"driverVersion":"550.90.07","gpus":[{"index":0,"uuid":"GPU-lab-1-0","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-1-0-0","profile":"2g.24gb"},{"uuid":"MIG-lab-1-0-1","profile":"2g.24gb"}]},{"index":1,"uuid":"GPU-lab-1-1","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-1-1-0","profile":"2g.24gb"},{"uuid":"MIG-lab-1-1-1","profile":"2g.24gb"}]}]},"appliedSetup":"9ae63f57fb6e598b"}}}}
57	57	4b3b1008-80c5-4874-979f-07373ef15d7f	2026-12-25 18:47:38.752558+00	{"revision":57,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-2","uid":"a7d0dec9-f278-46a6-ab84-11d4516e3e19","revision":33,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-2","uid":"a7d0dec9-f278-46a6-ab84-11d4516e3e19","revision":57,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"hardware":{"driverVersion":"535.54","gpus":[{"index":0,"uuid":"GPU-lab-2-0","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-2-0-0","profile":"2g.24gb"},{"uuid":"MIG-lab-2-0-1","profile":"2g.24gb"}]},{"index":1,"uuid":"GPU-lab-2-1","product":"Lab GPU","memory":51539607552,"migDevices":[{"uuid":"MIG-lab-2-1-0","profile":"2g.24gb"},{"uuid":"MIG-lab-2-1-1","profile":"2g.24gb"}]}]},"busy":["MIG-lab-2-1-1"],"appliedSetup":"9ae63f57fb6e598b"}}}}
58	58	a23d8d3e-f9ed-49ae-a64b-55de6eace9dc	2026-12-25 18:47:38.792981+00	{"revision":58,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-3","uid":"c5c0c524-144a-45c4-9160-0be23edeb91d","revision":34,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true},"after":{"kind":"Node","name":"lab-3","uid":"c5c0c524-144a-45c4-9160-0be23edeb91d","revision":58,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"9ae63f57fb6e598b"}}}}
59	59	19c2ec69-fe86-4d4e-aa55-98035a3c98b5	2026-12-25 18:47:38.830853+00	{"revision":59,"time":1767603600000,"actor":"admin","before":{"kind":"Node","name":"lab-3","uid":"c5c0c524-144a-45c4-9160-0be23edeb91d","revision":58,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"9ae63f57fb6e598b"}}},"after":{"kind":"Node","name":"lab-3","uid":"c5c0c524-144a-45c4-9160-0be23edeb91d","revision":59,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"lab","schedulable":true,"status":{"readiness":"SILENT","report":{"appliedSetup":"9ae63f57fb6e598b"}}}}
60	60	466692fd-6f6b-485a-9578-5878467d3869	2026-12-25 18:47:38.882596+00	{"revision":60,"time":1767603600000,"actor":"speech-ci","after":{"kind":"Allocation","name":"asr","uid":"0db80de2-ac51-4a64-9adb-39083214be4e","revision":60,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
61	61	037fdc0a-3047-4ee6-8366-183744bc5f9d	2026-12-25 18:47:38.891951+00	{"revision":61,"time":1767603600000,"actor":"admin","after":{"kind":"Allocation","name":"forgotten","uid":"512af541-c9b1-4a3f-885e-aa3c8383367d","revision":61,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}}
62	62	44dcc2cd-de94-47c5-842f-4e7ca594e92e	2026-12-25 18:47:38.911881+00	{"revision":62,"time":1767603600000,"actor":"admin","after":{"kind":"Allocation","name":"bounded","uid":"e0d5e12c-2048-420a-9cfd-148c00320053","revision":62,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
63	64	46ba8d2a-ede1-4215-9c92-bf2ae00cdbdb	2026-12-25 18:47:38.939506+00	{"revision":63,"time":1767607200000,"actor":"allot","before":{"kind":"Allocation","name":"forgotten","uid":"512af541-c9b1-4a3f-885e-aa3c8383367d","revision":61,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}},"after":{"kind":"Allocation","name":"forgotten","uid":"512af541-c9b1-4a3f-885e-aa3c8383367d","revision":63,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":60,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":61},"arrival":61,"admittedAt":"2026-01-05T09:00:00.000Z","leaseExpiresAt":"2026-01-05T09:01:00.000Z"}}}\n{"revision":64,"time":1767607200000,"actor":"allot","before":{"kind":"Allocation","name":"bounded","uid":"e0d5e12c-2048-420a-9cfd-148c00320053","revision":62,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}},"after":{"kind":"Allocation","name":"bounded","uid":"e0d5e12c-2048-420a-9cfd-148c00320053","revision":64,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","team":"search","resources":{"gpu":1},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"maxRunSeconds":3600,"status":{"state":"EXPIRED","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":1,"slotsPerGpu":1,"revision":62},"arrival":62,"admittedAt":"2026-01-05T09:00:00.000Z"}}}
95	95	4c805862-3ada-45bd-b78e-c9654cb9b32e	2026-12-25 18:47:40.082521+00	{"revision":95,"time":1767787200000,"actor":"admin","before":{"kind":"Webhook","name":"l4-policy","uid":"e09dce07-2778-4cc4-aab5-52908acfc729","revision":94,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z"},"after":{"kind":"Webhook","name":"l4-policy","uid":"e09dce07-2778-4cc4-aab5-52908acfc729","revision":95,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z","redeliveredAt":"2026-01-07T12:00:00.000Z"}}
65	66	ef961c5d-d2dd-4492-b1c9-7af94d616a21	2026-12-25 18:47:39.020905+00	{"revision":65,"time":1767607200000,"actor":"admin","after":{"kind":"Allocation","name":"segment","uid":"24927898-2dd5-47ea-8be5-ccd4864a1913","revision":65,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":65},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z"}}}\n{"revision":66,"time":1767607200000,"actor":"admin","before":{"kind":"Allocation","name":"asr","uid":"0db80de2-ac51-4a64-9adb-39083214be4e","revision":60,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T09:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z"}},"after":{"kind":"Allocation","name":"asr","uid":"0db80de2-ac51-4a64-9adb-39083214be4e","revision":66,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"}}}}
67	68	3d0c340b-743b-45ba-93ce-b1ed34e81d88	2026-12-25 18:47:39.045949+00	{"revision":67,"time":1767607560000,"actor":"speech-ci","before":{"kind":"Allocation","name":"asr","uid":"0db80de2-ac51-4a64-9adb-39083214be4e","revision":66,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"}}},"after":{"kind":"Allocation","name":"asr","uid":"0db80de2-ac51-4a64-9adb-39083214be4e","revision":67,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"transcribe"},"team":"speech","resources":{"gpu":10},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"speech-ci","queue":true,"requeue":false,"status":{"state":"PREEMPTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":10,"slotsPerGpu":1,"revision":60},"arrival":60,"admittedAt":"2026-01-05T09:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":65,"cause":"RECLAIMED","deadline":"2026-01-05T10:10:00.000Z"},"evictions":1}}}\n{"revision":68,"time":1767607560000,"actor":"allot","before":{"kind":"Allocation","name":"segment","uid":"24927898-2dd5-47ea-8be5-ccd4864a1913","revision":65,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-05T10:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":65},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"24927898-2dd5-47ea-8be5-ccd4864a1913","revision":68,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}}
69	69	e3efb7f8-aaa2-402f-ba5a-1a7bda2a1960	2026-12-25 18:47:39.059061+00	{"revision":69,"time":1767679200000,"actor":"admin","before":{"kind":"NodePool","name":"h100","uid":"12db69ef-0017-499a-b208-84c2fa95697b","revision":26,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":4},"after":{"kind":"NodePool","name":"h100","uid":"12db69ef-0017-499a-b208-84c2fa95697b","revision":69,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","cluster":"default","acceleratorSpec":"h100x8","instanceType":"a3-highgpu-8g","capacity":{"gpu":16,"cpu":256,"memory":"2Ti"},"coveredResources":["gpu","cpu","memory"],"placement":false,"nodeLabels":{"example.com/pool":"h100"},"pricePerGpuHour":3.5}}
70	70	4555eb85-0848-4091-80c2-e2ce1cf1119b	2026-12-25 18:47:39.078839+00	{"revision":70,"time":1767679200000,"actor":"admin","before":{"kind":"TeamQuota","name":"dissolved","uid":"bf59470c-7217-4ce9-b0ad-b0159c9da874","revision":43,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"LendAndBorrow","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Enabled"}}
71	71	9dda0da0-c85b-4c7c-8653-0b9ffe2270c6	2026-12-25 18:47:39.09566+00	{"revision":71,"time":1767679200000,"actor":"admin","before":{"kind":"Allocation","name":"segment","uid":"24927898-2dd5-47ea-8be5-ccd4864a1913","revision":68,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-05T10:06:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-05T10:06:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"24927898-2dd5-47ea-8be5-ccd4864a1913","revision":71,"createdAt":"2026-01-05T10:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","labels":{"project":"maps"},"team":"vision","resources":{"gpu":8},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"sweeps","queue":true,"requeue":false,"status":{"state":"RELEASED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"h100","slots":8,"slotsPerGpu":1,"revision":68},"arrival":65,"queuedAt":"2026-01-05T10:00:00.000Z","admittedAt":"2026-01-05T10:06:00.000Z"}}}
72	72	2031799f-f40e-4011-860d-04aaf39f2eca	2026-12-25 18:47:39.122412+00	{"revision":72,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"pinned","uid":"0c098d58-a325-49c1-8e4c-00601b661c95","revision":72,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":1,"nodePools":["lab"],"cluster":"europe","node":"lab-2","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":72,"places":[{"node":"lab-2","seats":[{"gpu":1,"partition":0,"slots":1}]}]},"arrival":72,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
73	73	4bbe6122-5c88-4aaf-8c45-c2af5e03c3bd	2026-12-25 18:47:39.142298+00	{"revision":73,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"gang","uid":"f8e0af95-3a45-46e9-985a-f080eed7c821","revision":73,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":3,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]},{"node":"lab-1","seats":[{"gpu":0,"partition":0,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
74	74	0ca4b32d-00d9-4280-899c-11c89b6e3943	2026-12-25 18:47:39.16607+00	{"revision":74,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"notebook","uid":"c54dc03a-da4f-4ffa-9bd0-d192a3df3eae","revision":74,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"acceleratorType":"nvidia-l4","priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":74},"arrival":74,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
75	75	8c45dd0f-5c9d-4385-a0a2-9687f76293a4	2026-12-25 18:47:39.194753+00	{"revision":75,"time":1767679200000,"actor":"admin","after":{"kind":"Allocation","name":"found","uid":"a7649571-5193-4a9a-aac2-fa9f137435f2","revision":75,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"search","resources":{"gpu":0.125},"count":1,"nodePools":["l4"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"adopted":true,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"l4","slots":1,"slotsPerGpu":8,"revision":75},"arrival":75,"admittedAt":"2026-01-06T06:00:00.000Z"}}}
76	76	2c35db0a-dc35-4957-bec2-564721db7354	2026-12-25 18:47:39.210886+00	{"revision":76,"time":1767722400000,"actor":"admin","before":{"kind":"Allocation","name":"gang","uid":"f8e0af95-3a45-46e9-985a-f080eed7c821","revision":73,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T06:00:00.000Z","team":"robotics","resources":{"gpu":0.5},"count":3,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]},{"node":"lab-1","seats":[{"gpu":0,"partition":0,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z"}},"after":{"kind":"Allocation","name":"gang","uid":"f8e0af95-3a45-46e9-985a-f080eed7c821","revision":76,"createdAt":"2026-01-06T06:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","labels":{"project":"grasping"},"team":"robotics","resources":{"gpu":0.5},"count":2,"nodePools":["lab"],"priority":0,"preemptible":false,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-06T06:00:00.000Z","booking":{"nodePool":"lab","slots":1,"slotsPerGpu":2,"revision":73,"places":[{"node":"lab-2","seats":[{"gpu":0,"partition":0,"slots":1}]},{"node":"lab-2","seats":[{"gpu":0,"partition":1,"slots":1}]}]},"arrival":73,"admittedAt":"2026-01-06T06:00:00.000Z","amendedAt":"2026-01-06T18:00:00.000Z","usedBefore":64800000}}}
77	81	916cea89-f167-460b-8f9f-be980d045a39	2026-12-25 18:47:39.232018+00	{"revision":77,"time":1767722400000,"actor":"admin","before":{"kind":"NodePool","name":"l4","uid":"65c0f1c9-f73a-4378-a07a-8b218db8633d","revision":27,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"mps","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}},"after":{"kind":"NodePool","name":"l4","uid":"65c0f1c9-f73a-4378-a07a-8b218db8633d","revision":77,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","cluster":"default","acceleratorSpec":"l4x2","sharingConfig":"four-way","installGpuDrivers":false,"capacity":{"gpu":4},"placement":false,"rollout":{"batchSize":1}}}\n{"revision":78,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"2dee2799-bc6c-4e21-b9bc-afee633467aa","revision":54,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"}}},"after":{"kind":"Node","name":"l4-1","uid":"2dee2799-bc6c-4e21-b9bc-afee633467aa","revision":78,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":79,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-2","uid":"8bb281ce-5089-4b18-93ea-07b5329b853b","revision":55,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"}}},"after":{"kind":"Node","name":"l4-2","uid":"8bb281ce-5089-4b18-93ea-07b5329b853b","revision":79,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"hardwareError":"nvidia-smi was not found","appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":80,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-3","uid":"849cb717-4c2c-4cef-a3e5-a928419162bf","revision":31,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","nodePool":"l4","schedulable":true},"after":{"kind":"Node","name":"l4-3","uid":"849cb717-4c2c-4cef-a3e5-a928419162bf","revision":80,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}}}\n{"revision":81,"time":1767722400000,"actor":"allot","before":{"kind":"Node","name":"l4-1","uid":"2dee2799-bc6c-4e21-b9bc-afee633467aa","revision":78,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"pinned":{"version":"89efc9ecb596cb41","gpuSharingStrategy":"MPS","maxSharedClientsPerGpu":8,"partitions":1,"driverVersion":"LATEST","installGpuDrivers":false}}},"after":{"kind":"Node","name":"l4-1","uid":"2dee2799-bc6c-4e21-b9bc-afee633467aa","revision":81,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"inWave":true}}}
82	82	00e15e0f-80c0-4cc7-99a0-ffb4f38c74b4	2026-12-25 18:47:39.269937+00	{"revision":82,"time":1767722400000,"actor":"admin","before":{"kind":"Node","name":"l4-1","uid":"2dee2799-bc6c-4e21-b9bc-afee633467aa","revision":81,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"appliedSetup":"89efc9ecb596cb41"},"inWave":true}},"after":{"kind":"Node","name":"l4-1","uid":"2dee2799-bc6c-4e21-b9bc-afee633467aa","revision":82,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-06T18:00:00.000Z","nodePool":"l4","schedulable":true,"status":{"readiness":"READY","report":{"error":"the reload command exited with 1","failedSetup":"ba46a15e2dcc3f54"},"inWave":true}}}
83	83	e4329faf-224f-4629-982d-3bb5c3982075	2026-12-25 18:47:39.915924+00	{"revision":83,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"serve","uid":"6aa54111-0c84-48eb-b3fe-45199752e8c8","revision":83,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":2,"cpu":8.5,"memory":"64Gi"},"count":1,"nodePools":["h100"],"acceleratorType":"nvidia-h100-80gb","driverVersion":"550.90.07","acceleratorSpec":"h100x8","priorityClass":"production","priority":100,"preemptible":true,"user":"admin","queue":true,"requeue":false,"leaseSeconds":1800,"maxRunSeconds":86400,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":2,"slotsPerGpu":1,"revision":83},"arrival":83,"admittedAt":"2026-01-07T12:00:00.000Z","leaseExpiresAt":"2026-01-07T12:30:00.000Z"}}}
84	84	22467fce-92b1-4fed-bcd8-09e1870b14d7	2026-12-25 18:47:39.954686+00	{"revision":84,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"victim","uid":"b42869cb-df24-4c14-bf57-ba6031f10a66","revision":84,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z"}}}
85	85	369407e1-1993-4129-88a2-27bab9ec7a63	2026-12-25 18:47:39.969882+00	{"revision":85,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"requeued","uid":"fab2754e-da6c-4ecd-a661-743f1e43848c","revision":85,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z"}}}
86	87	074c1b47-ed5b-40e5-ba72-cb61dabd8401	2026-12-25 18:47:39.98661+00	{"revision":86,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"segment","uid":"1d6517a4-c63b-4680-b872-11c5b566c7d7","revision":86,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":86},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z"}}}\n{"revision":87,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"requeued","uid":"fab2754e-da6c-4ecd-a661-743f1e43848c","revision":85,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"requeued","uid":"fab2754e-da6c-4ecd-a661-743f1e43848c","revision":87,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}}
88	89	4d35a9a5-c5a1-4187-a0fa-c0a68a241fd9	2026-12-25 18:47:40.018002+00	{"revision":88,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"requeued","uid":"fab2754e-da6c-4ecd-a661-743f1e43848c","revision":87,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":85},"arrival":85,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}},"after":{"kind":"Allocation","name":"requeued","uid":"fab2754e-da6c-4ecd-a661-743f1e43848c","revision":88,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}}\n{"revision":89,"time":1767787200000,"actor":"allot","before":{"kind":"Allocation","name":"segment","uid":"1d6517a4-c63b-4680-b872-11c5b566c7d7","revision":86,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":86},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"segment","uid":"1d6517a4-c63b-4680-b872-11c5b566c7d7","revision":89,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":89},"arrival":86,"queuedAt":"2026-01-07T12:00:00.000Z","admittedAt":"2026-01-07T12:00:00.000Z"}}}
90	92	3047a433-f735-4c1b-a997-6f3dee2e28a4	2026-12-25 18:47:40.030075+00	{"revision":90,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"reserved","uid":"9b3f5181-ec74-4857-a4de-f5b6579c2715","revision":90,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"vision","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":4,"slotsPerGpu":1,"revision":90},"arrival":90,"queuedAt":"2026-01-07T12:00:00.000Z"}}}\n{"revision":91,"time":1767787200000,"actor":"admin","before":{"kind":"Allocation","name":"victim","uid":"b42869cb-df24-4c14-bf57-ba6031f10a66","revision":84,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"ADMITTED","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z"}},"after":{"kind":"Allocation","name":"victim","uid":"b42869cb-df24-4c14-bf57-ba6031f10a66","revision":91,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":7},"count":1,"nodePools":["h100"],"priority":5,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PREEMPTING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":7,"slotsPerGpu":1,"revision":84},"arrival":84,"admittedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"reserved","team":"vision","arrival":90,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"}}}}\n{"revision":92,"time":1767787200000,"actor":"allot","before":{"kind":"Allocation","name":"requeued","uid":"fab2754e-da6c-4ecd-a661-743f1e43848c","revision":88,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}},"after":{"kind":"Allocation","name":"requeued","uid":"fab2754e-da6c-4ecd-a661-743f1e43848c","revision":92,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"speech","resources":{"gpu":6},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":true,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","booking":{"nodePool":"h100","slots":6,"slotsPerGpu":1,"revision":92},"arrival":85,"queuedAt":"2026-01-07T12:00:00.000Z","preemption":{"by":"segment","team":"vision","arrival":86,"cause":"RECLAIMED","deadline":"2026-01-07T12:10:00.000Z"},"evictions":1,"displacers":[86],"backoffUntil":"2026-01-07T12:01:00.000Z"}}}
93	93	346b1ea6-c4c4-4712-bc35-c5f11a326ab0	2026-12-25 18:47:40.064102+00	{"revision":93,"time":1767787200000,"actor":"admin","after":{"kind":"Allocation","name":"waiting","uid":"462a0e29-21c4-4058-b47a-57b2dc3da4a0","revision":93,"createdAt":"2026-01-07T12:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","team":"search","resources":{"gpu":4},"count":1,"nodePools":["h100"],"priority":0,"preemptible":true,"user":"admin","queue":true,"requeue":false,"status":{"state":"PENDING","since":"2026-01-07T12:00:00.000Z","arrival":93,"queuedAt":"2026-01-07T12:00:00.000Z"}}}
94	94	523df257-8cc2-4b23-8ae7-a790a758d619	2026-12-25 18:47:40.074767+00	{"revision":94,"time":1767787200000,"actor":"admin","before":{"kind":"Webhook","name":"l4-policy","uid":"e09dce07-2778-4cc4-aab5-52908acfc729","revision":52,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","nodePool":"l4"},"after":{"kind":"Webhook","name":"l4-policy","uid":"e09dce07-2778-4cc4-aab5-52908acfc729","revision":94,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","url":"http://l4-policy.invalid/hook","secret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk","nodePool":"l4","previousSecret":"whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5","previousSecretExpiresAt":"2026-01-08T12:00:00.000Z"}}
96	96	e9f019a0-cf9b-4964-bc8c-69b3f456eaf0	2026-12-25 18:47:40.14838+00	{"revision":96,"time":1767787200000,"actor":"admin","before":{"kind":"TeamQuota","name":"closed","uid":"3150d0c3-9fba-4722-b806-9982b4750bfe","revision":42,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-05T09:00:00.000Z","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"},"after":{"kind":"TeamQuota","name":"closed","uid":"3150d0c3-9fba-4722-b806-9982b4750bfe","revision":96,"createdAt":"2026-01-05T09:00:00.000Z","updatedAt":"2026-01-07T12:00:00.000Z","description":"audit is still owed this change","resources":{"h100":{"gpu":0}},"resourceSharingConfig":{"strategy":"DontLend","borrowLimit":50},"preemptTeamTasks":"LowerPriority","fairShareWeight":1,"activationState":"Disabled"}}
\.


--
-- Data for Name: clusters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.clusters (name, document) FROM stdin;
europe	{"uid": "34d83ee9-264f-465c-b3af-f31d7721d9fb", "kind": "Cluster", "name": "europe", "labels": {"owner": "platform"}, "revision": 18, "createdAt": "2026-01-05T09:00:00.000Z", "fairShare": false, "updatedAt": "2026-01-05T09:00:00.000Z", "annotations": {"example.com/id": "c-17"}, "description": "Zürich: \\"quoted\\", a \\\\, a\\ttab and\\na second line", "maxOvertakeSeconds": 7200, "nodeTimeoutSeconds": 31536000, "idleResourceSharing": false, "preemptionGraceSeconds": 30}
default	{"uid": "26de6251-fd33-4791-890e-58de750b62e6", "kind": "Cluster", "name": "default", "revision": 17, "createdAt": "2026-01-05T09:00:00.000Z", "fairShare": true, "updatedAt": "2026-01-05T09:00:00.000Z", "maxOvertakeSeconds": 3600, "nodeTimeoutSeconds": 31536000, "idleResourceSharing": true, "preemptionGraceSeconds": 600}
\.


--
-- Data for Name: leadership; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leadership (server, expires_at) FROM stdin;
cbbc68d8-70ed-45d4-89fe-431af6b723b9	2026-12-25 18:47:40.195122+00
\.


--
-- Data for Name: node_pools; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.node_pools (name, document) FROM stdin;
lab	{"uid": "4daa0428-31c1-4ab0-8804-d944726aefa5", "kind": "NodePool", "name": "lab", "cluster": "europe", "revision": 28, "createdAt": "2026-01-05T09:00:00.000Z", "placement": true, "updatedAt": "2026-01-05T09:00:00.000Z", "nodeResources": {"cpu": 31.5, "memory": "128Gi"}, "sharingConfig": "halves", "acceleratorSpec": "labx2", "pricePerGpuHour": 0.75}
h100	{"uid": "12db69ef-0017-499a-b208-84c2fa95697b", "kind": "NodePool", "name": "h100", "cluster": "default", "capacity": {"cpu": 256, "gpu": 16, "memory": "2Ti"}, "revision": 69, "createdAt": "2026-01-05T09:00:00.000Z", "placement": false, "updatedAt": "2026-01-06T06:00:00.000Z", "nodeLabels": {"example.com/pool": "h100"}, "instanceType": "a3-highgpu-8g", "acceleratorSpec": "h100x8", "pricePerGpuHour": 3.5, "coveredResources": ["gpu", "cpu", "memory"]}
l4	{"uid": "65c0f1c9-f73a-4378-a07a-8b218db8633d", "kind": "NodePool", "name": "l4", "cluster": "default", "rollout": {"batchSize": 1}, "capacity": {"gpu": 4}, "revision": 77, "createdAt": "2026-01-05T09:00:00.000Z", "placement": false, "updatedAt": "2026-01-06T18:00:00.000Z", "sharingConfig": "four-way", "acceleratorSpec": "l4x2", "installGpuDrivers": false}
\.


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.nodes (name, document) FROM stdin;
lab-4	{"uid": "7667b6a8-6e2b-4139-bc26-fcc1096a53fd", "kind": "Node", "name": "lab-4", "nodePool": "lab", "revision": 35, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": false}
lab-1	{"uid": "8fcae88a-bc6f-4095-a898-f2c907f5b6d0", "kind": "Node", "name": "lab-1", "status": {"report": {"hardware": {"gpus": [{"uuid": "GPU-lab-1-0", "index": 0, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-1-0-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-1-0-1", "profile": "2g.24gb"}]}, {"uuid": "GPU-lab-1-1", "index": 1, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-1-1-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-1-1-1", "profile": "2g.24gb"}]}], "driverVersion": "550.90.07"}, "appliedSetup": "9ae63f57fb6e598b"}, "readiness": "READY"}, "nodePool": "lab", "revision": 56, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
lab-2	{"uid": "a7d0dec9-f278-46a6-ab84-11d4516e3e19", "kind": "Node", "name": "lab-2", "status": {"report": {"busy": ["MIG-lab-2-1-1"], "hardware": {"gpus": [{"uuid": "GPU-lab-2-0", "index": 0, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-2-0-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-2-0-1", "profile": "2g.24gb"}]}, {"uuid": "GPU-lab-2-1", "index": 1, "memory": 51539607552, "product": "Lab GPU", "migDevices": [{"uuid": "MIG-lab-2-1-0", "profile": "2g.24gb"}, {"uuid": "MIG-lab-2-1-1", "profile": "2g.24gb"}]}], "driverVersion": "535.54"}, "appliedSetup": "9ae63f57fb6e598b"}, "readiness": "READY"}, "nodePool": "lab", "revision": 57, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
lab-3	{"uid": "c5c0c524-144a-45c4-9160-0be23edeb91d", "kind": "Node", "name": "lab-3", "status": {"report": {"appliedSetup": "9ae63f57fb6e598b"}, "readiness": "SILENT"}, "nodePool": "lab", "revision": 59, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "schedulable": true}
l4-2	{"uid": "8bb281ce-5089-4b18-93ea-07b5329b853b", "kind": "Node", "name": "l4-2", "status": {"pinned": {"version": "89efc9ecb596cb41", "partitions": 1, "driverVersion": "LATEST", "installGpuDrivers": false, "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}, "report": {"appliedSetup": "89efc9ecb596cb41", "hardwareError": "nvidia-smi was not found"}, "readiness": "READY"}, "nodePool": "l4", "revision": 79, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
l4-3	{"uid": "849cb717-4c2c-4cef-a3e5-a928419162bf", "kind": "Node", "name": "l4-3", "status": {"pinned": {"version": "89efc9ecb596cb41", "partitions": 1, "driverVersion": "LATEST", "installGpuDrivers": false, "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}}, "nodePool": "l4", "revision": 80, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
l4-1	{"uid": "2dee2799-bc6c-4e21-b9bc-afee633467aa", "kind": "Node", "name": "l4-1", "status": {"inWave": true, "report": {"error": "the reload command exited with 1", "failedSetup": "ba46a15e2dcc3f54"}, "readiness": "READY"}, "nodePool": "l4", "revision": 82, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-06T18:00:00.000Z", "schedulable": true}
\.


--
-- Data for Name: priority_classes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.priority_classes (name, document) FROM stdin;
production	{"uid": "bf7110e6-722a-480b-8f8b-e58333f3c97f", "kind": "PriorityClass", "name": "production", "priority": 100, "revision": 36, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z"}
\.


--
-- Data for Name: schema_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schema_migrations (version, applied_at) FROM stdin;
1	2026-12-25 18:47:38.4729+00
\.


--
-- Data for Name: sharing_configs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sharing_configs (name, document) FROM stdin;
mps	{"uid": "8e667e13-f6fc-44b8-b925-66e22374eea9", "kind": "SharingConfig", "name": "mps", "revision": 24, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuSharingStrategy": "MPS", "maxSharedClientsPerGpu": 8}
halves	{"uid": "4d067231-7036-4a2f-bef2-44a9def5db69", "kind": "SharingConfig", "name": "halves", "revision": 25, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuPartitionSize": "2g.24gb"}
four-way	{"uid": "6f5f34cd-f0d8-47a8-ba75-ff00e6a0db0a", "kind": "SharingConfig", "name": "four-way", "revision": 23, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "gpuSharingStrategy": "TIME_SHARING", "maxSharedClientsPerGpu": 4}
\.


--
-- Data for Name: team_quotas; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.team_quotas (name, document) FROM stdin;
search	{"uid": "d39aa752-eb1a-4762-82b5-35ba454b048b", "kind": "TeamQuota", "name": "search", "labels": {"owner": "platform"}, "revision": 40, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 4}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 25, "absoluteLendLimits": {"h100": {"gpu": 3}}, "absoluteBorrowLimits": {"l4": {"gpu": 1}}}}
speech	{"uid": "bae4515b-e1bc-43b2-bb9c-83010f7733fb", "kind": "TeamQuota", "name": "speech", "parent": "research", "revision": 38, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 4}}, "updatedAt": "2026-01-05T09:00:00.000Z", "namespaces": ["asr"], "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": "unlimited"}}
vision	{"uid": "db328cb9-18fc-4685-9a14-1672816bfb35", "kind": "TeamQuota", "name": "vision", "parent": "research", "revision": 39, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 8}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 3, "preemptTeamTasks": "Never", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 50}}
research	{"uid": "314e1109-9906-4804-9781-efb36b694642", "kind": "TeamQuota", "name": "research", "revision": 37, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 12}}, "updatedAt": "2026-01-05T09:00:00.000Z", "maxPriority": 1000, "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "LendAndBorrow", "borrowLimit": 50}}
robotics	{"uid": "2ab98cd9-9060-4fe2-9e5b-d3de9a42f132", "kind": "TeamQuota", "name": "robotics", "revision": 41, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"l4": {"slots": 8}, "lab": {"gpu": 3}}, "updatedAt": "2026-01-05T09:00:00.000Z", "activationState": "Enabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "Lend", "borrowLimit": 50}}
closed	{"uid": "3150d0c3-9fba-4722-b806-9982b4750bfe", "kind": "TeamQuota", "name": "closed", "revision": 96, "createdAt": "2026-01-05T09:00:00.000Z", "resources": {"h100": {"gpu": 0}}, "updatedAt": "2026-01-07T12:00:00.000Z", "description": "audit is still owed this change", "activationState": "Disabled", "fairShareWeight": 1, "preemptTeamTasks": "LowerPriority", "resourceSharingConfig": {"strategy": "DontLend", "borrowLimit": 50}}
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (name, document) FROM stdin;
lapsed	{"uid": "dfa342a9-aec6-4477-aa94-ec9690c472c1", "kind": "Token", "name": "lapsed", "role": "viewer", "revision": 46, "createdAt": "2026-01-05T09:00:00.000Z", "expiresAt": "2026-01-06T00:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "c6b61e9562e8c2b5ffe37e1689493afc80f33cc6b7dab6b754d7b32c35b48b50"}
operator	{"uid": "314f72ea-df02-43a1-90f3-12bc81df46f5", "kind": "Token", "name": "operator", "role": "admin", "revision": 44, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "204bb1a6906d94516159e0fffc4c42af95155ae3b898899824ef301bcb6bc3ce", "requestsPerSecond": 10000}
dashboard	{"uid": "6253acb3-45bc-4dce-85e5-e929d7f144d8", "kind": "Token", "name": "dashboard", "role": "viewer", "revision": 45, "createdAt": "2026-01-05T09:00:00.000Z", "expiresAt": "2027-01-01T00:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "96925a1f25f592cdec6d7a9b00c1168212f3699485cc29479ae42e3ba420d590"}
l4-agents	{"uid": "d4fa1cec-a050-466f-834a-38d05c9c7ff3", "kind": "Token", "name": "l4-agents", "role": "agent", "nodePool": "l4", "revision": 49, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "30438efef988207e6920eb14d310ca93528f938142403f8c91aab465249991ee"}
speech-ci	{"uid": "d7f2d338-65ae-4203-8af6-d5622752008b", "kind": "Token", "name": "speech-ci", "role": "team", "team": "speech", "revision": 47, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "af5016ab67db587e53fc93032d83bca3ab18e6b2fa981b5fcb4955db565e233c"}
europe-kube	{"uid": "7f259115-b7e9-4bfb-9f78-48c4fa3b4d6d", "kind": "Token", "name": "europe-kube", "role": "agent", "cluster": "europe", "revision": 48, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "529c7b4f6ab0586aff0e59b76edcc4bb15fb7c64bd38732699fe7370e7da5d14"}
lab-1-agent	{"uid": "45335091-6d5f-4f19-9fc1-88b1f2e08c9e", "kind": "Token", "name": "lab-1-agent", "node": "lab-1", "role": "agent", "revision": 50, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "secretHash": "b16c5fda8fc0d68de156a21ec12dc7b4200fb19cf8252c9aa2e12b6d2351a461"}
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
retired	79c58d70-b93e-40fd-bc12-5d573a4fb079	53	53	53	"state":"DISABLED","lastAttemptAt":"2026-01-05T09:00:00.000Z","lastStatusCode":410,"lastError":"the receiver answered 410","failures":1	2026-12-25 18:47:38.944335+00
audit	97718e28-e978-4e72-8410-7ef66d56e65a	95	0	51	"state":"FAILING","lastAttemptAt":"2026-01-07T12:00:00.000Z","lastStatusCode":503,"lastError":"the receiver answered 503","failures":1,"nextAttemptAt":"2026-01-07T12:00:00.328Z","deliveredRevision":95	2026-12-25 18:47:40.193726+00
l4-policy	e09dce07-2778-4cc4-aab5-52908acfc729	95	0	95	"state":"DELIVERED","lastAttemptAt":"2026-01-07T12:00:00.000Z","lastSuccessAt":"2026-01-07T12:00:00.000Z","lastStatusCode":204,"failures":0,"deliveredVersion":"ca44f8754af36359cdc39e9105f7558e"	2026-12-25 18:47:40.193726+00
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (name, document) FROM stdin;
audit	{"uid": "97718e28-e978-4e72-8410-7ef66d56e65a", "url": "http://audit.invalid/hook", "kind": "Webhook", "name": "audit", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgYXVkaXQ=", "revision": 51, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z", "eventTypes": ["teamQuota.*"]}
retired	{"uid": "79c58d70-b93e-40fd-bc12-5d573a4fb079", "url": "http://retired.invalid/hook", "kind": "Webhook", "name": "retired", "node": "l4-3", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgcmV0aXJlZA==", "revision": 53, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-05T09:00:00.000Z"}
l4-policy	{"uid": "e09dce07-2778-4cc4-aab5-52908acfc729", "url": "http://l4-policy.invalid/hook", "kind": "Webhook", "name": "l4-policy", "secret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5LCByb3RhdGVk", "nodePool": "l4", "revision": 95, "createdAt": "2026-01-05T09:00:00.000Z", "updatedAt": "2026-01-07T12:00:00.000Z", "redeliveredAt": "2026-01-07T12:00:00.000Z", "previousSecret": "whsec_dGhlIHJlY29yZGVkIHdlYmhvb2sgbDQtcG9saWN5", "previousSecretExpiresAt": "2026-01-08T12:00:00.000Z"}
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


