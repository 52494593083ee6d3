#include "held_requests.h"

#include "lock.h"
#include "thread.h"

#include <poll.h>

#define SWEEP_INTERVAL (2L * G_USEC_PER_SEC)
#define TURN_INTERVAL 1000L
#define TURNS_AT_ONCE 4
#define TURN_QUEUES 251

typedef struct {
    Kind kind;
    char *name;
    GQueue requests;
} Subscribers;

typedef struct {
    Suspension *suspension;
    int socket;
    gint64 *deadline;
    GSequenceIter *by_deadline;
    size_t topics;
    Subscribers *subscribers[MOST_TOPICS];
    GList links[MOST_TOPICS];
    EventWait events;
    GQueue *event_queue; /* NULL unless it waits for events */
    GList event_link;
} HeldRequest;

DECLARE_LOCK(lock);
struct HeldRequests {
    View *view;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    GHashTable *subscribers[KIND_COUNT] GUARDED_BY(lock); /* name → Subscribers */
    GQueue awaiting_events GUARDED_BY(lock);
    GQueue awaiting_turn[TURN_QUEUES] GUARDED_BY(lock); /* by a hash of the caller */
    size_t awaiting_turn_count GUARDED_BY(lock);
    size_t next_turn GUARDED_BY(lock);
    GSequence *by_deadline GUARDED_BY(lock);
    size_t suspended GUARDED_BY(lock);
    size_t most_held;
    bool released GUARDED_BY(lock);
    bool closed GUARDED_BY(lock);
};

static void subscribers_free(void *subscribers)
{
    g_free(((Subscribers *)subscribers)->name);
    g_free(subscribers);
}

static void resume(HeldRequests *held, Suspension *suspension) REQUIRES(lock)
{
    if (--suspension->reasons > 0)
        return;
    MHD_resume_connection(suspension->connection);
    if (--held->suspended == 0 && held->closed)
        pthread_cond_broadcast(&held->changed);
}

static void move_to(HeldRequests *held, HeldRequest *request, GQueue *queue) REQUIRES(lock)
{
    if (request->event_queue) {
        g_queue_unlink(request->event_queue, &request->event_link);
        held->awaiting_turn_count -= request->event_queue != &held->awaiting_events;
    }
    request->event_queue = queue;
    request->event_link.data = request;
    if (queue)
        g_queue_push_tail_link(queue, &request->event_link);
}

static void await_turn(HeldRequests *held, HeldRequest *request) REQUIRES(lock)
{
    move_to(held, request, &held->awaiting_turn[g_str_hash(request->events.caller) % TURN_QUEUES]);
    if (held->awaiting_turn_count++ == 0)
        pthread_cond_broadcast(&held->changed);
}

static HeldRequest *take_turn(HeldRequests *held) REQUIRES(lock)
{
    HeldRequest *request = NULL;
    while (!request)
        request = g_queue_peek_head(&held->awaiting_turn[held->next_turn++ % TURN_QUEUES]);
    return request;
}

static void wake(HeldRequests *held, HeldRequest *request) REQUIRES(lock)
{
    for (size_t i = 0; i < request->topics; i++) {
        Subscribers *subscribers = request->subscribers[i];
        g_queue_unlink(&subscribers->requests, &request->links[i]);
        if (g_queue_is_empty(&subscribers->requests))
            g_hash_table_remove(held->subscribers[subscribers->kind], subscribers->name);
    }
    g_sequence_remove(request->by_deadline);
    move_to(held, request, NULL);
    resume(held, request->suspension);
    g_free(request);
}

static HeldRequest *soonest(const HeldRequests *held) REQUIRES(lock)
{
    return g_sequence_is_empty(held->by_deadline)
               ? NULL
               : g_sequence_get(g_sequence_get_begin_iter(held->by_deadline));
}

static void wake_due(HeldRequests *held, gint64 now) REQUIRES(lock)
{
    for (HeldRequest *request; (request = soonest(held)) && *request->deadline <= now;)
        wake(held, request);
}

