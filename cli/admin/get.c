#include "decode.h"
#include "remote.h"
#include "selector.h"
#include "subjects.h"

#define WATCH_SECONDS 50

typedef struct {
    char *selector;
    char *team;
    char *node_pool;
    char *state;
    char *output_name;
    gboolean watch;

    Client *client;
    Target target;
    char *route;
    Output output;
    Table table;
} Getting;

static void getting_clear(Getting *getting)
{
    g_free(getting->selector);
    g_free(getting->team);
    g_free(getting->node_pool);
    g_free(getting->state);
    g_free(getting->output_name);
    g_clear_pointer(&getting->client, client_free);
    target_clear(&getting->target);
    g_free(getting->route);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Getting, getting_clear)

static void print_items(Getting *getting, const json_t *items)
{
    size_t index;
    json_t *item;
    if (getting->output == OUTPUT_TABLE) {
        table_print(&getting->table, items);
        return;
    }
    json_array_foreach (items, index, item) {
        if (getting->output == OUTPUT_NAME) {
            show(PLAIN, "%s\n", text_at(item, "name"));
            continue;
        }
        g_print("%s", getting->output == OUTPUT_YAML ? "---\n" : "");
        output_print(getting->output, item);
    }
}

static int fetch_named(const Getting *getting, json_t **list)
{
    /* The revision comes first, so that a watch from it misses nothing. */
    g_autofree char *probe = g_strconcat("/v1/", getting->route, "?limit=1", NULL);
    int status = remote_call(getting->client, (Call){.path = probe}, list);
    json_object_del(*list, "nextCursor");
    json_array_clear(json_object_get(*list, "items"));
    FOR_EACH_POINTER (const char, name, getting->target.names) {
        json_t *object = NULL;
        status = status ? status : remote_get(getting->client, getting->route, name, &object);
        json_array_append_new(json_object_get(*list, "items"), object);
    }
    return status;
}

static int fetch(const Getting *getting, json_t **list)
{
    if (getting->target.names->len > 0)
        return fetch_named(getting, list);
    g_autoptr(GString) path = g_string_append(g_string_new("/v1/"), getting->route);
    query_add(path, "labelSelector", getting->selector);
    query_add(path, "team", getting->team);
    query_add(path, "nodePool", getting->node_pool);
    query_add(path, "state", getting->state);
    if (g_str_equal(getting->route, "usage"))
        return remote_call(getting->client, (Call){.path = path->str}, list);
    return (g_str_equal(getting->route, "events") ? remote_recent_events : remote_list)(getting->client,
                                                                                        path->str, list);
}

static bool has_labels(const char *selector_text, const json_t *document)
{
    g_auto(Problems) ignored = PROBLEMS_INIT;
    g_autoptr(Selector) selector = selector_parse(selector_text, &ignored);
    g_autoptr(Object) object = object_decode_any(document, FORM_PUBLIC, "", &ignored);
    return selector && object && selector_matches(selector, object->labels);
}

/* The server filters lists, but not events. */
static bool is_wanted(const Getting *getting, const json_t *object)
{
    GPtrArray *names = getting->target.names;
    const char *pool = text_at(object, *text_at(object, "nodePool") ? "nodePool" : "status.nodePool");
    return object &&
           (names->len == 0 ||
            g_ptr_array_find_with_equal_func(names, text_at(object, "name"), g_str_equal, NULL)) &&
           (!getting->team || g_str_equal(getting->team, text_at(object, "team"))) &&
           (!getting->node_pool || g_str_equal(getting->node_pool, pool)) &&
           (!getting->state || strcasestr(getting->state, text_at(object, "status.state"))) &&
           (!getting->selector || has_labels(getting->selector, object));
}

static void print_event(Getting *getting, json_t *event)
{
    json_t *after = json_object_get(event, "after");
    bool is_object = getting->target.subject->kind != KIND_COUNT;
    if (is_object && !is_wanted(getting, after) && !is_wanted(getting, json_object_get(event, "before")))
        return;
    if (is_object && !after) {
        complain("%s/%s deleted", text_at(event, "kind"), text_at(event, "name"));
        return;
    }
    /* An event lacks the status that is worked out on reading; it is there unless the object has changed
     * again. */
    g_autofree char *path = client_path(getting->route, text_at(event, "name"), "");
    g_auto(Reply) now = is_object ? client_call(getting->client, &(Call){.path = path}) : (Reply){0};
    bool current = json_equal(json_object_get(now.body, "revision"), json_object_get(event, "revision"));
    json_auto_t *row = json_pack("[O]", current ? now.body : is_object ? after : event);
    print_items(getting, row);
}

