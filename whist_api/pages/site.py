"""Prepare the table page's files at start, so that a browser fetches few and keeps them for good.

Each file gets a second name with a hash of its content, such as `dom.0123456789ab.js`. The modules
are served as they are written: an import map in index.html leads their imports to those names.
"""

import base64
import hashlib
import json
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from whist_api.i18n import Languages
from whist_api.pages.files import content_policy

_WEB = Path(__file__).parents[1] / "web"
_HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+\Z)")
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="play/(.+?)">\s*')
_SCRIPT = re.compile(r'<script type="module" src="play/(.+?)">')
_REFERENCE = re.compile(r'(?<=="play/)[^"]+')
_IMPORT = re.compile(r'^(?:import|export)\s(?:[\w\s{},*$]+\sfrom\s)?"(\..+?)";', re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("(\..+?)"\)')


class Site:
    """Holds the page's files in memory, by their plain names, so that no hash can go stale."""

    def __init__(self, languages: Languages) -> None:
        paths = sorted(path for path in _WEB.rglob("*") if path.is_file())
        self.files = {path.relative_to(_WEB).as_posix(): path.read_bytes() for path in paths}
        html = self.files["index.html"].decode()
        for language in languages:
            if translations := language.domains["page"]:
                catalogue = json.dumps(translations, ensure_ascii=False, sort_keys=True)
                self.files[f"locale/{language.tag}.json"] = catalogue.encode()
        self.hashes = {name: _hash(content) for name, content in self.files.items()}

        modules = [name for name in self.files if name.endswith(".js")]
        import_map = _to_json({"imports": {f"./play/{name}": self.url(name) for name in modules}})
        # Nothing can be drawn without the styles, so they come with the page.
        styles = "".join(self.files[name].decode() for name in _STYLESHEET.findall(html))
        self.policy = content_policy(scripts=_inline(import_map), styles=_inline(styles))

        first = self._with_imports(_SCRIPT.findall(html))
        head = [
            f'<script type="importmap">{import_map}</script>',
            f"<style>{styles}</style>",
            *(f'<link rel="modulepreload" href="{self.url(name)}">' for name in first),
            _data_block("languages", self._describe(languages)),
            _data_block("late-modules", self._late_modules(modules, first)),
        ]
        before, *_, after = _STYLESHEET.split(html)
        html = _REFERENCE.sub(lambda name: self.hashed_name(name[0]), f"{before}\0{after}")
        self.files["index.html"] = html.replace("\0", "\n    ".join([*head, ""])).encode()
        self.hashes["index.html"] = _hash(self.files["index.html"])

    def hashed_name(self, name: str) -> str:
        stem, suffix = posixpath.splitext(name)
        return f"{stem}.{self.hashes[name]}{suffix}"

    def url(self, name: str) -> str:
        """Return a file's URL relative to /play, so that it works under any path prefix."""
        return f"./play/{self.hashed_name(name)}"

    def _describe(self, languages: Languages) -> list[dict[str, str | None]]:
        return [
            {
                "tag": language.tag,
                "name": language.name,
                "catalogue": (
                    self.url(f"locale/{language.tag}.json") if language.domains["page"] else None
                ),
            }
            for language in languages
        ]

    def _late_modules(self, modules: list[str], first: list[str]) -> dict[str, list[str]]:
        """For each module that `import()` names, list what it needs beyond the first screen's."""
        late = [name for module in modules for name in self._imports(module, _LATE_IMPORT)]
        return {
            name: [self.url(need) for need in self._with_imports([name]) if need not in first]
            for name in late
        }

    def _with_imports(self, modules: Iterable[str]) -> list[str]:
        """List some modules and all that they import, the nearest first."""
        found = [*modules]
        for module in found:
            found += [name for name in self._imports(module, _IMPORT) if name not in found]
        return found

    def _imports(self, module: str, pattern: re.Pattern[str]) -> list[str]:
        folder = posixpath.dirname(module)
        paths = dict.fromkeys(pattern.findall(self.files[module].decode()))
        return [posixpath.normpath(posixpath.join(folder, path)) for path in paths]


def without_hash(name: str) -> str:
    return _HASH.sub("", name)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _inline(text: str) -> str:
    """Name an inline script or style to the Content-Security-Policy."""
    # A browser hashes the text as it has parsed it, with no carriage returns.
    digest = hashlib.sha256(text.replace("\r\n", "\n").encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"


def _to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _data_block(name: str, value: object) -> str:
    return f'<script type="application/json" id="{name}">{_to_json(value)}</script>'
