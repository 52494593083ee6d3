#include "query.h"

#define MIGRATION_TIMEOUT_SECONDS 3600

extern const char *const MIGRATION_FILES[];

static bool run(Store *store, const char *sql, GError **error)
{
    return query_run(store, &(Query){.sql = sql, .timeout_seconds = MIGRATION_TIMEOUT_SECONDS}, error);
}

bool store_migrate(Store *store, GError **error)
{
    int64_t version = 0;
    if (!run(store,
             "BEGIN; SELECT pg_advisory_xact_lock(hashtext('allot migrations'));"
             "CREATE TABLE IF NOT EXISTS schema_migrations"
             " (version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())",
             error) ||
        !query_run(store,
                   &(Query){.sql = "SELECT coalesce(max(version), 0) FROM schema_migrations",
                            .on_row = read_integer,
                            .data = &version},
                   error))
        return false;

    int64_t known = g_strv_length((char **)MIGRATION_FILES);
    if (version > known) {
        store_disconnect(store);
        g_set_error(error, STORE_ERROR, STORE_REFUSED,
                    "the database has schema version %" G_GINT64_FORMAT ", newer than the %" G_GINT64_FORMAT
                    " that this allot knows; upgrade allot",
                    version, known);
        return false;
    }
    for (; version < known; version++) {
        g_autofree char *sql =
            g_strdup_printf("%s; INSERT INTO schema_migrations VALUES (%" G_GINT64_FORMAT ")",
                            MIGRATION_FILES[version], version + 1);
        if (!run(store, sql, error))
            return false;
    }
    return run(store, "COMMIT", error);
}
