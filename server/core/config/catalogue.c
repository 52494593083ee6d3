#include "catalogue.h"

typedef struct {
    const char *name;
    int64_t memory_gib;
    const char *min_driver; /* for a type with MIG, the least that supports MIG on it */
    int64_t max_mps_clients;
    const char *products[4];
    MigProfile profiles[7];
} KnownType;

#define SEVEN_SLICES(one, one_large, two, three, four, seven) \
    { \
        {one, 7}, {one_large, 4}, {two, 3}, {three, 2}, {four, 1}, \
        { \
            seven, 1 \
        } \
    }
#define SLICES_OF_80GB SEVEN_SLICES("1g.10gb", "1g.20gb", "2g.20gb", "3g.40gb", "4g.40gb", "7g.80gb")

// clang-format off
static const KnownType TYPES[] = {
    {"nvidia-tesla-p4", 8, NULL, 16, {"Tesla P4"}, {{0}}},
    {"nvidia-tesla-p100", 16, NULL, 16, {"Tesla P100"}, {{0}}},
    {"nvidia-tesla-v100", 16, NULL, 48, {"Tesla V100"}, {{0}}},
    {"nvidia-tesla-t4", 16, NULL, 48, {"Tesla T4"}, {{0}}},
    {"nvidia-a10g", 24, NULL, 48, {"NVIDIA A10G"}, {{0}}},
    {"nvidia-l4", 24, NULL, 48, {"NVIDIA L4"}, {{0}}},
    {"nvidia-l40s", 48, NULL, 48, {"NVIDIA L40S"}, {{0}}},
    {"nvidia-a30", 24, "460.73.01", 48, {"NVIDIA A30"}, {{"1g.6gb", 4}, {"2g.12gb", 2}, {"4g.24gb", 1}}},
    {"nvidia-tesla-a100", 40, "450.80.02", 48, {"NVIDIA A100-SXM4-40GB", "NVIDIA A100-PCIE-40GB"},
     SEVEN_SLICES("1g.5gb", "1g.10gb", "2g.10gb", "3g.20gb", "4g.20gb", "7g.40gb")},
    {"nvidia-a100-80gb", 80, "450.80.02", 48, {"NVIDIA A100-SXM4-80GB", "NVIDIA A100 80GB PCIe"}, SLICES_OF_80GB},
    {"nvidia-h100-80gb", 80, "525.85.12", 48, {"NVIDIA H100 80GB HBM3", "NVIDIA H100 PCIe"}, SLICES_OF_80GB},
    {"nvidia-h200-141gb", 141, "550.90.07", 48, {"NVIDIA H200"},
     SEVEN_SLICES("1g.18gb", "1g.35gb", "2g.35gb", "3g.71gb", "4g.71gb", "7g.141gb")},
    {"nvidia-b200", 180, "570.133.20", 48, {"NVIDIA B200"},
     SEVEN_SLICES("1g.23gb", "1g.45gb", "2g.45gb", "3g.90gb", "4g.90gb", "7g.180gb")},
    {"nvidia-gb200", 186, "570.133.20", 48, {"NVIDIA GB200"},
     SEVEN_SLICES("1g.23gb", "1g.47gb", "2g.47gb", "3g.93gb", "4g.93gb", "7g.186gb")},
    {"nvidia-rtx-pro-6000", 96, "575.51.03", 48, {"NVIDIA RTX PRO 6000"},
     {{"1g.24gb", 4}, {"2g.48gb", 2}, {"4g.96gb", 1}}},
};
// clang-format on

static AcceleratorType *type_new(const KnownType *known)
{
    AcceleratorType *type = object_new(KIND_ACCELERATOR_TYPE);
    type->meta.name = g_strdup(known->name);
    type->memory = known->memory_gib << 30;
    type->min_driver_version = g_strdup(known->min_driver);
    type->max_mps_clients = known->max_mps_clients;
    for (const char *const *product = known->products; *product; product++)
        texts_append(&type->product_names, *product);

    type->mig_profiles.items = g_new(MigProfile, G_N_ELEMENTS(known->profiles));
    for (const MigProfile *profile = known->profiles; profile->size; profile++)
        type->mig_profiles.items[type->mig_profiles.count++] =
            (MigProfile){g_strdup(profile->size), profile->partitions};
    qsort(type->mig_profiles.items, type->mig_profiles.count, sizeof(MigProfile), map_compare_entries);
    return type;
}

void catalogue_install(Transaction *transaction)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++)
        transaction_put(transaction, type_new(&TYPES[i]));
    Object *cluster = object_new(KIND_CLUSTER);
    cluster->name = g_strdup(DEFAULT_CLUSTER);
    transaction_put(transaction, cluster);
}
