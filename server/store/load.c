/* Loading the whole fleet. Parsing is most of that, so all the cores share it. */
#include "read.h"

#include <pthread.h>

#define ROWS_PER_SHARE 256

typedef struct {
    GThreadPool *helpers;
    GPtrArray *rows; /* that have not been handed out */

    pthread_mutex_t lock; /* guards the two below */
    Fleet *fleet;
    GError *error;
} Loader;

static void load_rows(void *share, void *data)
{
    Loader *loader = data;
    g_autoptr(GPtrArray) rows = share;
    g_autoptr(GPtrArray) objects = g_ptr_array_new_full(rows->len, object_unref);
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < rows->len && !error; i++)
        g_ptr_array_add(objects, stored_object(rows->pdata[i], &error));

    pthread_mutex_lock(&loader->lock);
    FOR_EACH_POINTER (const Object, object, objects)
        fleet_replace(loader->fleet, NULL, object);
    if (error && !loader->error)
        loader->error = g_steal_pointer(&error);
    pthread_mutex_unlock(&loader->lock);
}

static bool take_row(const PGresult *row, void *data, G_GNUC_UNUSED GError **error)
{
    Loader *loader = data;
    g_ptr_array_add(loader->rows, row_text(row, 0));
    if (loader->rows->len < ROWS_PER_SHARE)
        return true;
    /* This thread works too once the others have enough, so that rows do not pile up. */
    if (g_thread_pool_unprocessed(loader->helpers) < g_get_num_processors())
        g_thread_pool_push(loader->helpers, loader->rows, NULL);
    else
        load_rows(loader->rows, loader);
    loader->rows = g_ptr_array_new_full(ROWS_PER_SHARE, g_free);
    return true;
}

static bool load_tables(Store *store, Fleet *fleet, GError **error)
{
    g_autoptr(GString) everything = g_string_new(NULL);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        g_autofree char *table = table_of(kind);
        g_string_append_printf(everything, "SELECT document FROM %s;", table);
    }
    g_string_append(everything, "COMMIT");

    Loader loader = {
        .rows = g_ptr_array_new_with_free_func(g_free), .lock = PTHREAD_MUTEX_INITIALIZER, .fleet = fleet};
    loader.helpers =
        g_thread_pool_new(load_rows, &loader, CLAMP((int)g_get_num_processors() - 1, 1, 7), TRUE, NULL);
    bool read =
        query_run(store, &(Query){.sql = everything->str, .on_row = take_row, .data = &loader}, error);
    load_rows(loader.rows, &loader);
    g_thread_pool_free(loader.helpers, FALSE, TRUE);

    /* The lock is what shows ThreadSanitizer that the helpers are done. */
    pthread_mutex_lock(&loader.lock);
    bool whole = !loader.error;
    if (!whole)
        g_propagate_error(read ? error : NULL, loader.error);
    pthread_mutex_unlock(&loader.lock);
    return read && whole;
}

Fleet *store_load(Store *store, Head *head, GError **error)
{
    g_autoptr(Fleet) fleet = fleet_new();
    Head loaded = {0};
    if (!query_run(
            store,
            &(Query){.sql = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;"
                            "SELECT last_revision, id FROM change_log ORDER BY first_revision DESC LIMIT 1",
                     .on_row = read_head,
                     .data = &loaded},
            error) ||
        !load_tables(store, fleet, error))
        return NULL;
    *head = loaded;
    fleet_set_revision(fleet, head->revision);
    fleet_refresh(fleet, NULL);
    return g_steal_pointer(&fleet);
}
