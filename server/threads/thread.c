#include "thread.h"

#include <stdlib.h>

G_NORETURN static void give_up(const char *name, const char *cause)
{
    g_critical("cannot start the %s thread: %s", name, cause);
    _Exit(EXIT_FAILURE);
}

pthread_t thread_start(const char *name, void *(*run)(void *data), void *data)
{
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, run, data);
    if (failure)
        give_up(name, g_strerror(failure));
    pthread_setname_np(thread, name);
    return thread;
}

GThreadPool *thread_pool_start(const char *name, GFunc run, void *data, int threads)
{
    GError *error = NULL;
    GThreadPool *pool = g_thread_pool_new(run, data, threads, TRUE, &error);
    if (error)
        give_up(name, error->message);
    return pool;
}

void thread_pool_stop(GThreadPool *pool)
{
    /* A pool's threads cannot be joined, so they are left asleep. One that ended while the process exits
     * would free its OpenSSL state at the same time as OpenSSL's exit handler does. */
    g_thread_pool_set_max_unused_threads(-1);
    g_thread_pool_set_max_idle_time(0);
    g_thread_pool_free(pool, FALSE, TRUE);
}
