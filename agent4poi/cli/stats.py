"""`agent4poi stats`."""

from agent4poi.cli import options
from agent4poi.cli.import_report import counted
from agent4poi.cli.terminal import output, print_json, print_table


def stats(
    db: options.Db = options.DEFAULT_DB, demo: options.Demo = False, as_json: options.AsJson = False
) -> None:
    """How many venues have each kind of evidence, and what each source holds."""
    with options.kept(db, demo) as agent:
        found = agent.stats()
    if as_json:
        print_json(found)
        return
    output.print(
        f"{found.venues:,} venues ({found.closed:,} closed for good), {found.users:,} users.\n"
    )
    rows = [
        [
            name,
            f"{has.venues:,}",
            f"{has.venues / (found.venues or 1):.0%}",
            "" if has.records is None else f"{has.records:,}",
        ]
        for name, has in found.coverage.items()
    ]
    print_table([["With", "Venues", "Share", "Records"], *rows])
    print_table([["Source", "Holds"], *([name, counted(n)] for name, n in found.sources.items())])
    if found.undescribed:
        output.print(f"{found.undescribed:,} images wait for `agent4poi describe`.", style="yellow")
