#include "holds.h"

#include "thread.h"

#include <poll.h>
#include <pthread.h>

#define SWEEP_INTERVAL (2L * G_USEC_PER_SEC)
#define TURN_INTERVAL 1000L
#define TURNS_AT_ONCE 4
#define TURN_QUEUES 251

typedef struct {
    Kind kind;
    char *name;
    GQueue holds;
} Audience;

typedef struct {
    Suspension *suspension;
    int socket;
    gint64 *deadline;
    GSequenceIter *by_deadline;
    size_t topics;
    Audience *audiences[MOST_TOPICS];
    GList links[MOST_TOPICS];
    EventWait events;
    GQueue *event_queue; /* NULL unless it waits for events */
    GList event_link;
} Hold;

struct Holds {
    View *view;
    pthread_t clock;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    GHashTable *audiences[KIND_COUNT]; /* name → Audience */
    GQueue awaiting_events;
    GQueue awaiting_turn[TURN_QUEUES]; /* by a hash of the caller */
    size_t turns_owed;
    size_t next_turn;
    GSequence *by_deadline;
    size_t suspended;
    size_t most_held;
    bool released;
    bool closed;
};

static void audience_free(void *audience)
{
    g_free(((Audience *)audience)->name);
    g_free(audience);
}

static void resume(Holds *holds, Suspension *suspension)
{
    if (--suspension->reasons > 0)
        return;
    MHD_resume_connection(suspension->connection);
    if (--holds->suspended == 0 && holds->closed)
        pthread_cond_broadcast(&holds->changed);
}

static void move_to(Holds *holds, Hold *hold, GQueue *queue)
{
    if (hold->event_queue) {
        g_queue_unlink(hold->event_queue, &hold->event_link);
        holds->turns_owed -= hold->event_queue != &holds->awaiting_events;
    }
    hold->event_queue = queue;
    hold->event_link.data = hold;
    if (queue)
        g_queue_push_tail_link(queue, &hold->event_link);
}

static void await_turn(Holds *holds, Hold *hold)
{
    move_to(holds, hold, &holds->awaiting_turn[g_str_hash(hold->events.caller) % TURN_QUEUES]);
    if (holds->turns_owed++ == 0)
        pthread_cond_broadcast(&holds->changed);
}

static Hold *take_turn(Holds *holds)
{
    Hold *hold = NULL;
    while (!hold)
        hold = g_queue_peek_head(&holds->awaiting_turn[holds->next_turn++ % TURN_QUEUES]);
    return hold;
}

static void wake(Holds *holds, Hold *hold)
{
    for (size_t i = 0; i < hold->topics; i++) {
        Audience *audience = hold->audiences[i];
        g_queue_unlink(&audience->holds, &hold->links[i]);
        if (g_queue_is_empty(&audience->holds))
            g_hash_table_remove(holds->audiences[audience->kind], audience->name);
    }
    g_sequence_remove(hold->by_deadline);
    move_to(holds, hold, NULL);
    resume(holds, hold->suspension);
    g_free(hold);
}

static Hold *soonest(const Holds *holds)
{
    return g_sequence_is_empty(holds->by_deadline)
               ? NULL
               : g_sequence_get(g_sequence_get_begin_iter(holds->by_deadline));
}

static void wake_due(Holds *holds, gint64 now)
{
    for (Hold *hold; (hold = soonest(holds)) && *hold->deadline <= now;)
        wake(holds, hold);
}

static void wake_audience(Holds *holds, Topic topic)
{
    for (Audience *audience; (audience = g_hash_table_lookup(holds->audiences[topic.kind], topic.name));)
        wake(holds, g_queue_peek_head(&audience->holds));
}

