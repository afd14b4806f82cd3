"""Finding things in an OpenAPI document."""

import re


def operations(document):
    """Each operation by its id, with its `method`, its `path` and the path's parameters."""
    return {
        operation["operationId"]: {
            **operation,
            "method": method.upper(),
            "path": path,
            "parameters": [*item.get("parameters", ()), *operation.get("parameters", ())],
        }
        for path, item in document["paths"].items()
        for method, operation in item.items()
        if method != "parameters"
    }


def resolved(document, node):
    """What `node` refers to, or itself if it is not a reference."""
    if "$ref" not in node:
        return node
    _, section, kind, name = node["$ref"].split("/")
    return document[section][kind][name]


def error_codes(response):
    return re.findall(r"`(\w+)`", response["description"])


def success(operation):
    """The usual one, where a repeat has a status of its own."""
    return operation["responses"][max(at for at in operation["responses"] if at.startswith("2"))]


def errors(operation):
    return {int(at): answer for at, answer in operation["responses"].items() if int(at) >= 400}
