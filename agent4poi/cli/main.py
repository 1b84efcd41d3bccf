"""The `agent4poi` command, and the one place where errors become messages."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Annotated

import typer

from agent4poi.cli import (
    ask,
    backup,
    cache,
    calibrate,
    chat,
    compare,
    describe,
    doctor,
    enrich,
    evaluate,
    export,
    fetch,
    graph,
    importing,
    index,
    outings,
    places,
    prefetch,
    recommend,
    remove,
    serve,
    stats,
    trace,
    train,
    venues,
    worker,
)
from agent4poi.cli.options import DASHED_IDS
from agent4poi.cli.terminal import errors, plain
from agent4poi.errors import Agent4POIError

app = typer.Typer(
    help="Recommends places for an occasion and shows its evidence.",
    epilog='Try: agent4poi recommend --demo "birthday dinner" --when "Friday 19:30"',
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # its tracebacks show local variables, which may hold a key
)
_USE, _FILL, _KEEP, _MEASURE = "Recommend", "Fill a catalogue", "Keep it", "Measure and tune"
_SERVE, _CHANGE = "Serve", "Change a step"
app.command(rich_help_panel=_USE)(recommend.recommend)
for _of_venues in (ask.ask, outings.profile, outings.versus):
    app.command(rich_help_panel=_USE, context_settings=DASHED_IDS)(_of_venues)
for _use in (outings.plan, chat.chat, places.places):
    app.command(rich_help_panel=_USE)(_use)
for _server in (serve.serve, serve.mcp, prefetch.prefetch, worker.worker):
    app.command(rich_help_panel=_SERVE)(_server)
app.add_typer(importing.app, name="import", rich_help_panel=_FILL)
for _command in (fetch.fetch, enrich.enrich, describe.describe, index.index):
    app.command(rich_help_panel=_FILL)(_command)
app.command(rich_help_panel=_KEEP, context_settings=DASHED_IDS)(venues.venues)
for _upkeep in (
    stats.stats,
    export.export,
    backup.backup,
    backup.restore,
    cache.cache,
    doctor.doctor,
):
    app.command(rich_help_panel=_KEEP)(_upkeep)
app.add_typer(remove.app, name="remove", rich_help_panel=_KEEP)
app.command(rich_help_panel=_MEASURE)(train.train)
app.add_typer(evaluate.app, name="eval", rich_help_panel=_MEASURE)
app.command(rich_help_panel=_MEASURE)(calibrate.calibrate)
for _aid in (trace.trace, compare.compare, graph.graph):
    app.command(rich_help_panel=_CHANGE)(_aid)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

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
    gc.set_threshold(50_000)  # at the default, collecting takes much of a start and of an import
    atexit.register(gc.freeze)  # and of the exit
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows pipe cannot hold every character
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except Agent4POIError as error:
        lines = "\n".join(map(plain, str(error).split("\n")))
        errors.print(f"Error: {lines}", style="red", soft_wrap=True)
        sys.exit(1)
    except UnicodeEncodeError as error:
        errors.print(f"Error: Some text is not valid in this terminal's encoding: {error}")
        sys.exit(1)
