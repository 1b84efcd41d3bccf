"""`agent4poi recommend`."""

from typing import Annotated, Any

from typer import Option

from agent4poi.cli import groups, options
from agent4poi.cli.terminal import print_json, warn


@groups.taking(occasion=groups.occasion, opener=groups.agent)
def recommend(
    occasion: dict[str, Any],
    opener: groups.Opener,
    then: Annotated[
        list[str] | None, Option(metavar="TEXT", help="A follow-up: 'cheaper', 'not that one'.")
    ] = None,
    why_not: Annotated[
        str | None, Option(metavar="VENUE", help="Say only what kept this venue out.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Rank venues for an occasion, with the evidence for each."""
    from agent4poi.cli.rendering import print_answer, print_why_not

    with opener() as agent:
        answer = agent.recommend(**occasion)
        for text in then or ():
            answer = agent.recommend(text, after=answer)
        reason = None if why_not is None else agent.why_not(why_not, answer)
    if as_json:
        print_json(reason or answer)
    elif reason:
        print_why_not(reason)
    else:
        said = "; ".join(filter(None, [occasion["request"], *(then or ())]))
        print_answer(answer, said, invented=groups.is_demo(opener))
    for warning in answer.warnings:
        warn(warning)
