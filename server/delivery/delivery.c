#include "delivery.h"

#include "json_out.h"
#include "meters.h"
#include "roster.h"
#include "thread.h"

#include <pthread.h>

/* An attempt counts against the window only while it is young, so receivers that hang do not hold up the
 * rest. */
#define WINDOW 256
#define YOUNG_FOR 100
#define MOST_IN_FLIGHT 4096
#define EVENTS_PER_READ 256
#define SAVE_INTERVAL SECOND

struct Delivery {
    Control *control;
    const Guard *guard;
    const char *ca_file;
    PolicyCache *policies;
    CURLM *multi;
    pthread_t thread;

    /* Guards all below. A thread that also reads the fleet takes that first. */
    pthread_mutex_t lock;
    pthread_cond_t query_done;
    News news;
    Roster roster;
    Head head; /* the roster knows of nothing later */
    int reloads;
    Time leads_since;
    int era;     /* counts the times that the roster was begun afresh */
    int queries; /* under way */
    Time progress_read_at;
    bool saving;
    Time saved_at;
    Time database_failed_at;
    bool stopping;

    int in_flight;
    int young;
    Time window_opened_at;
};

/* A read or write of the database on a webhook's behalf. */
typedef struct {
    Delivery *delivery;
    int era;
    Head head;
    char *name;
    int64_t after;
    GArray *rows;
} Errand;

static bool is_sending(const Delivery *delivery)
{
    return delivery->leads_since && delivery->progress_read_at;
}

static void send_errand(Delivery *delivery, void (*run)(Store *store, void *data), Errand errand)
{
    errand.delivery = delivery;
    errand.era = delivery->era;
    errand.head = delivery->head;
    delivery->queries++;
    workers_submit(control_workers(delivery->control, LANE_QUERIES), SYSTEM_ACTOR, run,
                   g_memdup2(&errand, sizeof errand));
}

/* Called with the lock held, which it gives up. */
static void finish_errand(Errand *errand, bool succeeded)
{
    Delivery *delivery = errand->delivery;
    if (!succeeded)
        delivery->database_failed_at = clock_now();
    delivery->queries--;
    curl_multi_wakeup(delivery->multi);
    pthread_cond_signal(&delivery->query_done);
    pthread_mutex_unlock(&delivery->lock);
    g_array_unref(errand->rows);
    g_free(errand->name);
    g_free(errand);
}

static void read_progress(Store *store, void *data)
{
    Errand *errand = data;
    Delivery *delivery = errand->delivery;
    Time now = clock_now();
    bool read = store_read_progress(store, ABS(now - errand->after) + 2 * SAVE_INTERVAL, errand->rows, NULL);
    pthread_mutex_lock(&delivery->lock);
    if (read && errand->era == delivery->era) {
        if (delivery->leads_since)
            roster_restore(&delivery->roster, errand->rows);
        else
            roster_take_reports(&delivery->roster, errand->rows);
        delivery->progress_read_at = now;
    }
    finish_errand(errand, read);
}

static void save_progress(Store *store, void *data)
{
    Errand *errand = data;
    Delivery *delivery = errand->delivery;
    bool saved = store_save_progress(store, &errand->head, errand->rows, NULL);
    pthread_mutex_lock(&delivery->lock);
    for (guint i = 0; !saved && i < errand->rows->len; i++) {
        Endpoint *endpoint = g_hash_table_lookup(delivery->roster.endpoints,
                                                 g_array_index(errand->rows, WebhookProgress, i).name);
        if (endpoint)
            endpoint->unsaved = true;
    }
    delivery->saving = false;
    finish_errand(errand, saved);
}

static void read_events(Store *store, void *data)
{
    Errand *errand = data;
    Delivery *delivery = errand->delivery;
    guint count = (guint)MIN(EVENTS_PER_READ, errand->head.revision - errand->after);
    bool read = control_read_changes(delivery->control, store, errand->after, count, errand->rows) &&
                errand->rows->len > 0;
    pthread_mutex_lock(&delivery->lock);
    Endpoint *endpoint =
        errand->era == delivery->era ? g_hash_table_lookup(delivery->roster.endpoints, errand->name) : NULL;
    if (endpoint)
        endpoint->reading = false;
    if (read && endpoint && endpoint_wants_events(endpoint) && endpoint->read_revision == errand->after) {
        endpoint_owe_events(endpoint, errand->rows);
        roster_schedule(&delivery->roster, endpoint);
    }
    finish_errand(errand, read);
}

