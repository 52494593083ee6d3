#include "sagemaker_instances.h"

#include <glib.h>

#define PREFIX "ml."

static const Instance INSTANCES[] = {
    {"ml.g4dn.xlarge", "nvidia-tesla-t4", 1, 4, 16},
    {"ml.g4dn.2xlarge", "nvidia-tesla-t4", 1, 8, 32},
    {"ml.g4dn.4xlarge", "nvidia-tesla-t4", 1, 16, 64},
    {"ml.g4dn.8xlarge", "nvidia-tesla-t4", 1, 32, 128},
    {"ml.g4dn.12xlarge", "nvidia-tesla-t4", 4, 48, 192},
    {"ml.g4dn.16xlarge", "nvidia-tesla-t4", 1, 64, 256},
    {"ml.g5.xlarge", "nvidia-a10g", 1, 4, 16},
    {"ml.g5.2xlarge", "nvidia-a10g", 1, 8, 32},
    {"ml.g5.4xlarge", "nvidia-a10g", 1, 16, 64},
    {"ml.g5.8xlarge", "nvidia-a10g", 1, 32, 128},
    {"ml.g5.12xlarge", "nvidia-a10g", 4, 48, 192},
    {"ml.g5.16xlarge", "nvidia-a10g", 1, 64, 256},
    {"ml.g5.24xlarge", "nvidia-a10g", 4, 96, 384},
    {"ml.g5.48xlarge", "nvidia-a10g", 8, 192, 768},
    {"ml.g6.xlarge", "nvidia-l4", 1, 4, 16},
    {"ml.g6.2xlarge", "nvidia-l4", 1, 8, 32},
    {"ml.g6.4xlarge", "nvidia-l4", 1, 16, 64},
    {"ml.g6.8xlarge", "nvidia-l4", 1, 32, 128},
    {"ml.g6.12xlarge", "nvidia-l4", 4, 48, 192},
    {"ml.g6.16xlarge", "nvidia-l4", 1, 64, 256},
    {"ml.g6.24xlarge", "nvidia-l4", 4, 96, 384},
    {"ml.g6.48xlarge", "nvidia-l4", 8, 192, 768},
    {"ml.gr6.4xlarge", "nvidia-l4", 1, 16, 128},
    {"ml.gr6.8xlarge", "nvidia-l4", 1, 32, 256},
    {"ml.g6e.xlarge", "nvidia-l40s", 1, 4, 32},
    {"ml.g6e.2xlarge", "nvidia-l40s", 1, 8, 64},
    {"ml.g6e.4xlarge", "nvidia-l40s", 1, 16, 128},
    {"ml.g6e.8xlarge", "nvidia-l40s", 1, 32, 256},
    {"ml.g6e.12xlarge", "nvidia-l40s", 4, 48, 384},
    {"ml.g6e.16xlarge", "nvidia-l40s", 1, 64, 512},
    {"ml.g6e.24xlarge", "nvidia-l40s", 4, 96, 768},
    {"ml.g6e.48xlarge", "nvidia-l40s", 8, 192, 1536},
    {"ml.g7e.2xlarge", "nvidia-rtx-pro-6000", 1, 8, 64},
    {"ml.g7e.4xlarge", "nvidia-rtx-pro-6000", 1, 16, 128},
    {"ml.g7e.8xlarge", "nvidia-rtx-pro-6000", 1, 32, 256},
    {"ml.g7e.12xlarge", "nvidia-rtx-pro-6000", 2, 48, 512},
    {"ml.g7e.24xlarge", "nvidia-rtx-pro-6000", 4, 96, 1024},
    {"ml.g7e.48xlarge", "nvidia-rtx-pro-6000", 8, 192, 2048},
    {"ml.p4d.24xlarge", "nvidia-tesla-a100", 8, 96, 1152},
    {"ml.p4de.24xlarge", "nvidia-a100-80gb", 8, 96, 1152},
    {"ml.p5.4xlarge", "nvidia-h100-80gb", 1, 16, 256},
    {"ml.p5.48xlarge", "nvidia-h100-80gb", 8, 192, 2048},
    {"ml.p5e.48xlarge", "nvidia-h200-141gb", 8, 192, 2048},
    {"ml.p5en.48xlarge", "nvidia-h200-141gb", 8, 192, 2048},
    {"ml.p6-b200.48xlarge", "nvidia-b200", 8, 192, 2048},
    {"ml.p6-b300.48xlarge", "nvidia-b300", 8, 192, 4096},
    {"ml.p6e-gb200.36xlarge", "nvidia-gb200", 4, 144, 960},
};

static const char *without_prefix(const char *name)
{
    return g_ascii_strncasecmp(name, PREFIX, strlen(PREFIX)) == 0 ? name + strlen(PREFIX) : name;
}

bool instance_names_match(const char *left, const char *right)
{
    return g_ascii_strcasecmp(without_prefix(left), without_prefix(right)) == 0;
}

const Instance *instance_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(INSTANCES); i++)
        if (instance_names_match(INSTANCES[i].name, name))
            return &INSTANCES[i];
    return NULL;
}

bool instance_is_sagemakers(const char *name)
{
    return without_prefix(name) != name || instance_named(name);
}

bool instance_lacks_gpus(const char *name)
{
    /* The g and p families have GPUs. Trainium and Inferentia are accelerators of another kind. */
    return g_regex_match_simple("^([cimrt]|trn|inf|hpc)[0-9][a-z0-9-]*\\.[a-z0-9-]+$", without_prefix(name),
                                G_REGEX_CASELESS, G_REGEX_MATCH_DEFAULT);
}

const Instance *instance_with(const char *accelerator_type, int64_t gpus)
{
    for (size_t i = 0; i < G_N_ELEMENTS(INSTANCES); i++)
        if (INSTANCES[i].gpus == gpus && g_str_equal(INSTANCES[i].accelerator_type, accelerator_type))
            return &INSTANCES[i];
    return NULL;
}
