"""Reads a name, categories or an address from a cell that may hold a list or an object."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from agent4poi.sources.tables.cells import cell_text, is_missing, unpacked
from agent4poi.sources.tables.markup import unescaped

_NAMES = ("localized_name", "title", "name", "label", "primary", "main", "text", "value")
_WHOLE_ADDRESS = ("address_string", "formatted_address", "formatted", "full", "display_address")
_ADDRESS_PARTS = (
    ("freeform", "streetAddress", "street_address", "street1", "street", "address1", "address"),
    ("locality", "addressLocality", "city", "town"),
)
_BETWEEN_PATHS = re.compile(r"[;|]|, (?!and )(?=[^,>]+>)")
_NUMPY_GAP = re.compile(r"""(?<=['"])\s+(?=['"])""")  # it prints an array without commas


def name_in(value: Any) -> str:
    if isinstance(value := unpacked(value), Mapping):
        return next((name_in(value[key]) for key in _NAMES if value.get(key)), "")
    return cell_text(value)


@lru_cache(maxsize=10_000)
def categories_in(cell: str) -> tuple[str, ...]:
    """`Dining and Drinking > Cafe` is a cafe."""
    value = unpacked(cell)
    if isinstance(value, str) and cell.startswith("["):
        value = unpacked(_NUMPY_GAP.sub(", ", cell))
    found = []
    for text in _texts(value):
        text = unescaped(text.strip("[]{}") if isinstance(value, str) else text)
        # A level's own name may hold commas: `Cafe, Coffee, and Tea House > Café`.
        paths = _BETWEEN_PATHS.split(text) if ">" in text else [text]
        leaves = (path.rpartition(">")[2] for path in paths)
        found += [kind.strip(' "') for leaf in leaves for kind in re.split(r"[,;|]", leaf)]
    return tuple(kind.removeprefix("and ") for kind in found if not is_missing(kind))


def address_in(value: Any) -> str:
    given = unpacked(value)
    if isinstance(given, list) and given and isinstance(given[0], Mapping):
        given = given[0]
    if not isinstance(given, Mapping):
        return cell_text(given)
    if whole := next((given[key] for key in _WHOLE_ADDRESS if given.get(key)), None):
        return cell_text(whole)
    parts = (next((given[key] for key in keys if given.get(key)), "") for keys in _ADDRESS_PARTS)
    return ", ".join(filter(None, map(cell_text, parts)))


def names_of_objects(cell: str) -> str:
    """A list of objects, or of texts, as their names. Any other cell is left as it is."""
    items = unpacked(cell) if cell.startswith(("[{", '["')) else None
    names = [name_in(item) for item in items] if isinstance(items, list) else []
    return ", ".join(names) if names and all(names) else cell


def flags_in(value: Any) -> Iterator[tuple[str, bool]]:
    """Every name that has a yes or a no, however deep in groups and lists."""
    if isinstance(value, list):
        for item in value:
            yield from flags_in(item)
    elif isinstance(value, Mapping):
        for name, item in value.items():
            if str(item).lower() in ("true", "false"):
                yield name, str(item).lower() == "true"
            elif "safety" not in name.lower():
                yield from flags_in(item)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, Mapping):
        yield from _texts([name_in(value), value.get("alternate") or []])
    else:
        yield cell_text(value)
