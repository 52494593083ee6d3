#include "writer.h"

#include "bounds.h"
#include "meters.h"
#include "node.h"
#include "queue.h"
#include "timers.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* How often the log is read even if no notification came, and a lost database is tried again. */
#define CHECK_INTERVAL_MS 500
/* A turn must be long enough to decide a batch again, and is what others lose if this server freezes in it.
 */
#define SHORTEST_TURN_MS 100
#define LONGEST_TURN_MS 30000

struct Writer {
    pthread_t thread;
    int wakeup;
    guint most_waiting;

    pthread_mutex_t lock; /* guards the three below */
    GArray *waiting;      /* Write */
    GArray *readers;      /* Write */
    bool stopping;

    Replica *replica;
    const Leadership *leadership;
    Presence *presence;
    gint64 roll_called_at;
    bool nodes_missing;
};

/* A new leader cannot tell whether clients could reach any server before it led. */
static Time reachable_since(const Writer *writer)
{
    return MAX(writer->replica->reachable_since, writer->leadership->since);
}

static GPtrArray *silent_nodes(const Writer *writer)
{
    return presence_silent_nodes(writer->presence, writer->replica->fleet, reachable_since(writer));
}

static void call_roll(Writer *writer)
{
    if (g_get_monotonic_time() - writer->roll_called_at < CHECK_INTERVAL_MS * 1000L)
        return;
    writer->roll_called_at = g_get_monotonic_time();
    presence_forget_deleted(writer->presence, writer->replica->fleet);
    g_autoptr(GPtrArray) silent = leadership_since(writer->leadership) ? silent_nodes(writer) : NULL;
    writer->nodes_missing = silent && silent->len > 0;
}

static void act_on_time(Writer *writer, Transaction *transaction)
{
    g_autoptr(GPtrArray) silent = writer->nodes_missing ? silent_nodes(writer) : NULL;
    FOR_EACH_POINTER (const Node, node, silent)
        node_fall_silent(transaction, node);
    timers_fire(transaction, reachable_since(writer));
}

static Transaction decide_batch(Writer *writer, const GArray *batch)
{
    Transaction transaction = transaction_begin(writer->replica->fleet, control_now(), SYSTEM_ACTOR);
    if (leadership_since(writer->leadership))
        act_on_time(writer, &transaction);
    for (guint i = 0; i < batch->len; i++) {
        const Write *write = &g_array_index(batch, Write, i);
        transaction.actor = write->actor;
        write->run(&transaction, write->data);
        queue_settle(&transaction);
    }
    return transaction;
}

static bool has_checked_since(const Writer *writer, gint64 time)
{
    return view_as_of(writer->replica->view) >= time;
}

static WriteResult run_batch(Writer *writer, const GArray *batch, gint64 taken_at)
{
    Replica *replica = writer->replica;
    for (int64_t turn = 0; replica->current;) {
        gint64 began_at = g_get_monotonic_time();
        Head decided_against = replica->head;
        g_auto(Transaction) transaction = decide_batch(writer, batch);
        if (transaction.changes->len == 0) {
            if (turn)
                replica_give_up_turn(replica);
            /* A refusal is an answer too, and must not come from a fleet that is behind. */
            if (batch->len == 0 || has_checked_since(writer, taken_at) ||
                (replica_catch_up(replica) && g_str_equal(decided_against.id, replica->head.id)))
                return WRITE_DONE;
            continue;
        }
        CommitResult result = replica_commit(replica, &transaction);
        if (result != COMMIT_OVERTAKEN)
            return result == COMMITTED        ? WRITE_DONE
                   : result == COMMIT_UNKNOWN ? WRITE_UNKNOWN
                                              : WRITE_UNAVAILABLE;
        turn = MIN(SHORTEST_TURN_MS + turn + 2 * (g_get_monotonic_time() - began_at) / 1000, LONGEST_TURN_MS);
        replica_await_turn(replica, turn);
        if (replica->current)
            replica_catch_up(replica);
    }
    return WRITE_UNAVAILABLE;
}

static void finish(const GArray *writes, WriteResult result)
{
    for (guint i = 0; i < writes->len; i++)
        g_array_index(writes, Write, i).done(result, g_array_index(writes, Write, i).data);
}

