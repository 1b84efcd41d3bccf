"""The options that commands share, and the agent that they open."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agent4poi.cli.terminal import showing_progress
from agent4poi.domain.geo import Position
from agent4poi.errors import InputError

if TYPE_CHECKING:
    from agent4poi.agent import Agent4POI

DEFAULT_DB = "agent4poi.db"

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
Scoring = Annotated[
    str | None,
    typer.Option(
        metavar="blend|paper", help="blend, the default, adds distance, habit and renown."
    ),
]
Shortlist = Annotated[
    int | None, typer.Option(metavar="N", help="How many venues are judged; 30 by default.")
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


@contextmanager
def opened(db: str, demo: bool, *, create: bool = False, **settings: Any) -> Iterator["Agent4POI"]:
    from agent4poi.agent import Agent4POI  # takes a second, which --help can do without

    with showing_progress() as progress:
        if demo:
            agent = Agent4POI.demo(progress=progress, **settings)
        else:
            agent = Agent4POI.open(db, create=create, progress=progress, **settings)
        with agent:
            yield agent


def read_position(text: str | None) -> Position | None:
    if text is None:
        return None
    try:
        lat, lon = map(float, text.strip("() ").replace("−", "-").replace(",", " ").split())
    except ValueError:
        raise InputError(
            f"Cannot read the position {text!r}. Write it like 34.42,-119.70."
        ) from None
    return lat, lon
