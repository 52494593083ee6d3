/* Reading back the change log. A renewal's line lacks the allocation, so that is found elsewhere: in an
 * earlier change, in the follower's fleet, or in the row that was renewed. */
#include "bounds.h"
#include "change_codec.h"
#include "read.h"

/* From the commit that holds revision $1, or from the oldest if that one has been trimmed. */
#define FROM_REVISION \
    " FROM change_log WHERE first_revision >=" \
    " (SELECT coalesce(max(first_revision), 0) FROM change_log WHERE first_revision <= $1)"

typedef struct {
    int64_t after;
    guint limit;
    size_t most_bytes;
    size_t bytes;
    GArray *changes;
    GArray *renewals; /* one for each change */
    Head head;
    bool found_head;
} LogReader;

static void renewal_clear(void *renewal)
{
    g_free(((Renewal *)renewal)->name);
}

static LogReader log_reader_new(int64_t after, guint limit, size_t most_bytes)
{
    LogReader reader = {after, limit, most_bytes, .changes = changes_new(),
                        .renewals = g_array_new(FALSE, FALSE, sizeof(Renewal))};
    g_array_set_clear_func(reader.renewals, renewal_clear);
    return reader;
}

static void log_reader_clear(LogReader *reader)
{
    g_array_unref(reader->changes);
    g_array_unref(reader->renewals);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LogReader, log_reader_clear)

/* The row ends in first_revision and changes. */
static bool read_commit(const PGresult *row, void *data, GError **error)
{
    LogReader *reader = data;
    int64_t revision = row_integer(row, PQnfields(row) - 2);
    for (const char *line = PQgetvalue(row, 0, PQnfields(row) - 1);
         *line && reader->changes->len < reader->limit && reader->bytes < reader->most_bytes; revision++) {
        const char *end = strchrnul(line, '\n');
        if (revision > reader->after) {
            g_auto(Problems) problems = PROBLEMS_INIT;
            Change change;
            Renewal renewal;
            bool readable = change_decode_stored(line, (size_t)(end - line), &change, &renewal, &problems);
            g_array_append_val(reader->changes, change);
            g_array_append_val(reader->renewals, renewal);
            reader->bytes += change_bytes(&change);
            if (!readable)
                return refuse_document(&problems, error);
        }
        line = end + (*end != '\0');
    }
    return true;
}

/* Moves the changes to `whole` as far as they can be made so. `renewed` has, by name, the allocations whose
 * first change is a renewal. */
static void complete_changes(LogReader *reader, GHashTable *renewed, GArray *whole)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    size_t bytes = 0;
    for (guint i = 0; i < reader->changes->len && bytes < reader->most_bytes; i++) {
        Change *change = &g_array_index(reader->changes, Change, i);
        const Renewal *renewal = &g_array_index(reader->renewals, Renewal, i);
        if (renewal->name) {
            const Object *earlier = g_hash_table_lookup(latest, renewal->name);
            earlier = earlier ? earlier : g_hash_table_lookup(renewed, renewal->name);
            if (!earlier || earlier->revision > renewal->before.revision)
                return;
            change->before = lease_state_apply(renewal->before, earlier);
            change->after = lease_state_apply(renewal->after, earlier);
        }
        if (change_subject(change)->kind == KIND_ALLOCATION)
            g_hash_table_insert(latest, change->after->name, change->after);
        bytes += change_bytes(change);
        g_array_append_vals(whole, change, 1);
        *change = (Change){0};
    }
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
    return reader->found_head ? read_head(row, &reader->head, error) : refuse_diverged(error);
}

