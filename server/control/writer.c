#include "writer.h"

#include "bounds.h"
#include "node.h"
#include "queue.h"
#include "timers.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* How often the log is read even if no notification came, and a lost database is tried again. */
#define CHECK_INTERVAL_MS 500
/* A silence this long means that the process was frozen, and no client could reach it. */
#define ABSENCE_MICROSECONDS (3L * G_USEC_PER_SEC)
#define MOST_BACKOFF_MICROSECONDS 4000

struct Writer {
    pthread_t thread;
    int wakeup;
    atomic_bool current;

    pthread_mutex_t lock; /* guards the two below */
    GArray *waiting;      /* Write */
    bool stopping;

    Store *store;
    Fleet *fleet;
    Head head;
    View *view;
    gint64 checked_at;
    Time reachable_since;
    Presence *presence;
    gint64 roll_called_at;
    bool nodes_missing;
};

static bool note_contact(Writer *writer, const GError *error)
{
    if (error && writer->current)
        g_message("%s; reads go on from memory, and writes are refused", error->message);
    if (!error && !writer->current)
        g_message("the database is back");
    if (!writer->current || g_get_monotonic_time() - writer->checked_at > ABSENCE_MICROSECONDS)
        writer->reachable_since = control_now();
    writer->current = !error;
    writer->checked_at = g_get_monotonic_time();
    return !error;
}

static void reload(Writer *writer, GError **error)
{
    Fleet *fleet = store_load(writer->store, &writer->head, error);
    if (!fleet)
        return;
    fleet_free(writer->fleet);
    writer->fleet = fleet;
    view_replace(writer->view, fleet_copy(fleet));
}

static bool catch_up(Writer *writer)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) changes = changes_new();
    if (store_listen(writer->store, &error) && store_follow(writer->store, &writer->head, changes, &error) &&
        changes->len > 0) {
        for (guint i = 0; i < changes->len; i++)
            fleet_apply(writer->fleet, &g_array_index(changes, Change, i));
        fleet_refresh(writer->fleet, NULL);
        view_publish(writer->view, changes);
    }
    if (g_error_matches(error, STORE_ERROR, STORE_DIVERGED)) {
        g_message("%s; reloading", error->message);
        g_clear_error(&error);
        reload(writer, &error);
    }
    return note_contact(writer, error);
}

static GPtrArray *silent_nodes(const Writer *writer)
{
    return presence_silent_nodes(writer->presence, writer->fleet, writer->reachable_since, control_now());
}

static void call_roll(Writer *writer)
{
    if (g_get_monotonic_time() - writer->roll_called_at < CHECK_INTERVAL_MS * 1000L)
        return;
    writer->roll_called_at = g_get_monotonic_time();
    g_autoptr(GPtrArray) silent = silent_nodes(writer);
    writer->nodes_missing = silent->len > 0;
}

static void act_on_time(Writer *writer, Transaction *transaction)
{
    g_autoptr(GPtrArray) silent = writer->nodes_missing ? silent_nodes(writer) : NULL;
    writer->nodes_missing = false;
    FOR_EACH_POINTER (const Node, node, silent)
        node_fall_silent(transaction, node);
    timers_fire(transaction, writer->reachable_since);
}

/* False if the batch must be decided again, since the fleet that it saw was behind. */
static bool try_batch(Writer *writer, const GArray *batch, WriteResult *result)
{
    g_auto(Transaction) transaction = transaction_begin(writer->fleet, control_now(), SYSTEM_ACTOR);
    act_on_time(writer, &transaction);
    for (guint i = 0; i < batch->len; i++) {
        const Write *write = &g_array_index(batch, Write, i);
        transaction.actor = write->actor;
        write->run(&transaction, write->data);
        queue_settle(&transaction);
    }

    Head decided_against = writer->head;
    if (transaction.changes->len == 0) {
        /* A refusal is an answer too, and must not come from a fleet that is behind. */
        *result = catch_up(writer) ? WRITE_DONE : WRITE_UNAVAILABLE;
        return g_str_equal(decided_against.id, writer->head.id);
    }
    g_autoptr(GError) error = NULL;
    if (store_commit(writer->store, &writer->head, transaction.changes, &error)) {
        note_contact(writer, NULL);
        view_publish(writer->view, transaction.changes);
        *result = WRITE_DONE;
        return true;
    }
    transaction_undo(&transaction, 0);
    *result = error->code == STORE_UNAVAILABLE ? WRITE_UNKNOWN : WRITE_UNAVAILABLE;
    if (error->code == STORE_CONFLICT)
        return !catch_up(writer);
    note_contact(writer, error);
    return true;
}

