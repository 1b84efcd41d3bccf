"""`agent4poi enrich`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from agent4poi.cli import options
from agent4poi.cli.import_report import print_report
from agent4poi.cli.importing import table_source

if TYPE_CHECKING:
    from agent4poi.sources.importing import Source


def enrich(
    venues: Annotated[
        list[str],
        Argument(
            help="The second source's venues: anything that `import venues` reads, saved Google "
            "Places or Yelp API replies, Yelp's folder, or an export."
        ),
    ],
    reviews: Annotated[
        list[str] | None, Option(metavar="FILE", help="Its reviews, if they are apart.")
    ] = None,
    photos: Annotated[
        list[str] | None, Option(metavar="PATH", help="Its photos: a folder or a table.")
    ] = None,
    matches: options.Matches = None,
    add: Annotated[bool, Option("--add", help="Also import the venues with no match.")] = False,
    columns: options.Columns = None,
    query: options.SqlQuery = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    date_order: options.DateOrder = None,
    source: options.SourceName = None,
    sync: options.Sync = False,
    force: options.Force = False,
    dry_run: options.DryRun = False,
    no_index: options.NoIndex = False,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Match a second source by name and distance, and add its reviews, photos and hours.

    Google's and Yelp's standard terms restrict storing their content. Neither is ever called.
    """
    sources = [
        *(
            _folder(Path(path))
            if not query and Path(path).is_dir()
            else table_source("venues", path, columns, query, sheet, encoding, date_order)
            for path in venues
        ),
        *(
            table_source(kind, path, encoding=encoding, date_order=date_order)  # type: ignore[arg-type]
            for kind, paths in (("reviews", reviews), ("photos", photos))
            for path in paths or ()
        ),
    ]
    settled = options.read_matches(matches)
    with options.kept(db, demo) as agent:
        report = agent.enrich(
            *sources,
            matches=settled,
            add=add,
            name=source,
            sync=sync,
            force=force,
            dry_run=dry_run,
            index=not no_index,
        )
    print_report(report, as_json)


def _folder(path: Path) -> "Source":
    from agent4poi.sources.archive import MANIFEST, Export
    from agent4poi.sources.providers.yelp import Yelp

    return Export(path) if (path / MANIFEST).exists() else Yelp(path)