/* Object's name → the EventTypes of its changes; under "", those of all. */
static GHashTable *types_by_name(const GArray *changes)
{
    GHashTable *by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        char *names[] = {"", change_subject(change)->name};
        for (size_t j = 0; j < G_N_ELEMENTS(names); j++) {
            EventTypes *types = g_hash_table_lookup(by_name, names[j]);
            if (!types)
                g_hash_table_insert(by_name, names[j], types = g_new0(EventTypes, 1));
            *types |= change_type(change);
        }
    }
    return by_name;
}

static void hear_events(Holds *holds, const GArray *changes)
{
    g_autoptr(GHashTable) by_name = types_by_name(changes);
    const EventTypes *all = g_hash_table_lookup(by_name, "");
    int64_t revision = g_array_index(changes, Change, changes->len - 1).revision;
    for (GList *link = holds->awaiting_events.head, *next; link; link = next) {
        Hold *hold = link->data;
        next = link->next;
        const EventTypes *types = hold->events.name ? g_hash_table_lookup(by_name, hold->events.name) : all;
        if (types && *types & hold->events.types)
            await_turn(holds, hold);
        else
            *hold->events.cursor = MAX(*hold->events.cursor, revision);
    }
}

static void hear(const GArray *topics, const GArray *changes, void *data)
{
    Holds *holds = data;
    pthread_mutex_lock(&holds->lock);
    if (!topics)
        wake_due(holds, G_MAXINT64);
    if (changes && holds->awaiting_events.length > 0)
        hear_events(holds, changes);
    for (guint i = 0; topics && i < topics->len; i++)
        wake_audience(holds, g_array_index(topics, Topic, i));
    pthread_mutex_unlock(&holds->lock);
}

/* libmicrohttpd does not watch a suspended connection, so it would not see the client leave. */
static void wake_abandoned(Holds *holds)
{
    size_t count = (size_t)g_sequence_get_length(holds->by_deadline);
    g_autofree struct pollfd *sockets = g_new(struct pollfd, count);
    g_autofree Hold **held = g_new(Hold *, count);
    GSequenceIter *each = g_sequence_get_begin_iter(holds->by_deadline);
    for (size_t i = 0; i < count; i++, each = g_sequence_iter_next(each)) {
        held[i] = g_sequence_get(each);
        sockets[i] = (struct pollfd){held[i]->socket, POLLRDHUP, 0};
    }
    if (count == 0 || poll(sockets, count, 0) <= 0)
        return;
    for (size_t i = 0; i < count; i++) {
        if (sockets[i].revents) {
            *held[i]->deadline = 0;
            wake(holds, held[i]);
        }
    }
}

static void *keep_time(void *data)
{
    Holds *holds = data;
    gint64 next_sweep = 0;
    gint64 next_turns = 0;
    pthread_mutex_lock(&holds->lock);
    while (!holds->closed) {
        gint64 now = g_get_monotonic_time();
        wake_due(holds, now);
        if (now >= next_sweep) {
            wake_abandoned(holds);
            next_sweep = now + SWEEP_INTERVAL;
        }
        if (now >= next_turns && holds->turns_owed > 0) {
            for (int i = 0; i < TURNS_AT_ONCE && holds->turns_owed > 0; i++)
                wake(holds, take_turn(holds));
            next_turns = now + TURN_INTERVAL;
        }
        gint64 until = soonest(holds) ? MIN(next_sweep, *soonest(holds)->deadline) : next_sweep;
        if (holds->turns_owed > 0)
            until = MIN(until, next_turns);
        struct timespec time = {until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000};
        pthread_cond_timedwait(&holds->changed, &holds->lock, &time);
    }
    pthread_mutex_unlock(&holds->lock);
    return NULL;
}

Holds *holds_start(View *view, size_t most_held)
{
    Holds *holds = g_new(Holds, 1);
    *holds = (Holds){.view = view,
                     .most_held = most_held,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .by_deadline = g_sequence_new(NULL)};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&holds->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    for (size_t i = 0; i < G_N_ELEMENTS(holds->audiences); i++)
        holds->audiences[i] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, audience_free);
    holds->clock = thread_start("holds", keep_time, holds);
    view_listen(view, hear, holds);
    return holds;
}

