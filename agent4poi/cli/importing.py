"""`agent4poi import`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from agent4poi.cli import options
from agent4poi.cli.import_report import print_report
from agent4poi.errors import InputError

if TYPE_CHECKING:
    from agent4poi.sources.importing import Source
    from agent4poi.sources.tables.sources import Kind

app = Typer(
    help="Add to a catalogue. An import is all or nothing, and safe to repeat.",
    no_args_is_help=True,
)

_TABLES: dict["Kind", str] = {
    "venues": "A table of venues: name; and any of id, category, lat, lon, address, hours, price, "
    "description. Also the exports of Overture, Foursquare, Google, Tripadvisor, Yelp, "
    "OpenStreetMap and Wikivoyage.",
    "reviews": "A table of reviews: venue_id, text; and any of id, date, user_id, rating.",
    "photos": "A folder of images, or a table: venue_id, description or path; and any of id, date.",
    "visits": "A table of visits: user_id, venue_id, time; and any of company, request.",
}


@app.command()
def yelp(
    folder: Annotated[Path, Argument(help="Where the dataset was unpacked.")],
    city: Annotated[str | None, Option(help="Only the businesses of this city.")] = None,
    source: options.SourceName = None,
    sync: options.Sync = False,
    force: options.Force = False,
    dry_run: options.DryRun = False,
    no_index: options.NoIndex = False,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """The Yelp Open Dataset: businesses, reviews, tips and photo captions.

    Each review and tip is also logged as a visit.
    """
    from agent4poi.sources.providers.yelp import Yelp

    load = _loader(db, demo, as_json, dry_run, force)
    load(Yelp(existing(folder), city), name=source, sync=sync, index=not no_index)


@app.command()
def foursquare(
    file: Annotated[Path, Argument(help="The original .txt file, plain or gzip, or the CSV.")],
    encoding: Annotated[
        str | None, Option(help="By default Latin-1 for a .txt file, and otherwise UTF-8.")
    ] = None,
    date_order: options.DateOrder = None,
    force: options.Force = False,
    dry_run: options.DryRun = False,
    db: options.Db = options.DEFAULT_DB,
    as_json: options.AsJson = False,
) -> None:
    """Foursquare's check-ins in New York or Tokyo (TSMC 2014)."""
    from agent4poi.sources.providers.checkins import Foursquare

    load = _loader(db, False, as_json, dry_run, force)
    load(Foursquare(existing(file), encoding, date_order), index=False)


@app.command()
def getnext(
    folder: Annotated[Path, Argument(help="Holds NYC_train.csv, NYC_val.csv and NYC_test.csv.")],
    encoding: options.Encoding = None,
    date_order: options.DateOrder = None,
    force: options.Force = False,
    dry_run: options.DryRun = False,
    db: options.Db = options.DEFAULT_DB,
    as_json: options.AsJson = False,
) -> None:
    """Check-ins with GETNext's split, for `eval visits --split given`."""
    from agent4poi.sources.providers.checkins import GetNext

    load = _loader(db, False, as_json, dry_run, force)
    load(GetNext(existing(folder), encoding, date_order), index=False)


@app.command()
def catalogue(
    folder: Annotated[Path, Argument(help="What `agent4poi export` wrote.")],
    force: options.Force = False,
    dry_run: options.DryRun = False,
    no_index: options.NoIndex = False,
    db: options.Db = options.DEFAULT_DB,
    as_json: options.AsJson = False,
) -> None:
    """An exported catalogue."""
    from agent4poi.sources.archive import Export

    _loader(db, False, as_json, dry_run, force)(Export(existing(folder)), index=not no_index)


def _add_table_command(kind: "Kind", about: str) -> None:
    @app.command(kind, help=about)
    def table(
        file: Annotated[
            str,
            Argument(
                help="CSV, TSV, Excel, JSON, JSON Lines, Parquet or GeoJSON, plain or gzip. "
                "With --query, a SQLite file or a database URL."
            ),
        ],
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
        found = table_source(kind, file, columns, query, sheet, encoding, date_order)
        _loader(db, demo, as_json, dry_run, force)(
            found, name=source, sync=sync, index=not no_index
        )


for _kind, _about in _TABLES.items():
    _add_table_command(_kind, _about)


def table_source(
    kind: "Kind",
    file: str,
    columns: list[str] | None = None,
    query: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    date_order: options.DateOrder = None,
) -> "Source":
    from agent4poi.sources.photos.folders import Photos
    from agent4poi.sources.tables.sources import Sql, Table

    mapped = options.read_pairs(columns, "--map name=Title")
    if query:
        return Sql(kind, file, query, mapped, date_order)
    if "://" in file or file.lower().endswith((".db", ".sqlite", ".sqlite3")):
        raise InputError("Give a file, or a database together with --query 'SELECT ...'.")
    if kind == "photos" and Path(file).is_dir():
        return Photos(file)
    return Table(kind, existing(Path(file)), encoding, date_order, mapped, sheet)


def existing(path: Path) -> Path:
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    return path


def _loader(db: str, demo: bool, as_json: bool, dry_run: bool, force: bool) -> Callable[..., None]:
    def load(source: "Source", **how: bool | str | None) -> None:
        with options.filled(db, demo, dry_run=dry_run) as agent:
            report = agent.load(source, dry_run=dry_run, force=force, **how)  # type: ignore[arg-type]
        print_report(report, as_json)

    return load
