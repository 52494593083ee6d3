#include "admin_commands.h"
#include "decode.h"
#include "remote.h"
#include "resource_types.h"
#include "selector.h"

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
} GetOptions;

static void get_options_clear(GetOptions *options)
{
    g_free(options->selector);
    g_free(options->team);
    g_free(options->node_pool);
    g_free(options->state);
    g_free(options->output_name);
    g_clear_pointer(&options->client, client_free);
    target_clear(&options->target);
    g_free(options->route);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GetOptions, get_options_clear)

static void print_items(GetOptions *options, const json_t *items)
{
    size_t index;
    json_t *item;
    if (options->output == OUTPUT_TABLE) {
        table_print(&options->table, items);
        return;
    }
    json_array_foreach (items, index, item) {
        if (options->output == OUTPUT_NAME) {
            show(PLAIN, "%s\n", text_at(item, "name"));
            continue;
        }
        g_print("%s", options->output == OUTPUT_YAML ? "---\n" : "");
        output_print(options->output, item);
    }
}

static int fetch_named(const GetOptions *options, json_t **list)
{
    /* The revision comes first, so that a watch from it misses nothing. */
    g_autofree char *probe = g_strconcat("/v1/", options->route, "?limit=1", NULL);
    int status = remote_call(options->client, (Call){.path = probe}, list);
    json_object_del(*list, "nextCursor");
    json_array_clear(json_object_get(*list, "items"));
    FOR_EACH_POINTER (const char, name, options->target.names) {
        json_t *object = NULL;
        status = status ? status : remote_get(options->client, options->route, name, &object);
        json_array_append_new(json_object_get(*list, "items"), object);
    }
    return status;
}

