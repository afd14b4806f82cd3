"""Define the `whist-api` command."""

from importlib import import_module

import click

# A command's name, and the module of this package that defines it. Features add their own.
_MODULES = {
    "serve": "serve",
    "migrate": "serve",
    "spec": "serve",
    "status": "database",
    "backup": "database",
    "arena": "arena",
    "bot": "bot",
}


class _LazyGroup(click.Group):
    """Imports only the command that runs, for the reason given in `whist_api.server`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES, *_feature_commands(ctx)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return _feature_commands(ctx).get(cmd_name)
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


def _feature_commands(ctx: click.Context) -> dict[str, click.Command]:
    from whist_api.app import load_features

    ctx.obj = registry = load_features()
    return {str(command.name): command for command in registry.commands}


@click.group(cls=_LazyGroup)
@click.version_option(package_name="whist-api")
def main() -> None:
    """Classic Whist as an HTTP service."""