static void run_batch(Writer *writer, const GArray *batch)
{
    WriteResult result = WRITE_UNAVAILABLE;
    /* A random pause keeps two busy servers from meeting again and again. */
    for (int conflicts = 0; writer->current && !try_batch(writer, batch, &result); conflicts++) {
        if (conflicts > 0) {
            g_usleep((gulong)g_random_int_range(0, MOST_BACKOFF_MICROSECONDS / conflicts + 1));
            catch_up(writer);
        }
        result = WRITE_UNAVAILABLE;
    }
    for (guint i = 0; i < batch->len; i++)
        g_array_index(batch, Write, i).done(result, g_array_index(batch, Write, i).data);
}

/* False once it is stopping and nothing waits. */
static bool take_batch(Writer *writer, GArray *batch)
{
    pthread_mutex_lock(&writer->lock);
    guint count = MIN(writer->waiting->len, MAX_WRITES_PER_COMMIT);
    g_array_append_vals(g_array_set_size(batch, 0), writer->waiting->data, count);
    g_array_remove_range(writer->waiting, 0, count);
    bool goes_on = count > 0 || !writer->stopping;
    pthread_mutex_unlock(&writer->lock);
    return goes_on;
}

static int until_next_check(const Writer *writer)
{
    return (int)MAX(0, CHECK_INTERVAL_MS - (g_get_monotonic_time() - writer->checked_at) / 1000);
}

/* How long until there is something to do that no request asks for. */
static Time until_own_work(const Writer *writer)
{
    if (!writer->current)
        return NEVER;
    return writer->nodes_missing || fleet_unsettled_pools(writer->fleet)->len > 0
               ? 0
               : MAX(0, timers_next(writer->fleet) - control_now());
}

static void await_work(Writer *writer)
{
    struct pollfd sources[] = {{writer->wakeup, POLLIN, 0}, {store_socket(writer->store), POLLIN, 0}};
    eventfd_t count;
    Time timeout = MIN(until_own_work(writer), until_next_check(writer));
    if (poll(sources, G_N_ELEMENTS(sources), (int)timeout) > 0 && sources[0].revents)
        eventfd_read(writer->wakeup, &count);
}

static void *writer_run(void *data)
{
    Writer *writer = data;
    g_autoptr(GArray) batch = g_array_new(FALSE, FALSE, sizeof(Write));
    while (take_batch(writer, batch)) {
        if (store_has_news(writer->store, &writer->head) || until_next_check(writer) == 0)
            catch_up(writer);
        call_roll(writer);
        if (batch->len > 0 || until_own_work(writer) == 0)
            run_batch(writer, batch);
        else
            await_work(writer);
    }
    return NULL;
}

Writer *writer_start(Store *store, Fleet *fleet, Head head, View *view, Presence *presence)
{
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){
        .wakeup = eventfd(0, EFD_CLOEXEC),
        .current = true,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .waiting = g_array_new(FALSE, FALSE, sizeof(Write)),
        .store = store,
        .fleet = fleet,
        .head = head,
        .view = view,
        .presence = presence,
        .reachable_since = control_now(),
    };
    pthread_create(&writer->thread, NULL, writer_run, writer);
    pthread_setname_np(writer->thread, "writer");
    return writer;
}

void writer_stop(Writer *writer)
{
    pthread_mutex_lock(&writer->lock);
    writer->stopping = true;
    pthread_mutex_unlock(&writer->lock);
    eventfd_write(writer->wakeup, 1);
    pthread_join(writer->thread, NULL);

    close(writer->wakeup);
    g_array_unref(writer->waiting);
    store_free(writer->store);
    fleet_free(writer->fleet);
    g_free(writer);
}

void writer_submit(Writer *writer, Write write)
{
    pthread_mutex_lock(&writer->lock);
    guint ahead = writer->waiting->len;
    bool taken = writer->current && !writer->stopping && ahead < MAX_QUEUED_WRITES;
    if (taken)
        g_array_append_val(writer->waiting, write);
    pthread_mutex_unlock(&writer->lock);

    if (!taken)
        write.done(ahead < MAX_QUEUED_WRITES ? WRITE_UNAVAILABLE : WRITE_OVERLOADED, write.data);
    else if (ahead == 0)
        eventfd_write(writer->wakeup, 1);
}

bool writer_is_current(const Writer *writer)
{
    return writer->current;
}
