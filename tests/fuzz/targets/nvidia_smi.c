/* What `nvidia-smi -L` prints, then a line of "===", then what `nvidia-smi -q -x` prints. */
#include "agent/nvidia_smi.h"
#include "agent/inventory.h"
#include "property.h"

#define SEPARATOR "===\n"

static void require_said(bool accepted, const GError *error)
{
    REQUIRE(accepted == !error, "an error must come with a refusal, and only then");
}

static bool has_device(const json_t *devices, const json_t *uuid)
{
    size_t index;
    json_t *device;
    json_array_foreach (devices, index, device)
        if (json_equal(json_object_get(device, "uuid"), uuid) ||
            has_device(json_object_get(device, "migDevices"), uuid))
            return true;
    return false;
}

static void check_inventory(const Inventory *inventory)
{
    json_auto_t *hardware = inventory_hardware(inventory);
    json_t *gpus = json_object_get(hardware, "gpus");
    REQUIRE(gpus, "the hardware cannot be written as JSON");

    json_auto_t *busy = inventory_busy(inventory, NULL);
    size_t index;
    json_t *uuid;
    json_array_foreach (busy, index, uuid)
        REQUIRE(has_device(gpus, uuid), "%s is busy, but not among the hardware", json_string_value(uuid));

    json_auto_t *everything = json_pack("[{ss sO}]", "state", "ADMITTED", "devices", gpus);
    json_auto_t *unbooked = inventory_busy(inventory, everything);
    REQUIRE(json_array_size(unbooked) == 0, "a device is busy although every GPU is booked");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = input_text(data, size);
    g_auto(GStrv) outputs = g_strsplit(text, SEPARATOR, 2);
    g_autoptr(GError) error = NULL;
    if (g_strv_length(outputs) < 2) {
        g_autoptr(GPtrArray) list = smi_list_parse(text, &error);
        require_said(list != NULL, error);
        return 0;
    }
    g_autoptr(Inventory) inventory = inventory_parse(outputs[1], outputs[0], &error);
    require_said(inventory != NULL, error);
    if (inventory)
        check_inventory(inventory);
    return 0;
}
