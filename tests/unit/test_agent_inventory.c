#include "agent/inventory.h"
#include "agent/nvidia_smi.h"
#include "expect.h"

#define LOG(gpus) \
    "<?xml version=\"1.0\" ?>\n<!DOCTYPE nvidia_smi_log SYSTEM \"nvsmi_device_v12.dtd\">\n" \
    "<nvidia_smi_log><driver_version>550.90.07</driver_version>" gpus "</nvidia_smi_log>"
#define MEMORY(total) "<fb_memory_usage><total>" total "</total></fb_memory_usage>"
#define GPU(uuid, product, rest) \
    "<gpu id=\"0\">\n<product_name>" product "</product_name><uuid>" uuid "</uuid>" rest "</gpu>"
#define MIG(index, instance) \
    "<mig_device><index>" index "</index><gpu_instance_id>" instance \
    "</gpu_instance_id>" MEMORY("9 MiB") "</mig_device>"
#define MIGS(devices) "<mig_devices>" devices "</mig_devices>"
#define PROCESS(instance, type, name) \
    "<processes><process_info><gpu_instance_id>" instance "</gpu_instance_id><type>" type \
    "</type><process_name>" name "</process_name></process_info></processes>"

#define ONE_GPU "GPU 0: NVIDIA L4 (UUID: GPU-a)\n"
#define SPLIT_GPU \
    "GPU 0: NVIDIA H200 (UUID: GPU-a)\n" \
    "  MIG 1c.3g.71gb  Device  0: (UUID: MIG-p)\n" \
    "  MIG 2c.3g.71gb  Device  1: (UUID: MIG-q)\n" \
    "  MIG 1c.3g.71gb  Device  2: (UUID: MIG-r)\n" \
    "  MIG 1g.18gb+me  Device  3: (UUID: MIG-s)\n"
#define SPLIT_INSTANCES MIGS(MIG("0", "1") MIG("1", "1") MIG("2", "2") MIG("3", "9"))

static void expect_json(json_t *actual, const char *wanted)
{
    g_autofree char *text = json_dumps(actual, JSON_COMPACT);
    expect_text(g_strdelimit(text, "\"", '\''), wanted);
    json_decref(actual);
}

static void expect_busy(const char *query, const char *list, const char *allocations, const char *wanted)
{
    g_autoptr(Inventory) inventory = inventory_parse(query, list, NULL);
    cr_assert_not_null(inventory);
    g_autofree char *text = g_strdelimit(g_strdup(allocations), "'", '"');
    json_auto_t *booked = json_loads(text, 0, NULL);
    cr_assert_not_null(booked);
    expect_json(inventory_busy(inventory, booked), wanted);
}

static void expect_refused(const char *query, const char *list, const char *why)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(inventory_parse(query, list, &error));
    expect_within(error->message, why);
}

Test(agent_inventory, keeps_the_indexes_around_a_display_adapter)
{
    g_autoptr(Inventory) inventory = inventory_parse(
        LOG(GPU("GPU-a", "NVIDIA L4", MEMORY("2 MiB")) GPU("GPU-b", "NVIDIA DGX Display", MEMORY("1 MiB"))
                GPU("GPU-c", "NVIDIA L4", MEMORY("N/A"))),
        ONE_GPU "GPU 1: NVIDIA DGX Display (UUID: GPU-b)\r\nGPU 2: NVIDIA L4 (UUID: GPU-c)", NULL);
    expect_json(inventory_hardware(inventory),
                "{'driverVersion':'550.90.07','gpus':["
                "{'index':0,'uuid':'GPU-a','product':'NVIDIA L4','memory':2097152,'migDevices':[]},"
                "{'index':2,'uuid':'GPU-c','product':'NVIDIA L4','migDevices':[]}]}");
}

Test(agent_inventory, counts_the_compute_instances_of_a_partition_as_one)
{
    const char *queries[] = {LOG(GPU("GPU-a", "NVIDIA H200", MEMORY("1 MiB") SPLIT_INSTANCES)),
                             LOG(GPU("GPU-a", "NVIDIA H200", MEMORY("1 MiB") MIGS("None")))};
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++) {
        g_autoptr(Inventory) inventory = inventory_parse(queries[i], SPLIT_GPU, NULL);
        expect_json(inventory_hardware(inventory),
                    "{'driverVersion':'550.90.07','gpus':[{'index':0,'uuid':'GPU-a','product':'NVIDIA H200',"
                    "'memory':1048576,'migDevices':[{'uuid':'MIG-p','profile':'3g.71gb'},"
                    "{'uuid':'MIG-r','profile':'3g.71gb'},{'uuid':'MIG-s','profile':'1g.18gb+me'}]}]}");
    }
}

