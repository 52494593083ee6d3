#include "json_out.h"
#include "query.h"

static void shared_heartbeat_clear(void *data)
{
    SharedHeartbeat *heartbeat = data;
    g_free(heartbeat->node_uid);
    g_free(heartbeat->applied_version);
}

GArray *shared_heartbeats_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(SharedHeartbeat));
    g_array_set_clear_func(list, shared_heartbeat_clear);
    return list;
}

static bool read_row(const PGresult *row, void *list, G_GNUC_UNUSED GError **error)
{
    SharedHeartbeat heartbeat = {row_text(row, 0), row_text(row, 1), row_integer(row, 2)};
    g_array_append_val(list, heartbeat);
    return true;
}

bool store_exchange_heartbeats(Store *store, const GArray *ours, int64_t within, GArray *theirs,
                               GError **error)
{
    g_autoptr(GString) rows = g_string_new("[");
    for (guint i = 0; i < ours->len; i++) {
        const SharedHeartbeat *heartbeat = &g_array_index(ours, SharedHeartbeat, i);
        out_object(rows, NULL);
        out_text(rows, "uid", heartbeat->node_uid);
        out_text(rows, "version", heartbeat->applied_version);
        out_integer(rows, "age", heartbeat->age);
        out_end_object(rows);
    }
    out_end_array(rows);
    Digits age = digits(within);
    /* In order, so that two servers cannot deadlock. A row from the future is older than a step of the
     * database's clock. */
    return query_run(
        store,
        &(Query){"WITH saved AS (INSERT INTO node_sightings AS old"
                 " SELECT uid, now() - age" MILLISECONDS ", version, $1, now()"
                 " FROM json_to_recordset($2) AS ours (uid text, version text, age bigint) ORDER BY uid"
                 " ON CONFLICT (node_uid) DO UPDATE SET (seen_at, applied_version, server, shared_at) ="
                 " (excluded.seen_at, excluded.applied_version, $1, now()) WHERE excluded.seen_at > "
                 "old.seen_at OR old.shared_at > clock_timestamp())"
                 " SELECT node_uid, applied_version, (extract(epoch FROM now() - seen_at) * 1000)::bigint"
                 " FROM node_sightings WHERE server <> $1 AND shared_at <= clock_timestamp() AND shared_at > "
                 "now() - $3" MILLISECONDS,
                 PARAMETERS(store_id(store), rows->str, age.text), .on_row = read_row, .data = theirs},
        error);
}
