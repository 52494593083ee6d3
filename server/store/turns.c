/* Which server commits next, and which leads. Both expire, so a server that freezes holds up nobody for long.
 */
#include "query.h"

static bool ask(Store *store, const char *sql, int64_t milliseconds, bool *granted, GError **error)
{
    Digits duration = digits(milliseconds);
    int64_t answer = 0;
    bool ran = query_run(
        store,
        &(Query){sql, PARAMETERS(store_id(store), duration.text), .on_row = read_integer, .data = &answer},
        error);
    *granted = ran && answer;
    return ran;
}

bool store_ask_turn(Store *store, int64_t milliseconds, bool *first, GError **error)
{
    return ask(
        store,
        "WITH ours AS (INSERT INTO commit_turns AS old VALUES ($1, now(), now() + $2" MILLISECONDS ")"
        " ON CONFLICT (server) DO UPDATE SET expires_at = excluded.expires_at,"
        " asked_at = CASE WHEN old.expires_at > now() THEN old.asked_at ELSE now() END RETURNING *)"
        " SELECT (count(*) = 0)::integer FROM commit_turns other, ours WHERE other.server <> ours.server"
        " AND other.expires_at > now() AND (other.asked_at, other.server) < (ours.asked_at, ours.server)",
        milliseconds, first, error);
}

bool store_lead(Store *store, int64_t milliseconds, bool *leads, GError **error)
{
    return ask(store,
               "UPDATE leadership SET server = $1, expires_at = now() + $2" MILLISECONDS
               " WHERE server = $1 OR expires_at < now() RETURNING 1",
               milliseconds, leads, error);
}
