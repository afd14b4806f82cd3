"""Rebuilds each sentence from `GET /v1/reasons` and its params alone, as docs/errors.md says to.

The tests' client does so for every answer that it gets.
"""

from functools import cache
from importlib import import_module
from pathlib import Path

import whist_api
from whist_api.app import create_app, create_context
from whist_api.config import Config

RANKS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(zip("23456789TJQKA", RANKS.split(), strict=True))
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def all_messages(but_for=()):
    """Those of every module that defines `MESSAGES`."""
    root = Path(whist_api.__file__).parent
    files = [file for file in root.rglob("*.py") if "\nMESSAGES = " in file.read_text()]
    paths = [file.relative_to(root.parent).with_suffix("") for file in files]
    modules = [import_module(".".join(path.parts)) for path in paths if path.name not in but_for]
    return [message for module in modules for message in module.MESSAGES]


@cache
def catalogue():
    app = create_app(create_context(Config()))
    items = app.test_client().get("/v1/reasons").json["items"]
    return {(item["code"], item["variant"]): item for item in items}


def rebuild(code, params):
    item = catalogue()[code, params.get("variant")]
    assert params.keys() <= {"variant", *item["params"]}, (code, params)
    if "errors" in params:
        words, last_field = [], None
        for error in params["errors"]:
            if error["field"] != last_field:
                words.append(f"{error['field']}:")
            words.append(rebuild(error["code"], error["params"]))
            last_field = error["field"]
        return " ".join(words)
    sentence = item["template"].format(**{name: _words(name, at) for name, at in params.items()})
    return sentence[0].upper() + sentence[1:]


def _words(name, value):
    if name.endswith("card"):
        return f"{RANK_NAMES[value[0]]} of {SUIT_NAMES[value[1]]}"
    return ", ".join(map(str, value)) if isinstance(value, list) else value


def check_sentences(node):
    """Every reason, problem and field error anywhere in an answer."""
    if isinstance(node, list):
        for item in node:
            check_sentences(item)
    elif isinstance(node, dict):
        said = node.get("message") or node.get("detail")
        if said:
            assert rebuild(node["code"], node["params"]) == said
        check_sentences([value for name, value in node.items() if name != "metadata"])
