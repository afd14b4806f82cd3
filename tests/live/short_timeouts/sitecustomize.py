"""On a server's PYTHONPATH, this makes it give up on a silent database after 1.5 seconds, not 8."""

import sys
from importlib.machinery import PathFinder, SourceFileLoader


class _Shortening(SourceFileLoader):
    """Changes the module as it is loaded. Importing it here would come before gevent's patches."""

    def exec_module(self, module):
        super().exec_module(module)
        module.SILENCE_SECONDS = 1.5


class _Finder:
    @staticmethod
    def find_spec(name, path, _target=None):
        if name != "whist_api.db.postgresql.connection":
            return None
        spec = PathFinder.find_spec(name, path)
        spec.loader = _Shortening(name, spec.origin)
        return spec


sys.meta_path.insert(0, _Finder)
