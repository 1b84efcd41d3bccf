"""A named set of changes to the graph and its settings, made from outside the package."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, Self

from agent4poi.domain.base import digest
from agent4poi.domain.findings import READERS, Finding
from agent4poi.errors import InputError
from agent4poi.loading import load_object
from agent4poi.settings import PRESETS

Node = Callable[..., Any]
"""Takes the state and LangGraph's runtime, and returns an update."""

OPENING = ("read_context", "generate_questions", "retrieve_candidates", "weigh_preferences")
CONCLUDING = ("synthesize", "verdict", "represent")
CLOSING = ("rank", "explain")
_REMOVABLE = ("weigh_preferences", *READERS, "synthesize")
_RESERVED = ("select_wave", "fused", "questions")


@dataclass(frozen=True)
class Change:
    kind: Literal["step", "add", "replace", "wrap"]
    node: str
    function: Node
    version: str


class Configuration:
    """Each method returns a changed copy. `settings` are the fields of `Settings`.

    Cached results are kept apart by the source file of each function and the plain values that it
    closes over. Where it reads anything else, such as a data file, give a `version` for that.
    """

    def __init__(self, name: str = "default", **settings: Any) -> None:
        self.name, self.settings = name, settings
        self.changes: tuple[Change, ...] = ()
        self.opening: tuple[str, ...] = OPENING
        self.readers: tuple[str, ...] = READERS
        self.concluding: tuple[str, ...] = CONCLUDING
        self.closing: tuple[str, ...] = CLOSING

    def add_step(
        self, name: str, read: Callable[..., Iterable[Finding]], *, version: str = ""
    ) -> Self:
        """A step beside the first three. `read` takes an Inquiry, and returns its findings."""
        changed = self._with("step", self._new(name), read, version)
        changed.readers += (name,)
        return changed

    def add(self, name: str, node: Node, *, after: str, version: str = "") -> Self:
        stage = self._stage(after)
        if stage == "readers":
            raise InputError(f"{after} runs beside other steps. Use add_step, or wrap it.")
        changed = self._with("add", self._new(name), node, version)
        nodes = getattr(self, stage)
        place = nodes.index(after) + 1
        setattr(changed, stage, (*nodes[:place], name, *nodes[place:]))
        return changed

    def replace(self, name: str, node: Node, *, version: str = "") -> Self:
        self._stage(name)
        return self._with("replace", name, node, version)

    def wrap(self, name: str, wrapper: Node, *, version: str = "") -> Self:
        """`wrapper` takes the node, the state and the runtime, and returns the update."""
        self._stage(name)
        return self._with("wrap", name, wrapper, version)

    def remove(self, name: str) -> Self:
        stage = self._stage(name)
        if name in (*OPENING, *CONCLUDING, *CLOSING) and name not in _REMOVABLE:
            raise InputError(f"Later nodes need what {name} writes. Replace it instead.")
        if self.readers == (name,):
            raise InputError("At least one step must read the evidence.")
        changed = copy(self)
        setattr(changed, stage, tuple(node for node in getattr(self, stage) if node != name))
        changed.changes = tuple(change for change in self.changes if change.node != name)
        if name in (*READERS, "synthesize"):
            changed.settings = self.settings | {
                "without": {name, *self.settings.get("without", ())}
            }
        return changed

    def versions(self, nodes: Iterable[str], *, wrappers: bool = True) -> list[str]:
        """Of the changes to those nodes."""
        wanted = set(nodes)
        mine = (c for c in self.changes if c.node in wanted and (wrappers or c.kind != "wrap"))
        return [f"{change.kind} {change.node} {change.version}" for change in mine]

    @property
    def version(self) -> str:
        stages = (self.opening, self.readers, self.concluding, self.closing)
        return digest(stages, self.versions(node for stage in stages for node in stage))

    @property
    def keeps_scoring(self) -> bool:
        """Whether verdicts reach the built-in ranking as they are, which lazy judging relies on."""
        later = self.concluding[self.concluding.index("represent") :]
        return not self.versions([*later, *self.closing[: self.closing.index("explain")]])

    def _with(self, kind: Any, name: str, function: Node, version: str) -> Self:
        if not callable(function) or inspect.iscoroutinefunction(function):
            raise InputError(f"{name} needs a plain function. The graph runs it in a thread.")
        changed = copy(self)
        changed.changes += (Change(kind, name, function, digest([*_code(function)], version)),)
        return changed

    def _stages(self) -> Mapping[str, str]:
        stages = ("opening", "readers", "concluding", "closing")
        return {node: stage for stage in stages for node in getattr(self, stage)}

    def _stage(self, name: str) -> str:
        if name not in (stages := self._stages()):
            raise InputError(f"There is no node {name!r}. Choose from: {', '.join(stages)}.")
        return stages[name]

    def _new(self, name: str) -> str:
        if name in (*self._stages(), *_REMOVABLE, *_RESERVED):
            raise InputError(f"The name {name!r} is taken.")
        if not re.fullmatch(r"[A-Za-z][\w-]*", name):
            raise InputError(f"Name the node with letters, digits, _ and -, not {name!r}.")
        return name


DEFAULT = Configuration()


def configuration_of(given: Configuration | str | None) -> Configuration:
    """By its name: `default`, a preset, `FILE.py`, `FILE.py:NAME` or `package.module:NAME`."""
    if isinstance(given, Configuration):
        return given
    if given is None or given == DEFAULT.name:
        return DEFAULT
    if given in PRESETS:
        return Configuration(given, **PRESETS[given])
    found = load_object(str(given))
    if isinstance(found, ModuleType):
        inside = [item for item in vars(found).values() if isinstance(item, Configuration)]
        found = inside[0] if len(inside) == 1 else None
    if not isinstance(found, Configuration):
        raise InputError(f"{given} does not name one Configuration. Write it like FILE.py:NAME.")
    return found


def _code(item: object, depth: int = 3) -> Iterator[str]:
    """What a function's results depend on, as far as that can be seen."""
    if isinstance(item, str | int | float | Path | None):
        yield repr(item)
    elif not depth:
        return
    elif isinstance(item, set | frozenset):
        yield from sorted(part for member in item for part in _code(member, depth - 1))
    elif isinstance(item, list | tuple | dict):
        for member in item.items() if isinstance(item, dict) else item:
            yield from _code(member, depth - (not isinstance(item, dict)))
    elif isinstance(item, partial):
        for part in (item.func, item.args, item.keywords):
            yield from _code(part, depth)
    elif inspect.ismethod(item):
        yield from _code(item.__func__, depth)
        yield from _code(getattr(item.__self__, "__dict__", None), depth - 1)
    elif inspect.isfunction(item):
        code, file = item.__code__, Path(item.__code__.co_filename)
        yield f"{item.__qualname__} {code.co_firstlineno}"
        if file.is_file():
            yield file.read_bytes().hex()
        else:  # a notebook's cell
            yield f"{code.co_code.hex()} {code.co_names} {code.co_consts}"
        closed_over = [cell.cell_contents for cell in item.__closure__ or ()]
        for value in (*closed_over, item.__defaults__, item.__kwdefaults__):
            yield from _code(value, depth - 1)
    elif callable(item):
        yield from _code(item.__call__, depth - 1)
