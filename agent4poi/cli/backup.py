"""`agent4poi backup` and `agent4poi restore`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from agent4poi.cli import options
from agent4poi.cli.import_report import counted
from agent4poi.cli.terminal import output, plain, print_json, warn
from agent4poi.errors import DamagedError


def backup(
    file: Annotated[Path, typer.Argument(help="A new file.")],
    force: Annotated[bool, typer.Option("--force", help="Replace a file that is there.")] = False,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Copy the catalogue to one file, with its calibration and ranker. Safe while it is served."""
    with options.kept(db, demo) as agent:
        counts = agent.backup(file, force=force)
    if as_json:
        print_json(counts)
    else:
        output.print(plain(f"Wrote to {file}: {counted(counts) or 'nothing'}."), soft_wrap=True)


def restore(
    file: Annotated[Path, typer.Argument(help="What `agent4poi backup` wrote.")],
    yes: options.Yes = False,
    dry_run: options.DryRun = False,
    no_index: options.NoIndex = False,
    db: options.Db = options.DEFAULT_DB,
    as_json: options.AsJson = False,
) -> None:
    """Make the catalogue what it was at a backup. Safe while it is served."""

    def run() -> None:
        with options.filled(db, False, dry_run=dry_run) as agent:
            held = counted(agent.store.catalogue.counts())
            if held and not (yes or dry_run) and sys.stdin.isatty():
                typer.confirm(f"Replace {held}?", abort=True, err=True)
            report = agent.restore(file, dry_run=dry_run, index=not no_index)
        if as_json:
            print_json(report)
        else:
            verb, after = "This would restore" if dry_run else "Restored", counted(report.after)
            output.print(f"{verb} {after or 'nothing'}, in place of {held or 'nothing'}.")

    from agent4poi.store.backups import readable_copy, set_aside

    try:
        run()
    except DamagedError as error:
        if dry_run or not yes:
            raise DamagedError(f"{error} Add --force to set it aside and restore.") from None
        with readable_copy(file):
            warn(f"The damaged catalogue is now {set_aside(db)}.")
        run()
