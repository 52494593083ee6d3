/* Reads the stretches and terms that a report is made from. */
#include "bounds.h"
#include "query.h"

#define COPY_SIGNATURE "PGCOPY\n\377\r\n"
#define COPY_HEADER_BYTES 19

static bool read_term(const PGresult *row, void *report, G_GNUC_UNUSED GError **error)
{
    const char *team = PQgetisnull(row, 0, 1) ? NULL : PQgetvalue(row, 0, 1);
    report_add_term(report, &(Term){PQgetvalue(row, 0, 0), team, row_integer(row, 2), row_integer(row, 3)});
    return true;
}

/* What is left of a row in COPY's binary format: each field is its length, −1 for NULL, and its bytes. */
typedef struct {
    const char *at;
    const char *end;
} Fields;

/* NULL for NULL, and past the last field. */
static const char *take_field(Fields *fields, size_t *length)
{
    guint32 stated = G_MAXUINT32;
    if (fields->end - fields->at >= (ptrdiff_t)sizeof stated) {
        memcpy(&stated, fields->at, sizeof stated);
        fields->at += sizeof stated;
    }
    *length = GUINT32_FROM_BE(stated);
    if (*length > (size_t)(fields->end - fields->at))
        return NULL;
    fields->at += *length;
    return fields->at - *length;
}

static int64_t take_integer(Fields *fields)
{
    int64_t big_endian = 0;
    size_t length = 0;
    const char *bytes = take_field(fields, &length);
    if (!bytes || length != sizeof big_endian)
        return ABSENT;
    memcpy(&big_endian, bytes, sizeof big_endian);
    return GINT64_FROM_BE(big_endian);
}

static const char *take_text(Fields *fields, char text[MAX_TEXT_LENGTH + 1])
{
    size_t length = 0;
    const char *bytes = take_field(fields, &length);
    if (bytes)
        *(char *)mempcpy(text, bytes, MIN(length, MAX_TEXT_LENGTH)) = '\0';
    return bytes ? text : NULL;
}

static bool read_stretch(const char *bytes, size_t length, void *report, GError **error)
{
    /* The first row has the file's header before it, and each its number of fields. */
    size_t skipped = sizeof(int16_t) + (*bytes == *COPY_SIGNATURE ? COPY_HEADER_BYTES : 0);
    if (length <= skipped)
        return true;
    Fields fields = {bytes + skipped, bytes + length};
    Stretch stretch;
    int64_t *numbers[] = {&stretch.started, &stretch.ended, &stretch.gpus, &stretch.waited, &stretch.lost};
    const char **texts[] = {&stretch.team, &stretch.pool, &stretch.user, &stretch.label};
    char room[G_N_ELEMENTS(texts)][MAX_TEXT_LENGTH + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        *numbers[i] = take_integer(&fields);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = take_text(&fields, room[i]);
    if (report_add_stretch(report, &stretch))
        return true;
    g_set_error(error, STORE_ERROR, STORE_ABANDONED, "the report has too many rows");
    return false;
}

static void add_condition(GString *sql, Store *store, const char *column, const char *lines)
{
    g_autofree char *literal = query_literal(store, lines);
    if (lines)
        g_string_append_printf(sql, " AND %s = ANY (lines(%s))", column, literal);
}

static char *select_stretches(Store *store, const UsageQuery *query)
{
    g_autofree char *label = query_literal(store, query->label);
    GString *sql = g_string_new("COPY (SELECT started, ended, gpus, waited, lost, team, node_pool");
    if (query->with_users || query->label)
        g_string_append(sql, query->with_users ? ", user_name" : ", NULL");
    if (query->label)
        g_string_append_printf(sql, ", nullif(labels ->> %s, '')", label);
    g_string_append_printf(sql, " FROM usage_stretches WHERE ended >= %s AND started < %s AND revision <= %s",
                           digits(query->from).text, digits(query->to).text, digits(query->revision).text);
    add_condition(sql, store, "team", query->teams);
    add_condition(sql, store, "node_pool", query->pools);
    return g_string_free(g_string_append(sql, ") TO STDOUT (FORMAT binary)"), FALSE);
}

bool store_read_usage(Store *store, const UsageQuery *query, UsageReport *report, GError **error)
{
    Digits revision = digits(query->revision);
    Digits to = digits(query->to);
    if (!query_run(
            store,
            &(Query){
                "SELECT node_pool, team, since, value FROM usage_terms WHERE revision <= $1 AND since < $2"
                " AND ($3::text IS NULL OR team IS NULL OR team = ANY (lines($3)))"
                " AND ($4::text IS NULL OR node_pool = ANY (lines($4))) ORDER BY revision",
                PARAMETERS(revision.text, to.text, query->teams, query->pools),
                .timeout_seconds = LONG_QUERY_TIMEOUT_SECONDS, .on_row = read_term, .data = report},
            error))
        return false;
    g_autofree char *sql = select_stretches(store, query);
    g_autoptr(GError) failure = NULL;
    if (query_run(store,
                  &(Query){sql, .timeout_seconds = LONG_QUERY_TIMEOUT_SECONDS, .on_copy = read_stretch,
                           .data = report},
                  &failure) ||
        failure->code == STORE_ABANDONED)
        return true;
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}
