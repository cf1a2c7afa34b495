"""Command groups that import a command's module only when it is asked for."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup


def lazy_group(package: str, summary: str, modules: dict[str, str]) -> typer.Typer:
    """A group whose commands each live in a module of `package`, as its `app`.

    Several commands can share a module whose `app` holds them all under the same names.
    """

    class LazyGroup(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return list(modules)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name not in modules:
                return None
            module = import_module(f"{package}.{modules[cmd_name]}")
            command = typer.main.get_command(module.app)
            command = getattr(command, "commands", {}).get(cmd_name, command)
            command.name = cmd_name
            return command

    app = typer.Typer(cls=LazyGroup, help=summary, no_args_is_help=True, add_completion=False)
    app.callback()(lambda: None)
    return app