static void start_saving(Delivery *delivery, Time now)
{
    g_autoptr(GArray) unsaved = roster_take_unsaved(&delivery->roster);
    delivery->saved_at = now;
    delivery->saving = unsaved->len > 0;
    if (delivery->saving)
        send_errand(delivery, save_progress, (Errand){.rows = g_steal_pointer(&unsaved)});
}

static void send_errands(Delivery *delivery, const Fleet *fleet, Time now)
{
    if (ABS(now - delivery->database_failed_at) < SECOND)
        return;
    if (!is_sending(delivery)) {
        if (delivery->queries == 0 && ABS(now - delivery->progress_read_at) >= SAVE_INTERVAL)
            send_errand(delivery, read_progress,
                        (Errand){.after = delivery->progress_read_at, .rows = webhook_progress_list_new()});
        return;
    }
    if (!delivery->saving && ABS(now - delivery->saved_at) >= SAVE_INTERVAL)
        start_saving(delivery, now);
    FOR_EACH_POINTER (Endpoint, endpoint, delivery->roster.for_events) {
        if (endpoint->reading || endpoint->owed.length > 0 ||
            endpoint->read_revision >= fleet_revision(fleet))
            continue;
        endpoint->reading = true;
        send_errand(delivery, read_events,
                    (Errand){.name = g_strdup(endpoint->webhook->meta.name),
                             .after = endpoint->read_revision,
                             .rows = changes_new()});
    }
}

/* Returns how long to sleep if nothing happens. */
static Time start_attempts(Delivery *delivery, const Fleet *fleet, Time now)
{
    if (ABS(now - delivery->window_opened_at) >= YOUNG_FOR) {
        delivery->window_opened_at = now;
        delivery->young = 0;
    }
    for (Endpoint *endpoint; is_sending(delivery) && (endpoint = roster_first(&delivery->roster));) {
        if (endpoint->retry_at > now)
            return endpoint->retry_at - now;
        if (delivery->young >= WINDOW || delivery->in_flight >= MOST_IN_FLIGHT)
            return YOUNG_FOR / 4;
        if (endpoint->policy_may_differ)
            endpoint_owe_policy(endpoint, fleet, delivery->policies, now);
        const Message *message = g_queue_peek_head(&endpoint->owed);
        if (message) {
            endpoint->attempt = attempt_start(delivery->multi, endpoint->webhook, message, delivery->guard,
                                              delivery->ca_file, endpoint);
            delivery->young++;
            delivery->in_flight++;
        }
        roster_schedule(&delivery->roster, endpoint);
    }
    return SAVE_INTERVAL;
}

static void collect_results(Delivery *delivery, Time now)
{
    int left = 0;
    for (CURLMsg *done; (done = curl_multi_info_read(delivery->multi, &left));) {
        char *owner = NULL;
        curl_easy_getinfo(done->easy_handle, CURLINFO_PRIVATE, &owner);
        Endpoint *endpoint = (Endpoint *)(void *)owner;
        AttemptResult result = attempt_result(endpoint->attempt, done->data.result);
        g_clear_pointer(&endpoint->attempt, attempt_free);
        meters.deliveries[!result.error]++;
        endpoint_note_result(endpoint, result, now);
        roster_schedule(&delivery->roster, endpoint);
        delivery->young = MAX(0, delivery->young - 1);
    }
}

/* After a takeover or a reload, only the database knows what receivers have. */
static void begin_era(Delivery *delivery, Time leads_since)
{
    roster_clear(&delivery->roster);
    delivery->roster = roster_new();
    delivery->leads_since = leads_since;
    delivery->era++;
    delivery->progress_read_at = 0;
    delivery->news.everything = true;
}

