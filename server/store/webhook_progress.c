#include "json_out.h"
#include "query.h"

static void progress_clear(void *data)
{
    WebhookProgress *progress = data;
    g_free(progress->name);
    g_free(progress->uid);
    g_free(progress->status);
}

GArray *webhook_progress_list_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(WebhookProgress));
    g_array_set_clear_func(list, progress_clear);
    return list;
}

static bool read_row(const PGresult *row, void *list, G_GNUC_UNUSED GError **error)
{
    WebhookProgress progress = {row_text(row, 0),    row_text(row, 1),    row_integer(row, 2),
                                row_integer(row, 3), row_integer(row, 4), row_text(row, 5)};
    g_array_append_val(list, progress);
    return true;
}

bool store_read_progress(Store *store, int64_t within, GArray *progress, GError **error)
{
    Digits age = digits(within);
    return query_run(
        store,
        &(Query){"SELECT name, uid, delivered_revision, disabled_revision, webhook_revision, status"
                 " FROM webhook_progress WHERE saved_at > now() - $1" MILLISECONDS,
                 PARAMETERS(age.text), .on_row = read_row, .data = progress},
        error);
}

bool store_save_progress(Store *store, const Head *head, const GArray *progress, GError **error)
{
    g_autoptr(GString) rows = g_string_new("[");
    for (guint i = 0; i < progress->len; i++) {
        const WebhookProgress *row = &g_array_index(progress, WebhookProgress, i);
        out_object(rows, NULL);
        out_text(rows, "name", row->name);
        out_text(rows, "uid", row->uid);
        out_integer(rows, "delivered_revision", row->delivered_revision);
        out_integer(rows, "disabled_revision", row->disabled_revision);
        out_integer(rows, "webhook_revision", row->webhook_revision);
        out_text(rows, "status", row->status);
        out_end_object(rows);
    }
    out_end_array(rows);
    Digits revision = digits(head->revision);
    return query_run(
        store,
        &(Query){"INSERT INTO webhook_progress"
                 " SELECT name, uid, delivered_revision, disabled_revision, webhook_revision, status, now()"
                 " FROM json_populate_recordset(NULL::webhook_progress, $1) JOIN webhooks USING (name)"
                 " WHERE $2 = (SELECT commit_id FROM change_log WHERE first_revision <= $3 ORDER BY "
                 "first_revision "
                 "DESC LIMIT 1)"
                 " ON CONFLICT (name) DO UPDATE"
                 " SET (uid, delivered_revision, disabled_revision, webhook_revision, status, saved_at) ="
                 " (excluded.uid, excluded.delivered_revision, excluded.disabled_revision,"
                 " excluded.webhook_revision, excluded.status, now())",
                 PARAMETERS(rows->str, head->id, revision.text)},
        error);
}
