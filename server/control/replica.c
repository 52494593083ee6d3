#include "replica.h"

#include "clock.h"
#include "metrics.h"

#include <poll.h>

/* A silence this long means that the process was frozen, and no client could reach it. */
#define FROZEN_AFTER_MICROSECONDS (3L * G_USEC_PER_SEC)
#define TURN_POLL_MILLISECONDS 2

enum { WRITERS, READERS, FLEETS };

Replica *replica_open(const char *database_url, bool sets_clock, GError **error)
{
    g_autoptr(Store) store = store_new(database_url);
    Head head;
    Fleet *fleets[FLEETS];
    if (!store_check_url(database_url, error) || !store_migrate(store, error) ||
        !clock_start(store, sets_clock, error) || !store_load(store, &head, fleets, FLEETS, error))
        return NULL;
    Replica *replica = g_new(Replica, 1);
    *replica = (Replica){.store = g_steal_pointer(&store),
                         .fleet = fleets[WRITERS],
                         .head = head,
                         .view = view_new(fleets[READERS], &head),
                         .reachable_since = clock_now(),
                         .current = true,
                         .error_lock = PTHREAD_MUTEX_INITIALIZER};
    return replica;
}

void replica_free(Replica *replica) NO_LOCK_ANALYSIS
{
    store_free(replica->store);
    fleet_free(replica->fleet);
    view_free(replica->view);
    g_free(replica->last_error);
    g_free(replica);
}

char *replica_last_error(Replica *replica)
{
    LOCK(replica, error_lock);
    char *last_error = g_strdup(replica->last_error);
    UNLOCK(replica, error_lock);
    return last_error;
}

static bool note_database_result(Replica *replica, const GError *error)
{
    bool outdated = error && (error->code == STORE_NEWER || replica->outdated);
    if (error && (replica->current || outdated != replica->outdated))
        g_warning("%s; reads go on from memory, and writes are refused", error->message);
    if (!error && !replica->current)
        g_message("the database is back");
    if (error || !replica->current) {
        LOCK(replica, error_lock);
        text_set(&replica->last_error, error ? error->message : NULL);
        UNLOCK(replica, error_lock);
    }
    if (!replica->current || g_get_monotonic_time() - replica->checked_at > FROZEN_AFTER_MICROSECONDS)
        replica->reachable_since = clock_now();
    replica->outdated = outdated;
    replica->current = !error;
    replica->checked_at = g_get_monotonic_time();
    return !error;
}

static void reload(Replica *replica, GError **error)
{
    gint64 asked_at = g_get_monotonic_time();
    Fleet *fleets[FLEETS];
    if (!store_load(replica->store, &replica->head, fleets, FLEETS, error))
        return;
    g_warning("the database was restored, or its log has been trimmed past this server; went from revision "
              "%" G_GINT64_FORMAT " to its %" G_GINT64_FORMAT,
              fleet_revision(replica->fleet), replica->head.revision);
    fleet_free(replica->fleet);
    replica->fleet = fleets[WRITERS];
    /* Renewals and heartbeats may have been lost with the rest. */
    replica->reachable_since = clock_now();
    view_replace(replica->view, fleets[READERS], &replica->head, asked_at);
}

bool replica_catch_up(Replica *replica)
{
    gint64 asked_at = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) changes = changes_new();
    if (store_listen(replica->store, &error) && store_prepare_commits(replica->store, &error) &&
        store_follow(replica->store, replica->fleet, &replica->head, changes, &error)) {
        for (guint i = 0; i < changes->len; i++)
            fleet_apply(replica->fleet, &g_array_index(changes, Change, i));
        fleet_refresh(replica->fleet, NULL);
        view_publish(replica->view, changes, &replica->head, asked_at);
    } else if (error->code == STORE_DIVERGED) {
        g_clear_error(&error);
        reload(replica, &error);
    }
    /* A newer schema can make the queries themselves fail. */
    g_autoptr(GError) cause = NULL;
    if (error && error->code == STORE_REFUSED && !store_check_format(replica->store, &cause) &&
        cause->code == STORE_NEWER)
        return note_database_result(replica, cause);
    return note_database_result(replica, error);
}

static void measure(const GArray *changes, gint64 microseconds)
{
    histogram_add(&metrics.commits, microseconds);
    UsageInterval interval;
    for (guint i = 0; i < changes->len; i++)
        if (usage_interval_ended_by(&g_array_index(changes, Change, i), &interval) && interval.lost != ABSENT)
            metrics.preemptions++;
}

CommitResult replica_commit(Replica *replica, const GArray *changes, WaitCallback while_waiting)
{
    gint64 asked_at = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    g_auto(Reading) committed = view_read(replica->view);
    g_autoptr(GArray) rates = rate_changes(committed.fleet, replica->fleet, changes);
    /* Only this thread changes the readers' fleet, so the rates stay valid. */
    reading_end(&committed);
    if (store_commit(replica->store, &replica->head, changes, rates, while_waiting, &error)) {
        measure(changes, g_get_monotonic_time() - asked_at);
        note_database_result(replica, NULL);
        view_publish(replica->view, changes, &replica->head, asked_at);
        return COMMITTED;
    }
    metrics.commit_conflicts += error->code == STORE_CONFLICT;
    if (error->code == STORE_CONFLICT)
        return COMMIT_CONFLICT;
    note_database_result(replica, error);
    return error->code == STORE_UNAVAILABLE ? COMMIT_UNKNOWN : COMMIT_REFUSED;
}

void replica_await_turn(Replica *replica, int64_t milliseconds)
{
    g_autoptr(GError) error = NULL;
    for (bool first = false; store_ask_turn(replica->store, milliseconds, &first, &error) && !first;) {
        /* The commit of the server ahead is announced on the socket. */
        poll(&(struct pollfd){store_socket(replica->store), POLLIN, 0}, 1, TURN_POLL_MILLISECONDS);
    }
    if (error)
        note_database_result(replica, error);
}

void replica_give_up_turn(Replica *replica)
{
    store_ask_turn(replica->store, 0, &(bool){false}, NULL);
}