Test(agent_inventory, only_compute_processes_make_a_gpu_busy)
{
    expect_busy(LOG(GPU("GPU-a", "L4", PROCESS("N/A", "G", "/usr/lib/xorg/Xorg"))), ONE_GPU, "[]", "[]");
    expect_busy(LOG(GPU("GPU-a", "L4", PROCESS("N/A", "C", "nvidia-cuda-mps-server"))), ONE_GPU, "[]", "[]");
    expect_busy(LOG(GPU("GPU-a", "L4", PROCESS("N/A", "M+C", "train"))), ONE_GPU, "[]", "['GPU-a']");
    expect_busy(LOG(GPU("GPU-a", "L4", PROCESS("N/A", "C+G", "render"))), ONE_GPU, "[]", "['GPU-a']");
}

Test(agent_inventory, reads_past_a_process_with_an_odd_name)
{
    expect_busy(LOG(GPU("GPU-a", "L4", PROCESS("N/A", "C", "R&D <\xff>"))), ONE_GPU, "[]", "['GPU-a']");
}

Test(agent_inventory, a_gpu_is_busy_unless_an_admitted_allocation_has_it)
{
    const char *query = LOG(GPU("GPU-a", "L4", PROCESS("N/A", "C", "train")));
    expect_busy(query, ONE_GPU, "[{'state':'ADMITTED','devices':[{'index':0}]}]", "[]");
    expect_busy(query, ONE_GPU, "[{'state':'ADMITTED','devices':[{'index':3,'uuid':'GPU-a'}]}]", "[]");
    expect_busy(query, ONE_GPU, "[{'state':'ADMITTED','devices':[{'index':1}]}]", "['GPU-a']");
    expect_busy(query, ONE_GPU, "[{'state':'PREEMPTING','devices':[{'index':0}]}]", "['GPU-a']");
    expect_busy(
        query, ONE_GPU,
        "[{'state':'PREEMPTING','devices':[{'index':0}]},{'state':'ADMITTED','devices':[{'index':0}]}]",
        "[]");
}

Test(agent_inventory, a_process_makes_only_its_own_partition_busy)
{
    const char *query = LOG(GPU("GPU-a", "H200", SPLIT_INSTANCES PROCESS("2", "C", "train")));
    expect_busy(query, SPLIT_GPU, "[{'state':'ADMITTED','devices':[{'index':0,'migIndex':0}]}]", "['MIG-r']");
    expect_busy(query, SPLIT_GPU, "[{'state':'ADMITTED','devices':[{'index':0,'migIndex':1}]}]", "[]");
    expect_busy(LOG(GPU("GPU-a", "H200", SPLIT_INSTANCES PROCESS("N/A", "C", "train"))), SPLIT_GPU, "[]",
                "['MIG-p','MIG-r','MIG-s']");
}

Test(agent_inventory, refuses_what_it_cannot_read)
{
    const char *query = LOG(GPU("GPU-a", "L4", ""));
    expect_refused("", ONE_GPU, "did not print XML");
    expect_refused("Failed to initialize NVML", ONE_GPU, "did not print XML");
    expect_refused("<nvidia_smi_log><gpu>", ONE_GPU, "did not print XML");
    expect_refused("<html/>", ONE_GPU, "the driver's version");
    expect_refused(LOG(GPU("Unknown Error", "L4", "")), ONE_GPU, "a GPU's UUID");
    expect_refused(query, ONE_GPU "Unable to determine the device handle", "printed: Unable to determine");
    expect_refused(query, "  MIG 1g.5gb Device 0: (UUID: MIG-p)", "printed: MIG");
    expect_refused(query, "", "different GPUs");
    expect_refused(query, "GPU 0: L4 (UUID: GPU-z)", "different GPUs");
}

Test(agent_inventory, reads_the_mig_uuids_of_old_drivers)
{
    g_autoptr(GPtrArray) gpus =
        smi_list_parse(ONE_GPU "  MIG 1g.5gb Device 0: (UUID: MIG-GPU-a/7/0)\n", NULL);
    const SmiListedMig *mig = ((const SmiListedGpu *)gpus->pdata[0])->migs->pdata[0];
    expect_text(mig->uuid, "MIG-GPU-a/7/0");
}