static void move_writes(GArray *from, GArray *to, guint most)
{
    guint count = MIN(from->len, most);
    g_array_append_vals(g_array_set_size(to, 0), from->data, count);
    g_array_remove_range(from, 0, count);
}

/* False once it is stopping and nothing waits. */
static bool take_work(Writer *writer, GArray *batch, GArray *readers)
{
    pthread_mutex_lock(&writer->lock);
    move_writes(writer->waiting, batch, MAX_WRITES_PER_COMMIT);
    move_writes(writer->readers, readers, G_MAXUINT);
    meters.queued_writes = writer->waiting->len;
    bool goes_on = batch->len + readers->len > 0 || !writer->stopping;
    pthread_mutex_unlock(&writer->lock);
    return goes_on;
}

static int until_next_check(const Writer *writer)
{
    return (int)MAX(0, CHECK_INTERVAL_MS - (g_get_monotonic_time() - writer->replica->checked_at) / 1000);
}

/* How long until there is something to do that no request asks for. */
static Time until_own_work(const Writer *writer)
{
    const Fleet *fleet = writer->replica->fleet;
    if (!writer->replica->current || !leadership_since(writer->leadership))
        return NEVER;
    return writer->nodes_missing || fleet_unsettled_pools(fleet)->len > 0
               ? 0
               : MAX(0, timers_next(fleet) - control_now());
}

static void await_work(Writer *writer)
{
    struct pollfd sources[] = {{writer->wakeup, POLLIN, 0},
                               {store_socket(writer->replica->store), POLLIN, 0}};
    eventfd_t count;
    Time timeout = MIN(until_own_work(writer), until_next_check(writer));
    if (poll(sources, G_N_ELEMENTS(sources), (int)timeout) > 0 && sources[0].revents)
        eventfd_read(writer->wakeup, &count);
}

static void *writer_run(void *data)
{
    Writer *writer = data;
    Replica *replica = writer->replica;
    g_autoptr(GArray) batch = g_array_new(FALSE, FALSE, sizeof(Write));
    g_autoptr(GArray) readers = g_array_new(FALSE, FALSE, sizeof(Write));
    while (take_work(writer, batch, readers)) {
        gint64 taken_at = g_get_monotonic_time();
        bool behind = store_has_news(replica->store, &replica->head) || until_next_check(writer) == 0;
        /* Those who came before the database was lost are not kept for an attempt to connect. */
        bool worth_trying = replica->current || batch->len + readers->len == 0;
        if (worth_trying && (behind || readers->len > 0))
            replica_catch_up(replica);
        finish(readers, has_checked_since(writer, taken_at) ? WRITE_DONE : WRITE_UNAVAILABLE);
        call_roll(writer);
        if (batch->len > 0 || until_own_work(writer) == 0) {
            finish(batch, run_batch(writer, batch, taken_at));
            writer->nodes_missing = false;
        } else if (!behind && readers->len == 0) {
            await_work(writer);
        }
    }
    return NULL;
}

Writer *writer_start(const ControlSettings *settings, Replica *replica, Presence *presence,
                     const Leadership *leadership)
{
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){
        .wakeup = eventfd(0, EFD_CLOEXEC),
        .most_waiting = (guint)settings->most_queued_writes,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .waiting = g_array_new(FALSE, FALSE, sizeof(Write)),
        .readers = g_array_new(FALSE, FALSE, sizeof(Write)),
        .replica = replica,
        .leadership = leadership,
        .presence = presence,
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
    g_array_unref(writer->readers);
    g_free(writer);
}

void writer_submit(Writer *writer, Write write)
{
    pthread_mutex_lock(&writer->lock);
    GArray *line = write.run ? writer->waiting : writer->readers;
    guint ahead = line->len;
    bool full = write.run && ahead >= writer->most_waiting;
    bool taken = writer->replica->current && !writer->stopping && !full;
    if (taken)
        g_array_append_val(line, write);
    meters.queued_writes = writer->waiting->len;
    pthread_mutex_unlock(&writer->lock);

    if (!taken)
        write.done(full ? WRITE_OVERLOADED : WRITE_UNAVAILABLE, write.data);
    else if (ahead == 0)
        eventfd_write(writer->wakeup, 1);
}
