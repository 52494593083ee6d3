#!/usr/bin/env -S python3 -IS
"""Stands in for nvidia-smi: prints `-L` and `-q -x` for the GPUs in the JSON file $NVIDIA_SMI_STATE.

    {"driver": "550.90.07",
     "gpus": [{"uuid": "GPU-…", "product": "NVIDIA L4", "mebibytes": 23034,
               "migs": [{"uuid": "MIG-…", "profile": "1g.10gb"}],
               "processes": [{"type": "C", "name": "python", "mig": 0}]}],
     "fault": "hang" | "fail" | "garble"}
"""

import json
import os
import sys
import time


def listing(state):
    for index, gpu in enumerate(state["gpus"]):
        yield f"GPU {index}: {gpu['product']} (UUID: {gpu['uuid']})"
        for device, mig in enumerate(gpu.get("migs", [])):
            yield f"  MIG {mig['profile']:<11} Device {device:2}: (UUID: {mig['uuid']})"


def element(name, content, attributes=""):
    """`content` is a value, or a list of (name, content) with optional attributes."""
    if not isinstance(content, list):
        return [f"<{name}>{content}</{name}>"]
    inner = ["\t" + line for child in content for line in element(*child)]
    return [f"<{name}{attributes}>", *inner, f"</{name}>"]


def instance_ids(device):
    """As on real GPUs, a GPU instance's id is not its device's index."""
    ids = ("N/A", "N/A") if device is None else (device + 7, 0)
    return list(zip(("gpu_instance_id", "compute_instance_id"), ids))


def describe_process(process):
    return instance_ids(process.get("mig")) + [
        ("pid", 4242),
        ("type", process.get("type", "C")),
        ("process_name", process.get("name", "python")),
        ("used_memory", "512 MiB"),
    ]


def describe_gpu(index, gpu):
    migs = [
        (
            "mig_device",
            [("index", device), *instance_ids(device), ("fb_memory_usage", [("total", "9728 MiB")])],
        )
        for device in range(len(gpu.get("migs", [])))
    ]
    mode = "Enabled" if migs else "N/A"
    return [
        ("product_name", gpu["product"]),
        ("mig_mode", [("current_mig", mode), ("pending_mig", mode)]),
        ("mig_devices", migs or "None"),
        ("uuid", gpu["uuid"]),
        ("minor_number", index),
        ("fb_memory_usage", [("total", f"{gpu['mebibytes']} MiB"), ("used", "0 MiB")]),
        ("bar1_memory_usage", [("total", "32768 MiB")]),
        ("processes", [("process_info", describe_process(each)) for each in gpu.get("processes", [])]),
    ]


def query(state):
    gpus = [
        ("gpu", describe_gpu(index, gpu), f' id="00000000:{index + 1:02X}:00.0"')
        for index, gpu in enumerate(state["gpus"])
    ]
    head = [("timestamp", time.ctime()), ("driver_version", state["driver"]), ("attached_gpus", len(gpus))]
    yield '<?xml version="1.0" ?>'
    yield '<!DOCTYPE nvidia_smi_log SYSTEM "nvsmi_device_v12.dtd">'
    yield from element("nvidia_smi_log", head + gpus)


def main():
    with open(os.environ["NVIDIA_SMI_STATE"]) as file:
        state = json.load(file)
    fault = state.get("fault")
    if fault == "hang":
        time.sleep(60)
    if fault == "fail":
        print("Failed to initialize NVML: Driver/library version mismatch")
        return 18
    printer = {("-L",): listing, ("-q", "-x"): query}.get(tuple(sys.argv[1:]))
    if not printer:
        print("Invalid combination of input arguments. Please run 'nvidia-smi -h' for help.")
        return 2
    text = "\n".join(printer(state))
    print(text[: len(text) // 2] if fault == "garble" else text)
    return 0


if __name__ == "__main__":
    sys.exit(main())
