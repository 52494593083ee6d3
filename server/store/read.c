/* Reading back objects: single documents, and the history of allocations. */
#include "read.h"

#include "bounds.h"
#include "change_codec.h"

bool refuse_document(const Problems *problems, GError **error)
{
    g_set_error(error, STORE_ERROR, STORE_NEWER,
                "the database holds a document, perhaps of a newer allot, that cannot be read: %s",
                g_array_index(problems->errors, Problem, 0).detail);
    return false;
}

Object *stored_object(const char *document, const char *renewal, GError **error)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    g_autoptr(Object) object = object_decode_stored(document, strlen(document), &problems);
    Change change = {0};
    Renewal last = {0};
    if (*renewal)
        change_decode_stored(renewal, strlen(renewal), &change, &last, &problems);
    change_clear(&change);
    g_free(last.name);
    if (problems_any(&problems)) {
        refuse_document(&problems, error);
        return NULL;
    }
    return *renewal ? lease_state_apply(last.after, object) : g_steal_pointer(&object);
}

bool read_head(const PGresult *row, void *head, GError **error)
{
    Head *read = head;
    read->revision = row_integer(row, 0);
    g_strlcpy(read->id, PQgetvalue(row, 0, 1), sizeof read->id);
    return check_format(row_integer(row, 2), error);
}

static bool add_to_array(const PGresult *row, void *objects, GError **error)
{
    Object *object = stored_object(PQgetvalue(row, 0, 0), "", error);
    if (object)
        g_ptr_array_add(objects, object);
    return object != NULL;
}

bool store_read_ended(Store *store, const char *name, const char *after, guint limit, GPtrArray *allocations,
                      GError **error)
{
    Digits most = digits(limit);
    g_autofree char *sql =
        g_strdup_printf("SELECT document FROM " WITHIN_READ_BYTES(
                            "document", "name",
                            "SELECT DISTINCT ON (name) name, document FROM allocation_history"
                            " WHERE name %s $1 ORDER BY name, revision DESC LIMIT $2") " ORDER BY name",
                        name ? "=" : ">");
    return query_run(store,
                     &(Query){sql, PARAMETERS(name ? name : after, most.text), .on_row = add_to_array,
                              .data = allocations},
                     error);
}
