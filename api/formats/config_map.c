#include "config_map.h"

#include "helm_values.h"
#include "kubernetes_object.h"
#include "yaml_out.h"

typedef struct {
    Part files;
    Part name;
    bool is_exported;
} ConfigMap;

/* Unlike part_get, this is safe on a document of any shape. */
static Part look_for(Part object, const char *key)
{
    return PART_HAS(object, key) ? part_get(object, key) : part_entry(object, key);
}

static ConfigMap find_map(const ConfigTool *tool, Part document)
{
    if (kubernetes_is_kind(document, "ConfigMap")) {
        Part metadata = look_for(document, "metadata");
        const char *manager = member_text(look_for(metadata, "labels").json, MANAGED_BY);
        return (ConfigMap){look_for(document, "data"), look_for(metadata, "name"),
                           g_strcmp0(manager, MANAGER) == 0};
    }
    /* An umbrella chart keeps another chart's values under its name. */
    Part values = PART_HAS(document, "gpu-operator", "nvidia-device-plugin")
                      ? PART_GET_ANY(document, "gpu-operator", "nvidia-device-plugin")
                      : document;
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

static bool has_tools_words(const ConfigTool *tool, const json_t *file)
{
    for (const char *const *word = tool->words; json_is_string(file) && *word; word++)
        if (strstr(json_string_value(file), *word))
            return true;
    return false;
}

static bool is_tools(const ConfigTool *tool, const json_t *file, const json_t *parsed)
{
    g_auto(Problems) ignored = PROBLEMS_INIT;
    return parsed ? tool->recognises(part_root(parsed, &ignored)) : has_tools_words(tool, file);
}

static void refuse_text(Part file, const Problems *faults)
{
    part_refuse(file, "in the text of %.100s, %s", file.name,
                g_array_index(faults->errors, Problem, 0).detail);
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

static bool values_hold(const ConfigTool *tool, Part values)
{
    g_auto(Problems) ignored = PROBLEMS_INIT;
    json_auto_t *parsed = parse_file(values.json, &ignored);
    return parsed ? has_tools_file(tool, part_root(parsed, &ignored)) : has_tools_words(tool, values.json);
}

bool config_map_holds(const ConfigTool *tool, Part document)
{
    g_auto(Problems) ignored = PROBLEMS_INIT;
    document.problems = &ignored;
    g_autoptr(GArray) wrapped = helm_values_in(document);
    for (guint i = 0; i < wrapped->len; i++)
        if (values_hold(tool, g_array_index(wrapped, Part, i)))
            return true;
    return has_tools_file(tool, document) || tool->recognises(document);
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
            refuse_text(content, &faults);
        } else {
            content.json = parsed;
            import(draft, &(ConfigFile){content, key, map.name, map.is_exported});
        }
    }
}

static void import_values(const ConfigTool *tool, Draft *draft, Part values, ConfigImport *import)
{
    g_auto(Problems) faults = PROBLEMS_INIT;
    json_auto_t *parsed = parse_file(values.json, &faults);
    values.json = parsed;
    if (parsed)
        import_files(tool, draft, values, import);
    else
        refuse_text(values, &faults);
}

void config_map_import(const ConfigTool *tool, Draft *draft, Part document, ConfigImport *import)
{
    g_autoptr(GArray) wrapped = helm_values_in(document);
    for (guint i = 0; i < wrapped->len; i++)
        if (values_hold(tool, g_array_index(wrapped, Part, i)))
            import_values(tool, draft, g_array_index(wrapped, Part, i), import);
    if (has_tools_file(tool, document))
        import_files(tool, draft, document, import);
    else if (tool->recognises(document))
        import(draft, &(ConfigFile){.content = document, .map_name = part_root(NULL, draft->problems)});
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
