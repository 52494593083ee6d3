#include "changes.h"

#include "encode.h"
#include "terminal.h"

void changes_print(const json_t *answer, bool dry_run)
{
    const json_t *changes = json_object_get(answer, "changes");
    size_t index;
    json_t *change;
    json_array_foreach (changes, index, change) {
        show(PLAIN, "%s/%s %s%s\n", text_at(change, "kind"), text_at(change, "name"),
             text_at(change, "action"), dry_run ? " (dry run)" : "");
        if (!dry_run && *text_at(change, "secret"))
            show(PLAIN, "  its secret, shown this once: %s\n", text_at(change, "secret"));
    }
    if (json_array_size(changes) == 0)
        show(PLAIN, "nothing changed\n");
}

static void flatten(json_t *fields, const char *path, json_t *value)
{
    const char *key;
    json_t *inner;
    json_object_foreach (value, key, inner) {
        g_autofree char *longer = g_strconcat(path, *path ? "." : "", key, NULL);
        flatten(fields, longer, inner);
    }
    if (json_object_size(value) == 0 && *path)
        json_object_set(fields, path, value);
}

/* Path → value, for what a user can write of an object. */
static json_t *fields_of(const json_t *document)
{
    json_t *fields = json_object();
    g_auto(Problems) ignored = PROBLEMS_INIT;
    g_autoptr(Object) object = document ? object_decode_any(document, FORM_PUBLIC, "", &ignored) : NULL;
    json_auto_t *written = object ? object_document(object) : NULL;
    json_object_del(written, "kind");
    json_object_del(written, "name");
    flatten(fields, "", written);
    return fields;
}

static void print_fields(const json_t *before, const json_t *after)
{
    const char *path;
    json_t *value;
    json_object_foreach ((json_t *)after, path, value) {
        const json_t *earlier = json_object_get(before, path);
        g_autofree char *was = value_brief(earlier);
        g_autofree char *is = value_brief(value);
        if (!earlier)
            show(GREEN, "  + %s: %s\n", path, is);
        else if (!json_equal(earlier, value))
            show(YELLOW, "  ~ %s: %s -> %s\n", path, was, is);
    }
    json_object_foreach ((json_t *)before, path, value) {
        g_autofree char *was = value_brief(value);
        if (!json_object_get(after, path))
            show(RED, "  - %s: %s\n", path, was);
    }
}

void changes_print_fields(const json_t *answer)
{
    size_t index;
    json_t *change;
    json_array_foreach (json_object_get(answer, "changes"), index, change) {
        const json_t *was = json_object_get(change, "before");
        const json_t *is = json_object_get(change, "after");
        show(BOLD, "%s %s/%s\n",
             !was ? "+"
             : is ? "~"
                  : "-",
             text_at(change, "kind"), text_at(change, "name"));
        json_auto_t *before = fields_of(was);
        json_auto_t *after = fields_of(is);
        if (is)
            print_fields(before, after);
    }
}

static char *describe_quota_field(const json_t *quota, const char *path)
{
    const json_t *amount = value_at(quota, path);
    return !quota ? g_strdup("none") : amount ? value_brief(amount) : g_strdup("unlimited");
}

static void print_quota(const json_t *quota)
{
    static const char *const FIELDS[][2] = {
        {"guaranteed.gpu", "guaranteed GPUs"},
        {"limit.gpu", "limit"},
        {"strategy", "strategy"},
        {"guaranteed.cpu", "guaranteed cpu"},
        {"limit.cpu", "cpu limit"},
        {"guaranteed.memory", "guaranteed memory"},
        {"limit.memory", "memory limit"},
        {"guaranteed.slots", "guaranteed slots"},
    };
    const json_t *before = json_object_get(quota, "before");
    const json_t *after = json_object_get(quota, "after");
    g_autoptr(GString) differences = g_string_new(NULL);
    /* Slots follow GPUs, so they are shown only if nothing else changes; one that comes or goes shows only
     * its GPUs. */
    for (size_t i = 0; i < (before && after ? G_N_ELEMENTS(FIELDS) - (differences->len > 0) : 2); i++) {
        g_autofree char *was = describe_quota_field(before, FIELDS[i][0]);
        g_autofree char *is = describe_quota_field(after, FIELDS[i][0]);
        if (!g_str_equal(was, is))
            g_string_append_printf(differences, "%s %s %s -> %s", differences->len ? "," : ":", FIELDS[i][1],
                                   was, is);
    }
    show(PLAIN, "  %s in %s%s\n", text_at(quota, "team"), text_at(quota, "nodePool"), differences->str);
}

static void print_allocations(const json_t *impact, const char *key, Colour colour, const char *verb)
{
    size_t index;
    json_t *allocation;
    json_array_foreach (json_object_get(impact, key), index, allocation)
        show(colour, "  %s of %s would %s in %s\n", text_at(allocation, "name"), text_at(allocation, "team"),
             verb, text_at(allocation, "nodePool"));
}

static void print_excess(const json_t *entry)
{
    static const char *const UNITS[][2] = {{"gpu", "GPUs"}, {"cpu", "cores"}, {"memory", "bytes of memory"}};
    const json_t *used = json_object_get(entry, "used");
    const json_t *limits = value_at(entry, "after.limit");
    size_t over = 0;
    for (size_t i = G_N_ELEMENTS(UNITS); i-- > 0;) {
        const json_t *limit = json_object_get(limits, UNITS[i][0]);
        if (limit && json_number_value(json_object_get(used, UNITS[i][0])) > json_number_value(limit))
            over = i;
    }
    g_autofree char *held = value_brief(json_object_get(used, UNITS[over][0]));
    g_autofree char *limit = value_brief(json_object_get(limits, UNITS[over][0]));
    show(RED, "  %s would be over its limit in %s: it holds %s %s, with a limit of %s\n",
         text_at(entry, "team"), text_at(entry, "nodePool"), held, UNITS[over][1], limit);
}

void impact_print(const json_t *answer)
{
    const json_t *impact = json_object_get(answer, "impact");
    if (!impact)
        return;
    show(BOLD, "\nImpact\n");
    size_t index;
    json_t *entry;
    json_array_foreach (json_object_get(impact, "quotas"), index, entry)
        print_quota(entry);
    json_array_foreach (json_object_get(impact, "overLimit"), index, entry)
        if (!json_is_true(json_object_get(entry, "alreadyOver")))
            print_excess(entry);
    print_allocations(impact, "admitted", GREEN, "be admitted");
    print_allocations(impact, "reserved", YELLOW, "evict others to start");
    print_allocations(impact, "preempted", RED, "be evicted");
    if (json_is_true(json_object_get(impact, "incomplete")))
        show(YELLOW, "  the queue is too long to preview in full, so more may start or be evicted\n");
    json_int_t nodes = json_integer_value(json_object_get(impact, "nodesWithNewPolicy"));
    show(PLAIN, "  %" JSON_INTEGER_FORMAT " %s would get a new policy\n", nodes,
         nodes == 1 ? "node" : "nodes");
}
