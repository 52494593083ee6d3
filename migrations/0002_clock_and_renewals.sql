-- Release 0.1.0 checks the format only when it starts. Without these names, one that is still running can neither
-- follow the log, nor commit, nor lead, and so says that it is not ready.
ALTER TABLE change_log RENAME id TO commit_id;
ALTER TABLE leadership RENAME server TO holder;
DROP FUNCTION commit_changes(uuid, uuid, uuid, bigint, bigint, text, text, text, text, text, text, text, text, text, jsonb);

-- The leader's clock, in milliseconds since 1970, as it stood at a moment of the database's.
ALTER TABLE leadership ADD fleet_time bigint, ADD fleet_time_at timestamptz;

-- A renewal is stored as a short line, in the log and here; the document stays as it was last written whole.
ALTER TABLE allocations ADD renewal text;
-- Such a document once it has been replaced, for as long as the log has renewals of it. Restoring an older dump
-- leaves this table, and the function below, behind.
DROP TABLE IF EXISTS renewed_documents;
CREATE TABLE renewed_documents (
    name text COLLATE "C",
    replaced_revision bigint,
    document text NOT NULL,
    PRIMARY KEY (name, replaced_revision)
);
CREATE INDEX ON renewed_documents (replaced_revision);

-- Every other write would wait while a large document was compressed.
ALTER TABLE allocations ALTER document SET STORAGE EXTERNAL;
ALTER TABLE allocation_history ALTER document SET STORAGE EXTERNAL;
ALTER TABLE renewed_documents ALTER document SET STORAGE EXTERNAL;

-- One commit, as one statement: no lock outlives it, so a server that freezes blocks nobody. It does nothing,
-- and returns false, unless the log still ends with the commit `head_id`, no other server has the turn, and the
-- committer writes the database's format.
CREATE OR REPLACE FUNCTION commit_changes(
    committer_format integer, committer uuid, head_id uuid, new_id uuid, first bigint, last bigint, log_lines text,
    live_names text, live_documents text, gone_names text, renewed_names text, renewals text,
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
    -- A turn from the future was over before the clock was set back.
    turn uuid := (SELECT server FROM commit_turns WHERE asked_at <= clock_timestamp() AND expires_at > now()
                  ORDER BY asked_at, server LIMIT 1);
BEGIN
    IF turn <> committer OR
       (SELECT commit_id FROM change_log ORDER BY first_revision DESC LIMIT 1) IS DISTINCT FROM head_id THEN
        RETURN false;
    END IF;
    -- A migration locks the log, so none is under way now, or can begin before this commit ends.
    IF (SELECT max(version) FROM schema_migrations) <> committer_format THEN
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
        WITH gone AS (DELETE FROM allocations WHERE name = ANY (lines(gone_names)) RETURNING *)
        INSERT INTO renewed_documents SELECT name, first, document FROM gone WHERE renewal IS NOT NULL;
    END IF;
    IF renewed_names <> '' THEN
        UPDATE allocations SET renewal = latest.line
        FROM unnest(lines(renewed_names), lines(renewals)) AS latest (name, line) WHERE allocations.name = latest.name;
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
