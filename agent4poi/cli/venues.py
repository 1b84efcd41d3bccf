"""`agent4poi venues`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from agent4poi.cli import options
from agent4poi.cli.terminal import output, plain, print_json, print_table
from agent4poi.domain.geo import Position, distance_km

if TYPE_CHECKING:
    from agent4poi.domain.evidence import Evidence
    from agent4poi.domain.venue import Venue

_QUOTED = 3  # of each modality


def venues(
    search: Annotated[
        str, Argument(help="An id, or words of a name, category or address.", show_default=False)
    ] = "",
    category: Annotated[str | None, Option(help="Only venues of this kind.")] = None,
    near: Annotated[str | None, Option(metavar="LAT,LON", help="The nearest first.")] = None,
    limit: Annotated[int, Option(metavar="N", min=1, help="How many to list.")] = 50,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """List or search the venues. A single match is shown in full."""
    position = options.read_position(near)
    with options.kept(db, demo) as agent:
        found = agent.venues(search, category=category, near=position)
        evidence = agent.store.catalogue.evidence(found[0].id) if len(found) == 1 else None
    if as_json:
        listed = [venue.model_dump(exclude={"revision"}) for venue in found[:limit]]
        print_json({"total": len(found), "venues": listed, "evidence": evidence})
    elif evidence is not None:
        _show(found[0], evidence)
    else:
        _list(found[:limit], position)
        more = f"; --limit shows more than {limit}" if len(found) > limit else ""
        output.print(f"{len(found):,} venues{more}.")


def _list(found: list["Venue"], near: Position | None) -> None:
    rows = [["Name", "Category", "Address", "Id", "km"]]
    for venue in found:
        km = f"{distance_km(near, venue.position):.1f}" if near and venue.position else ""
        name = f"{venue.name} (closed)" if venue.closed else venue.name
        rows.append([name, ", ".join(venue.categories[:2]), venue.address or "", venue.id, km])
    if found:
        print_table([row if near else row[:-1] for row in rows])


def _show(venue: "Venue", evidence: list["Evidence"]) -> None:
    hours = venue.hours_text and f"{venue.hours_text} (not understood)"
    facts = {
        "Id": venue.id,
        "Closed": venue.closed and "for good",
        "Category": ", ".join(venue.categories),
        "Address": venue.address,
        "Position": venue.position and f"{venue.lat:.5f},{venue.lon:.5f} ({venue.timezone})",
        "Hours": venue.hours_shown() if venue.hours else hours,
        "Price": venue.price,
        "Rating": venue.rating,
        **venue.attributes,
        "Source": venue.source,
    }
    output.print(plain(venue.name), style="bold cyan")
    for name, value in facts.items():
        credit = f"  [{venue.credit(name) or 'borrowed'}]" if name in venue.borrowed else ""
        if value:
            output.print(plain(f"  {name}: {value}{credit}"), soft_wrap=True)
    for modality in ("description", "review", "photo"):
        if some := [item for item in evidence if item.modality == modality]:
            output.print(f"{modality.capitalize()}s", style="bold")
            for item in some[:_QUOTED]:
                about = ", ".join(filter(None, [item.time and item.time[:10], item.source]))
                output.print(plain(f"  “{item.text}”  {about}"), soft_wrap=True)
            if len(some) > _QUOTED:
                output.print("  More are listed with --json.", style="dim")
