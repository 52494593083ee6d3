/* NVIDIA's mig-parted: each config that divides all GPUs alike is the partition size of a sharing config. */
#include "vendors.h"

#include "mig_layout.h"
#include "nvidia_config.h"
#include "nvidia_export.h"

/* Bit N is set if some accelerator type fits N of this profile on a GPU. */
static uint32_t counts_that_fill(const Fleet *fleet, const char *size)
{
    uint32_t counts = 0;
    FOR_EACH_NODE (node, fleet_objects(fleet, KIND_ACCELERATOR_TYPE)) {
        const AcceleratorType *type = g_tree_node_value(node);
        const MigProfile *profile = MAP_FIND(type->mig_profiles, size);
        if (profile)
            counts |= 1U << profile->partitions;
    }
    return counts;
}

static void warn_of_losses(const MigLayout *layout, uint32_t filling, Part source)
{
    if (layout->is_by_index)
        part_warn(source, "%s lists GPUs by index, but a sharing config is for all of a node's GPUs",
                  source.name);
    if (layout->is_by_model)
        part_warn(source,
                  "the device-filter of %s is not carried over: a pool's own type says which GPU it has",
                  source.name);
    uint32_t others = layout->counts & ~filling;
    if (filling && others)
        part_warn(source,
                  "%s makes %d of %s on a GPU; that count is not carried over, since allot makes as many as "
                  "the pool's type fits",
                  source.name, g_bit_nth_lsf(others, -1), layout->profile);
}

/* Adds the profile to the set `unknown` if no accelerator type has it. */
static void import_layout(Draft *draft, Part source, json_t *unknown)
{
    g_auto(MigLayout) layout = {0};
    if (!mig_layout_read(source, &layout))
        return;
    if (layout.obstacle) {
        part_warn(source, "%.100s is passed over: %s, which a sharing config cannot say", source.name,
                  layout.obstacle);
        return;
    }
    json_t *document = draft_define(draft, KIND_SHARING_CONFIG, source.name, source);
    if (!document)
        return;
    json_object_del(document, "gpuPartitionSize");
    member_set_text(document, "gpuPartitionSize", layout.profile);

    uint32_t filling = layout.profile ? counts_that_fill(draft->fleet, layout.profile) : 0;
    warn_of_losses(&layout, filling, source);
    if (layout.profile && !filling) {
        g_autofree char *count = g_strdup_printf("%s=%d", layout.profile, g_bit_nth_lsf(layout.counts, -1));
        member_set_text(member_object(document, "annotations"), PARTITIONS_ANNOTATION, count);
        json_object_set_new(unknown, layout.profile, json_true());
    }
}

/* One warning for all: NVIDIA's default file has dozens, which would bury those that matter more. */
static void warn_of_unknown(json_t *unknown, Part source)
{
    g_autoptr(GString) profiles = g_string_new(NULL);
    const char *profile;
    json_t *value;
    json_object_foreach (unknown, profile, value)
        g_string_append_printf(profiles, "%s%s", profiles->len ? ", " : "", profile);
    if (profiles->len > 0)
        part_warn(source, "before a pool can use these profiles, add them to its accelerator type: %s",
                  profiles->str);
}

static void import_config(Draft *draft, const ConfigFile *file)
{
    nvidia_check_version(file->content);
    PART_EXPECT_ONLY(file->content, "version", "mig-configs");
    Part layouts = part_get(file->content, "mig-configs");
    if (json_object_size(layouts.json) == 0)
        part_refuse(layouts, "mig-configs must be an object with at least one named config");
    if (draft->options->name)
        part_warn(layouts, "?name=%s is not used, since the file names its configs", draft->options->name);

    json_auto_t *unknown = json_object();
    const char *name;
    json_t *entries;
    json_object_foreach ((json_t *)layouts.json, name, entries)
        import_layout(draft, part_entry(layouts, name), unknown);
    warn_of_unknown(unknown, layouts);
}

static bool recognises(Part document)
{
    return config_map_holds(&MIG_PARTED_TOOL, document);
}

static void import(Draft *draft, Part document)
{
    nvidia_import(&MIG_PARTED_TOOL, draft, document, import_config);
}

const Format MIG_PARTED_FORMAT = {
    .name = "mig-parted",
    .subject = "a mig-parted config",
    .known_by = "mig-configs, alone or inside a ConfigMap or Helm values",
    .recognises = recognises,
    .import = import,
    .export = mig_parted_export,
    .syntax = SYNTAX_YAML,
};
