"""`agent4poi doctor`."""

import typer

from agent4poi.cli import options
from agent4poi.cli.terminal import output, plain, print_json, showing_progress

_MARKS = {"ok": ("✓", "green"), "note": ("·", "yellow"), "problem": ("✗", "red")}


def doctor(
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Check the installation, the catalogue and the model. A chat model gets one short prompt."""
    from agent4poi.checkup import checkup

    with showing_progress(quiet=True) as progress:
        settings = {"model": model, "base_url": base_url, "progress": progress}
        checks = checkup(None if demo else db, expected=db != options.DEFAULT_DB, **settings)
    healthy = all(check.status != "problem" for check in checks)
    if as_json:
        print_json({"ok": healthy, "checks": checks})
    else:
        for check in checks:
            mark, colour = _MARKS[check.status]
            output.print(
                f"{mark} {check.name}: {plain(check.detail)}", style=colour, soft_wrap=True
            )
    raise typer.Exit(0 if healthy else 1)