static int fetch(const GetOptions *options, json_t **list)
{
    if (options->target.names->len > 0)
        return fetch_named(options, list);
    g_autoptr(GString) path = g_string_append(g_string_new("/v1/"), options->route);
    query_add(path, "labelSelector", options->selector);
    query_add(path, "team", options->team);
    query_add(path, "nodePool", options->node_pool);
    query_add(path, "state", options->state);
    if (g_str_equal(options->route, "usage"))
        return remote_call(options->client, (Call){.path = path->str}, list);
    return (g_str_equal(options->route, "events") ? remote_recent_events : remote_list)(options->client,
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
static bool is_wanted(const GetOptions *options, const json_t *object)
{
    GPtrArray *names = options->target.names;
    const char *pool = text_at(object, *text_at(object, "nodePool") ? "nodePool" : "status.nodePool");
    return object &&
           (names->len == 0 ||
            g_ptr_array_find_with_equal_func(names, text_at(object, "name"), g_str_equal, NULL)) &&
           (!options->team || g_str_equal(options->team, text_at(object, "team"))) &&
           (!options->node_pool || g_str_equal(options->node_pool, pool)) &&
           (!options->state || strcasestr(options->state, text_at(object, "status.state"))) &&
           (!options->selector || has_labels(options->selector, object));
}

static void print_event(GetOptions *options, json_t *event)
{
    json_t *after = json_object_get(event, "after");
    bool is_object = options->target.type->kind != KIND_COUNT;
    if (is_object && !is_wanted(options, after) && !is_wanted(options, json_object_get(event, "before")))
        return;
    if (is_object && !after) {
        print_error("%s/%s deleted", text_at(event, "kind"), text_at(event, "name"));
        return;
    }
    /* An event lacks the status that is worked out on reading; it is there unless the object has changed
     * again. */
    g_autofree char *path = client_path(options->route, text_at(event, "name"), "");
    g_auto(Reply) now = is_object ? client_call(options->client, &(Call){.path = path}) : (Reply){0};
    bool current = json_equal(json_object_get(now.body, "revision"), json_object_get(event, "revision"));
    json_auto_t *row = json_pack("[O]", current ? now.body : is_object ? after : event);
    print_items(options, row);
}

static int watch(GetOptions *options, json_int_t after)
{
    Kind kind = options->target.type->kind;
    for (bool was_unavailable = false;;) {
        g_autoptr(GString) path = g_string_new(NULL);
        g_string_printf(path, "/v1/events?wait=%d&after=%" JSON_INTEGER_FORMAT, WATCH_SECONDS, after);
        query_add(path, "kind", kind == KIND_COUNT ? NULL : KINDS[kind].name);
        g_auto(Reply) reply = client_call(options->client, &(Call){.path = path->str});
        bool is_unavailable = reply.status == 0 || reply.status >= 500;
        if (reply.error && !(is_unavailable && was_unavailable))
            print_error("allot: %s%s", reply.error, is_unavailable ? "; trying again" : "");
        if ((was_unavailable = is_unavailable)) {
            g_usleep(G_USEC_PER_SEC);
            continue;
        }
        const json_t *page = reply.body;
        int status = reply_exit_status(&reply);
        size_t index;
        json_t *event;
        json_array_foreach (json_object_get(page, "items"), index, event)
            print_event(options, event);
        if (status != EXIT_OK || ferror(stdout))
            return status;
        after = json_integer_value(json_object_get(page, "nextAfter"));
    }
}

static int get(GetOptions *options)
{
    const ResourceType *type = options->target.type;
    options->route = resource_type_route(type);
    options->table.columns = type->columns;
    if (type->kind == KIND_COUNT && options->target.names->len > 0)
        return command_fail(EXIT_USAGE, "get %s takes no names", options->route);
    if (options->watch && g_str_equal(options->route, "usage"))
        return command_fail(EXIT_USAGE, "usage cannot be watched; watch allocations instead");

    json_auto_t *list = NULL;
    int status = fetch(options, &list);
    if (status != EXIT_OK)
        return status;
    const json_t *items = json_object_get(list, "items");
    if (!options->watch && (options->output == OUTPUT_JSON || options->output == OUTPUT_YAML))
        output_print(options->output, options->target.names->len == 1 ? json_array_get(items, 0) : list);
    else if (json_array_size(items) > 0 || options->watch)
        print_items(options, items);
    else if (options->output == OUTPUT_TABLE)
        print_error("there are no %s%s", options->route,
                    options->selector || options->team || options->node_pool || options->state ? " that match"
                                                                                               : "");
    return options->watch ? watch(options, json_integer_value(json_object_get(list, "revision"))) : EXIT_OK;
}

int command_get(int argc, char **argv)
{
    g_auto(GetOptions) options = {0};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_STRING, &options.output_name, "Print json, yaml or name", "FORMAT"},
        {"watch", 'w', 0, G_OPTION_ARG_NONE, &options.watch, "Go on to print each change", NULL},
        {"selector", 'l', 0, G_OPTION_ARG_STRING, &options.selector, "Only those with these labels",
         "SELECTOR"},
        {"team", 0, 0, G_OPTION_ARG_STRING, &options.team, "Only this team's allocations or usage", "TEAM"},
        {"node-pool", 0, 0, G_OPTION_ARG_STRING, &options.node_pool,
         "Only those in this pool; a waiter is in none yet", "POOL"},
        {"state", 0, 0, G_OPTION_ARG_STRING, &options.state,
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
    options.client = remote_open(usage, &argc, &argv);
    if (!options.client || !output_read(options.output_name, &options.output))
        return EXIT_USAGE;
    options.target = target_read(argc, argv);
    if (!options.target.type)
        return EXIT_USAGE;
    /* ALLOT_TEAM and ALLOT_NODE_POOL are set for other commands, and must not break the kinds that have no
     * such field. */
    Kind kind = options.target.type->kind;
    bool is_usage = options.target.type == resource_type_named("usage");
    if (kind != KIND_ALLOCATION && !is_usage && g_strcmp0(options.team, g_getenv("ALLOT_TEAM")) == 0)
        g_clear_pointer(&options.team, g_free);
    if (kind != KIND_ALLOCATION && kind != KIND_NODE && !is_usage &&
        g_strcmp0(options.node_pool, g_getenv("ALLOT_NODE_POOL")) == 0)
        g_clear_pointer(&options.node_pool, g_free);
    return get(&options);
}
