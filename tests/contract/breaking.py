"""What a client written against one OpenAPI document would lose under another.

An input may only get wider and an answer only narrower, and nothing with a name may go. A change
to a keyword that is not understood here counts as breaking, so a doubt is never a pass.
"""

from dataclasses import dataclass, field
from math import inf

from tests.contract.document import error_codes, operations, resolved

_PROSE = {"description", "title", "examples", "deprecated"}
_LEAST = ("minimum", "minLength", "minItems")
_MOST = ("maximum", "maxLength", "maxItems")
_INNER = ("items", "contentSchema")
_RESTRICTIONS = ("pattern", "format", "not")
_UNDERSTOOD = {
    *("$ref", "type", "enum", "properties", "required", "additionalProperties"),
    *_LEAST,
    *_MOST,
    *_INNER,
    *_RESTRICTIONS,
}


def breaking_changes(old, new):
    """A line for each, that says where it is and what it is."""
    return sorted(set(_in_document(old, new)))


def _in_document(old, new):
    for name in old["components"]["schemas"].keys() - new["components"]["schemas"].keys():
        yield f"{name}: schema removed"
    for name, scheme in old["components"]["securitySchemes"].items():
        if _meaning(scheme) != _meaning(new["components"]["securitySchemes"].get(name, {})):
            yield f"{name}: security scheme changed"

    inputs, answers = _Schemas(old, new, is_input=True), _Schemas(old, new, is_input=False)
    for name, was, now in _pairs(operations(old), operations(new)):
        if now is None:
            yield f"{name}: operation removed"
            continue
        yield from _in_operation(name, was, now)
        yield from _in_parameters(name, was["parameters"], now["parameters"], inputs)
        yield from _in_body(f"{name} body", was.get("requestBody"), now.get("requestBody"), inputs)
        for status, before, after in _pairs(was["responses"], now["responses"]):
            yield from _in_response(f"{name} {status}", before, after, answers)


def _in_operation(name, was, now):
    # Generated clients are arranged by tag.
    for part in ("method", "path", "tags"):
        if was[part] != now[part]:
            yield f"{name}: {part} changed"
    # An empty list and a list with an empty entry both let anyone in.
    ways_in = now["security"] or [{}]
    if any(way not in ways_in for way in was["security"] or [{}]):
        yield f"{name}: security changed"
    for status in now["responses"].keys() - was["responses"].keys():
        if int(status) < 400:
            yield f"{name} {status}: new success status"


def _in_parameters(where, old, new, schemas):
    old, new = ({f"{where} {at['in']} {at['name']}": at for at in side} for side in (old, new))
    for name, was, now in _pairs(old, new):
        if now is None:
            yield f"{name}: parameter removed"
        else:
            yield from schemas.compare(name, was["schema"], now["schema"])
    for name, now in new.items():
        if now.get("required") and not old.get(name, {}).get("required"):
            yield f"{name}: newly required"


def _in_body(where, was, now, schemas):
    was, now = was or {}, now or {}
    if now.get("required") and not was.get("required"):
        yield f"{where}: newly required"
    yield from _in_content(where, was, now, schemas)


def _in_response(where, was, now, schemas):
    if now is None:
        yield f"{where}: status removed"
        return
    for code in set(error_codes(was)) - set(error_codes(now)):
        yield f"{where}: error code {code} removed"
    for name, before, after in _pairs(was.get("headers", {}), now.get("headers", {})):
        if after is None:
            yield f"{where}: header {name} removed"
        else:
            yield from schemas.compare(f"{where} {name}", before["schema"], after["schema"])
    yield from _in_content(where, was, now, schemas)


def _in_content(where, was, now, schemas):
    for media_type, before, after in _pairs(was.get("content", {}), now.get("content", {})):
        if after is None:
            yield f"{where}: {media_type} removed"
        else:
            yield from schemas.compare(where, before["schema"], after["schema"])


