#include "queries.h"

#include <pthread.h>

typedef struct {
    void (*run)(Store *store, void *data);
    void *data;
} Job;

/* GThreadPool would do, but ThreadSanitizer cannot see its locks. */
struct Queries {
    char *database_url;
    pthread_t *threads;
    int thread_count;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    GQueue jobs;
    bool stopping;
};

static Job *next_job(Queries *queries)
{
    pthread_mutex_lock(&queries->lock);
    while (g_queue_is_empty(&queries->jobs) && !queries->stopping)
        pthread_cond_wait(&queries->changed, &queries->lock);
    Job *job = g_queue_pop_head(&queries->jobs);
    pthread_mutex_unlock(&queries->lock);
    return job;
}

static void *serve_jobs(void *data)
{
    Queries *queries = data;
    g_autoptr(Store) store = store_new(queries->database_url);
    for (Job *job; (job = next_job(queries)); g_free(job))
        job->run(store, job->data);
    return NULL;
}

Queries *queries_start(const char *database_url, int threads)
{
    Queries *queries = g_new(Queries, 1);
    *queries = (Queries){.database_url = g_strdup(database_url),
                         .threads = g_new(pthread_t, (gsize)threads),
                         .thread_count = threads,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    for (int i = 0; i < queries->thread_count; i++)
        pthread_create(&queries->threads[i], NULL, serve_jobs, queries);
    return queries;
}

void queries_stop(Queries *queries)
{
    pthread_mutex_lock(&queries->lock);
    queries->stopping = true;
    pthread_cond_broadcast(&queries->changed);
    pthread_mutex_unlock(&queries->lock);
    for (int i = 0; i < queries->thread_count; i++)
        pthread_join(queries->threads[i], NULL);
    g_free(queries->database_url);
    g_free(queries->threads);
    g_free(queries);
}

guint queries_waiting(Queries *queries)
{
    pthread_mutex_lock(&queries->lock);
    guint waiting = queries->jobs.length;
    pthread_mutex_unlock(&queries->lock);
    return waiting;
}

void queries_submit(Queries *queries, void (*run)(Store *store, void *data), void *data)
{
    pthread_mutex_lock(&queries->lock);
    g_queue_push_tail(&queries->jobs, g_memdup2(&(Job){run, data}, sizeof(Job)));
    pthread_cond_signal(&queries->changed);
    pthread_mutex_unlock(&queries->lock);
}
