"""openapi.yaml, as checks on what the server says."""

import re
import threading

import jsonschema
import yaml

from .paths import OPENAPI

DOCUMENT = yaml.load(OPENAPI.read_text(), yaml.CSafeLoader)
METHODS = ("get", "post", "put", "patch", "delete")

_resolver = jsonschema.RefResolver("", DOCUMENT)
_resolver_lock = threading.RLock()
_path_patterns = {
    re.compile(re.sub(r"{\w+}", "[^/]+", path)): item for path, item in DOCUMENT["paths"].items()
}


def resolved(node):
    with _resolver_lock:
        return _resolver.resolve(node["$ref"])[1] if "$ref" in node else node


def schema_named(name):
    return DOCUMENT["components"]["schemas"][name]


def faults(value, schema):
    with _resolver_lock:
        errors = jsonschema.Draft202012Validator(schema, resolver=_resolver).iter_errors(value)
        return [f"{error.json_path}: {error.message}" for error in errors]


def operations():
    """Every (method, path, operation) in the document."""
    paths = DOCUMENT["paths"].items()
    return [
        (method.upper(), path, item[method]) for path, item in paths for method in METHODS if method in item
    ]


def _documented_response(method, path, status):
    item = next((item for pattern, item in _path_patterns.items() if pattern.fullmatch(path)), {})
    if method.lower() not in item:
        assert status in (401, 404, 405), f"{method} {path} is not documented, but answered {status}"
        return DOCUMENT["components"]["responses"]["Refused"]
    responses = item[method.lower()]["responses"]
    response = responses.get(str(status), responses.get(f"{status // 100}XX"))
    assert response, f"{method} {path} answered {status}, which is not documented"
    return resolved(response)


def check_answer(method, path, answer):
    documented = _documented_response(method, path, answer.status)
    said = f"{method} {path} answered {answer}"
    for name, header in documented.get("headers", {}).items():
        assert name in answer.headers or not resolved(header).get("required"), f"{said} without {name}"
    if "content" not in documented:
        assert not answer.text, f"{said}, but no body is documented"
        return
    media_type = answer.headers.get_content_type()
    assert media_type in documented["content"], f"{said} as {media_type}"
    body = answer.json if media_type.endswith("json") else answer.text
    found = faults(body, documented["content"][media_type]["schema"])
    assert not found, f"{said}, against its schema: {found}"