@dataclass
class _Schemas:
    """Compares the schemas of what clients send, or of what they are answered."""

    old: dict
    new: dict
    is_input: bool
    _seen: set = field(default_factory=set)

    def compare(self, where, was, now):
        (was, was_null), (now, now_null) = _without_null(was), _without_null(now)
        if was_null != now_null and was_null == self.is_input:
            yield f"{where}: {'no longer' if was_null else 'newly'} nullable"
        if "$ref" not in was:
            yield from self._in_schema(where, was, resolved(self.new, now) | now)
        elif was["$ref"] != now.get("$ref"):
            yield f"{where}: type changed"
        else:
            yield from self._in_schema(where, was, now)  # whatever stands beside the reference
            yield from self._in_component(was)

    def _in_component(self, reference):
        name = reference["$ref"].rpartition("/")[2]
        if name not in self._seen:
            self._seen.add(name)
            was, now = resolved(self.old, reference), resolved(self.new, reference)
            yield from self.compare(name, was, now)

    def _in_schema(self, where, was, now):
        if was.get("type") != now.get("type"):
            yield f"{where}: type changed"
            return
        for value in was.get("enum", ()):
            if value not in now.get("enum", [value]):
                yield f"{where}: value {value} removed"
        narrow, wide = (was, now) if self.is_input else (now, was)
        for keyword in _stricter(wide, than=narrow):
            yield f"{where}: {keyword} {'narrowed' if self.is_input else 'widened'}"
        yield from self._in_other_keywords(where, was, now)
        for keyword in _INNER:
            if keyword in was or keyword in now:
                yield from self.compare(where, was.get(keyword, {}), now.get(keyword, {}))
        yield from self._in_fields(where, was, now)

    def _in_other_keywords(self, where, was, now):
        keywords = _meaning(was | now).keys() - _UNDERSTOOD
        known = _known_types(self.old, was)
        # In an answer, a first condition or one more known type can only rule values out.
        if not self.is_input and (known or "if" not in was):
            keywords -= {"if", "then"}
        yield from (f"{where}: {key} changed" for key in keywords if was.get(key) != now.get(key))
        for name, before, after in _pairs(known, _known_types(self.new, now)):
            if after is None:
                yield f"{where}: type {name} removed"
            else:
                yield from self.compare(f"{where} {name}", before, after)

    def _in_fields(self, where, was, now):
        for name, before, after in _pairs(was.get("properties", {}), now.get("properties", {})):
            if after is None:
                yield f"{where}.{name}: field removed"
            else:
                yield from self.compare(f"{where}.{name}", before, after)
        before, after = set(was.get("required", ())), set(now.get("required", ()))
        if self.is_input:
            yield from (f"{where}.{name}: newly required" for name in after - before)
        else:
            yield from (f"{where}.{name}: no longer required" for name in before - after)
        if now.get("additionalProperties", True) not in (True, was.get("additionalProperties")):
            yield f"{where}: closed to other fields"


def _known_types(document, schema):
    """Find the schema of each `type` that an open schema, such as `Event`, holds to one."""
    match schema:
        case {"if": {"properties": {"type": {"enum": names}}} as condition, "then": then}:
            union = resolved(document, then)
            mapping = union.get("discriminator", {}).get("mapping", {})
            if condition == {"properties": {"type": {"enum": names}}}:
                listed = {name: {"$ref": mapping.get(name)} for name in names}
                return {name: ref for name, ref in listed.items() if ref in union.get("oneOf", ())}
    return {}


def _stricter(schema, than):
    """The keywords by which `schema` might refuse a value that `than` takes."""
    yield from (key for key in _LEAST if schema.get(key, -inf) > than.get(key, -inf))
    yield from (key for key in _MOST if schema.get(key, inf) < than.get(key, inf))
    yield from (key for key in _RESTRICTIONS if key in schema and schema[key] != than.get(key))
    if "enum" in schema and not ("enum" in than and set(than["enum"]) <= set(schema["enum"])):
        yield "enum"


def _without_null(schema):
    """The schema of the values other than null, and whether null is one too."""
    match schema:
        case {"anyOf": [other, {"type": "null"}], **rest}:
            return other | rest, True
        case {"type": [other, "null"]}:
            return schema | {"type": other}, True
    return schema, False


def _meaning(node):
    return {key: value for key, value in node.items() if key not in _PROSE}


def _pairs(old, new):
    return [(name, was, new.get(name)) for name, was in old.items()]
