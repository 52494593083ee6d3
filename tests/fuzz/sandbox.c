#include "sandbox.h"

#include "decision_codec.h"
#include "edits_codec.h"
#include "encode.h"
#include "property.h"
#include "queue.h"
#include "world.h"
#include "yaml_out.h"

static const char FLEET[] =
    "- {kind: AcceleratorSpec, name: small, type: nvidia-l4, count: 2, driverVersion: 550.90.07}\n"
    "- {kind: SharingConfig, name: sliced, gpuSharingStrategy: TIME_SHARING, maxSharedClientsPerGpu: 4}\n"
    "- {kind: Cluster, name: east}\n"
    "- {kind: NodePool, name: p, acceleratorSpec: node, capacity: {gpu: 16}, instanceType: ml.p5.48xlarge}\n"
    "- {kind: NodePool, name: q, acceleratorSpec: small, sharingConfig: sliced, placement: true}\n"
    "- {kind: NodePool, name: r, acceleratorSpec: small, cluster: east}\n"
    "- {kind: Node, name: q1, nodePool: q}\n"
    "- {kind: PriorityClass, name: urgent, priority: 90}\n"
    "- {kind: TeamQuota, name: lab, resources: {p: {gpu: 16}, q: {gpu: 2}}}\n"
    "- {kind: TeamQuota, name: asr, parent: lab, resources: {p: {gpu: 8}, q: {gpu: 1}}}\n"
    "- {kind: TeamQuota, name: tts, parent: lab, resources: {p: {gpu: 4}}}\n"
    "- {kind: TeamQuota, name: web, resources: {r: {gpu: 2}}}\n";

static const World *origin(void)
{
    static World *world;
    if (!world) {
        world = world_new();
        world_apply(world, "%s", FLEET);
        world_ask(world, "borrows", "asr", 12, "");
        world_ask(world, "owns", "tts", 4, "");
        world_ask(world, "waits", "tts", 2, "");
        world_ask(world, "placed", "asr", 1, "nodePools: [q]");
    }
    return world;
}

Sandbox sandbox_open(void)
{
    Fleet *fleet = fleet_copy(origin()->fleet);
    return (Sandbox){fleet, transaction_begin(fleet, origin()->transaction.now, "fuzz")};
}

void sandbox_close(Sandbox *sandbox)
{
    transaction_clear(&sandbox->transaction);
    fleet_free(sandbox->fleet);
}

static json_t *parse(const char *text, size_t length, Syntax syntax)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_t *document = document_parse(text, length, syntax, &problems);
    require_explained(document != NULL, &problems);
    return document;
}

json_t *input_document(const uint8_t *data, size_t size)
{
    json_t *document = parse((const char *)data, size, SYNTAX_JSON);
    return document ? document : parse((const char *)data, size, SYNTAX_YAML);
}

static void require_reads_back(const Object *object, Form form)
{
    g_autoptr(GString) text = g_string_new(NULL);
    object_encode(text, NULL, object, form);
    json_auto_t *document = parse(text->str, text->len, SYNTAX_JSON);
    g_auto(Problems) problems = PROBLEMS_INIT;
    g_autoptr(Object) again = object_decode(object->kind, document, form, "", &problems);
    REQUIRE(!problems_any(&problems), "%s cannot be read back: %s", text->str, first_error(&problems));
    const Field *differs = record_difference(KINDS[object->kind].fields, object, again,
                                             form == FORM_STORED ? 0 : FIELD_RECORDED | FIELD_PRIVATE);
    REQUIRE(!differs, "%s reads back with another %s", text->str, differs->name);
}

static void require_described(const Fleet *fleet, const char *wanted, const char *what)
{
    g_autofree char *found = fleet_describe(fleet);
    REQUIRE(g_str_equal(found, wanted), "%s:\n%s\nis not\n%s", what, found, wanted);
}

