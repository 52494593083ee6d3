#include "work_queue.h"

#include "lock.h"

#include <glib.h>

#define RETRY_MICROSECONDS (G_USEC_PER_SEC / 2)

typedef enum { USUAL, URGENT, FAILED, STAGE_COUNT } Stage;

typedef struct {
    char *key;
    GList link;
    GQueue *list; /* NULL while it is worked on */
    bool urgent;
    bool working_urgently;
    bool added_meanwhile;
    gint64 retry_at;
} Item;

DECLARE_LOCK(lock);
struct WorkQueue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    GHashTable *items GUARDED_BY(lock);
    GQueue lists[STAGE_COUNT] GUARDED_BY(lock);
    int urgent_under_way GUARDED_BY(lock);
    bool paused GUARDED_BY(lock);
    bool stopped GUARDED_BY(lock);
};

WorkQueue *work_queue_new(void)
{
    WorkQueue *queue = g_new(WorkQueue, 1);
    *queue = (WorkQueue){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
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
        move(item, &queue->lists[item->urgent ? URGENT : USUAL]);
    pthread_cond_signal(&queue->changed);
    UNLOCK(queue, lock);
}

static void set(WorkQueue *queue, bool *flag, bool value)
{
    LOCK(queue, lock);
    *flag = value;
    pthread_cond_broadcast(&queue->changed);
    UNLOCK(queue, lock);
}

void work_queue_set_paused(WorkQueue *queue, bool paused)
{
    set(queue, &queue->paused, paused);
}

void work_queue_stop(WorkQueue *queue)
{
    set(queue, &queue->stopped, true);
}

bool work_queue_is_paused(WorkQueue *queue)
{
    LOCK(queue, lock);
    bool paused = queue->paused;
    UNLOCK(queue, lock);
    return paused;
}

static Item *next_item(WorkQueue *queue, gint64 now) REQUIRES(lock)
{
    for (Item *failed; (failed = g_queue_peek_head(&queue->lists[FAILED])) && failed->retry_at <= now;)
        move(failed, &queue->lists[failed->urgent ? URGENT : USUAL]);
    bool only_urgent = queue->lists[URGENT].length > 0 || queue->urgent_under_way > 0;
    return queue->paused ? NULL : g_queue_peek_head(&queue->lists[only_urgent ? URGENT : USUAL]);
}

char *work_queue_take(WorkQueue *queue)
{
    LOCK(queue, lock);
    Item *item = NULL;
    while (!queue->stopped && !(item = next_item(queue, g_get_monotonic_time()))) {
        gint64 until = g_get_monotonic_time() + RETRY_MICROSECONDS;
        pthread_cond_clockwait(&queue->changed, &queue->lock, CLOCK_MONOTONIC,
                               &(struct timespec){until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000});
    }
    if (item) {
        move(item, NULL);
        item->working_urgently = item->urgent;
        queue->urgent_under_way += item->urgent;
    }
    UNLOCK(queue, lock);
    return item ? item->key : NULL;
}

void work_queue_finish(WorkQueue *queue, char *key, bool succeeded)
{
    LOCK(queue, lock);
    Item *item = g_hash_table_lookup(queue->items, key);
    if (item->working_urgently && --queue->urgent_under_way == 0)
        pthread_cond_broadcast(&queue->changed);
    item->retry_at = g_get_monotonic_time() + RETRY_MICROSECONDS;
    if (item->added_meanwhile)
        move(item, &queue->lists[item->urgent ? URGENT : USUAL]);
    else if (!succeeded)
        move(item, &queue->lists[FAILED]);
    item->added_meanwhile = false;
    if (!item->list)
        g_hash_table_remove(queue->items, key);
    UNLOCK(queue, lock);
}
