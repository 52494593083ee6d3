#include "control.h"

#include "catalogue.h"
#include "queries.h"
#include "writer.h"

#include <semaphore.h>

struct Control {
    View *view;
    Presence *presence;
    Writer *writer;
    Queries *queries;
    bool is_new;
};

static void add_catalogue(Transaction *transaction, void *data)
{
    Control *control = data;
    control->is_new = fleet_revision(transaction->fleet) == 0;
    if (control->is_new)
        catalogue_install(transaction);
}

Control *control_start(const char *database_url, GError **error)
{
    g_autoptr(Store) store = store_new(database_url);
    Head head;
    Fleet *fleet = store_migrate(store, error) ? store_load(store, &head, error) : NULL;
    if (!fleet)
        return NULL;

    g_autoptr(Control) control = g_new0(Control, 1);
    control->view = view_new(fleet_copy(fleet));
    control->presence = presence_new();
    control->queries = queries_start(database_url);
    control->writer = writer_start(g_steal_pointer(&store), fleet, head, control->view, control->presence);
    if (control_write_and_wait(control, add_catalogue, control) != WRITE_DONE) {
        g_set_error(error, STORE_ERROR, STORE_UNAVAILABLE, "the database could not be written to");
        return NULL;
    }
    return g_steal_pointer(&control);
}

void control_stop(Control *control)
{
    writer_stop(control->writer);
    queries_stop(control->queries);
    presence_free(control->presence);
    view_free(control->view);
    g_free(control);
}

bool control_is_new(const Control *control)
{
    return control->is_new;
}

View *control_view(Control *control)
{
    return control->view;
}

Presence *control_presence(Control *control)
{
    return control->presence;
}

bool control_is_current(const Control *control)
{
    return writer_is_current(control->writer);
}

Time control_now(void)
{
    return g_get_real_time() / 1000;
}

void control_write(Control *control, Write write)
{
    writer_submit(control->writer, write);
}

typedef struct {
    void (*run)(Transaction *transaction, void *data);
    void *data;
    WriteResult result;
    sem_t finished;
} AwaitedWrite;

static void run_awaited(Transaction *transaction, void *data)
{
    AwaitedWrite *awaited = data;
    awaited->run(transaction, awaited->data);
}

static void finish_awaited(WriteResult result, void *data)
{
    AwaitedWrite *awaited = data;
    awaited->result = result;
    sem_post(&awaited->finished);
}

WriteResult control_write_and_wait(Control *control, void (*run)(Transaction *transaction, void *data),
                                   void *data)
{
    AwaitedWrite awaited = {.run = run, .data = data};
    sem_init(&awaited.finished, 0, 0);
    control_write(control, (Write){SYSTEM_ACTOR, run_awaited, finish_awaited, &awaited});
    while (sem_wait(&awaited.finished) != 0)
        continue;
    sem_destroy(&awaited.finished);
    return awaited.result;
}

void control_query(Control *control, void (*run)(Store *store, void *data), void *data)
{
    queries_submit(control->queries, run, data);
}
