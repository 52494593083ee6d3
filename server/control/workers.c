#include "workers.h"

#include "lock.h"
#include "thread.h"

typedef struct {
    char *name;
    GQueue tasks;
    int running;
} Caller;

typedef struct {
    Job job;
    void *data;
    Caller *caller;
} Task;

DECLARE_LOCK(lock);
struct Workers {
    const char *name;
    GThreadPool *pool; /* is given a task only when a thread is free, since its own queue knows no turns */
    int thread_count;

    pthread_mutex_t lock;
    pthread_cond_t idle;
    GHashTable *callers GUARDED_BY(lock); /* by name, those with tasks that wait or run */
    GQueue turns GUARDED_BY(lock);        /* those with tasks that wait, next first */
    GQueue unused_stores GUARDED_BY(lock);
    guint waiting GUARDED_BY(lock);
    int running GUARDED_BY(lock);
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

static void start_tasks(Workers *workers) REQUIRES(lock)
{
    for (Caller *caller; workers->running < workers->thread_count && (caller = take_turn(workers));) {
        workers->waiting--;
        workers->running++;
        caller->running++;
        g_thread_pool_push(workers->pool, g_queue_pop_head(&caller->tasks), NULL);
    }
}

static void run_task(void *data, void *pool_data)
{
    g_autofree Task *task = data;
    Workers *workers = pool_data;
    LOCK(workers, lock);
    Store *store = g_queue_pop_head(&workers->unused_stores);
    UNLOCK(workers, lock);

    pthread_setname_np(pthread_self(), workers->name);
    task->job(store, task->data);

    LOCK(workers, lock);
    g_queue_push_head(&workers->unused_stores, store);
    workers->running--;
    if (--task->caller->running == 0 && task->caller->tasks.length == 0)
        g_hash_table_remove(workers->callers, task->caller->name);
    start_tasks(workers);
    if (workers->running == 0)
        pthread_cond_signal(&workers->idle);
    UNLOCK(workers, lock);
}

Workers *workers_start(const char *name, const char *database_url, int threads) NO_LOCK_ANALYSIS
{
    Workers *workers = g_new(Workers, 1);
    *workers = (Workers){.name = name,
                         .thread_count = threads,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .idle = PTHREAD_COND_INITIALIZER,
                         .callers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    for (int i = 0; i < threads; i++)
        g_queue_push_head(&workers->unused_stores, store_new(database_url));
    workers->pool = thread_pool_start(name, run_task, workers, threads);
    return workers;
}

void workers_stop(Workers *workers)
{
    LOCK(workers, lock);
    while (workers->running > 0)
        pthread_cond_wait(&workers->idle, &workers->lock);
    g_queue_clear_full(&workers->unused_stores, (GDestroyNotify)store_free);
    g_hash_table_unref(workers->callers);
    UNLOCK(workers, lock);
    thread_pool_stop(workers->pool);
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
    g_queue_push_tail(&known->tasks, g_memdup2(&(Task){job, data, known}, sizeof(Task)));
    workers->waiting++;
    start_tasks(workers);
    UNLOCK(workers, lock);
}
