"""The names that programs rely on, a line for each."""

import re
import subprocess

from harness import contract
from harness.paths import BINARY
from harness.server import environment


def help_of(*command):
    return subprocess.check_output([BINARY, *command, "--help"], env=environment(), text=True)


def command_names():
    for command in re.findall(r"(?m)^  ([a-z]+) ", help_of()):
        for short, long in re.findall(r"(?m)^  (?:(-\w), )?(--[\w-]+)", help_of(command)):
            yield from (f"allot {command} {option}" for option in (short, long) if option)


def schema_names(schema, at):
    """References are not followed: what they refer to is listed under its own name."""
    yield from (f"{at} = {value}" for value in schema.get("enum", []))
    for name, member in schema.get("properties", {}).items():
        yield f"{at}.{name}"
        yield from schema_names(member, f"{at}.{name}")
    parts = [schema.get("items"), schema.get("additionalProperties")]
    for part in parts + [part for key in ("allOf", "anyOf", "oneOf") for part in schema.get(key, [])]:
        if isinstance(part, dict):
            yield from schema_names(part, at)


def api_names():
    for method, path, operation in contract.operations():
        yield f"{method} {path}"
        shared = contract.DOCUMENT["paths"][path].get("parameters", [])
        for parameter in map(contract.resolved, shared + operation.get("parameters", [])):
            at = f"{method} {path} {parameter['name']}"
            yield from [at] * (parameter["in"] != "path")
            yield from schema_names(parameter["schema"], at)
    for name, schema in contract.DOCUMENT["components"]["schemas"].items():
        yield from schema_names(schema, name)


def metric_names(api):
    return (f"metric {name}" for name in re.findall(r"(?m)^# TYPE (\S+ \S+)", api.get("/metrics").text))


def public_names(api):
    return {*command_names(), *api_names(), *metric_names(api)}
