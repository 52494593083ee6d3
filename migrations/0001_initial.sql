-- Configuration: a table for each kind. The references are columns too, for foreign keys and for psql.
CREATE TABLE accelerator_types (name text PRIMARY KEY, document jsonb NOT NULL);
CREATE TABLE sharing_configs (name text PRIMARY KEY, document jsonb NOT NULL);
CREATE TABLE clusters (name text PRIMARY KEY, document jsonb NOT NULL);
CREATE TABLE priority_classes (name text PRIMARY KEY, document jsonb NOT NULL);

CREATE TABLE accelerator_specs (
    name text PRIMARY KEY,
    document jsonb NOT NULL,
    type text GENERATED ALWAYS AS (document ->> 'type') STORED
        REFERENCES accelerator_types DEFERRABLE INITIALLY DEFERRED
);

CREATE TABLE node_pools (
    name text PRIMARY KEY,
    document jsonb NOT NULL,
    cluster text GENERATED ALWAYS AS (document ->> 'cluster') STORED
        REFERENCES clusters DEFERRABLE INITIALLY DEFERRED,
    accelerator_spec text GENERATED ALWAYS AS (document ->> 'acceleratorSpec') STORED
        REFERENCES accelerator_specs DEFERRABLE INITIALLY DEFERRED,
    sharing_config text GENERATED ALWAYS AS (document ->> 'sharingConfig') STORED
        REFERENCES sharing_configs DEFERRABLE INITIALLY DEFERRED
);

CREATE TABLE nodes (
    name text PRIMARY KEY,
    document jsonb NOT NULL,
    node_pool text GENERATED ALWAYS AS (document ->> 'nodePool') STORED
        REFERENCES node_pools DEFERRABLE INITIALLY DEFERRED
);

