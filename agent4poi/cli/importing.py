"""`agent4poi import`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from agent4poi.cli import options
from agent4poi.cli.terminal import output, plain, print_json
from agent4poi.errors import InputError

if TYPE_CHECKING:
    from agent4poi.sources.importing import ImportReport, Source
    from agent4poi.sources.tables import Kind

app = Typer(
    help="Add to a catalogue. An import is all or nothing, and safe to repeat.",
    no_args_is_help=True,
)

NoIndex = Annotated[
    bool, Option("--no-index", help="Embed a venue's passages only when it is first shortlisted.")
]
DateOrder = Annotated[
    Literal["day-first", "month-first"] | None, Option(help="How to read a date like 01/02/2024.")
]

_TABLES: dict["Kind", str] = {
    "venues": "name; and any of id, category, lat, lon, address, hours, price, description",
    "reviews": "venue_id, text; and any of id, date, user_id, rating",
    "photos": "venue_id, description; and any of id, date",
    "visits": "user_id, venue_id, time; and any of company, request",
}


@app.command()
def yelp(
    folder: Annotated[Path, Argument(help="Where the dataset was unpacked.")],
    city: Annotated[str | None, Option(help="Only the businesses of this city.")] = None,
    no_index: NoIndex = False,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """The Yelp Open Dataset: businesses, reviews, tips and photo captions.

    Each review and tip is also logged as a visit.
    """
    from agent4poi.sources.yelp import Yelp

    _load(Yelp(folder, city), folder, db, demo=demo, no_index=no_index, as_json=as_json)


@app.command()
def foursquare(
    file: Annotated[Path, Argument(help="The original .txt file, plain or gzip, or the CSV.")],
    encoding: Annotated[
        str | None, Option(help="By default Latin-1 for a .txt file, and otherwise UTF-8.")
    ] = None,
    date_order: DateOrder = None,
    db: options.Db = options.DEFAULT_DB,
    as_json: options.AsJson = False,
) -> None:
    """Foursquare's check-ins in New York or Tokyo (TSMC 2014)."""
    from agent4poi.sources.checkins import Foursquare

    source = Foursquare(file, encoding, date_order)
    _load(source, file, db, demo=False, no_index=True, as_json=as_json)


@app.command()
def getnext(
    folder: Annotated[Path, Argument(help="Holds NYC_train.csv, NYC_val.csv and NYC_test.csv.")],
    encoding: options.Encoding = None,
    date_order: DateOrder = None,
    db: options.Db = options.DEFAULT_DB,
    as_json: options.AsJson = False,
) -> None:
    """Check-ins with GETNext's split, for `eval visits --split given`."""
    from agent4poi.sources.checkins import GetNext

    source = GetNext(folder, encoding, date_order)
    _load(source, folder, db, demo=False, no_index=True, as_json=as_json)


def _add_table_command(kind: "Kind", columns: str) -> None:
    @app.command(kind, help=f"A table of {kind}: {columns}.")
    def table(
        file: Annotated[Path, Argument(help="CSV or TSV, plain or gzip.")],
        encoding: options.Encoding = None,
        date_order: DateOrder = None,
        no_index: NoIndex = False,
        db: options.Db = options.DEFAULT_DB,
        demo: options.Demo = False,
        as_json: options.AsJson = False,
    ) -> None:
        from agent4poi.sources.tables import Table

        _load(
            Table(kind, file, encoding, date_order),
            file,
            db,
            demo=demo,
            no_index=no_index,
            as_json=as_json,
        )


for _kind, _columns in _TABLES.items():
    _add_table_command(_kind, _columns)


def _load(
    source: "Source", path: Path, db: str, *, demo: bool, no_index: bool, as_json: bool
) -> None:
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    with options.opened(db, demo, create=True, model="embedded") as agent:
        report = agent.load(source, index=not no_index)
    if as_json:
        print_json(report)
    else:
        _print_report(report)


def _print_report(report: "ImportReport") -> None:
    for kind, tally in report.read.items():
        counts = tally.model_dump()
        parts = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
        output.print(f"Read {sum(counts.values()):,} {kind}: {parts}.")
    if not report.read:
        output.print("Nothing was imported.", style="yellow")
    for lead, remarks in (("Skipped", report.skipped), ("Note on", report.notes)):
        for remark in remarks:
            example = f" (such as {remark.example})" if remark.example else ""
            line = f"{lead} {remark.count:,} {remark.kind}: {remark.reason}{example}."
            output.print(plain(line), style="yellow", soft_wrap=True)
