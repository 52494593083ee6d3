#include "agenda.h"

#include <glib.h>
#include <pthread.h>

#define RETRY_MICROSECONDS (G_USEC_PER_SEC / 2)

typedef enum { USUAL, URGENT, FAILED, LINE_COUNT } Line;

typedef struct {
    char *key;
    GList link;
    GQueue *line; /* NULL while it is worked on */
    bool urgent;
    bool working_urgently;
    bool added_meanwhile;
    gint64 retry_at;
} Item;

struct Agenda {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    GHashTable *items;
    GQueue lines[LINE_COUNT];
    int urgent_under_way;
    bool paused;
    bool stopped;
};

Agenda *agenda_new(void)
{
    Agenda *agenda = g_new(Agenda, 1);
    *agenda = (Agenda){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), .paused = true};
    return agenda;
}

void agenda_free(Agenda *agenda)
{
    g_hash_table_unref(agenda->items);
    g_free(agenda);
}

static void move(Item *item, GQueue *line)
{
    if (item->line == line)
        return;
    if (item->line)
        g_queue_unlink(item->line, &item->link);
    if (line)
        g_queue_push_tail_link(line, &item->link);
    item->line = line;
}

void agenda_add(Agenda *agenda, const char *key, bool urgent)
{
    pthread_mutex_lock(&agenda->lock);
    Item *item = g_hash_table_lookup(agenda->items, key);
    bool under_way = item && !item->line;
    if (!item) {
        item = g_new(Item, 1);
        *item = (Item){.key = g_strdup(key), .link.data = item};
        g_hash_table_insert(agenda->items, item->key, item);
    }
    item->urgent |= urgent;
    item->added_meanwhile = under_way;
    if (!under_way)
        move(item, &agenda->lines[item->urgent ? URGENT : USUAL]);
    pthread_cond_signal(&agenda->changed);
    pthread_mutex_unlock(&agenda->lock);
}

static void set(Agenda *agenda, bool *flag, bool value)
{
    pthread_mutex_lock(&agenda->lock);
    *flag = value;
    pthread_cond_broadcast(&agenda->changed);
    pthread_mutex_unlock(&agenda->lock);
}

void agenda_set_paused(Agenda *agenda, bool paused)
{
    set(agenda, &agenda->paused, paused);
}

void agenda_stop(Agenda *agenda)
{
    set(agenda, &agenda->stopped, true);
}

bool agenda_is_paused(Agenda *agenda)
{
    pthread_mutex_lock(&agenda->lock);
    bool paused = agenda->paused;
    pthread_mutex_unlock(&agenda->lock);
    return paused;
}

static Item *next_item(Agenda *agenda, gint64 now)
{
    for (Item *failed; (failed = g_queue_peek_head(&agenda->lines[FAILED])) && failed->retry_at <= now;)
        move(failed, &agenda->lines[failed->urgent ? URGENT : USUAL]);
    bool only_urgent = agenda->lines[URGENT].length > 0 || agenda->urgent_under_way > 0;
    return agenda->paused ? NULL : g_queue_peek_head(&agenda->lines[only_urgent ? URGENT : USUAL]);
}

char *agenda_take(Agenda *agenda)
{
    pthread_mutex_lock(&agenda->lock);
    Item *item = NULL;
    while (!agenda->stopped && !(item = next_item(agenda, g_get_monotonic_time()))) {
        gint64 until = g_get_monotonic_time() + RETRY_MICROSECONDS;
        pthread_cond_clockwait(&agenda->changed, &agenda->lock, CLOCK_MONOTONIC,
                               &(struct timespec){until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000});
    }
    if (item) {
        move(item, NULL);
        item->working_urgently = item->urgent;
        agenda->urgent_under_way += item->urgent;
    }
    pthread_mutex_unlock(&agenda->lock);
    return item ? item->key : NULL;
}

void agenda_finish(Agenda *agenda, char *key, bool succeeded)
{
    pthread_mutex_lock(&agenda->lock);
    Item *item = g_hash_table_lookup(agenda->items, key);
    if (item->working_urgently && --agenda->urgent_under_way == 0)
        pthread_cond_broadcast(&agenda->changed);
    item->retry_at = g_get_monotonic_time() + RETRY_MICROSECONDS;
    if (item->added_meanwhile)
        move(item, &agenda->lines[item->urgent ? URGENT : USUAL]);
    else if (!succeeded)
        move(item, &agenda->lines[FAILED]);
    item->added_meanwhile = false;
    if (!item->line)
        g_hash_table_remove(agenda->items, key);
    pthread_mutex_unlock(&agenda->lock);
}
