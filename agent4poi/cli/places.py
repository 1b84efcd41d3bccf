"""`agent4poi places`."""

from typing import Annotated

from typer import Argument, Option

from agent4poi.cli import options
from agent4poi.cli.terminal import output, print_json, print_table


def places(
    text: Annotated[str, Argument(help="The start of a name.", show_default=False)] = "",
    limit: Annotated[int, Option(metavar="N", min=1, help="How many to list.")] = 20,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """List the streets, neighbourhoods and landmarks that a request or --near may name."""
    with options.opened(db, demo) as agent:
        found = agent.places(text, limit=limit)
    if as_json:
        print_json(found)
    elif found:
        rows = [
            [p.name, p.kind, f"{p.lat:.5f},{p.lon:.5f}", f"{p.radius_km:g}" if p.radius_km else ""]
            for p in found
        ]
        print_table([["Name", "Kind", "Position", "Radius in km"], *rows])
    else:
        output.print(
            "No such place is known. Places come from the addresses of venues with positions, "
            "and from the map: `agent4poi fetch` adds an area's names."
        )
