#include "roster.h"

#include "json_out.h"

typedef struct {
    int64_t webhook_revision;
    char status[];
} StatusReport;

static GHashTable *name_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

News news_new(void)
{
    return (News){
        .names = {[KIND_WEBHOOK] = name_set_new(),
                  [KIND_NODE] = name_set_new(),
                  [KIND_NODE_POOL] = name_set_new()},
    };
}

void news_clear(News *news)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        g_clear_pointer(&news->names[kind], g_hash_table_unref);
}

Roster roster_new(void)
{
    return (Roster){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, endpoint_free), g_ptr_array_new(),
                    g_sequence_new(NULL), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void roster_clear(Roster *roster)
{
    g_hash_table_unref(roster->endpoints);
    g_ptr_array_unref(roster->for_events);
    g_sequence_free(roster->schedule);
    g_hash_table_unref(roster->reports);
}

static int sooner(const void *left, const void *right, G_GNUC_UNUSED void *data)
{
    return COMPARE(((const Endpoint *)left)->retry_at, ((const Endpoint *)right)->retry_at);
}

void roster_schedule(Roster *roster, Endpoint *endpoint)
{
    g_clear_pointer(&endpoint->scheduled, g_sequence_remove);
    if ((endpoint->policy_may_differ || endpoint->owed.length > 0) && !endpoint->attempt &&
        !endpoint_is_disabled(endpoint))
        endpoint->scheduled = g_sequence_insert_sorted(roster->schedule, endpoint, sooner, NULL);
}

Endpoint *roster_first(const Roster *roster)
{
    return g_sequence_is_empty(roster->schedule)
               ? NULL
               : g_sequence_get(g_sequence_get_begin_iter(roster->schedule));
}

static void follow_webhook(Roster *roster, const Fleet *fleet, const char *name)
{
    const Webhook *webhook = fleet_get(fleet, KIND_WEBHOOK, name);
    Endpoint *endpoint = g_hash_table_lookup(roster->endpoints, name);
    if (endpoint)
        g_ptr_array_remove_fast(roster->for_events, endpoint);
    if (!webhook) {
        g_hash_table_remove(roster->endpoints, name);
        return;
    }
    if (!endpoint || !g_str_equal(endpoint->webhook->meta.uid, webhook->meta.uid)) {
        endpoint = endpoint_new(webhook);
        g_hash_table_replace(roster->endpoints, g_strdup(name), endpoint);
    } else if (endpoint->webhook->meta.revision != webhook->meta.revision) {
        endpoint_restart(endpoint, webhook);
    }
    if (endpoint_wants_events(endpoint))
        g_ptr_array_add(roster->for_events, endpoint);
    roster_schedule(roster, endpoint);
}

static bool concerns(const News *news, const Endpoint *endpoint)
{
    const char *node = endpoint->webhook->node;
    return !endpoint_wants_events(endpoint) &&
           ((node && g_hash_table_contains(news->names[KIND_NODE], node)) ||
            (endpoint->pool && g_hash_table_contains(news->names[KIND_NODE_POOL], endpoint->pool)));
}

void roster_take_news(Roster *roster, const Fleet *fleet, const News *news)
{
    GHashTableIter each;
    void *name;
    void *value;
    if (news->everything)
        FOR_EACH_NODE (node, fleet_objects(fleet, KIND_WEBHOOK))
            follow_webhook(roster, fleet, g_tree_node_key(node));
    for (g_hash_table_iter_init(&each, news->names[KIND_WEBHOOK]);
         g_hash_table_iter_next(&each, &name, NULL);)
        follow_webhook(roster, fleet, name);

    if (!g_hash_table_size(news->names[KIND_NODE]) && !g_hash_table_size(news->names[KIND_NODE_POOL]))
        return;
    for (g_hash_table_iter_init(&each, roster->endpoints); g_hash_table_iter_next(&each, NULL, &value);) {
        Endpoint *endpoint = value;
        if (!endpoint->policy_may_differ && concerns(news, endpoint)) {
            endpoint->policy_may_differ = true;
            roster_schedule(roster, endpoint);
        }
    }
}

void roster_restore(Roster *roster, const GArray *progress)
{
    for (guint i = 0; i < progress->len; i++) {
        const WebhookProgress *saved = &g_array_index(progress, WebhookProgress, i);
        Endpoint *endpoint = g_hash_table_lookup(roster->endpoints, saved->name);
        if (!endpoint || !g_str_equal(endpoint->webhook->meta.uid, saved->uid))
            continue;
        endpoint->delivered_revision = endpoint->read_revision = saved->delivered_revision;
        endpoint->disabled_revision = saved->disabled_revision;
        roster_schedule(roster, endpoint);
    }
}

void roster_take_reports(Roster *roster, const GArray *progress)
{
    for (guint i = 0; i < progress->len; i++) {
        const WebhookProgress *saved = &g_array_index(progress, WebhookProgress, i);
        size_t size = strlen(saved->status) + 1;
        StatusReport *report = g_malloc(sizeof *report + size);
        report->webhook_revision = saved->webhook_revision;
        memcpy(report->status, saved->status, size);
        g_hash_table_replace(roster->reports, g_strdup(saved->name), report);
    }
}

void roster_forget_deleted(Roster *roster, const Fleet *fleet, const News *news)
{
    GHashTableIter each;
    void *name;
    for (g_hash_table_iter_init(&each, news->names[KIND_WEBHOOK]);
         g_hash_table_iter_next(&each, &name, NULL);)
        if (!fleet_get(fleet, KIND_WEBHOOK, name))
            g_hash_table_remove(roster->reports, name);
}

void roster_encode_status(const Roster *roster, GString *out, const Webhook *webhook)
{
    const Endpoint *endpoint = g_hash_table_lookup(roster->endpoints, webhook->meta.name);
    const StatusReport *report = g_hash_table_lookup(roster->reports, webhook->meta.name);
    if (endpoint && endpoint->webhook->meta.revision == webhook->meta.revision) {
        endpoint_encode_status(out, endpoint);
    } else if (report && report->webhook_revision == webhook->meta.revision) {
        g_string_append(out, report->status);
    } else {
        out_text(out, "state", "PENDING");
        out_integer(out, "failures", 0);
    }
}

GArray *roster_take_unsaved(Roster *roster)
{
    GArray *progress = webhook_progress_list_new();
    GHashTableIter each;
    void *value;
    for (g_hash_table_iter_init(&each, roster->endpoints); g_hash_table_iter_next(&each, NULL, &value);) {
        Endpoint *endpoint = value;
        if (!endpoint->unsaved)
            continue;
        const Object *webhook = &endpoint->webhook->meta;
        GString *status = g_string_new(NULL);
        endpoint_encode_status(status, endpoint);
        WebhookProgress row = {
            g_strdup(webhook->name),     g_strdup(webhook->uid), endpoint->delivered_revision,
            endpoint->disabled_revision, webhook->revision,      g_string_free(status, FALSE)};
        g_array_append_val(progress, row);
        /* Its status may yet change without an attempt. */
        endpoint->unsaved = endpoint->policy_may_differ;
    }
    return progress;
}
