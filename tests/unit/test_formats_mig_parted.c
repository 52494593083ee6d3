#include "test_formats_fixture.h"

#define MIG "mig-parted"
#define FILE_OF(configs) "{'version': 'v1', 'mig-configs': {" configs "}}"
#define ON(devices, partitions) \
    "{'devices': " devices ", 'mig-enabled': 'true', 'mig-devices': {" partitions "}}"
#define ON_ALL(partitions) ON("'all'", partitions)
#define OFF(devices) "{'devices': " devices ", 'mig-enabled': 'false'}"

TestSuite(mig_parted, .init = importing_start, .fini = importing_stop);

Test(mig_parted, a_config_sets_the_partition_size_and_nothing_else)
{
    given_objects("[{'kind': 'SharingConfig', 'name': 'small', 'gpuSharingStrategy': 'TIME_SHARING',"
                  " 'maxSharedClientsPerGpu': 2},"
                  " {'kind': 'SharingConfig', 'name': 'whole', 'gpuPartitionSize': '1g.5gb'}]");
    IMPORT(MIG, .file = FILE_OF(
                    "'small': [" ON_ALL("'1g.5gb': '7', '2g.10gb': 0") "], 'whole': [" OFF("'all'") "]"));
    expect_stored(KIND_SHARING_CONFIG, "small",
                  "{'gpuPartitionSize': '1g.5gb', 'maxSharedClientsPerGpu': 2}");
    expect_stored(KIND_SHARING_CONFIG, "whole", "{'gpuPartitionSize': null}");
    cr_expect_not(import_warned("not carried over"));
}

Test(mig_parted, is_found_in_helm_values)
{
    IMPORT(MIG, .file = "{'migManager': {'config': {'data': {'config.yaml': 'mig-configs:\\n  Halves:\\n"
                        "  - {devices: all, mig-enabled: true, mig-devices: {3g.40gb: 2}}'}}}}");
    expect_stored(KIND_SHARING_CONFIG, "halves", "{'gpuPartitionSize': '3g.40gb'}");
}

static void expect_passed_over(const char *entries, const char *reason)
{
    g_autofree char *file = g_strdup_printf(FILE_OF("'odd': [%s], 'plain': [" OFF("'all'") "]"), entries);
    g_autofree char *warning = g_strconcat("odd is passed over: it ", reason, NULL);
    IMPORT(MIG, .file = file);
    cr_expect(import_warned(warning), "no warning that %s", warning);
    cr_expect_not(is_stored(KIND_SHARING_CONFIG, "odd"));
    cr_expect(is_stored(KIND_SHARING_CONFIG, "plain"));
}

Test(mig_parted, mixed_layouts_are_named_and_the_rest_imported)
{
    expect_passed_over(ON_ALL("'1g.5gb': 3, '2g.10gb': 2"), "puts several");
    expect_passed_over(ON("[0]", "'1g.5gb': 7") "," ON("[1]", "'2g.10gb': 3"), "divides some");
    expect_passed_over(OFF("[0]") "," ON("[1]", "'2g.10gb': 3"), "divides some");
    expect_passed_over(ON("[2]", "'1g.5gb': 7"), "is for only some");
    expect_passed_over(ON_ALL(""), "turns MIG on");
}

Test(mig_parted, counts_and_indexes_that_are_lost_are_named)
{
    IMPORT(MIG,
           .file = FILE_OF("'few': [" ON("[0, 1]", "'1g.5gb': 3") "], 'new': [" ON_ALL("'1g.99gb': 7") "]"));
    expect_stored(KIND_SHARING_CONFIG, "few", "{'gpuPartitionSize': '1g.5gb'}");
    cr_expect(import_warned("few makes 3 of 1g.5gb"));
    cr_expect(import_warned("few lists GPUs by index"));
    cr_expect(import_warned("accelerator type: 1g.99gb"));
}

Test(mig_parted, malformed_entries_are_refused)
{
    IMPORT_REFUSED(MIG, "/mig-configs", "at least one named", .file = FILE_OF(""));
    IMPORT_REFUSED(MIG, "/mig-configs/a", "at least one entry", .file = FILE_OF("'a': []"));
    IMPORT_REFUSED(MIG, "/mig-configs/a/0/devices", "must be all",
                   .file = FILE_OF("'a': [" OFF("'some'") "]"));
    IMPORT_REFUSED(MIG, "/mig-configs/a/0/mig-enabled", "required",
                   .file = FILE_OF("'a': [{'devices': 'all'}]"));
    IMPORT_REFUSED(MIG, "/mig-configs/a/0/mig-devices/big", "not a MIG profile",
                   .file = FILE_OF("'a': [" ON_ALL("'big': 1") "]"));
    IMPORT_REFUSED(
        MIG, "/mig-configs/a/0/mig-enabled", "there are mig-devices",
        .file = FILE_OF("'a': [{'devices': 'all', 'mig-enabled': false, 'mig-devices': {'1g.5gb': 7}}]"));
}
