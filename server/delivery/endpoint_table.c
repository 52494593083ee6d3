#include "endpoint_table.h"

#include "json_out.h"

typedef struct {
    int64_t webhook_revision;
    char status[];
} SavedStatus;

static GHashTable *name_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

ChangedNames changed_names_new(void)
{
    return (ChangedNames){
        .names = {[KIND_WEBHOOK] = name_set_new(),
                  [KIND_NODE] = name_set_new(),
                  [KIND_NODE_POOL] = name_set_new()},
    };
}

void changed_names_clear(ChangedNames *changed)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        g_clear_pointer(&changed->names[kind], g_hash_table_unref);
}

EndpointTable endpoint_table_new(void)
{
    return (EndpointTable){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, endpoint_free),
                           g_ptr_array_new(), g_sequence_new(NULL),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void endpoint_table_clear(EndpointTable *table)
{
    g_hash_table_unref(table->endpoints);
    g_ptr_array_unref(table->for_events);
    g_sequence_free(table->schedule);
    g_hash_table_unref(table->saved_statuses);
}

static int sooner(const void *left, const void *right, G_GNUC_UNUSED void *data)
{
    return COMPARE(((const Endpoint *)left)->retry_at, ((const Endpoint *)right)->retry_at);
}

void endpoint_table_schedule(EndpointTable *table, Endpoint *endpoint)
{
    g_clear_pointer(&endpoint->scheduled, g_sequence_remove);
    if ((endpoint->policy_may_differ || endpoint->owed.length > 0) && !endpoint->attempt &&
        !endpoint_is_disabled(endpoint))
        endpoint->scheduled = g_sequence_insert_sorted(table->schedule, endpoint, sooner, NULL);
}

Endpoint *endpoint_table_first(const EndpointTable *table)
{
    return g_sequence_is_empty(table->schedule) ? NULL
                                                : g_sequence_get(g_sequence_get_begin_iter(table->schedule));
}

static void follow_webhook(EndpointTable *table, const Fleet *fleet, const char *name)
{
    const Webhook *webhook = fleet_get(fleet, KIND_WEBHOOK, name);
    Endpoint *endpoint = g_hash_table_lookup(table->endpoints, name);
    if (endpoint)
        g_ptr_array_remove_fast(table->for_events, endpoint);
    if (!webhook) {
        g_hash_table_remove(table->endpoints, name);
        return;
    }
    if (!endpoint || !g_str_equal(endpoint->webhook->meta.uid, webhook->meta.uid)) {
        endpoint = endpoint_new(webhook);
        g_hash_table_replace(table->endpoints, g_strdup(name), endpoint);
    } else if (endpoint->webhook->meta.revision != webhook->meta.revision) {
        endpoint_restart(endpoint, webhook);
    }
    if (endpoint_wants_events(endpoint))
        g_ptr_array_add(table->for_events, endpoint);
    endpoint_table_schedule(table, endpoint);
}

static bool concerns(const ChangedNames *changed, const Endpoint *endpoint)
{
    const char *node = endpoint->webhook->node;
    return !endpoint_wants_events(endpoint) &&
           ((node && g_hash_table_contains(changed->names[KIND_NODE], node)) ||
            (endpoint->pool && g_hash_table_contains(changed->names[KIND_NODE_POOL], endpoint->pool)));
}

void endpoint_table_update(EndpointTable *table, const Fleet *fleet, const ChangedNames *changed)
{
    GHashTableIter each;
    void *name;
    void *value;
    if (changed->everything)
        FOR_EACH_NODE (node, fleet_objects(fleet, KIND_WEBHOOK))
            follow_webhook(table, fleet, g_tree_node_key(node));
    for (g_hash_table_iter_init(&each, changed->names[KIND_WEBHOOK]);
         g_hash_table_iter_next(&each, &name, NULL);)
        follow_webhook(table, fleet, name);

    if (!g_hash_table_size(changed->names[KIND_NODE]) && !g_hash_table_size(changed->names[KIND_NODE_POOL]))
        return;
    for (g_hash_table_iter_init(&each, table->endpoints); g_hash_table_iter_next(&each, NULL, &value);) {
        Endpoint *endpoint = value;
        if (!endpoint->policy_may_differ && concerns(changed, endpoint)) {
            endpoint->policy_may_differ = true;
            endpoint_table_schedule(table, endpoint);
        }
    }
}

void endpoint_table_restore(EndpointTable *table, const GArray *progress)
{
    for (guint i = 0; i < progress->len; i++) {
        const WebhookProgress *saved = &g_array_index(progress, WebhookProgress, i);
        Endpoint *endpoint = g_hash_table_lookup(table->endpoints, saved->name);
        if (!endpoint || !g_str_equal(endpoint->webhook->meta.uid, saved->uid))
            continue;
        endpoint->delivered_revision = endpoint->read_revision = saved->delivered_revision;
        endpoint->disabled_revision = saved->disabled_revision;
        endpoint_restore_status(endpoint, saved->status);
        endpoint_table_schedule(table, endpoint);
    }
}

void endpoint_table_set_saved_statuses(EndpointTable *table, const GArray *progress)
{
    for (guint i = 0; i < progress->len; i++) {
        const WebhookProgress *saved = &g_array_index(progress, WebhookProgress, i);
        size_t size = strlen(saved->status) + 1;
        SavedStatus *saved_status = g_malloc(sizeof *saved_status + size);
        saved_status->webhook_revision = saved->webhook_revision;
        memcpy(saved_status->status, saved->status, size);
        g_hash_table_replace(table->saved_statuses, g_strdup(saved->name), saved_status);
    }
}

void endpoint_table_forget_deleted(EndpointTable *table, const Fleet *fleet, const ChangedNames *changed)
{
    GHashTableIter each;
    void *name;
    for (g_hash_table_iter_init(&each, changed->names[KIND_WEBHOOK]);
         g_hash_table_iter_next(&each, &name, NULL);)
        if (!fleet_get(fleet, KIND_WEBHOOK, name))
            g_hash_table_remove(table->saved_statuses, name);
}

void endpoint_table_encode_status(const EndpointTable *table, GString *out, const Webhook *webhook)
{
    const Endpoint *endpoint = g_hash_table_lookup(table->endpoints, webhook->meta.name);
    const SavedStatus *saved_status = g_hash_table_lookup(table->saved_statuses, webhook->meta.name);
    if (endpoint && endpoint->webhook->meta.revision == webhook->meta.revision) {
        endpoint_encode_status(out, endpoint);
    } else if (saved_status && saved_status->webhook_revision == webhook->meta.revision) {
        g_string_append(out, saved_status->status);
    } else {
        out_text(out, "state", "PENDING");
        out_integer(out, "failures", 0);
    }
}

GArray *endpoint_table_take_unsaved(EndpointTable *table)
{
    GArray *progress = webhook_progress_list_new();
    GHashTableIter each;
    void *value;
    for (g_hash_table_iter_init(&each, table->endpoints); g_hash_table_iter_next(&each, NULL, &value);) {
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
