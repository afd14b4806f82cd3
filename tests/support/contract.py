"""Holds an answer to the committed OpenAPI document."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

from tests.support.sentences import check_sentences

SPEC_FILE = Path(__file__).parents[2] / "openapi" / "openapi.json"
SPEC = json.loads(SPEC_FILE.read_text())
_ROUTES = [(re.compile(re.sub("{\\w+}", "[^/]+", path)), at) for path, at in SPEC["paths"].items()]


def _closed(schema):
    """The contract leaves answers open. Here an undocumented field is a fault."""
    if isinstance(schema, dict):
        # An `if` only picks out a case, and closed it would pick out none.
        inner = {key: value if key == "if" else _closed(value) for key, value in schema.items()}
        return inner | {"additionalProperties": False} if "properties" in schema else inner
    return [_closed(item) for item in schema] if isinstance(schema, list) else schema


@cache
def validator(reference):
    schema = {"$ref": reference, "components": {"schemas": _closed(SPEC["components"]["schemas"])}}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)


def check_answer(response):
    """An httpx response hook."""
    method, path = response.request.method.lower(), response.request.url.path
    found = [at[method] for route, at in _ROUTES if route.fullmatch(path) and method in at]
    if not found or (response.status_code == 404 and "404" not in found[0]["responses"]):
        return
    documented = found[0]["responses"].get(str(response.status_code))
    assert documented, f"{method} {path} gave {response.status_code}: {response.read()}"
    if response.status_code == 204:
        return
    media_type = response.headers["Content-Type"].partition(";")[0]
    schema = documented["content"][media_type]["schema"]
    if media_type.endswith("json"):
        body = json.loads(response.read())
        validator(schema["$ref"]).validate(body)
        if response.headers["Content-Language"] == "en":
            check_sentences(body)
        if response.is_error:
            assert f"`{body['code']}`" in documented["description"], body
