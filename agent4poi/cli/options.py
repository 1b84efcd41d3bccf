"""The options that commands share, and the agent that they open."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from agent4poi.cli.terminal import showing_progress
from agent4poi.errors import InputError

if TYPE_CHECKING:
    from agent4poi.admin import CatalogueAdmin
    from agent4poi.agent import Agent4POI
    from agent4poi.domain.geo import Position

K = TypeVar("K", bound="CatalogueAdmin")

DEFAULT_DB = "agent4poi.db"
DASHED_IDS = {"ignore_unknown_options": True}  # an id may start with a dash

Db = Annotated[
    str, typer.Option("--db", envvar="AGENT4POI_DB", metavar="PATH_OR_URL", help="The catalogue.")
]
Demo = Annotated[
    bool, typer.Option("--demo", help="Use Larkhaven, the invented sample town, in place of --db.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Model = Annotated[
    str | None,
    typer.Option(
        metavar="SPEC",
        help="embedded (the default), embedded:large, openai:NAME, azure:DEPLOYMENT, "
        "vllm:NAME or ollama:NAME.",
    ),
]
BaseUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="An OpenAI-compatible server for --model.")
]
Preset = Annotated[str | None, typer.Option(metavar="paper", help="The paper's configuration.")]
Config = Annotated[
    str | None, typer.Option(metavar="FILE.py[:NAME]", help="Your own configuration of the graph.")
]
Prompts = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Prompt files that replace the built-in ones.")
]
Fused = Annotated[
    bool | None, typer.Option("--fused", help="A chat model does the five steps in one call.")
]
FineTune = Annotated[
    str | None,
    typer.Option(
        metavar="MODEL", help="A Hugging Face model for llm4poi and cot-rec to fine-tune."
    ),
]
TuneCases = Annotated[int, typer.Option(metavar="N", min=1, help="Examples to fine-tune on.")]
Near = Annotated[
    str | None, typer.Option(metavar="LAT,LON|NAME", help="Where you are, or a street or landmark.")
]
Queued = Annotated[bool, typer.Option("--queue", help="Leave the work to `agent4poi worker`.")]
Scoring = Annotated[
    str | None,
    typer.Option(
        metavar="blend|paper", help="blend, the default, adds distance, habit and popularity."
    ),
]
Shortlist = Annotated[
    int | None, typer.Option(metavar="N", help="How many venues are judged; at most 30 by default.")
]
Refresh = Annotated[
    list[str] | None,
    typer.Option(
        metavar="STEP",
        help="Ignore a step's cache: questions, visual, reviews, metadata, synthesize or verdict.",
    ),
]
Judged = Annotated[
    int,
    typer.Option(
        metavar="N", min=0, help="Visits of each kind from which the worth of verdicts is learned."
    ),
]
MaxCalls = Annotated[
    int | None, typer.Option(metavar="N", min=0, help="Stop before making more model calls.")
]
Encoding = Annotated[str | None, typer.Option(help="If the file is not UTF-8: cp1252, utf-16.")]
NoIndex = Annotated[
    bool,
    typer.Option("--no-index", help="Leave the word index to `index`, or to the next request."),
]
DateOrder = Annotated[
    Literal["day-first", "month-first"] | None,
    typer.Option(help="How to read a date like 01/02/2024."),
]
Columns = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="NAME=COLUMN", help="Which column is which, as in name=Title."),
]
SqlQuery = Annotated[str | None, typer.Option(metavar="SQL", help="Read this query's rows.")]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="Of a workbook with several.")]
SourceName = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="What --sync and `remove` know it by; else its path."),
]
Sync = Annotated[bool, typer.Option("--sync", help="Also remove what this source no longer has.")]
Force = Annotated[
    bool,
    typer.Option("--force", help="Go on where it would stop for what it removes or overwrites."),
]
Yes = Annotated[bool, typer.Option("--yes", "--force", help="Do not ask at a terminal.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would happen; save nothing.")]
Matches = Annotated[
    list[str] | None,
    typer.Option("--match", metavar="THEIR_ID=OUR_ID", help="Accept a doubtful match."),
]
Labels = Annotated[
    Path, typer.Argument(help="A table of venue_id, question and label (yes or no).")
]
WithAttributes = Annotated[
    bool,
    typer.Option(
        "--with-attributes",
        help="Show attributes, price and hours, unless the labels came from them.",
    ),
]


def opened(db: str, demo: bool, **settings: Any) -> AbstractContextManager["Agent4POI"]:
    from agent4poi.agent import Agent4POI  # takes a second, which --help can do without

    return _open(Agent4POI, db, demo, **settings)


def kept(db: str, demo: bool, **settings: Any) -> AbstractContextManager["CatalogueAdmin"]:
    """For work on the catalogue alone."""
    from agent4poi.admin import CatalogueAdmin

    return _open(CatalogueAdmin, db, demo, **settings)


@contextmanager
def filled(db: str, demo: bool, *, dry_run: bool) -> Iterator["CatalogueAdmin"]:
    """Makes the catalogue if need be. A dry run leaves no new file behind."""
    with ExitStack() as stack:
        if dry_run and "://" not in db and not Path(db).expanduser().exists():
            db = f"{stack.enter_context(tempfile.TemporaryDirectory())}/trial.db"
        yield stack.enter_context(kept(db, demo, create=True))


@contextmanager
def _open(
    kind: type[K],
    db: str,
    demo: bool,
    *,
    create: bool = False,
    quiet: bool = False,
    **settings: Any,
) -> Iterator[K]:
    with showing_progress(quiet=quiet) as progress:
        if demo:
            agent = kind.demo(progress=progress, **settings)
        else:
            agent = kind.open(db, create=create, progress=progress, **settings)
        with agent:
            yield agent


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around the import of what an extra installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f'{error.name} is missing. Run: pip install ".[{extra}]"') from None


def read_pairs(given: list[str] | None, example: str) -> dict[str, str]:
    """From an option that is repeated, or that lists its pairs between commas."""
    pairs = {}
    for text in given or ():
        for pair in re.split(r",(?=[^,=]+=)", text) if text.count("=") > 1 else [text]:
            left, _, right = (part.strip() for part in pair.partition("="))
            if not (left and right):
                raise InputError(f"Cannot read {pair!r}. Write it like {example}.")
            pairs[left] = right
    return pairs


def read_matches(given: list[str] | None) -> dict[str, str]:
    return read_pairs(given, "--match THEIR_ID=OUR_ID")


def read_near(text: str | None) -> "Position | str | None":
    return text if text and any(map(str.isalpha, text)) else read_position(text)


def read_position(text: str | None) -> "Position | None":
    if text is None:
        return None
    try:
        lat, lon = map(float, text.strip("() ").replace("−", "-").replace(",", " ").split())
    except ValueError:
        raise InputError(
            f"Cannot read the position {text!r}. Write it like 34.42,-119.70."
        ) from None
    return lat, lon
