"""This module turns the Markdown in docs/ into the HTML of the manual."""

import re
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

import pygments
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.anchors import anchors_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

_HIGHLIGHTED = ("bash", "js", "json", "py", "python", "sh", "ts")


class Page(NamedTuple):
    title: str
    html: str
    headings: list[tuple[str, str]]  # the text and the anchor of each second-level heading


@lru_cache
def render(source: str) -> Page:
    """Render a guide, with the same heading anchors that GitHub gives it."""
    parser = MarkdownIt("js-default", {"highlight": _highlight})
    parser.use(anchors_plugin, min_level=2, max_level=4, permalink=True, permalinkSymbol="#")
    tokens = parser.parse(source)
    headings = []
    for node in SyntaxTreeNode(tokens).walk(include_self=False):
        if node.tag == "a":
            _adjust_link(node)
        elif node.tag == "table":
            _label_cells(node)
        elif node.tag == "h2":
            headings.append((_plain_text(node), str(node.attrs["id"])))
    return Page(tokens[1].content, parser.renderer.render(tokens, parser.options, {}), headings)


def read_index(source: str) -> dict[str, list[tuple[str, str]]]:
    """Return the title and the name of each page that the index lists, by section."""
    return {
        section.partition("\n")[0]: re.findall(r"^- \[(.+?)\]\((\S+?)\.md\)", section, re.MULTILINE)
        for section in source.split("\n## ")[1:]
    }


def _highlight(code: str, language: str, _attributes: str) -> str:
    lexer = get_lexer_by_name(language if language in _HIGHLIGHTED else "text")
    return str(pygments.highlight(code, lexer, HtmlFormatter(nowrap=True)))


def _adjust_link(link: SyntaxTreeNode) -> None:
    href = str(link.attrs["href"])
    if href.startswith("../"):
        del link.attrs["href"]  # the rest of the repository is not served
    else:
        link.attrs["href"] = re.sub(r"^([\w-]+)\.md\b", r"\1.html", href)


def _label_cells(table: SyntaxTreeNode) -> None:
    """Give each cell the name of its column, which a phone shows when it stacks the cells."""
    labels = [_plain_text(node) for node in table.walk() if node.tag == "th"]
    cells = [node for node in table.walk() if node.tag in ("th", "td")]
    for cell, label in zip(cells, cycle(labels)):
        cell.attrs["data-label"] = label
        if style := cell.attrs.pop("style", None):  # the CSP forbids inline styles
            cell.attrs["class"] = str(style).removeprefix("text-align:")


def _plain_text(node: SyntaxTreeNode) -> str:
    parts = [part for part in node.walk() if part.type in ("text", "code_inline")]
    return "".join(part.content for part in parts).strip()
