"""Runs a rendered pod's container as a process, with a folder for each of its mounts."""

import base64
import re

from harness.paths import BINARY
from processes import running

NODE_FIELDS = {"spec.nodeName": "gpu-17"}


def secrets_of(objects):
    return {
        each["metadata"]["name"]: {key: base64.b64decode(data).decode() for key, data in each["data"].items()}
        for each in objects
        if each["kind"] == "Secret"
    }


def value_of(variable, secrets):
    if "value" in variable:
        return variable["value"]
    if reference := variable["valueFrom"].get("secretKeyRef"):
        return secrets[reference["name"]][reference["key"]]
    return NODE_FIELDS[variable["valueFrom"]["fieldRef"]["fieldPath"]]


def fill(folder, volume, secrets):
    folder.mkdir()
    if source := volume.get("secret"):
        secret = secrets[source["secretName"]]
        for item in source.get("items") or [{"key": key, "path": key} for key in secret]:
            (folder / item["path"]).write_text(secret[item["key"]])


def invocation(pod, secrets, folder):
    """The container's arguments and variables, with its mounts under `folder`."""
    folder.mkdir()
    [container] = pod["containers"]
    words = [word.replace("$$", "$") for word in container["args"]]
    volumes = {volume["name"]: volume for volume in pod.get("volumes") or []}
    for mount in container.get("volumeMounts") or []:
        fill(folder / mount["name"], volumes[mount["name"]], secrets)
        inside = rf"={re.escape(mount['mountPath'])}(?=/|$)"
        words = [re.sub(inside, f"={folder / mount['name']}", word) for word in words]
    assert all(f"={folder}/" in word for word in words if "=/" in word), "a path is in no volume"
    return words, {variable["name"]: value_of(variable, secrets) for variable in container["env"]}


def run_pod(pod, secrets, folder, arguments=(), variables=None):
    words, given = invocation(pod, secrets, folder)
    return running([BINARY, *words, *arguments], given | (variables or {}), folder)
