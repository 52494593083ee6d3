#include "usage_rows.h"

#include "json_out.h"
#include "query.h"

void usage_rows_add_stretch(GString *rows, const Change *change)
{
    Stretch stretch;
    if (!stretch_ended_by(change, &stretch))
        return;
    out_object(rows, NULL);
    out_integer(rows, "revision", change->revision);
    out_integer(rows, "started", stretch.started);
    out_integer(rows, "ended", stretch.ended);
    out_integer(rows, "gpus", stretch.gpus);
    if (stretch.waited != ABSENT)
        out_integer(rows, "waited", stretch.waited);
    if (stretch.lost != ABSENT)
        out_integer(rows, "lost", stretch.lost);
    out_text(rows, "team", stretch.team);
    out_text(rows, "node_pool", stretch.pool);
    out_text(rows, "user_name", stretch.user);
    if (change->before->labels.count > 0) {
        out_object(rows, "labels");
        FOR_EACH (label, change->before->labels) {
            out_key(rows, label->key);
            out_text(rows, NULL, label->value ? label->value : "");
        }
        out_end_object(rows);
    }
    out_end_object(rows);
}

void usage_rows_add_terms(GString *rows, const GArray *terms, int64_t revision)
{
    for (guint i = 0; terms && i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        out_object(rows, NULL);
        out_integer(rows, "revision", revision);
        out_integer(rows, "since", term->since);
        out_text(rows, "node_pool", term->pool);
        out_text(rows, "team", term->team);
        out_integer(rows, "value", term->value);
        out_end_object(rows);
    }
}

static const char *borrowed_text(const PGresult *row, int column)
{
    return column >= PQnfields(row) || PQgetisnull(row, 0, column) ? NULL : PQgetvalue(row, 0, column);
}

static int64_t binary_integer(const PGresult *row, int column)
{
    int64_t big_endian = 0;
    if (PQgetisnull(row, 0, column))
        return ABSENT;
    memcpy(&big_endian, PQgetvalue(row, 0, column), sizeof big_endian);
    return GINT64_FROM_BE(big_endian);
}

static bool read_term(const PGresult *row, void *report, G_GNUC_UNUSED GError **error)
{
    report_add_term(report, &(Term){borrowed_text(row, 0), borrowed_text(row, 1), row_integer(row, 2),
                                    row_integer(row, 3)});
    return true;
}

static bool read_stretch(const PGresult *row, void *report, GError **error)
{
    const Stretch stretch = {borrowed_text(row, 5),  borrowed_text(row, 6),  borrowed_text(row, 7),
                             borrowed_text(row, 8),  binary_integer(row, 0), binary_integer(row, 1),
                             binary_integer(row, 2), binary_integer(row, 3), binary_integer(row, 4)};
    if (report_add_stretch(report, &stretch))
        return true;
    g_set_error(error, STORE_ERROR, STORE_ABANDONED, "the report has too many rows");
    return false;
}

#define OF_THESE \
    " revision <= $1 AND ($2::text IS NULL OR team IS NULL OR team = ANY (lines($2)))" \
    " AND ($3::text IS NULL OR node_pool = ANY (lines($3)))"

bool store_read_usage(Store *store, const UsageQuery *query, UsageReport *report, GError **error)
{
    Digits revision = digits(query->revision);
    Digits from = digits(query->from);
    Digits to = digits(query->to);
    g_autofree char *stretches =
        g_strdup_printf("SELECT started, ended, gpus, waited, lost, team, node_pool%s%s FROM usage_stretches"
                        " WHERE ended >= $5 AND started < $4 AND" OF_THESE " AND ($6::text IS NULL OR true)",
                        query->with_users || query->label ? ", user_name" : "",
                        query->label ? ", nullif(labels ->> $6, '')" : "");
    g_autoptr(GError) failure = NULL;
    bool read =
        query_run(
            store,
            &(Query){"SELECT node_pool, team, since, value FROM usage_terms WHERE since < $4 AND" OF_THESE
                     " ORDER BY revision",
                     PARAMETERS(revision.text, query->teams, query->pools, to.text),
                     .timeout_seconds = LONG_QUERY_TIMEOUT_SECONDS, .on_row = read_term, .data = report},
            &failure) &&
        query_run(
            store,
            &(Query){stretches,
                     PARAMETERS(revision.text, query->teams, query->pools, to.text, from.text, query->label),
                     .binary = true, .timeout_seconds = LONG_QUERY_TIMEOUT_SECONDS, .on_row = read_stretch,
                     .data = report},
            &failure);
    if (read || failure->code == STORE_ABANDONED)
        return true;
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}
