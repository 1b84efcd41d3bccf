"""`agent4poi recommend`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from agent4poi.cli import groups, options
from agent4poi.cli.terminal import print_json, warn
from agent4poi.errors import InputError


@groups.taking(occasion=groups.occasion, opener=groups.agent)
def recommend(
    occasion: dict[str, Any],
    opener: groups.Opener,
    then: Annotated[
        list[str] | None, Option(metavar="TEXT", help="A follow-up: 'cheaper', 'not that one'.")
    ] = None,
    reading: Annotated[
        Path | None,
        Option(metavar="FILE", help="A corrected reading from --json, in place of the request."),
    ] = None,
    why_not: Annotated[
        str | None, Option(metavar="VENUE", help="Say only what kept this venue out.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Rank venues for an occasion, with the evidence for each."""
    from agent4poi.cli.rendering import print_answer, print_why_not

    corrected = _reading_in(reading) if reading else None
    with opener() as agent:
        answer = agent.recommend(**occasion, reading=corrected)
        for text in then or ():
            answer = agent.recommend(text, after=answer)
        named = agent.store.catalogue.venues([*answer.reading.exclude, answer.reading.like or ""])
        reason = None if why_not is None else agent.why_not(why_not, answer)
    if as_json:
        print_json(reason or answer)
    elif reason:
        print_why_not(reason)
    else:
        said = "; ".join(filter(None, [occasion["request"], *(then or ())]))
        names = {venue_id: venue.name for venue_id, venue in named.items()}
        print_answer(answer, said, invented=groups.is_demo(opener), names=names)
    for warning in answer.warnings:
        warn(warning)


def _reading_in(path: Path) -> Any:
    """The file may hold the whole answer."""
    try:
        found = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"Cannot read a reading from {path}: {error}") from None
    return found.get("reading", found) if isinstance(found, dict) else found
