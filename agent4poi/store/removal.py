"""Takes a venue, a source or a user out of the catalogue, or what a source no longer has."""

import re
from collections.abc import Collection, Container, Mapping
from pathlib import Path, PurePath

from sqlalchemy import Table, func

from agent4poi.domain.borrowing import give_back
from agent4poi.errors import InputError
from agent4poi.store import tables
from agent4poi.store.holders import Key
from agent4poi.store.inventory import UNRECORDED
from agent4poi.store.mapped import replace_places, stored_places
from agent4poi.store.writer import Writer


def remove_venue(writer: Writer, venue_id: str) -> None:
    writer.remove(tables.venues, tables.venues.c.id == venue_id)


def remove_user(writer: Writer, user_id: str) -> None:
    for table in tables.DEPENDENT:
        writer.remove(table, table.c.user_id == user_id)


def origins_called(name: str, known: Collection[str]) -> list[str]:
    """`Wikivoyage` names every area fetched from it. A file's name must be that of one source."""
    path = Path(name).absolute()
    meant = {name.casefold(), str(path.parent.resolve() / path.name).casefold()}
    found = [origin for origin in known if origin.casefold() in meant]
    found = found or [o for o in known if re.sub(r" \(.*\)$", "", o).casefold() in meant]
    by_file = [o for o in known if PurePath(o).name == name]
    if found or len(by_file) == 1:
        return found or by_file
    problem = f"Several sources are called {name!r}" if by_file else f"There is no source {name!r}"
    raise InputError(f"{problem}. Choose from:" + "".join(f"\n  {o}" for o in by_file or known))


def remove_origins(writer: Writer, origins: Collection[str]) -> None:
    """What another source holds too stays."""
    for table in tables.OF.values():
        writer.holders.withdraw(table, origins)
        writer.remove(table, func.coalesce(table.c.origin, UNRECORDED).in_(origins))
    return_loans(writer, origins)
    places = stored_places(writer)
    writer.removed.update("place names" for origin in origins for _ in places.pop(origin, ()))
    replace_places(writer, places)


def return_loans(writer: Writer, origins: Container[str], keep: Container[str] = ()) -> None:
    """Takes what those origins lent out of every listing but those to `keep`."""
    changed = [
        after
        for venue in writer.venues(tables.venues.c.borrowed.is_not(None))
        if venue.id not in keep and (after := give_back(venue, origins.__contains__)) != venue
    ]
    writer.write(changed)
    if changed:
        writer.erase(venue.id for venue in changed)
    writer.removed.update("borrowed listings" for _ in changed)


def let_go(writer: Writer, table: Table, origin: str, last_writers: Mapping[Key, str]) -> list[Key]:
    """Takes a source off the rows that others hold too. Returns those that it alone holds."""
    further = writer.holders.further(table, last_writers)
    alone = [key for key in last_writers if not further[key]]
    writer.holders.drop(table, (key for key in last_writers if further[key]), origin)
    for key, last in last_writers.items():
        if further[key] and last == origin:
            writer.holders.make_origin(table, [key], min(further[key]))
    return alone
