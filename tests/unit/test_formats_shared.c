#include "test_formats_fixture.h"

#include "legal_name.h"
#include "spelling.h"

#define JOB_OF(type) \
    "{'allocationPolicy': {'instances': [{'policy': {'accelerators': [{'type': '" type "', 'count': " \
    "1}]}}]}}"

TestSuite(formats, .init = importing_start, .fini = importing_stop);

Test(formats, are_found_by_name)
{
    g_autofree char *names = format_names();
    cr_expect_str_eq(names, "sagemaker, gke, batch, kueue, nvidia-device-plugin, mig-parted");
    cr_expect_not_null(format_named("SageMaker"));
    cr_expect_null(format_named("slurm"));
}

Test(formats, a_file_of_another_format_is_told_which)
{
    IMPORT_REFUSED("gke", "", "import it as batch", .file = JOB_OF("nvidia-l4"));
    IMPORT_REFUSED("batch", "", "import it as sagemaker", .file = "{'ComputeQuotaResources': []}");
    IMPORT_REFUSED("sagemaker", "/0", "import it as gke", .file = "[{'nodePools': []}]");
}

Test(formats, a_file_of_no_format_is_told_what_was_expected)
{
    for (const char *const *file = (const char *const[]){"{}", "[]", "null", "7", "'text'", NULL}; *file;
         file++)
        IMPORT_REFUSED("batch", "", "allocationPolicy or taskGroups", .file = *file);
}

Test(formats, a_key_in_two_spellings_is_refused)
{
    IMPORT_REFUSED("batch", "/allocation_policy", "two spellings",
                   .file = "{'allocationPolicy': {}, 'allocation_policy': {}}");
}

Test(formats, an_option_that_cannot_be_a_name_is_refused)
{
    IMPORT_REFUSED("batch", "", "?cluster=", .file = JOB_OF("nvidia-l4"), .with.cluster = "--");
    IMPORT_REFUSED("batch", "", "?name=", .file = JOB_OF("nvidia-l4"), .with.name = "a\xff");
}

Test(formats, accelerator_types_are_known_by_their_aliases)
{
    IMPORT("batch", .file = JOB_OF("nvidia-h100-80gb-hbm3"), .with.name = "product");
    expect_stored(KIND_ACCELERATOR_SPEC, "product", "{'type': 'nvidia-h100-80gb'}");
    IMPORT("batch", .file = JOB_OF("Tesla-V100-SXM2-16GB"), .with.name = "variant");
    expect_stored(KIND_ACCELERATOR_SPEC, "variant", "{'type': 'nvidia-tesla-v100'}");
    IMPORT("batch", .file = JOB_OF("zones/z/acceleratorTypes/nvidia-t4"), .with.name = "path");
    expect_stored(KIND_ACCELERATOR_SPEC, "path", "{'type': 'nvidia-tesla-t4'}");
    IMPORT("batch", .file = JOB_OF("nvidia-h100-mega-80gb"), .with.name = "listed");
    expect_stored(KIND_ACCELERATOR_SPEC, "listed", "{'type': 'nvidia-h100-80gb'}");
}

Test(formats, an_unknown_accelerator_type_is_made_without_mig)
{
    IMPORT("batch", .file = JOB_OF("nvidia-l40"));
    expect_stored(KIND_ACCELERATOR_TYPE, "nvidia-l40", "{'migProfiles': null}");
    cr_expect(import_warned("nvidia-l40 is not a known accelerator type"));
}

Test(formats, names_are_made_legal)
{
    g_autofree char *tidied = legal_name(" Speech & Vision_2! ");
    cr_expect_str_eq(tidied, "speech-vision_2");
    cr_expect_null(legal_name("?!"));

    g_autofree char *first = legal_name("%0300d", 1);
    g_autofree char *second = legal_name("%0300d", 2);
    cr_expect(name_is_legal(first));
    cr_expect_str_neq(first, second);
}