static void wake_subscribers(HeldRequests *held, Topic topic) REQUIRES(lock)
{
    for (Subscribers *subscribers;
         (subscribers = g_hash_table_lookup(held->subscribers[topic.kind], topic.name));)
        wake(held, g_queue_peek_head(&subscribers->requests));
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

static void on_events(HeldRequests *held, const GArray *changes) REQUIRES(lock)
{
    g_autoptr(GHashTable) by_name = types_by_name(changes);
    const EventTypes *all = g_hash_table_lookup(by_name, "");
    int64_t revision = g_array_index(changes, Change, changes->len - 1).revision;
    for (GList *link = held->awaiting_events.head, *next; link; link = next) {
        HeldRequest *request = link->data;
        next = link->next;
        const EventTypes *types =
            request->events.name ? g_hash_table_lookup(by_name, request->events.name) : all;
        if (types && *types & request->events.types)
            await_turn(held, request);
        else
            *request->events.cursor = MAX(*request->events.cursor, revision);
    }
}

static void on_change(const GArray *topics, const GArray *changes, void *data)
{
    HeldRequests *held = data;
    LOCK(held, lock);
    if (!topics)
        wake_due(held, G_MAXINT64);
    if (changes && held->awaiting_events.length > 0)
        on_events(held, changes);
    for (guint i = 0; topics && i < topics->len; i++)
        wake_subscribers(held, g_array_index(topics, Topic, i));
    UNLOCK(held, lock);
}

/* libmicrohttpd does not watch a suspended connection, so it would not see the client leave. */
static void wake_abandoned(HeldRequests *held) REQUIRES(lock)
{
    size_t count = (size_t)g_sequence_get_length(held->by_deadline);
    g_autofree struct pollfd *sockets = g_new(struct pollfd, count);
    g_autofree HeldRequest **requests = g_new(HeldRequest *, count);
    GSequenceIter *each = g_sequence_get_begin_iter(held->by_deadline);
    for (size_t i = 0; i < count; i++, each = g_sequence_iter_next(each)) {
        requests[i] = g_sequence_get(each);
        sockets[i] = (struct pollfd){requests[i]->socket, POLLRDHUP, 0};
    }
    if (count == 0 || poll(sockets, count, 0) <= 0)
        return;
    for (size_t i = 0; i < count; i++) {
        if (sockets[i].revents) {
            *requests[i]->deadline = 0;
            wake(held, requests[i]);
        }
    }
}

static void *wake_on_time(void *data)
{
    HeldRequests *held = data;
    gint64 next_sweep = 0;
    gint64 next_turns = 0;
    LOCK(held, lock);
    while (!held->closed) {
        gint64 now = g_get_monotonic_time();
        wake_due(held, now);
        if (now >= next_sweep) {
            wake_abandoned(held);
            next_sweep = now + SWEEP_INTERVAL;
        }
        if (now >= next_turns && held->awaiting_turn_count > 0) {
            for (int i = 0; i < TURNS_AT_ONCE && held->awaiting_turn_count > 0; i++)
                wake(held, take_turn(held));
            next_turns = now + TURN_INTERVAL;
        }
        gint64 until = soonest(held) ? MIN(next_sweep, *soonest(held)->deadline) : next_sweep;
        if (held->awaiting_turn_count > 0)
            until = MIN(until, next_turns);
        struct timespec time = {until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000};
        pthread_cond_timedwait(&held->changed, &held->lock, &time);
    }
    UNLOCK(held, lock);
    return NULL;
}

HeldRequests *held_requests_start(View *view, size_t most_held) NO_LOCK_ANALYSIS
{
    HeldRequests *held = g_new(HeldRequests, 1);
    *held = (HeldRequests){.view = view,
                           .most_held = most_held,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .by_deadline = g_sequence_new(NULL)};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&held->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    for (size_t i = 0; i < G_N_ELEMENTS(held->subscribers); i++)
        held->subscribers[i] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, subscribers_free);
    held->thread = thread_start("held requests", wake_on_time, held);
    view_listen(view, on_change, held);
    return held;
}