/* Returns how long to sleep, or −1 to stop. */
static Time take_turn(Delivery *delivery)
{
    Time now = clock_now();
    /* The fleet is held first, so that it has all that the news speaks of. */
    g_auto(Reading) reading = view_read(control_view(delivery->control));
    pthread_mutex_lock(&delivery->lock);
    collect_results(delivery, now);
    Time leads_since = control_leads_since(delivery->control);
    if (reading.reloads != delivery->reloads || leads_since != delivery->leads_since)
        begin_era(delivery, leads_since);
    delivery->reloads = reading.reloads;
    delivery->head = *reading.head;

    g_auto(News) news = delivery->news;
    delivery->news = news_new();
    if (leads_since)
        roster_take_news(&delivery->roster, reading.fleet, &news);
    else
        roster_forget_deleted(&delivery->roster, reading.fleet, &news);
    send_errands(delivery, reading.fleet, now);
    Time pause = delivery->stopping ? -1 : start_attempts(delivery, reading.fleet, now);
    pthread_mutex_unlock(&delivery->lock);
    return MIN(pause, SAVE_INTERVAL / 2);
}

static void *deliver(void *data)
{
    Delivery *delivery = data;
    for (Time pause; (pause = take_turn(delivery)) >= 0;) {
        curl_multi_poll(delivery->multi, NULL, 0, (int)pause, NULL);
        /* A server that was frozen must not finish sending what its successor has since replaced. */
        if (control_leads_since(delivery->control) == delivery->leads_since)
            curl_multi_perform(delivery->multi, &delivery->in_flight);
    }
    return NULL;
}

static void hear(const GArray *topics, G_GNUC_UNUSED const GArray *changes, void *data)
{
    Delivery *delivery = data;
    pthread_mutex_lock(&delivery->lock);
    bool concerned = !topics || delivery->roster.for_events->len > 0;
    for (guint i = 0; topics && i < topics->len; i++) {
        const Topic *topic = &g_array_index(topics, Topic, i);
        if (delivery->news.names[topic->kind]) {
            g_hash_table_add(delivery->news.names[topic->kind], g_strdup(topic->name));
            concerned = true;
        }
    }
    pthread_mutex_unlock(&delivery->lock);
    if (concerned)
        curl_multi_wakeup(delivery->multi);
}

Delivery *delivery_start(Control *control, const Guard *guard, const char *ca_file, PolicyCache *policies)
{
    Delivery *delivery = g_new(Delivery, 1);
    *delivery = (Delivery){
        .control = control,
        .guard = guard,
        .ca_file = ca_file,
        .policies = policies,
        .multi = curl_multi_init(),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .query_done = PTHREAD_COND_INITIALIZER,
        .news = news_new(),
        .roster = roster_new(),
    };
    view_listen(control_view(control), hear, delivery);
    delivery->thread = thread_start("delivery", deliver, delivery);
    return delivery;
}

static void await_errands(Delivery *delivery)
{
    while (delivery->queries > 0)
        pthread_cond_wait(&delivery->query_done, &delivery->lock);
}

void delivery_stop(Delivery *delivery)
{
    view_unlisten(control_view(delivery->control), delivery);
    pthread_mutex_lock(&delivery->lock);
    delivery->stopping = true;
    pthread_mutex_unlock(&delivery->lock);
    curl_multi_wakeup(delivery->multi);
    pthread_join(delivery->thread, NULL);

    pthread_mutex_lock(&delivery->lock);
    await_errands(delivery);
    if (is_sending(delivery))
        start_saving(delivery, clock_now());
    await_errands(delivery);
    pthread_mutex_unlock(&delivery->lock);

    roster_clear(&delivery->roster);
    news_clear(&delivery->news);
    curl_multi_cleanup(delivery->multi);
    g_free(delivery);
}

void delivery_encode_status(Delivery *delivery, GString *out, const Webhook *webhook)
{
    pthread_mutex_lock(&delivery->lock);
    roster_encode_status(&delivery->roster, out, webhook);
    pthread_mutex_unlock(&delivery->lock);
}

static void summarize(G_GNUC_UNUSED void *name, void *value, void *data)
{
    Endpoint *endpoint = value;
    DeliverySummary *summary = data;
    const Message *owed = endpoint_is_disabled(endpoint) ? NULL : g_queue_peek_head(&endpoint->owed);
    Time lag = owed ? clock_now() - owed->owed_since : 0;
    summary->webhooks[endpoint_state(endpoint)]++;
    summary->lag = MAX(summary->lag, lag);
}

DeliverySummary delivery_summarize(Delivery *delivery)
{
    DeliverySummary summary = {0};
    pthread_mutex_lock(&delivery->lock);
    g_hash_table_foreach(delivery->roster.endpoints, summarize, &summary);
    pthread_mutex_unlock(&delivery->lock);
    return summary;
}
