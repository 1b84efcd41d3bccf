"""`agent4poi remove`."""

import sys

import typer

from agent4poi.cli import options
from agent4poi.cli.import_report import counted
from agent4poi.cli.terminal import output, print_json

app = typer.Typer(
    help="Take something out of a catalogue, with the cached results that rest on it.",
    no_args_is_help=True,
)

_WHAT = {
    "venue": ("A venue, with its evidence and visits.", "Its id or its whole name."),
    "source": ("All that one source alone holds.", "As `stats` lists it, or the name of its file."),
    "user": ("A user's visits, reviews and photos.", "The user's id."),
}


def _add_command(what: str, about: str, named: str) -> None:
    def remove(
        name: str = typer.Argument(help=named),
        yes: options.Yes = False,
        dry_run: options.DryRun = False,
        db: options.Db = options.DEFAULT_DB,
        as_json: options.AsJson = False,
    ) -> None:
        with options.kept(db, False) as agent:
            act = getattr(agent, f"remove_{what}")
            if not (yes or dry_run) and sys.stdin.isatty():
                typer.confirm(
                    f"Remove {counted(act(name, dry_run=True)) or 'it'}?", abort=True, err=True
                )
            removed = act(name, dry_run=dry_run)
        if as_json:
            print_json({"removed": removed, "dry_run": dry_run})
        else:
            said = counted(removed) or "nothing, since other sources hold all of it too"
            output.print(f"{'This would remove' if dry_run else 'Removed'} {said}.")

    app.command(what, help=about, context_settings=options.DASHED_IDS)(remove)


for _what, _helps in _WHAT.items():
    _add_command(_what, *_helps)