size_t holds_count(Holds *holds)
{
    pthread_mutex_lock(&holds->lock);
    size_t count = (size_t)g_sequence_get_length(holds->by_deadline);
    pthread_mutex_unlock(&holds->lock);
    return count;
}

bool holds_are_full(Holds *holds)
{
    return holds_count(holds) >= holds->most_held;
}

void holds_release(Holds *holds)
{
    view_unlisten(holds->view, holds);
    pthread_mutex_lock(&holds->lock);
    holds->released = true;
    wake_due(holds, G_MAXINT64);
    pthread_mutex_unlock(&holds->lock);
}

void holds_close(Holds *holds)
{
    pthread_mutex_lock(&holds->lock);
    holds->closed = true;
    pthread_cond_broadcast(&holds->changed);
    while (holds->suspended > 0)
        pthread_cond_wait(&holds->changed, &holds->lock);
    pthread_mutex_unlock(&holds->lock);
    pthread_join(holds->clock, NULL);
}

void holds_free(Holds *holds)
{
    for (size_t i = 0; i < G_N_ELEMENTS(holds->audiences); i++)
        g_hash_table_unref(holds->audiences[i]);
    g_sequence_free(holds->by_deadline);
    pthread_cond_destroy(&holds->changed);
    g_free(holds);
}

static bool suspend(Holds *holds, Suspension *suspension)
{
    if (holds->closed)
        return false;
    if (suspension->reasons++ == 0) {
        holds->suspended++;
        MHD_suspend_connection(suspension->connection);
    }
    return true;
}

bool holds_suspend(Holds *holds, Suspension *suspension)
{
    pthread_mutex_lock(&holds->lock);
    bool suspended = suspend(holds, suspension);
    pthread_mutex_unlock(&holds->lock);
    return suspended;
}

void holds_resume(Holds *holds, Suspension *suspension)
{
    pthread_mutex_lock(&holds->lock);
    resume(holds, suspension);
    pthread_mutex_unlock(&holds->lock);
}

static int sooner(const void *left, const void *right, G_GNUC_UNUSED void *data)
{
    return COMPARE(*((const Hold *)left)->deadline, *((const Hold *)right)->deadline);
}

static void join_audience(Holds *holds, Hold *hold, Topic topic)
{
    Audience *audience = g_hash_table_lookup(holds->audiences[topic.kind], topic.name);
    if (!audience) {
        audience = g_memdup2(&(Audience){topic.kind, g_strdup(topic.name), G_QUEUE_INIT}, sizeof *audience);
        g_hash_table_insert(holds->audiences[topic.kind], audience->name, audience);
    }
    hold->audiences[hold->topics] = audience;
    hold->links[hold->topics].data = hold;
    g_queue_push_tail_link(&audience->holds, &hold->links[hold->topics++]);
}

bool holds_await(Holds *holds, Suspension *suspension, const Topic *topics, size_t count,
                 const EventWait *events, gint64 *deadline)
{
    int socket =
        MHD_get_connection_info(suspension->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    pthread_mutex_lock(&holds->lock);
    bool suspended = !holds->released && suspend(holds, suspension);
    if (suspended) {
        Hold *hold = g_new(Hold, 1);
        *hold = (Hold){.suspension = suspension, .socket = socket};
        hold->deadline = deadline;
        for (size_t i = 0; i < count; i++)
            join_audience(holds, hold, topics[i]);
        if (events) {
            hold->events = *events;
            if (events->is_behind)
                await_turn(holds, hold);
            else
                move_to(holds, hold, &holds->awaiting_events);
        }
        hold->by_deadline = g_sequence_insert_sorted(holds->by_deadline, hold, sooner, NULL);
        if (g_sequence_iter_is_begin(hold->by_deadline))
            pthread_cond_broadcast(&holds->changed);
    }
    pthread_mutex_unlock(&holds->lock);
    return suspended;
}