bool store_follow(Store *store, const Fleet *fleet, Head *head, GArray *changes, GError **error)
{
    g_auto(LogReader) reader = log_reader_new(head->revision, G_MAXUINT, SIZE_MAX);
    reader.head = *head;
    Digits revision = digits(head->revision);
    if (!query_run(store,
                   &(Query){"SELECT last_revision, commit_id, " DATABASE_FORMAT ", first_revision,"
                            " CASE WHEN first_revision > $1 THEN changes END" FROM_REVISION
                            " ORDER BY first_revision",
                            PARAMETERS(revision.text), .on_row = follow_commit, .data = &reader},
                   error))
        return false;
    g_autoptr(GHashTable) renewed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < reader.renewals->len; i++) {
        char *name = g_array_index(reader.renewals, Renewal, i).name;
        if (name)
            g_hash_table_insert(renewed, name, (void *)fleet_get(fleet, KIND_ALLOCATION, name));
    }
    guint earlier = changes->len;
    complete_changes(&reader, renewed, changes);
    if (!reader.found_head || changes->len - earlier < reader.changes->len)
        return refuse_diverged(error);
    *head = reader.head;
    return true;
}

static bool add_by_name(const PGresult *row, void *objects, GError **error)
{
    Object *object = stored_object(PQgetvalue(row, 0, 0), "", error);
    if (object)
        g_hash_table_replace(objects, object->name, object);
    return object != NULL;
}

/* Each allocation whose first change is a renewal, as it had last been written whole by then. */
static bool read_renewed(Store *store, const LogReader *reader, GHashTable *renewed, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GString) revisions = g_string_new(NULL);
    for (guint i = 0; i < reader->changes->len; i++) {
        const Change *change = &g_array_index(reader->changes, Change, i);
        char *name = g_array_index(reader->renewals, Renewal, i).name;
        if (!name && change_subject(change)->kind == KIND_ALLOCATION)
            g_hash_table_add(seen, change->after->name);
        if (name && g_hash_table_add(seen, name)) {
            g_string_append_printf(revisions, "%s%s", names->len ? "\n" : "", digits(change->revision).text);
            g_string_append_printf(names, "%s%s", names->len ? "\n" : "", name);
        }
    }
    return names->len == 0 ||
           query_run(
               store,
               &(Query){
                   "SELECT document FROM " WITHIN_READ_BYTES(
                       "document", "revision",
                       "SELECT revision, coalesce((SELECT document FROM renewed_documents past"
                       " WHERE past.name = asked.name AND replaced_revision > revision"
                       " ORDER BY replaced_revision LIMIT 1),"
                       " (SELECT document FROM allocations live WHERE live.name = asked.name)) AS document"
                       " FROM unnest(lines($1), lines($2)::bigint[]) AS asked (name, revision)"),
                   PARAMETERS(names->str, revisions->str), .on_row = add_by_name, .data = renewed},
               error);
}

bool store_read_changes(Store *store, int64_t after, guint limit, GArray *changes, GError **error)
{
    g_auto(LogReader) reader = log_reader_new(after, limit, MAX_READ_BYTES);
    g_autoptr(GHashTable) renewed = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, object_unref);
    Digits first = digits(after + 1);
    Digits most = digits(limit);
    if (!query_run(
            store,
            &(Query){
                "WITH commits AS (SELECT *" FROM_REVISION " AND last_revision >= $1"
                " ORDER BY first_revision LIMIT $2) SELECT first_revision, changes FROM " WITHIN_READ_BYTES(
                    "changes", "first_revision",
                    "SELECT * FROM commits WHERE first_revision <"
                    " (SELECT greatest(min(first_revision), $1) FROM commits) + $2") " ORDER BY "
                                                                                     "first_revision",
                PARAMETERS(first.text, most.text), .on_row = read_commit, .data = &reader},
            error) ||
        !read_renewed(store, &reader, renewed, error))
        return false;
    guint earlier = changes->len;
    complete_changes(&reader, renewed, changes);
    if (changes->len > earlier || reader.changes->len == 0)
        return true;
    g_set_error(error, STORE_ERROR, STORE_REFUSED, "the log was trimmed while it was being read");
    return false;
}
