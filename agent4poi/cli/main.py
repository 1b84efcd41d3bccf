"""The `agent4poi` command, and the one place where errors become messages."""

import io
import os
import signal
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from agent4poi.cli import ask, calibrate, doctor, evaluate, importing, index, recommend, train
from agent4poi.cli.terminal import errors, plain
from agent4poi.errors import Agent4POIError

app = typer.Typer(
    help="Recommends places for an occasion and shows its evidence.",
    epilog='Try: agent4poi recommend --demo "birthday dinner" --when "Friday 19:30"',
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # its tracebacks show local variables, which may hold a key
)
app.command()(recommend.recommend)
# A venue's id may start with a dash.
app.command(context_settings={"ignore_unknown_options": True})(ask.ask)
app.add_typer(importing.app, name="import")
app.command()(index.index)
app.command()(train.train)
app.add_typer(evaluate.app, name="eval")
app.command()(calibrate.calibrate)
app.command()(doctor.doctor)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(version("agent4poi"))
        raise typer.Exit


@app.callback()
def _global_options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def _stop(*_: object) -> None:
    """Finished work is committed already, so there is no need to wait for calls in flight."""
    errors.show_cursor()
    os.write(2, b"\nStopped. Run the command again to go on.\n")
    os._exit(130)


def main() -> None:
    signal.signal(signal.SIGINT, _stop)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows pipe cannot hold every character
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except Agent4POIError as error:
        lines = "\n".join(map(plain, str(error).split("\n")))
        errors.print(f"Error: {lines}", style="red", soft_wrap=True)
        sys.exit(1)
