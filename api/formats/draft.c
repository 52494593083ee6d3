#include "draft.h"

#include "bounds.h"
#include "encode.h"
#include "legal_name.h"

#define ORIGINAL_NAME "allot/original-name"
#define MOST_NAMES_LISTED 20

static bool check_option(Problems *problems, const char *parameter, const char *value)
{
    if (!value)
        return true;
    g_autofree char *name = legal_name("%s", value);
    if (name && strlen(value) <= MAX_NAME_LENGTH && g_utf8_validate(value, -1, NULL))
        return true;
    return problems_add(problems, "", "?%s= must be a name of at most %d characters, with a letter or digit",
                        parameter, MAX_NAME_LENGTH);
}

bool draft_begin(Draft *draft, const Fleet *fleet, const ImportOptions *options, Problems *problems)
{
    *draft = (Draft){
        .fleet = fleet,
        .options = options,
        .problems = problems,
        .cluster = legal_name("%s", options->cluster ? options->cluster : DEFAULT_CLUSTER),
        .declined = json_object(),
    };
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        draft->edited[kind] = json_object();
        draft->claimed[kind] = json_object();
    }
    bool usable = check_option(problems, "cluster", options->cluster);
    usable &= check_option(problems, "team", options->team);
    usable &= check_option(problems, "name", options->name);
    usable &= check_option(problems, "acceleratorType", options->accelerator_type);
    return usable;
}

/* One warning for a whole kind, so that a large import does not crowd out the warnings that matter more. */
static void report_made(const Draft *draft, Kind kind)
{
    g_autoptr(GString) names = g_string_new(NULL);
    size_t count = 0;
    const char *name;
    json_t *document;
    json_object_foreach (draft->edited[kind], name, document)
        if (!fleet_get(draft->fleet, kind, name) && count++ < MOST_NAMES_LISTED)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
    if (count > MOST_NAMES_LISTED)
        g_string_append_printf(names, " and %zu more", count - MOST_NAMES_LISTED);
    if (count > 0)
        problems_warn(draft->problems, "", "this import makes what is missing: %s%s %s", KINDS[kind].noun,
                      count == 1                    ? ""
                      : kind == KIND_PRIORITY_CLASS ? "es"
                                                    : "s",
                      names->str);
}

json_t *draft_finish(Draft *draft)
{
    json_auto_t *documents = json_array();
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const char *name;
        json_t *document;
        json_object_foreach (draft->edited[kind], name, document)
            json_array_append(documents, document);
    }
    if (json_array_size(documents) > MAX_APPLY_ITEMS)
        problems_add(draft->problems, "", "the file means %zu objects, but at most %d can be applied at once",
                     json_array_size(documents), MAX_APPLY_ITEMS);
    if (problems_any(draft->problems))
        return NULL;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        report_made(draft, kind);
    return json_incref(documents);
}

void draft_clear(Draft *draft)
{
    g_free(draft->cluster);
    g_free(draft->item);
    json_decref(draft->declined);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_decref(draft->documents[kind]);
        json_decref(draft->edited[kind]);
        json_decref(draft->claimed[kind]);
    }
}

json_t *draft_all(Draft *draft, Kind kind)
{
    if (!draft->documents[kind]) {
        draft->documents[kind] = json_object();
        FOR_EACH_NODE (node, fleet_objects(draft->fleet, kind))
            json_object_set_new(draft->documents[kind], g_tree_node_key(node),
                                object_document(g_tree_node_value(node)));
    }
    return draft->documents[kind];
}

const json_t *draft_find(Draft *draft, Kind kind, const char *name)
{
    return json_object_get(draft_all(draft, kind), name);
}

json_t *draft_edit(Draft *draft, Kind kind, const char *name)
{
    json_t *all = draft_all(draft, kind);
    if (!json_object_get(all, name))
        json_object_set_new(all, name, json_pack("{ss ss}", "kind", KINDS[kind].name, "name", name));
    json_t *document = json_object_get(all, name);
    json_object_set(draft->edited[kind], name, document);
    return document;
}

bool draft_claim(Draft *draft, Kind kind, const char *name, Part source)
{
    const char *first = member_text(draft->claimed[kind], name);
    if (first)
        return part_refuse(source, "this and %s would both be %s %s; rename one, or import them apart", first,
                           KINDS[kind].noun, name);
    member_set_text(draft->claimed[kind], name, source.pointer);
    return true;
}

json_t *draft_define(Draft *draft, Kind kind, const char *original, Part source)
{
    g_autofree char *name = legal_name("%s", original);
    if (!name) {
        part_refuse_value(source, "a name needs a letter from a to z or a digit");
        return NULL;
    }
    if (!draft_claim(draft, kind, name, source))
        return NULL;
    json_t *document = draft_edit(draft, kind, name);
    annotate_original_name(document, original);
    return document;
}

const char *said_or_supplied(Part source, const char *said, const char *parameter, const char *supplied)
{
    if (said && supplied && g_ascii_strcasecmp(said, supplied) != 0)
        part_warn(source, "?%s=%s is not used, since the file says %s", parameter, supplied, said);
    return said ? said : supplied;
}

void annotate(json_t *document, const char *key, Part id)
{
    size_t length = json_string_length(id.json);
    if (length > 0 && length <= MAX_TEXT_LENGTH)
        member_set_text(member_object(document, "annotations"), key, json_string_value(id.json));
}

void annotate_original_name(json_t *document, const char *original)
{
    if (!g_str_equal(original, member_text(document, "name")))
        member_set_text(member_object(document, "annotations"), ORIGINAL_NAME, original);
}
