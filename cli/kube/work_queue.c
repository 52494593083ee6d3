#include "work_queue.h"

#include "lock.h"
#include "thread.h"

#include <glib.h>

typedef enum { USUAL, URGENT, FAILED, STAGE_COUNT } Stage;

typedef struct {
    char *key;
    GList link;
    GQueue *list; /* NULL while it is worked on */
    bool urgent;
    bool working_urgently;
    bool added_meanwhile;
} Item;

DECLARE_LOCK(lock);
struct WorkQueue {
    pthread_mutex_t lock;
    GHashTable *items GUARDED_BY(lock);
    GQueue lists[STAGE_COUNT] GUARDED_BY(lock);
    int under_way GUARDED_BY(lock);
    int urgent_under_way GUARDED_BY(lock);
    bool paused GUARDED_BY(lock);
    GThreadPool *pool GUARDED_BY(lock); /* NULL unless it is started */
    WorkFunction work;
    void *data;
};

WorkQueue *work_queue_new(void)
{
    WorkQueue *queue = g_new(WorkQueue, 1);
    *queue = (WorkQueue){PTHREAD_MUTEX_INITIALIZER,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), .paused = true};
    return queue;
}

void work_queue_free(WorkQueue *queue) NO_LOCK_ANALYSIS
{
    g_hash_table_unref(queue->items);
    g_free(queue);
}

static void move(Item *item, GQueue *list)
{
    if (item->list == list)
        return;
    if (item->list)
        g_queue_unlink(item->list, &item->link);
    if (list)
        g_queue_push_tail_link(list, &item->link);
    item->list = list;
}

static void enqueue(WorkQueue *queue, Item *item) REQUIRES(lock)
{
    move(item, &queue->lists[item->urgent ? URGENT : USUAL]);
}

/* The pool is given only what it can begin at once, since a pause or an urgent key could not hold back the
 * rest. */
static void dispatch(WorkQueue *queue) REQUIRES(lock)
{
    while (queue->pool && !queue->paused && queue->under_way < g_thread_pool_get_max_threads(queue->pool)) {
        bool only_urgent = queue->lists[URGENT].length > 0 || queue->urgent_under_way > 0;
        Item *item = g_queue_peek_head(&queue->lists[only_urgent ? URGENT : USUAL]);
        if (!item)
            return;
        move(item, NULL);
        item->working_urgently = item->urgent;
        queue->urgent_under_way += item->urgent;
        queue->under_way++;
        g_thread_pool_push(queue->pool, item, NULL);
    }
}

void work_queue_add(WorkQueue *queue, const char *key, bool urgent)
{
    LOCK(queue, lock);
    Item *item = g_hash_table_lookup(queue->items, key);
    bool under_way = item && !item->list;
    if (!item) {
        item = g_new(Item, 1);
        *item = (Item){.key = g_strdup(key), .link.data = item};
        g_hash_table_insert(queue->items, item->key, item);
    }
    item->urgent |= urgent;
    item->added_meanwhile = under_way;
    if (!under_way)
        enqueue(queue, item);
    dispatch(queue);
    UNLOCK(queue, lock);
}

void work_queue_set_paused(WorkQueue *queue, bool paused)
{
    LOCK(queue, lock);
    queue->paused = paused;
    dispatch(queue);
    UNLOCK(queue, lock);
}

bool work_queue_is_paused(WorkQueue *queue)
{
    LOCK(queue, lock);
    bool paused = queue->paused;
    UNLOCK(queue, lock);
    return paused;
}

static void work_on(void *task, void *data)
{
    Item *item = task;
    WorkQueue *queue = data;
    bool succeeded = queue->work(item->key, queue->data);

    LOCK(queue, lock);
    queue->under_way--;
    queue->urgent_under_way -= item->working_urgently;
    if (item->added_meanwhile)
        enqueue(queue, item);
    else if (!succeeded)
        move(item, &queue->lists[FAILED]);
    item->added_meanwhile = false;
    if (!item->list)
        g_hash_table_remove(queue->items, item->key);
    dispatch(queue);
    UNLOCK(queue, lock);
}

void work_queue_start(WorkQueue *queue, int threads, WorkFunction work, void *data)
{
    GThreadPool *pool = thread_pool_start("work queue", work_on, queue, threads);
    LOCK(queue, lock);
    queue->pool = pool;
    queue->work = work;
    queue->data = data;
    dispatch(queue);
    UNLOCK(queue, lock);
}

void work_queue_stop(WorkQueue *queue)
{
    LOCK(queue, lock);
    GThreadPool *pool = g_steal_pointer(&queue->pool);
    UNLOCK(queue, lock);
    thread_pool_stop(pool);
}

void work_queue_retry_failed(WorkQueue *queue)
{
    LOCK(queue, lock);
    for (Item *item; (item = g_queue_peek_head(&queue->lists[FAILED]));)
        enqueue(queue, item);
    dispatch(queue);
    UNLOCK(queue, lock);
}
