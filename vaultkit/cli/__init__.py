"""The `vaultkit` command. Each subcommand is a module, imported only when it is called."""

import _thread
import atexit
import gc
import io
import os
import sys
import threading
from importlib import import_module
from typing import Any

import click

from vaultkit import __version__
from vaultkit.cli.windows import typed_arguments
from vaultkit.diagnostics import CannotRunError
from vaultkit.report.terminal import safe
from vaultkit.wording import did_you_mean

_COMMANDS = os.path.join(os.path.dirname(__file__), "commands")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (name for name in os.listdir(_COMMANDS) if name.endswith(".py"))
        return sorted(name[:-3] for name in modules if name[0].isalpha())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        commands = self.list_commands(ctx)
        if cmd_name in commands:
            return import_module(f"{__name__}.commands.{cmd_name}").command  # type: ignore[no-any-return]
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(f'there is no command "{safe(cmd_name)}"{did_you_mean(cmd_name, commands)}')
        return None

    def invoke(self, ctx: click.Context) -> Any:
        """The one place where an error becomes a message."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            ctx.exit(130)
        except CannotRunError as error:
            message = str(error)
        except OSError as error:
            message = f"{error.filename or 'a file'}: {error.strerror or error}"
        except Exception as error:
            if os.environ.get("VAULTKIT_DEBUG"):
                raise
            message = f"an internal error ({error!r}); set VAULTKIT_DEBUG=1 and please report it"
        click.echo(f"vaultkit: {safe(message)}", err=True)
        raise SystemExit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="vaultkit")
def vaultkit() -> None:
    """Checks an Obsidian vault against its game's rules, and writes the results into its notes."""


def _on_unraisable(fault: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a finalizer, so it is pressed again."""
    if fault.exc_type is KeyboardInterrupt:
        threading.Timer(0.05, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(fault)


def main() -> None:
    # Windows gives a pipe an old code page, though what reads it expects UTF-8.
    encoding = "utf-8" if os.name == "nt" and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    # A run builds many small objects that all live to its end, so collecting often only costs.
    gc.set_threshold(200_000, 20, 20)
    sys.unraisablehook = _on_unraisable
    atexit.register(gc.freeze)
    vaultkit(typed_arguments(), prog_name="vaultkit")
