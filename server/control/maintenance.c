#include "maintenance.h"

#include "reporting.h"
#include "thread.h"

#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define TRIM_INTERVAL (60L * G_USEC_PER_SEC)
#define CHANGES_BEFORE_MALLOC_TRIM 1000

struct Maintenance {
    const ControlSettings *settings;
    Leadership *leadership;
    Heartbeats *heartbeats;
    const Replica *replica;
    Workers *queries;
    Store *store;
    pthread_t thread;
    int stop;
    _Atomic gint64 trim_at;
    int64_t seen_revision;
    int64_t malloc_trim_revision;
};

static void trim_and_sum(Store *store, void *data)
{
    Maintenance *maintenance = data;
    g_autoptr(GError) error = NULL;
    bool more = false;
    if (!store_trim(store, &maintenance->settings->retention, clock_now(), &more, &error))
        g_warning("old events could not be trimmed: %s", error->message);
    bool summed = false;
    if (!error && !reporting_sum_day(maintenance->replica->view, store, &summed, &error))
        g_warning("a day's usage could not be added up: %s", error->message);
    maintenance->trim_at = more || summed ? 0 : g_get_monotonic_time() + TRIM_INTERVAL;
}

/* malloc would keep all that a burst of writes used. */
static void give_back_memory(Maintenance *maintenance)
{
    g_auto(Reading) reading = view_read(maintenance->replica->view);
    int64_t revision = fleet_revision(reading.fleet);
    reading_end(&reading);
    if (revision == maintenance->seen_revision &&
        ABS(revision - maintenance->malloc_trim_revision) >= CHANGES_BEFORE_MALLOC_TRIM) {
        malloc_trim(0);
        maintenance->malloc_trim_revision = revision;
    }
    maintenance->seen_revision = revision;
}

static void run_once(Maintenance *maintenance)
{
    give_back_memory(maintenance);
    if (maintenance->replica->outdated) {
        leadership_resign(maintenance->leadership, maintenance->store);
        return;
    }
    leadership_try_acquire(maintenance->leadership, maintenance->store);
    heartbeats_exchange(maintenance->heartbeats, maintenance->store);
    if (leadership_since(maintenance->leadership) && g_get_monotonic_time() >= maintenance->trim_at) {
        maintenance->trim_at = G_MAXINT64;
        workers_submit(maintenance->queries, SYSTEM_ACTOR, trim_and_sum, maintenance);
    }
}

static void *maintenance_run(void *data)
{
    Maintenance *maintenance = data;
    while (poll(&(struct pollfd){maintenance->stop, POLLIN, 0}, 1, HEARTBEAT_EXCHANGE_MILLISECONDS) <= 0)
        run_once(maintenance);
    leadership_resign(maintenance->leadership, maintenance->store);
    return NULL;
}

Maintenance *maintenance_start(const ControlSettings *settings, Leadership *leadership,
                               Heartbeats *heartbeats, const Replica *replica, Workers *queries)
{
    Maintenance *maintenance = g_new(Maintenance, 1);
    *maintenance = (Maintenance){settings,
                                 leadership,
                                 heartbeats,
                                 replica,
                                 queries,
                                 store_new(settings->database_url),
                                 .stop = eventfd(0, EFD_CLOEXEC)};
    run_once(maintenance);
    maintenance->thread = thread_start("maintenance", maintenance_run, maintenance);
    return maintenance;
}

void maintenance_stop(Maintenance *maintenance)
{
    eventfd_write(maintenance->stop, 1);
    pthread_join(maintenance->thread, NULL);
}

void maintenance_free(Maintenance *maintenance)
{
    close(maintenance->stop);
    store_free(maintenance->store);
    g_free(maintenance);
}
