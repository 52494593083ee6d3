#include "query.h"

#define MIGRATION_TIMEOUT_SECONDS 3600

extern const char *const MIGRATION_FILES[];

static bool run(Store *store, const char *sql, GError **error)
{
    return query_run(store, &(Query){.sql = sql, .timeout_seconds = MIGRATION_TIMEOUT_SECONDS}, error);
}

int64_t store_format(void)
{
    return g_strv_length((char **)MIGRATION_FILES);
}

bool check_format(int64_t format, GError **error)
{
    if (format > store_format())
        g_set_error(error, STORE_ERROR, STORE_NEWER,
                    "the database has schema version %" G_GINT64_FORMAT ", newer than the %" G_GINT64_FORMAT
                    " that this allot knows; upgrade allot",
                    format, store_format());
    return format <= store_format();
}

static bool read_format(Store *store, int64_t *format, GError **error)
{
    return query_run(
        store, &(Query){.sql = "SELECT " DATABASE_FORMAT, .on_row = read_integer, .data = format}, error);
}

bool store_check_format(Store *store, GError **error)
{
    int64_t format = 0;
    return read_format(store, &format, error) && check_format(format, error);
}

bool store_migrate(Store *store, GError **error)
{
    int64_t version = 0;
    if (!run(store,
             "BEGIN; SELECT pg_advisory_xact_lock(hashtext('allot migrations'));"
             "CREATE TABLE IF NOT EXISTS schema_migrations"
             " (version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())",
             error) ||
        !read_format(store, &version, error))
        return false;
    if (!check_format(version, error)) {
        store_disconnect(store);
        return false;
    }
    /* Older servers may be committing. Each checks the format while it holds the log. */
    if (version > 0 && version < store_format() && !run(store, "LOCK change_log", error))
        return false;
    for (; version < store_format(); version++) {
        g_autofree char *sql =
            g_strdup_printf("%s; INSERT INTO schema_migrations VALUES (%" G_GINT64_FORMAT ")",
                            MIGRATION_FILES[version], version + 1);
        if (!run(store, sql, error))
            return false;
    }
    return run(store, "COMMIT", error);
}
