"""The `whist-api` command."""

from importlib import import_module

import click

_MODULES = {
    "serve": "serve",
    "migrate": "database",
    "keys": "keys",
    "arena": "arena",
    "bot": "bot",
    "spec": "spec",
}


class _Commands(click.Group):
    """Imports only the command that runs, for the reason given in `whist_api.server`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name
        )
        return command


@click.group(cls=_Commands)
@click.version_option(package_name="whist-api")
def main() -> None:
    """Classic Whist as an HTTP service."""
