#include "query.h"

#define ROWS_AT_ONCE 5000

/* The log loses only its beginning, and never its last commit, which every server's next is checked against.
 */
static const char TRIM[] =
    "WITH oldest AS (SELECT first_revision, committed_at FROM change_log ORDER BY first_revision LIMIT $3),"
    " log AS (DELETE FROM change_log WHERE first_revision < (SELECT coalesce(min(first_revision)"
    "  FILTER (WHERE committed_at >= now() - $1 * interval '1 day'), max(first_revision)) FROM oldest) "
    "RETURNING 1),"
    " history AS (DELETE FROM allocation_history WHERE ctid = ANY (ARRAY(SELECT ctid FROM allocation_history"
    "  WHERE ended_at < now() - $2 * interval '1 day' LIMIT $3)) RETURNING 1),"
    " usage AS (DELETE FROM usage_stretches WHERE ctid = ANY (ARRAY(SELECT ctid FROM usage_stretches"
    "  WHERE ended < (extract(epoch FROM now() - $4 * interval '1 day') * 1000)::bigint LIMIT $3)) RETURNING "
    "1),"
    " days AS (DELETE FROM usage_days WHERE day < (extract(epoch FROM now() - $4 * interval '1 day') * "
    "1000)::bigint - 86400000),"
    " turns AS (DELETE FROM commit_turns WHERE asked_at < now() - interval '1 hour'),"
    " sightings AS (DELETE FROM node_sightings"
    "  WHERE NOT EXISTS (SELECT FROM nodes WHERE document ->> 'uid' = node_uid))"
    " SELECT greatest((SELECT count(*) + 1 FROM log), (SELECT count(*) FROM history),"
    " (SELECT count(*) FROM usage))";

bool store_trim(Store *store, const Retention *retention, bool *more, GError **error)
{
    Digits log = digits(retention->event_days);
    Digits history = digits(retention->history_days);
    Digits usage = digits(retention->usage_days);
    int64_t most_looked_at = 0;
    bool ran =
        query_run(store,
                  &(Query){TRIM, PARAMETERS(log.text, history.text, G_STRINGIFY(ROWS_AT_ONCE), usage.text),
                           .timeout_seconds = LONG_QUERY_TIMEOUT_SECONDS, .on_row = read_integer,
                           .data = &most_looked_at},
                  error);
    *more = most_looked_at == ROWS_AT_ONCE;
    return ran;
}
