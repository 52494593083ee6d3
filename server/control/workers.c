#include "workers.h"

#include "lock.h"
#include "thread.h"

typedef struct {
    Job job;
    void *data;
} Task;

typedef struct {
    char *name;
    GQueue tasks;
    int running;
} Caller;

DECLARE_LOCK(lock);
struct Workers {
    char *database_url;
    pthread_t *threads;
    int thread_count;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    GHashTable *callers GUARDED_BY(lock); /* by name, those with tasks that wait or run */
    GQueue turns GUARDED_BY(lock);        /* those with tasks that wait, next first */
    guint waiting GUARDED_BY(lock);
    int running GUARDED_BY(lock);
    bool stopping GUARDED_BY(lock);
};

static Caller *take_turn(Workers *workers) REQUIRES(lock)
{
    for (GList *link = workers->turns.head; link; link = link->next) {
        Caller *caller = link->data;
        if (caller->running > 0 && workers->running + 1 == workers->thread_count)
            continue;
        g_queue_delete_link(&workers->turns, link);
        if (caller->tasks.length > 1)
            g_queue_push_tail(&workers->turns, caller);
        return caller;
    }
    return NULL;
}

/* Gives up the lock meanwhile. */
static void run_task(Workers *workers, Caller *caller, Store *store) REQUIRES(lock)
{
    g_autofree Task *task = g_queue_pop_head(&caller->tasks);
    workers->waiting--;
    workers->running++;
    caller->running++;
    if (workers->waiting > 0)
        pthread_cond_signal(&workers->changed);
    UNLOCK(workers, lock);
    task->job(store, task->data);
    LOCK(workers, lock);
    workers->running--;
    if (--caller->running == 0 && caller->tasks.length == 0)
        g_hash_table_remove(workers->callers, caller->name);
}

static void *work(void *data)
{
    Workers *workers = data;
    g_autoptr(Store) store = store_new(workers->database_url);
    LOCK(workers, lock);
    while (!workers->stopping || workers->waiting > 0) {
        Caller *caller = take_turn(workers);
        if (caller)
            run_task(workers, caller, store);
        else
            pthread_cond_wait(&workers->changed, &workers->lock);
    }
    pthread_cond_broadcast(&workers->changed);
    UNLOCK(workers, lock);
    return NULL;
}

Workers *workers_start(const char *name, const char *database_url, int threads)
{
    Workers *workers = g_new(Workers, 1);
    *workers = (Workers){.database_url = g_strdup(database_url),
                         .threads = g_new(pthread_t, (gsize)threads),
                         .thread_count = threads,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER,
                         .callers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    for (int i = 0; i < threads; i++)
        workers->threads[i] = thread_start(name, work, workers);
    return workers;
}

void workers_stop(Workers *workers) NO_LOCK_ANALYSIS
{
    LOCK(workers, lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->changed);
    UNLOCK(workers, lock);
    for (int i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    g_hash_table_unref(workers->callers);
    g_free(workers->database_url);
    g_free(workers->threads);
    g_free(workers);
}

guint workers_waiting(Workers *workers, const char *caller)
{
    LOCK(workers, lock);
    const Caller *known = caller ? g_hash_table_lookup(workers->callers, caller) : NULL;
    guint waiting = !caller ? workers->waiting : known ? known->tasks.length : 0;
    UNLOCK(workers, lock);
    return waiting;
}

void workers_submit(Workers *workers, const char *caller, Job job, void *data)
{
    LOCK(workers, lock);
    Caller *known = g_hash_table_lookup(workers->callers, caller);
    if (!known) {
        known = g_memdup2(&(Caller){.name = g_strdup(caller)}, sizeof *known);
        g_hash_table_insert(workers->callers, known->name, known);
    }
    if (known->tasks.length == 0)
        g_queue_push_tail(&workers->turns, known);
    g_queue_push_tail(&known->tasks, g_memdup2(&(Task){job, data}, sizeof(Task)));
    workers->waiting++;
    pthread_cond_signal(&workers->changed);
    UNLOCK(workers, lock);
}
