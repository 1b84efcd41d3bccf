"""`agent4poi fetch`."""

from typing import Annotated

from typer import Argument, Option

from agent4poi.cli import options
from agent4poi.cli.import_report import print_report


def fetch(
    place: Annotated[str | None, Argument(help="A city or district, such as Lisbon.")] = None,
    near: Annotated[str | None, Option(metavar="LAT,LON", help="In place of a name.")] = None,
    radius: Annotated[
        float | None, Option(metavar="KM", help="By default the place's bounds, or 2 with --near.")
    ] = None,
    enrich: Annotated[
        bool, Option("--enrich", help="Add no venues; only add to those that the catalogue has.")
    ] = False,
    matches: options.Matches = None,
    sync: options.Sync = False,
    force: options.Force = False,
    dry_run: options.DryRun = False,
    no_index: options.NoIndex = False,
    db: options.Db = options.DEFAULT_DB,
    as_json: options.AsJson = False,
) -> None:
    """Build a catalogue from OpenStreetMap and Wikivoyage. It needs no key, and it resumes."""
    position, settled = options.read_position(near), options.read_matches(matches)
    with options.kept(db, False) if enrich else options.filled(db, False, dry_run=dry_run) as agent:
        report = agent.fetch(
            place,
            near=position,
            radius=radius,
            matches=settled,
            add=not enrich,
            sync=sync,
            force=force,
            dry_run=dry_run,
            index=not no_index,
        )
    print_report(report, as_json)