size_t held_requests_count(HeldRequests *held)
{
    LOCK(held, lock);
    size_t count = (size_t)g_sequence_get_length(held->by_deadline);
    UNLOCK(held, lock);
    return count;
}

bool held_requests_are_full(HeldRequests *held)
{
    return held_requests_count(held) >= held->most_held;
}

void held_requests_release(HeldRequests *held)
{
    view_unlisten(held->view, held);
    LOCK(held, lock);
    held->released = true;
    wake_due(held, G_MAXINT64);
    UNLOCK(held, lock);
}

void held_requests_close(HeldRequests *held)
{
    LOCK(held, lock);
    held->closed = true;
    pthread_cond_broadcast(&held->changed);
    while (held->suspended > 0)
        pthread_cond_wait(&held->changed, &held->lock);
    UNLOCK(held, lock);
    pthread_join(held->thread, NULL);
}

void held_requests_free(HeldRequests *held) NO_LOCK_ANALYSIS
{
    for (size_t i = 0; i < G_N_ELEMENTS(held->subscribers); i++)
        g_hash_table_unref(held->subscribers[i]);
    g_sequence_free(held->by_deadline);
    pthread_cond_destroy(&held->changed);
    g_free(held);
}

static bool suspend(HeldRequests *held, Suspension *suspension) REQUIRES(lock)
{
    if (held->closed)
        return false;
    if (suspension->reasons++ == 0) {
        held->suspended++;
        MHD_suspend_connection(suspension->connection);
    }
    return true;
}

bool held_requests_suspend(HeldRequests *held, Suspension *suspension)
{
    LOCK(held, lock);
    bool suspended = suspend(held, suspension);
    UNLOCK(held, lock);
    return suspended;
}

void held_requests_resume(HeldRequests *held, Suspension *suspension)
{
    LOCK(held, lock);
    resume(held, suspension);
    UNLOCK(held, lock);
}

static int sooner(const void *left, const void *right, G_GNUC_UNUSED void *data)
{
    return COMPARE(*((const HeldRequest *)left)->deadline, *((const HeldRequest *)right)->deadline);
}

static void subscribe(HeldRequests *held, HeldRequest *request, Topic topic) REQUIRES(lock)
{
    Subscribers *subscribers = g_hash_table_lookup(held->subscribers[topic.kind], topic.name);
    if (!subscribers) {
        subscribers =
            g_memdup2(&(Subscribers){topic.kind, g_strdup(topic.name), G_QUEUE_INIT}, sizeof *subscribers);
        g_hash_table_insert(held->subscribers[topic.kind], subscribers->name, subscribers);
    }
    request->subscribers[request->topics] = subscribers;
    request->links[request->topics].data = request;
    g_queue_push_tail_link(&subscribers->requests, &request->links[request->topics++]);
}

bool held_requests_await(HeldRequests *held, Suspension *suspension, const Topic *topics, size_t count,
                         const EventWait *events, gint64 *deadline)
{
    int socket =
        MHD_get_connection_info(suspension->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    LOCK(held, lock);
    bool suspended = !held->released && suspend(held, suspension);
    if (suspended) {
        HeldRequest *request = g_new(HeldRequest, 1);
        *request = (HeldRequest){.suspension = suspension, .socket = socket};
        request->deadline = deadline;
        for (size_t i = 0; i < count; i++)
            subscribe(held, request, topics[i]);
        if (events) {
            request->events = *events;
            if (events->is_behind)
                await_turn(held, request);
            else
                move_to(held, request, &held->awaiting_events);
        }
        request->by_deadline = g_sequence_insert_sorted(held->by_deadline, request, sooner, NULL);
        if (g_sequence_iter_is_begin(request->by_deadline))
            pthread_cond_broadcast(&held->changed);
    }
    UNLOCK(held, lock);
    return suspended;
}
