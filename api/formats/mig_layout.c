#include "mig_layout.h"

#include "bounds.h"
#include "nvidia_config.h"

typedef struct {
    bool all;
    bool listed[MAX_GPUS_PER_NODE];
} Devices;

static void read_devices(Part source, Devices *devices)
{
    const char *word = json_string_value(source.json);
    if (word && g_ascii_strcasecmp(word, "all") == 0) {
        devices->all = true;
    } else if (json_array_size(source.json) > 0) {
        for (size_t i = 0; i < part_count(source); i++) {
            int64_t index = part_integer(part_item(source, i), 0, MAX_GPUS_PER_NODE - 1);
            if (index != ABSENT)
                devices->listed[index] = true;
        }
    } else {
        part_refuse(source, "devices must be all, or a list of GPU indexes such as [0, 1]");
    }
}

/* The file does not say how many GPUs a node has, so only a gap shows that some are left out. */
static bool leaves_some_out(const Devices *devices)
{
    for (size_t i = 1; !devices->all && i < G_N_ELEMENTS(devices->listed); i++)
        if (devices->listed[i] && !devices->listed[i - 1])
            return true;
    return false;
}

/* A new object of profile → count, without the profiles of which none are made. */
static json_t *read_partitions(Part map)
{
    json_t *partitions = json_object();
    if (map.json && !json_is_object(map.json))
        part_refuse_value(map, "it must give a count for each profile, such as {1g.10gb: 7}");
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)map.json, key, value) {
        Part source = part_entry(map, key);
        g_autofree char *profile = nvidia_profile(key);
        int64_t count = part_integer(source, 0, MAX_MIG_PARTITIONS);
        if (!profile)
            part_refuse(source, "%.100s is not a MIG profile such as 1g.10gb", key);
        else if (count == ABSENT)
            part_refuse(source, "%s needs a count", profile);
        else if (count > 0)
            json_object_set_new(partitions, profile, json_integer(count));
    }
    return partitions;
}

static void add_entry(MigLayout *layout, Part entry, bool is_first)
{
    Part enabled_at = part_get(entry, "mig-enabled");
    OptionalFlag enabled = part_flag(enabled_at);
    json_auto_t *partitions = read_partitions(part_get(entry, "mig-devices"));
    void *first = json_object_iter(partitions);
    const char *profile = json_object_iter_key(first);
    if (enabled == FLAG_ABSENT)
        part_refuse(enabled_at, "mig-enabled is required: true or false");
    else if (enabled == FLAG_FALSE && profile)
        part_refuse(enabled_at, "mig-enabled is false, but there are mig-devices: remove one or the other");

    if (json_object_size(partitions) > 1)
        layout->obstacle = "it puts several MIG profiles on a GPU";
    else if (enabled == FLAG_TRUE && !profile && !layout->obstacle)
        layout->obstacle = "it turns MIG on without making partitions";
    else if (!is_first && g_strcmp0(layout->profile, profile) != 0 && !layout->obstacle)
        layout->obstacle = "it divides some GPUs differently from others";
    if (is_first)
        layout->profile = g_strdup(profile);
    if (profile)
        layout->counts |= 1U << json_integer_value(json_object_iter_value(first));
}

bool mig_layout_read(Part entries, MigLayout *layout)
{
    size_t errors_before = entries.problems->error_count;
    *layout = (MigLayout){0};
    Devices devices = {0};
    if (part_count(entries) == 0)
        part_refuse(entries, "%.100s needs at least one entry, with devices and mig-enabled", entries.name);
    for (size_t i = 0; i < part_count(entries); i++) {
        Part entry = part_item(entries, i);
        PART_EXPECT_ONLY(entry, "devices", "device-filter", "mig-enabled", "mig-devices");
        read_devices(part_get(entry, "devices"), &devices);
        layout->is_by_model |= part_count(part_get(entry, "device-filter")) > 0;
        add_entry(layout, entry, i == 0);
    }
    layout->is_by_index = !devices.all;
    if (!layout->obstacle && leaves_some_out(&devices))
        layout->obstacle = "it is for only some of a node's GPUs";
    return entries.problems->error_count == errors_before;
}

void mig_layout_clear(MigLayout *layout)
{
    g_free(layout->profile);
}
