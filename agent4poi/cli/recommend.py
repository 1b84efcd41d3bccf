"""`agent4poi recommend`."""

from typing import Annotated

from typer import Argument, Option

from agent4poi.cli import options
from agent4poi.cli.rendering import print_answer
from agent4poi.cli.terminal import print_json, warn


def recommend(
    request: Annotated[
        str | None, Argument(help="The occasion and your needs, in your own words.")
    ] = None,
    when: Annotated[
        str | None,
        Option(metavar="TIME", help="Local time: 'Friday 19:30', 2026-03-06T19:30 or now."),
    ] = None,
    near: Annotated[str | None, Option(metavar="LAT,LON", help="Where you are.")] = None,
    radius: Annotated[float | None, Option(metavar="KM", help="How far you would go.")] = None,
    company: Annotated[
        str | None,
        Option("--with", metavar="COMPANY", help="solo, partner, friends, family or colleagues."),
    ] = None,
    party: Annotated[int | None, Option(metavar="N", help="How many you are.")] = None,
    user: Annotated[
        str | None, Option(metavar="ID", help="Whose visits to take into account.")
    ] = None,
    new: Annotated[bool, Option("--new", help="Only places that --user has not been to.")] = False,
    top: Annotated[int, Option(metavar="N", help="How many venues to show.")] = 5,
    scoring: options.Scoring = None,
    preset: options.Preset = None,
    shortlist: options.Shortlist = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    refresh: options.Refresh = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Rank venues for an occasion, with the evidence for each."""
    position = options.read_position(near)
    with options.opened(
        db,
        demo,
        model=model,
        base_url=base_url,
        preset=preset,
        scoring=scoring,
        shortlist=shortlist,
        refresh=refresh,
    ) as agent:
        answer = agent.recommend(
            request,
            when=when,
            near=position,
            radius=radius,
            company=company,
            party=party,
            user=user,
            new=new,
            top=top,
        )
    if as_json:
        print_json(answer)
    else:
        print_answer(answer, request, invented=demo)
    for warning in answer.warnings:
        warn(warning)
