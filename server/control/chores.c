#include "chores.h"

#include "reporting.h"
#include "thread.h"

#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define TIDY_INTERVAL (60L * G_USEC_PER_SEC)
#define CHANGES_WORTH_A_TRIM 1000

struct Chores {
    const ControlSettings *settings;
    Leadership *leadership;
    Presence *presence;
    const Replica *replica;
    Workers *queries;
    Store *store;
    pthread_t thread;
    int stop;
    _Atomic gint64 tidy_at;
    int64_t seen_revision;
    int64_t trimmed_revision;
};

static void tidy(Store *store, void *data)
{
    Chores *chores = data;
    g_autoptr(GError) error = NULL;
    bool more = false;
    if (!store_trim(store, &chores->settings->retention, clock_now(), &more, &error))
        g_warning("old events could not be trimmed: %s", error->message);
    bool summed = false;
    if (!error && !reporting_sum_day(chores->replica->view, store, &summed, &error))
        g_warning("a day's usage could not be added up: %s", error->message);
    chores->tidy_at = more || summed ? 0 : g_get_monotonic_time() + TIDY_INTERVAL;
}

/* malloc would keep all that a burst of writes used. */
static void give_back_memory(Chores *chores)
{
    g_auto(Reading) reading = view_read(chores->replica->view);
    int64_t revision = fleet_revision(reading.fleet);
    reading_end(&reading);
    if (revision == chores->seen_revision &&
        ABS(revision - chores->trimmed_revision) >= CHANGES_WORTH_A_TRIM) {
        malloc_trim(0);
        chores->trimmed_revision = revision;
    }
    chores->seen_revision = revision;
}

static void do_round(Chores *chores)
{
    give_back_memory(chores);
    if (chores->replica->outdated) {
        leadership_resign(chores->leadership, chores->store);
        return;
    }
    leadership_seek(chores->leadership, chores->store);
    presence_exchange(chores->presence, chores->store);
    if (leadership_since(chores->leadership) && g_get_monotonic_time() >= chores->tidy_at) {
        chores->tidy_at = G_MAXINT64;
        workers_submit(chores->queries, SYSTEM_ACTOR, tidy, chores);
    }
}

static void *keep_doing(void *data)
{
    Chores *chores = data;
    while (poll(&(struct pollfd){chores->stop, POLLIN, 0}, 1, PRESENCE_EXCHANGE_MILLISECONDS) <= 0)
        do_round(chores);
    leadership_resign(chores->leadership, chores->store);
    return NULL;
}

Chores *chores_start(const ControlSettings *settings, Leadership *leadership, Presence *presence,
                     const Replica *replica, Workers *queries)
{
    Chores *chores = g_new(Chores, 1);
    *chores = (Chores){settings,
                       leadership,
                       presence,
                       replica,
                       queries,
                       store_new(settings->database_url),
                       .stop = eventfd(0, EFD_CLOEXEC)};
    do_round(chores);
    chores->thread = thread_start("chores", keep_doing, chores);
    return chores;
}

void chores_stop(Chores *chores)
{
    eventfd_write(chores->stop, 1);
    pthread_join(chores->thread, NULL);
}

void chores_free(Chores *chores)
{
    close(chores->stop);
    store_free(chores->store);
    g_free(chores);
}