/* What a restart needs: each change can be stored, and the objects alone give the same ledgers. */
static void settle(Sandbox *sandbox, guint mark)
{
    schedule(&sandbox->transaction);
    for (guint i = mark; i < transaction_mark(&sandbox->transaction); i++) {
        const Object *after = g_array_index(sandbox->transaction.changes, Change, i).after;
        if (after)
            require_reads_back(after, FORM_STORED);
        if (after && after->kind != KIND_ALLOCATION)
            require_reads_back(after, FORM_PUBLIC);
    }
    g_autoptr(Fleet) rebuilt = fleet_copy(sandbox->fleet);
    g_autofree char *wanted = fleet_describe(rebuilt);
    require_described(sandbox->fleet, wanted, "the fleet differs from one built anew");
}

bool sandbox_apply(Sandbox *sandbox, const json_t *document)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    g_autoptr(GArray) edits = edits_decode(document, &problems);
    g_autofree char *before = edits && edits->len ? fleet_describe(sandbox->fleet) : NULL;
    guint mark = transaction_mark(&sandbox->transaction);
    bool accepted = edits && configure(&sandbox->transaction, edits, &problems);
    require_explained(accepted, &problems);
    if (accepted) {
        settle(sandbox, mark);
        return true;
    }
    REQUIRE(transaction_mark(&sandbox->transaction) == mark, "a refused write left changes to commit");
    if (before)
        require_described(sandbox->fleet, before, "a refused write changed the fleet");
    return false;
}

void sandbox_reapply(Sandbox *sandbox, const json_t *document)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    g_autoptr(GArray) edits = edits_decode(document, &problems);
    guint mark = transaction_mark(&sandbox->transaction);
    REQUIRE(edits && configure(&sandbox->transaction, edits, &problems), "refused the second time: %s",
            first_error(&problems));
    if (transaction_mark(&sandbox->transaction) == mark)
        return;
    const Change *change = &g_array_index(sandbox->transaction.changes, Change, mark);
    g_autoptr(GString) both = g_string_new(NULL);
    if (change->before)
        object_encode(both, "before", change->before, FORM_PUBLIC);
    object_encode(both, "after", change_subject(change), FORM_PUBLIC);
    REQUIRE(false, "the second time made a change: %s", both->str);
}

void sandbox_allocate(Sandbox *sandbox, const json_t *document)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    g_autoptr(Allocation) request =
        (Allocation *)object_decode(KIND_ALLOCATION, document, FORM_PUBLIC, "", &problems);
    bool accepted = json_is_object(document) && demand_resolve(sandbox->fleet, request, &problems);
    require_explained(accepted, &problems);
    if (!accepted)
        return;

    text_set(&request->meta.name, "asked");
    g_auto(Decision) decision = decide(sandbox->fleet, request, sandbox->transaction.now);
    g_autoptr(GString) text = g_string_new(NULL);
    decision_encode(text, NULL, &decision);
    json_auto_t *answer = parse(text->str, text->len, SYNTAX_JSON);
    REQUIRE(answer, "this decision is not JSON: %s", text->str);
    guint mark = transaction_mark(&sandbox->transaction);
    if (allocation_submit(&sandbox->transaction, &decision))
        settle(sandbox, mark);
}

static void export_cluster(const Fleet *fleet, const Format *format, const Cluster *cluster)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_auto_t *document = format_export(format, &(ExportOptions){cluster, NULL}, fleet, &problems);
    require_explained(document != NULL, &problems);
    if (!document)
        return;
    g_autofree char *text =
        format_syntax(format) == SYNTAX_YAML ? yaml_write_documents(document) : json_dumps(document, 0);
    json_auto_t *read = text ? parse(text, strlen(text), format_syntax(format)) : NULL;
    REQUIRE(read, "this export cannot be read: %s", text);
}

void sandbox_export(const Sandbox *sandbox, const Format *format)
{
    FOR_EACH_NODE (node, fleet_objects(sandbox->fleet, KIND_CLUSTER))
        export_cluster(sandbox->fleet, format, g_tree_node_value(node));
}

const GPtrArray *all_formats(void)
{
    static GPtrArray *formats;
    if (!formats) {
        formats = g_ptr_array_new();
        g_autofree char *joined = format_names();
        g_auto(GStrv) names = g_strsplit(joined, ", ", -1);
        for (char **name = names; *name; name++)
            g_ptr_array_add(formats, (void *)format_named(*name));
    }
    return formats;
}
