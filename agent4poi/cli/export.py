"""`agent4poi export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from agent4poi.cli import options
from agent4poi.cli.import_report import counted
from agent4poi.cli.terminal import output, plain, print_json


def export(
    folder: Annotated[Path, Argument(help="A new or empty folder.")],
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Write the whole catalogue as JSON Lines and images, for `import catalogue`."""
    with options.kept(db, demo) as agent:
        counts = agent.export(folder)
    if as_json:
        print_json(counts)
    else:
        output.print(plain(f"Wrote to {folder}: {counted(counts) or 'nothing'}."), soft_wrap=True)