CREATE TABLE team_quotas (
    name text PRIMARY KEY,
    document jsonb NOT NULL,
    parent text GENERATED ALWAYS AS (document ->> 'parent') STORED
        REFERENCES team_quotas DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ON team_quotas (parent);

CREATE TABLE webhooks (
    name text PRIMARY KEY,
    document jsonb NOT NULL,
    node text GENERATED ALWAYS AS (document ->> 'node') STORED
        REFERENCES nodes DEFERRABLE INITIALLY DEFERRED,
    node_pool text GENERATED ALWAYS AS (document ->> 'nodePool') STORED
        REFERENCES node_pools DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ON webhooks (node);

-- How far each webhook has got. Attempts take no revision, so this is not in the change log.
CREATE TABLE webhook_progress (
    name text PRIMARY KEY REFERENCES webhooks ON DELETE CASCADE,
    uid text NOT NULL,
    delivered_revision bigint NOT NULL,
    disabled_revision bigint NOT NULL,
    webhook_revision bigint NOT NULL, -- that the status is about
    status text NOT NULL,
    saved_at timestamptz NOT NULL
);

CREATE TABLE tokens (
    name text PRIMARY KEY,
    document jsonb NOT NULL,
    team text GENERATED ALWAYS AS (document ->> 'team') STORED
        REFERENCES team_quotas DEFERRABLE INITIALLY DEFERRED,
    cluster text GENERATED ALWAYS AS (document ->> 'cluster') STORED
        REFERENCES clusters DEFERRABLE INITIALLY DEFERRED,
    node_pool text GENERATED ALWAYS AS (document ->> 'nodePool') STORED
        REFERENCES node_pools DEFERRABLE INITIALLY DEFERRED,
    node text GENERATED ALWAYS AS (document ->> 'node') STORED
        REFERENCES nodes DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ON tokens (node);

-- The one server that delivers webhooks and runs timers. A row, since PgBouncer breaks session locks.
CREATE TABLE leadership (server uuid, expires_at timestamptz NOT NULL);
INSERT INTO leadership VALUES (NULL, '-infinity');

-- Heartbeats, as servers tell each other of them. The next ones make up for what a crash loses.
CREATE UNLOGGED TABLE node_sightings (
    node_uid text PRIMARY KEY,
    seen_at timestamptz NOT NULL,
    applied_version text,
    server uuid NOT NULL,
    shared_at timestamptz NOT NULL
);

-- Servers that lost a race to commit stand in line here, or a busy one would always win.
CREATE UNLOGGED TABLE commit_turns (
    server uuid PRIMARY KEY,
    asked_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL
);

-- Allocations are the hot path, where each index and key costs throughput, and so would checking the JSON.
CREATE TABLE allocations (name text COLLATE "C" PRIMARY KEY, document text NOT NULL);

CREATE TABLE allocation_history (
    name text COLLATE "C",
    revision bigint,
    ended_at timestamptz NOT NULL DEFAULT now(),
    document text NOT NULL,
    PRIMARY KEY (name, revision)
);
CREATE INDEX ON allocation_history USING brin (ended_at) WITH (autosummarize = on);

-- What usage is reported from; it outlasts the history and the log. Times are in milliseconds since 1970.
CREATE TABLE usage_stretches (
    revision bigint NOT NULL, -- that ended it
    started bigint NOT NULL,
    ended bigint NOT NULL,
    gpus bigint NOT NULL, -- in billionths
    waited bigint, -- before the admission that began it
    lost bigint, -- the GPU-milliseconds of the whole run, if a preemption ended it
    team text COLLATE "C" NOT NULL,
    node_pool text COLLATE "C" NOT NULL,
    user_name text,
    labels jsonb
);
CREATE INDEX ON usage_stretches USING brin (ended) WITH (autosummarize = on);

-- A team's guarantee in billionths of GPUs or, without a team, the pool's price in millionths.
CREATE TABLE usage_terms (revision bigint NOT NULL, since bigint NOT NULL, node_pool text NOT NULL, team text, value bigint NOT NULL);

-- The past does not change, so the leader adds up each day, in UTC, once it is over.
CREATE TABLE usage_days (
    day bigint NOT NULL,
    team text COLLATE "C" NOT NULL,
    node_pool text COLLATE "C" NOT NULL,
    gpu_hours float8 NOT NULL,
    borrowed_gpu_hours float8 NOT NULL,
    guaranteed_gpu_hours float8 NOT NULL,
    cost float8 NOT NULL,
    lost_gpu_hours float8 NOT NULL,
    preemptions bigint NOT NULL,
    admissions bigint NOT NULL,
    total_wait bigint NOT NULL,
    longest_wait bigint NOT NULL
);
CREATE INDEX ON usage_days (day);
CREATE TABLE usage_days_summed (since bigint, until bigint);
INSERT INTO usage_days_summed VALUES (NULL, NULL);

-- A row for each commit, with a line of JSON for each of its changes.
CREATE TABLE change_log (
    first_revision bigint PRIMARY KEY,
    last_revision bigint NOT NULL,
    id uuid NOT NULL,
    committed_at timestamptz NOT NULL DEFAULT now(),
    changes text NOT NULL
);
-- Compressing would be a large part of a commit's time.
ALTER TABLE change_log ALTER changes SET STORAGE EXTERNAL;
INSERT INTO change_log VALUES (0, 0, gen_random_uuid(), now(), '');

CREATE FUNCTION lines(text) RETURNS text[] LANGUAGE sql IMMUTABLE AS $$ SELECT string_to_array($1, E'\n') $$;

-- One commit, as one statement: no lock outlives it, so a server that freezes blocks nobody. It does nothing,
-- and returns false, unless the log still ends with the commit `head_id` and no other server has the turn.
CREATE FUNCTION commit_changes(
    committer uuid, head_id uuid, new_id uuid, first bigint, last bigint, log_lines text,
    live_names text, live_documents text, gone_names text,
    ended_names text, ended_revisions text, ended_documents text,
    stretches text, terms text, -- rows as JSON, or nothing
    configuration jsonb -- {table: {name: document or null}}
) RETURNS boolean LANGUAGE plpgsql
-- A plan made while a table is small would be kept, and would scan it once it is large.
SET enable_seqscan = off
-- Else the cost which that gives to a scan of commit_turns would have it compiled.
SET jit = off
-- Else each statement would be planned anew, for its arguments, in every commit.
SET plan_cache_mode = force_generic_plan
AS $$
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
$$;
