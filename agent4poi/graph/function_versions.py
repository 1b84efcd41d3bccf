"""The version of a user's function: its source file, and the values that it closes over."""

import copyreg
import inspect
import uuid
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agent4poi.domain.base import digest

_DEPTH, _VALUES = 40, 1_000_000  # beyond these, hashing would take longer than it saves


def function_version(function: object, given: str) -> str:
    """What cannot be hashed is covered by the `given` version, or else shared with no other run."""
    parts = list(_parts(function, {}, _DEPTH))
    if None in parts and not given:
        warnings.warn(
            "This function holds a value that cannot be hashed, so its results are not kept for "
            "later runs. Pass version=... to keep them.",
            stacklevel=4,
        )
        given = uuid.uuid4().hex
    return digest(parts, given)


def _parts(item: Any, seen: dict[int, object], depth: int) -> Iterator[str | None]:
    if isinstance(item, str | bytes | int | float | Path | None):
        yield repr(item)
    elif inspect.ismodule(item) or inspect.isclass(item):
        yield item.__name__
    elif not depth or len(seen) > _VALUES:
        yield None
    elif id(item) in seen:
        yield "again"
    elif isinstance(item, set | frozenset):
        yield from sorted((x for m in item for x in _parts(m, seen, depth - 1)), key=str)
    else:
        seen[id(item)] = item  # kept, so that no other value gets its id
        try:
            members = _members(item)
        except (TypeError, ValueError, RuntimeError, NotImplementedError):  # a lock, a connection
            yield None
            return
        yield f"{type(item).__name__} {len(members)}"
        for member in members:
            yield from _parts(member, seen, depth - 1)


def _members(item: Any) -> list[Any]:
    if type(item) in (list, tuple, dict):
        return [*item.items()] if isinstance(item, dict) else [*item]
    if inspect.ismethod(item):
        return [item.__func__, item.__self__]
    if inspect.isfunction(item):
        code, file = item.__code__, Path(item.__code__.co_filename)
        # A notebook's cell has no file.
        compiled = code.co_code, code.co_names, repr(code.co_consts)
        source = file.read_bytes() if file.is_file() else compiled
        closed_over = [cell.cell_contents for cell in item.__closure__ or ()]
        defaults = item.__defaults__, item.__kwdefaults__
        return [item.__qualname__, code.co_firstlineno, source, closed_over, defaults]
    # Any other object says what it is made of in the way that `copy` asks.
    reduce = copyreg.dispatch_table.get(type(item))
    made = reduce(item) if reduce else item.__reduce_ex__(4)
    members = (
        [made] if isinstance(made, str) else [[*m] if isinstance(m, Iterator) else m for m in made]
    )
    return [*members, *filter(inspect.isfunction, [type(item).__call__])]