static int watch(Getting *getting, json_int_t after)
{
    Kind kind = getting->target.subject->kind;
    for (bool away = false;;) {
        g_autoptr(GString) path = g_string_new(NULL);
        g_string_printf(path, "/v1/events?wait=%d&after=%" JSON_INTEGER_FORMAT, WATCH_SECONDS, after);
        query_add(path, "kind", kind == KIND_COUNT ? NULL : KINDS[kind].name);
        g_auto(Reply) reply = client_call(getting->client, &(Call){.path = path->str});
        bool lost = reply.status == 0 || reply.status >= 500;
        if (reply.error && !(lost && away))
            complain("allot: %s%s", reply.error, lost ? "; trying again" : "");
        if ((away = lost)) {
            g_usleep(G_USEC_PER_SEC);
            continue;
        }
        const json_t *page = reply.body;
        int status = reply_exit_status(&reply);
        size_t index;
        json_t *event;
        json_array_foreach (json_object_get(page, "items"), index, event)
            print_event(getting, event);
        if (status != EXIT_OK || ferror(stdout))
            return status;
        after = json_integer_value(json_object_get(page, "nextAfter"));
    }
}

static int get(Getting *getting)
{
    const Subject *subject = getting->target.subject;
    getting->route = subject_route(subject);
    getting->table.columns = subject->columns;
    if (subject->kind == KIND_COUNT && getting->target.names->len > 0)
        return command_fail(EXIT_USAGE, "get %s takes no names", getting->route);
    if (getting->watch && g_str_equal(getting->route, "usage"))
        return command_fail(EXIT_USAGE, "usage cannot be watched; watch allocations instead");

    json_auto_t *list = NULL;
    int status = fetch(getting, &list);
    if (status != EXIT_OK)
        return status;
    const json_t *items = json_object_get(list, "items");
    if (!getting->watch && (getting->output == OUTPUT_JSON || getting->output == OUTPUT_YAML))
        output_print(getting->output, getting->target.names->len == 1 ? json_array_get(items, 0) : list);
    else if (json_array_size(items) > 0 || getting->watch)
        print_items(getting, items);
    else if (getting->output == OUTPUT_TABLE)
        complain("there are no %s%s", getting->route,
                 getting->selector || getting->team || getting->node_pool || getting->state ? " that match"
                                                                                            : "");
    return getting->watch ? watch(getting, json_integer_value(json_object_get(list, "revision"))) : EXIT_OK;
}

int command_get(int argc, char **argv)
{
    g_auto(Getting) getting = {0};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_STRING, &getting.output_name, "Print json, yaml or name", "FORMAT"},
        {"watch", 'w', 0, G_OPTION_ARG_NONE, &getting.watch, "Go on to print each change", NULL},
        {"selector", 'l', 0, G_OPTION_ARG_STRING, &getting.selector, "Only those with these labels",
         "SELECTOR"},
        {"team", 0, 0, G_OPTION_ARG_STRING, &getting.team, "Only this team's allocations or usage", "TEAM"},
        {"node-pool", 0, 0, G_OPTION_ARG_STRING, &getting.node_pool,
         "Only those in this pool; a waiter is in none yet", "POOL"},
        {"state", 0, 0, G_OPTION_ARG_STRING, &getting.state,
         "Only allocations in these states, ended ones too", "STATE,…"},
        {0},
    };
    const Usage usage = {
        .arguments = "KIND [NAME…]",
        .summary = "Lists objects of a kind, recent events, or usage. Kinds have short names: teams, pools, "
                   "specs, types.",
        .examples = "Examples:\n  allot get teams\n  allot get pool h100 -o yaml\n  allot get allocations "
                    "--team speech --watch",
        .entries = {entries},
    };
    getting.client = remote_open(usage, &argc, &argv);
    if (!getting.client || !output_read(getting.output_name, &getting.output))
        return EXIT_USAGE;
    getting.target = target_read(argc, argv);
    if (!getting.target.subject)
        return EXIT_USAGE;
    /* ALLOT_TEAM and ALLOT_NODE_POOL are set for other commands, and must not break the kinds that have no
     * such field. */
    Kind kind = getting.target.subject->kind;
    bool is_usage = getting.target.subject == subject_named("usage");
    if (kind != KIND_ALLOCATION && !is_usage && g_strcmp0(getting.team, g_getenv("ALLOT_TEAM")) == 0)
        g_clear_pointer(&getting.team, g_free);
    if (kind != KIND_ALLOCATION && kind != KIND_NODE && !is_usage &&
        g_strcmp0(getting.node_pool, g_getenv("ALLOT_NODE_POOL")) == 0)
        g_clear_pointer(&getting.node_pool, g_free);
    return get(&getting);
}
