"""`agent4poi profile`, `versus` and `plan`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from agent4poi.cli import groups, options
from agent4poi.cli.terminal import print_json, warn
from agent4poi.errors import InputError

When = Annotated[
    str | None, Option(metavar="TIME", help="Local time: 'Friday 19:30', 2026-03-06T19:30 or now.")
]
Company = Annotated[
    str | None,
    Option("--with", metavar="COMPANY", help="solo, partner, friends, family or colleagues."),
]
Party = Annotated[int | None, Option(metavar="N", help="How many you are.")]


@groups.taking(opener=groups.agent)
def profile(
    venue: Annotated[str, Argument(help="A venue's id or name.")],
    opener: groups.Opener,
    as_json: options.AsJson = False,
) -> None:
    """What a venue is good for, what it is not, and what it is known for."""
    from agent4poi.cli.outing_rendering import print_profile

    with opener() as agent:
        found = agent.profile(venue)
    (print_json if as_json else print_profile)(found)
    for warning in found.warnings:
        warn(warning)


@groups.taking(opener=groups.agent)
def versus(
    venues: Annotated[list[str], Argument(help="Two to five ids or names.")],
    opener: groups.Opener,
    request: Annotated[
        str | None, Option("--for", metavar="REQUEST", help="What matters, in your own words.")
    ] = None,
    when: When = None,
    company: Company = None,
    party: Party = None,
    as_json: options.AsJson = False,
) -> None:
    """Weigh venues against each other, on the same questions."""
    from agent4poi.cli.outing_rendering import print_comparison

    with opener() as agent:
        dashed = (text for text in venues if text.startswith("--") and not agent.venues(text))
        if unknown := next(dashed, None):
            raise InputError(f"There is no option {unknown}.")
        found = agent.versus(venues, request, when=when, company=company, party=party)
    (print_json if as_json else print_comparison)(found)
    for warning in found.warnings:
        warn(warning)


@groups.taking(opener=groups.agent)
def plan(
    request: Annotated[str, Argument(help="The stops in order: 'dinner, then drinks nearby'.")],
    opener: groups.Opener,
    when: When = None,
    near: options.Near = None,
    radius: Annotated[
        float | None, Option(metavar="KM", help="How far away the first stop may be.")
    ] = None,
    company: Company = None,
    party: Party = None,
    user: Annotated[
        str | None, Option(metavar="ID", help="Whose visits to take into account.")
    ] = None,
    exclude: Annotated[list[str] | None, Option(metavar="ID", help="Leave this venue out.")] = None,
    max_price: Annotated[str | None, Option(metavar="1-4", help="1 is $, and 4 is $$$$.")] = None,
    max_walk: Annotated[
        float | None, Option(metavar="KM", help="The longest walk between stops; 2 by default.")
    ] = None,
    ical: Annotated[Path | None, Option(metavar="FILE", help="Also write a calendar.")] = None,
    geojson: Annotated[Path | None, Option(metavar="FILE", help="Also write a map.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Plan an outing of up to five stops."""
    from agent4poi.cli.outing_rendering import names_in, print_plan

    with opener() as agent:
        found = agent.plan(
            request,
            when=when,
            near=options.read_near(near),
            radius=radius,
            company=company,
            party=party,
            user=user,
            exclude=exclude,
            max_price=max_price,
            max_walk=max_walk,
        )
        names = names_in(found.reading, agent.store.catalogue)
    if ical:
        _write(ical, found.to_icalendar())
    if geojson:
        _write(geojson, json.dumps(found.to_geojson(), indent=2))
    if as_json:
        print_json(found)
    else:
        print_plan(found, names)
    for warning in found.warnings:
        warn(warning)


def _write(path: Path, text: str) -> None:
    try:
        path.expanduser().write_bytes(text.encode())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
