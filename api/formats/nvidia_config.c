#include "nvidia_config.h"

static bool is_device_plugin_config(Part content)
{
    /* With nothing but its version, a config offers whole GPUs. */
    if (json_object_size(content.json) == 1 && g_strcmp0(member_text(content.json, "version"), "v1") == 0)
        return true;
    return PART_HAS(content, "sharing", "flags") && !PART_HAS(content, "kind");
}

static bool is_mig_parted_config(Part content)
{
    return PART_HAS(content, "mig-configs");
}

const ConfigTool DEVICE_PLUGIN_TOOL = {
    .subject = "an NVIDIA device plugin config",
    .helm_section = "devicePlugin",
    .words = (const char *const[]){"sharing", "migStrategy", NULL},
    .recognises = is_device_plugin_config,
};

const ConfigTool MIG_PARTED_TOOL = {
    .subject = "a mig-parted config",
    .helm_section = "migManager",
    .words = (const char *const[]){"mig-configs", NULL},
    .recognises = is_mig_parted_config,
};

void nvidia_import(const ConfigTool *tool, Draft *draft, Part document, ConfigImport *import)
{
    const ConfigTool *other = tool == &MIG_PARTED_TOOL ? &DEVICE_PLUGIN_TOOL : &MIG_PARTED_TOOL;
    if (config_map_holds(other, document))
        part_warn(document, "the file also holds %s, which needs an import of its own", other->subject);
    config_map_import(tool, draft, document, import);
}

void nvidia_check_version(Part config)
{
    Part version = part_get(config, "version");
    const char *text = part_text(version);
    if (text && g_ascii_strcasecmp(text, "v1") != 0)
        part_refuse_value(version, "only v1 is known");
}

char *nvidia_profile(const char *written)
{
    g_autofree char *profile = g_ascii_strdown(written, -1);
    if (!g_regex_match_simple("^(\\d{1,2}c\\.)?\\d{1,2}g\\.\\d{1,4}gb([-+.][a-z]{1,16}){0,4}\\z", profile, 0,
                              0))
        return NULL;
    /* A resource's name has a dot where the profile has a plus. */
    char *attributes = strstr(profile, "gb.");
    if (attributes)
        attributes[strlen("gb")] = '+';
    return g_steal_pointer(&profile);
}
