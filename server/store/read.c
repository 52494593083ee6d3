/* Reading back what was committed: the change log and the history. */
#include "read.h"

#include "change_codec.h"

/* From the commit that holds revision $1, or from the oldest if that one has been trimmed. */
#define FROM_REVISION \
    " FROM change_log WHERE first_revision >=" \
    " (SELECT coalesce(max(first_revision), 0) FROM change_log WHERE first_revision <= $1)"

static bool refuse_unreadable(const Problems *problems, GError **error)
{
    g_set_error(error, STORE_ERROR, STORE_REFUSED, "the database holds a document that cannot be read: %s",
                g_array_index(problems->errors, Problem, 0).detail);
    return false;
}

Object *stored_object(const char *document, GError **error)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    Object *object = object_decode_stored(document, strlen(document), &problems);
    if (!object)
        refuse_unreadable(&problems, error);
    return object;
}

bool read_head(const PGresult *row, void *head, G_GNUC_UNUSED GError **error)
{
    Head *read = head;
    read->revision = row_integer(row, 0);
    g_strlcpy(read->id, PQgetvalue(row, 0, 1), sizeof read->id);
    return true;
}

typedef struct {
    int64_t after;
    guint limit;
    GArray *changes;
    Head head;
    bool found_head;
} LogReader;

/* The row is last_revision, id, first_revision, changes. */
static bool read_commit(const PGresult *row, void *data, GError **error)
{
    LogReader *reader = data;
    int64_t revision = row_integer(row, 2);
    for (const char *line = PQgetvalue(row, 0, 3); *line && reader->changes->len < reader->limit;
         revision++) {
        const char *end = strchrnul(line, '\n');
        if (revision > reader->after) {
            g_auto(Problems) problems = PROBLEMS_INIT;
            Change change;
            bool readable = change_decode_stored(line, (size_t)(end - line), &change, &problems);
            g_array_append_val(reader->changes, change);
            if (!readable)
                return refuse_unreadable(&problems, error);
        }
        line = end + (*end != '\0');
    }
    return true;
}

static bool refuse_diverged(GError **error)
{
    g_set_error(error, STORE_ERROR, STORE_DIVERGED,
                "the change log no longer has the last commit that was seen");
    return false;
}

static bool follow_commit(const PGresult *row, void *data, GError **error)
{
    LogReader *reader = data;
    if (reader->found_head)
        return read_head(row, &reader->head, error) && read_commit(row, reader, error);
    reader->found_head = g_str_equal(PQgetvalue(row, 0, 1), reader->head.id);
    return reader->found_head || refuse_diverged(error);
}

bool store_follow(Store *store, Head *head, GArray *changes, GError **error)
{
    LogReader reader = {head->revision, G_MAXUINT, changes, *head, false};
    Digits revision = digits(head->revision);
    if (!query_run(store,
                   &(Query){"SELECT last_revision, id, first_revision, CASE WHEN first_revision > $1 THEN "
                            "changes END" FROM_REVISION " ORDER BY first_revision",
                            PARAMETERS(revision.text), .on_row = follow_commit, .data = &reader},
                   error))
        return false;
    *head = reader.head;
    return reader.found_head || refuse_diverged(error);
}

bool store_read_changes(Store *store, int64_t after, guint limit, GArray *changes, GError **error)
{
    LogReader reader = {.after = after, .limit = limit, .changes = changes};
    Digits first = digits(after + 1);
    Digits most = digits(limit);
    return query_run(
        store,
        &(Query){"WITH wanted AS (SELECT *" FROM_REVISION " AND last_revision >= $1"
                 " ORDER BY first_revision LIMIT $2)"
                 " SELECT last_revision, id, first_revision, changes FROM wanted WHERE first_revision <"
                 " (SELECT greatest(min(first_revision), $1) FROM wanted) + $2 ORDER BY first_revision",
                 PARAMETERS(first.text, most.text), .on_row = read_commit, .data = &reader},
        error);
}

static bool add_to_array(const PGresult *row, void *objects, GError **error)
{
    Object *object = stored_object(PQgetvalue(row, 0, 0), error);
    if (object)
        g_ptr_array_add(objects, object);
    return object != NULL;
}

bool store_read_ended(Store *store, const char *name, const char *after, guint limit, GPtrArray *allocations,
                      GError **error)
{
    Digits most = digits(limit);
    g_autofree char *sql = g_strdup_printf("SELECT DISTINCT ON (name) document FROM allocation_history"
                                           " WHERE name %s $1 ORDER BY name, revision DESC LIMIT $2",
                                           name ? "=" : ">");
    return query_run(store,
                     &(Query){sql, PARAMETERS(name ? name : after, most.text), .on_row = add_to_array,
                              .data = allocations},
                     error);
}
