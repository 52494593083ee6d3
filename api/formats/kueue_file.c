#include "kueue_file.h"

#include "kueue_names.h"
#include "spelling.h"

static const char *const KIND_NAMES[KUEUE_KIND_COUNT] = {"ResourceFlavor", "Cohort", "ClusterQueue",
                                                         "LocalQueue", "WorkloadPriorityClass"};

static bool is_kueues(const json_t *document)
{
    const char *version = member_text(document, "apiVersion");
    return version && g_str_has_prefix(version, KUEUE_GROUP);
}

bool kueue_recognises(Part document)
{
    const json_t *items = json_object_get(document.json, "items");
    for (size_t i = 0; i < json_array_size(items); i++)
        if (is_kueues(json_array_get(items, i)))
            return true;
    return is_kueues(document.json);
}

static const char *required_text(Part part)
{
    const char *text = part_text(part);
    if (!text)
        part_refuse(part, "%s is required", part.name);
    return text;
}

static void read_flavor_quotas(KueueObject *object, Part quotas)
{
    PART_EXPECT_ONLY(quotas, "name", "resources");
    const char *flavor = required_text(part_get(quotas, "name"));
    Part resources = part_get(quotas, "resources");
    if (!resources.json)
        part_refuse(resources, "resources is required");
    for (size_t i = 0, count = part_count(resources); flavor && i < count; i++) {
        Part source = part_item(resources, i);
        PART_EXPECT_ONLY(source, "name", "nominalQuota", "borrowingLimit", "lendingLimit");
        KueueEntry entry = {flavor, required_text(part_get(source, "name")), source};
        if (entry.resource)
            g_ptr_array_add(object->entries, g_memdup2(&entry, sizeof entry));
    }
}

static void read_resource_groups(KueueObject *object)
{
    Part groups = part_get(object->spec, "resourceGroups");
    for (size_t i = 0, group_count = part_count(groups); i < group_count; i++) {
        Part group = part_item(groups, i);
        PART_EXPECT_ONLY(group, "coveredResources", "flavors");
        Part flavors = part_get(group, "flavors");
        for (size_t j = 0, count = part_count(flavors); j < count; j++)
            read_flavor_quotas(object, part_item(flavors, j));
    }
}

static void object_free(void *data)
{
    KueueObject *object = data;
    g_ptr_array_unref(object->entries);
    g_tree_unref(object->pool_quotas);
    g_free(object);
}

static void read_object(KueueFile *file, KueueKind kind, Part document)
{
    Part metadata = part_get(document, "metadata");
    Part name_source = part_get(metadata, "name");
    const char *name = required_text(name_source);
    if (!name)
        return;
    const KueueObject *first = kueue_find(file, kind, name);
    if (first) {
        part_refuse(name_source, "%s %s is defined twice: here and at %s", KIND_NAMES[kind], name,
                    first->document.pointer);
        return;
    }
    Part annotations = part_get(metadata, "annotations");
    const char *own_name = part_text(part_entry(annotations, NAME_ANNOTATION));
    /* In a copy that someone has renamed, the annotation is a leftover. */
    g_autofree char *exported_as = own_name ? kubernetes_name(own_name) : NULL;
    KueueObject *object = g_new(KueueObject, 1);
    *object = (KueueObject){
        .kind = kind,
        .name = name,
        .own_name = g_strcmp0(exported_as, name) == 0 ? own_name : name,
        .document = document,
        .name_source = name_source,
        .annotations = annotations,
        .spec = part_get(document, "spec"),
        .entries = g_ptr_array_new_with_free_func(g_free),
        .pool_quotas = tree_by_name(g_free),
    };
    g_ptr_array_add(file->objects[kind], object);
    if (kind != KUEUE_LOCAL_QUEUE)
        g_tree_insert(file->by_name[kind], (void *)name, object);
    if (kind == KUEUE_COHORT || kind == KUEUE_CLUSTER_QUEUE)
        read_resource_groups(object);
}

static void read_document(KueueFile *file, Part document)
{
    bool is_list = json_is_array(document.json);
    for (size_t i = 0; i < json_array_size(document.json); i++)
        read_document(file, part_item(document, i));
    if (is_list)
        return;
    if (json_is_array(json_object_get(document.json, "items"))) {
        read_document(file, part_entry(document, "items"));
        return;
    }
    Part kind_source = part_entry(document, "kind");
    const char *kind_name =
        is_kueues(document.json) ? required_text(kind_source) : member_text(document.json, "kind");
    KueueKind kind = 0;
    while (kind < KUEUE_KIND_COUNT && !(kind_name && spelled_alike(kind_name, KIND_NAMES[kind])))
        kind++;
    if (is_kueues(document.json) && kind < KUEUE_KIND_COUNT)
        read_object(file, kind, document);
    else if (is_kueues(document.json) && kind_name)
        part_warn(kind_source, "this %s is passed over: allot has nothing like it", kind_name);
    else if (kind < KUEUE_KIND_COUNT)
        part_warn(kind_source, "this %s is passed over: its apiVersion is not in " KUEUE_GROUP, kind_name);
}

KueueFile kueue_file_read(Draft *draft, Part documents)
{
    KueueFile file = {.draft = draft};
    for (KueueKind kind = 0; kind < KUEUE_KIND_COUNT; kind++) {
        file.objects[kind] = g_ptr_array_new_with_free_func(object_free);
        file.by_name[kind] = tree_by_name(NULL);
    }
    read_document(&file, documents);
    return file;
}

void kueue_file_clear(KueueFile *file)
{
    for (KueueKind kind = 0; kind < KUEUE_KIND_COUNT; kind++) {
        g_tree_unref(file->by_name[kind]);
        g_ptr_array_unref(file->objects[kind]);
    }
}

const KueueObject *kueue_find(const KueueFile *file, KueueKind kind, const char *name)
{
    return g_tree_lookup(file->by_name[kind], name);
}

const char *kueue_own_name(const KueueFile *file, KueueKind kind, const char *name)
{
    const KueueObject *object = kueue_find(file, kind, name);
    return object ? object->own_name : name;
}
