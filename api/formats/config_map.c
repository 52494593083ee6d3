#include "config_map.h"

#include "decode.h"
#include "spelling.h"
#include "yaml_out.h"

typedef struct {
    Part files;
    Part name;
    bool is_exported;
} ConfigMap;

static bool is_of_kind(Part document, const char *kind)
{
    const char *written = json_string_value(member_named(document.json, "kind"));
    return written && spelled_alike(written, kind);
}

/* What `kubectl get` prints for several objects. */
static bool is_list(Part document)
{
    return is_of_kind(document, "List") || is_of_kind(document, "ConfigMapList");
}

/* Unlike part_get, this is safe on a document of any shape. */
static Part look_for(Part object, const char *key)
{
    return PART_HAS(object, key) ? part_get(object, key) : part_entry(object, key);
}

static ConfigMap find_map(const ConfigTool *tool, Part document)
{
    if (is_of_kind(document, "ConfigMap")) {
        Part metadata = look_for(document, "metadata");
        const char *manager = member_text(look_for(metadata, "labels").json, MANAGED_BY);
        return (ConfigMap){look_for(document, "data"), look_for(metadata, "name"),
                           g_strcmp0(manager, MANAGER) == 0};
    }
    /* An umbrella chart keeps the operator's values under its name. */
    Part values = PART_HAS(document, "gpu-operator") ? look_for(document, "gpu-operator") : document;
    Part config = look_for(look_for(values, tool->helm_section), "config");
    if (config.json)
        return (ConfigMap){.files = look_for(config, "data"), .name = look_for(config, "name")};
    /* The device plugin's own chart. */
    config = look_for(values, "config");
    return (ConfigMap){.files = look_for(config, "map"), .name = look_for(config, "name")};
}

/* NULL if it does not parse. A file that is written in place, and not as text, is taken as it is. */
static json_t *parse_file(const json_t *file, Problems *problems)
{
    if (!json_is_string(file))
        return json_incref((json_t *)file);
    return document_parse(json_string_value(file), json_string_length(file), SYNTAX_YAML, problems);
}

static bool is_tools(const ConfigTool *tool, const json_t *file, const json_t *parsed)
{
    g_auto(Problems) ignored = PROBLEMS_INIT;
    if (parsed)
        return tool->recognises(part_root(parsed, &ignored));
    for (const char *const *word = tool->words; json_is_string(file) && *word; word++)
        if (strstr(json_string_value(file), *word))
            return true;
    return false;
}

static bool has_tools_file(const ConfigTool *tool, Part document)
{
    Part files = find_map(tool, document).files;
    const char *key;
    json_t *file;
    json_object_foreach ((json_t *)files.json, key, file) {
        g_auto(Problems) ignored = PROBLEMS_INIT;
        json_auto_t *parsed = parse_file(file, &ignored);
        if (is_tools(tool, file, parsed))
            return true;
    }
    return false;
}

bool config_map_holds(const ConfigTool *tool, Part document)
{
    g_auto(Problems) ignored = PROBLEMS_INIT;
    document.problems = &ignored;
    if (!is_list(document))
        return has_tools_file(tool, document) || tool->recognises(document);
    Part items = look_for(document, "items");
    for (size_t i = 0; i < json_array_size(items.json); i++)
        if (has_tools_file(tool, part_item(items, i)))
            return true;
    return false;
}

static void import_files(const ConfigTool *tool, Draft *draft, Part document, ConfigImport *import)
{
    ConfigMap map = find_map(tool, document);
    const char *key;
    json_t *file;
    json_object_foreach ((json_t *)map.files.json, key, file) {
        g_auto(Problems) faults = PROBLEMS_INIT;
        json_auto_t *parsed = parse_file(file, &faults);
        Part content = part_entry(map.files, key);
        if (!is_tools(tool, file, parsed)) {
            part_warn(content, "%.100s is not %s, so it is passed over", key, tool->subject);
        } else if (!parsed) {
            part_refuse(content, "in the text of %.100s, %s", key,
                        g_array_index(faults.errors, Problem, 0).detail);
        } else {
            content.json = parsed;
            import(draft, &(ConfigFile){content, key, map.name, map.is_exported});
        }
    }
}

void config_map_import(const ConfigTool *tool, Draft *draft, Part document, ConfigImport *import)
{
    if (is_list(document)) {
        Part items = part_get(document, "items");
        for (size_t i = 0; i < part_count(items); i++) {
            Part item = part_item(items, i);
            if (has_tools_file(tool, item))
                import_files(tool, draft, item, import);
            else
                part_warn(item, "this item does not hold %s, so it is passed over", tool->subject);
        }
    } else if (has_tools_file(tool, document)) {
        import_files(tool, draft, document, import);
    } else {
        import(draft, &(ConfigFile){.content = document, .map_name = part_root(NULL, draft->problems)});
    }
}

json_t *config_map_new(const char *name, json_t *configs)
{
    json_t *data = json_object();
    const char *key;
    json_t *config;
    json_object_foreach (configs, key, config) {
        g_autofree char *text = yaml_write(config);
        member_set_text(data, key, text);
    }
    return json_pack("{ss ss s{ss s{ss}} so}", "apiVersion", "v1", "kind", "ConfigMap", "metadata", "name",
                     name, "labels", MANAGED_BY, MANAGER, "data", data);
}
