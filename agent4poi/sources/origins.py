"""The names that sources go by."""

import re
from pathlib import Path

UNNAMED = "Python"
POSTED = "HTTP API"

_WRAPPED = re.compile(r"(?:Yelp|Foursquare) \((.*)\)")
_QUERY = re.compile(r"(.*) \(query \w+\)")


def origin_of(path: str | Path) -> str:
    """The whole path: two cities' `venues.csv` must not be synced against each other."""
    return str(Path(path).absolute().parent.resolve() / Path(path).absolute().name)


def may_have_become(former: str, origin: str) -> bool:
    """Whether `former` is a file that has since moved, or an earlier query on the same database."""
    if then := _QUERY.fullmatch(former):
        return origin.startswith(f"{then[1]} (query ")
    name = wrapped[1] if (wrapped := _WRAPPED.fullmatch(former)) else former
    paths = {Path(name), Path(name.rsplit(" (", 1)[0]), Path(name.rsplit(", ", 1)[0])}
    try:
        return Path(name).is_absolute() and not any(path.exists() for path in paths)
    except OSError:  # it may be there, out of this user's sight
        return False
