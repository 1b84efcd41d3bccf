"""A named set of changes to the graph and its settings, made from outside the package."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any, Literal, Self

from langgraph.graph import START

from agent4poi.domain.base import digest
from agent4poi.domain.findings import READERS, Finding
from agent4poi.errors import InputError
from agent4poi.graph.flow import Node
from agent4poi.graph.function_versions import function_version
from agent4poi.graph.wiring import recommending, with_fused_steps
from agent4poi.loading import load_object
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.nodes.steps.added import added_step
from agent4poi.requests.reader import RequestReader
from agent4poi.search.passages import PassageSearch
from agent4poi.settings import PRESETS
from agent4poi.versions import code_version, part_version

_BUILT_IN = with_fused_steps(recommending()).nodes
_REMOVABLE = ("weigh_preferences", *READERS, "synthesize")
_PARTS: dict[str, type] = {"judge": PassageJudge, "reader": RequestReader, "search": PassageSearch}
_USED_BY = {"reader": ["questions"], "search": ["visual", "reviews", "synthesize", "fused"]}


@dataclass(frozen=True)
class Change:
    kind: Literal["step", "add", "replace", "wrap"]
    node: str
    function: Node
    version: str


class Configuration:
    """Each method returns a changed copy. `settings` are the fields of `Settings`.

    Cached results are kept apart by the source file of each function and the values that it closes
    over. Where it reads anything else, such as a data file, give a `version` for that.
    """

    def __init__(self, name: str = "default", **settings: Any) -> None:
        self.name, self.settings = name, settings
        self.flow = recommending()
        self.changes: tuple[Change, ...] = ()
        self.parts: Mapping[str, Any] = {}
        self._part_versions: Mapping[str, str] = {}

    def add_step(
        self, name: str, read: Callable[..., Iterable[Finding]], *, version: str = ""
    ) -> Self:
        """A step beside the first three. `read` takes an Inquiry, and returns its findings."""
        changed = self._with("step", self._new(name), read, version)
        changed.flow.insert_parallel(name, partial(added_step, name, read))
        return changed

    def add(self, name: str, node: Node, *, after: str, version: str = "") -> Self:
        """`node` takes the state and the runtime. Its update may hold keys of its own."""
        if self._known(after) in self.readers:
            raise InputError(f"{after} runs beside other steps. Use add_step, or wrap it.")
        changed = self._with("add", self._new(name), node, version)
        changed.flow.insert(name, node, after)
        return changed

    def replace(self, name: str, node: Node, *, version: str = "") -> Self:
        changed = self._with("replace", self._known(name), node, version)
        changed.flow.nodes[name] = node
        return changed

    def wrap(self, name: str, wrapper: Node, *, version: str = "") -> Self:
        """`wrapper` takes the node, the state and the runtime, and returns the update."""
        changed = self._with("wrap", self._known(name), wrapper, version)
        changed.flow.nodes[name] = partial(wrapper, self.flow.nodes[name])
        return changed

    def remove(self, name: str) -> Self:
        if self._known(name) in _BUILT_IN and name not in _REMOVABLE:
            raise InputError(f"Later nodes need what {name} writes. Replace it instead.")
        if self.readers == (name,):
            raise InputError("At least one step must read the evidence.")
        changed = self._copy()
        changed.flow.remove(name)
        changed.changes = tuple(change for change in self.changes if change.node != name)
        if name in (*READERS, "synthesize"):
            without = {name, *self.settings.get("without", ())}
            changed.settings = self.settings | {"without": without}
        return changed

    def using(
        self,
        *,
        judge: PassageJudge | None = None,
        reader: RequestReader | None = None,
        search: PassageSearch | None = None,
    ) -> Self:
        """Your own judge of passages, reader of requests, or search for passages."""
        given = zip(_PARTS, (judge, reader, search), strict=True)
        changed = self._copy()
        changed.parts = {**self.parts, **{name: part for name, part in given if part is not None}}
        for name, part in changed.parts.items():
            if not isinstance(part, _PARTS[name]):
                raise InputError(f"The {name} lacks a member of {_PARTS[name].__name__}.")
        changed._part_versions = {name: part_version(part) for name, part in changed.parts.items()}
        return changed

    @property
    def opening(self) -> tuple[str, ...]:
        return self.flow.line(self.flow.following[START])

    @property
    def readers(self) -> tuple[str, ...]:
        return tuple(self.flow.parallel)

    @property
    def concluding(self) -> tuple[str, ...]:
        return self.flow.line(self.flow.following[self.readers[0]])

    @property
    def wave(self) -> tuple[str, ...]:
        return self.readers + self.concluding

    @property
    def closing(self) -> tuple[str, ...]:
        return self.flow.line("rank")

    def versions(self, nodes: Iterable[str], *, wrappers: bool = True) -> list[str]:
        """Of the changes to those nodes."""
        wanted = set(nodes)
        mine = (c for c in self.changes if c.node in wanted and (wrappers or c.kind != "wrap"))
        return [f"{change.kind} {change.node} {change.version}" for change in mine]

    def step_version(self, step: str) -> str:
        """Of the step's node, of what replaces it, and of the parts that it is given."""
        node = _BUILT_IN.get("generate_questions" if step == "questions" else step, added_step)
        parts = [v for name, v in self._part_versions.items() if step in _USED_BY.get(name, ())]
        return " ".join(
            [code_version(node.__module__), *self.versions([step], wrappers=False), *parts]
        )

    @property
    def version(self) -> str:
        changes = self.versions(self.flow.nodes)
        return digest(self.flow.following, changes, self._part_versions)

    @property
    def keeps_scoring(self) -> bool:
        """Whether verdicts reach the built-in ranking as they are, which lazy judging relies on."""
        ranking = self.closing[: self.closing.index("explain")]
        return not (self.changes and self.versions([*self.flow.line("represent"), *ranking]))

    def _copy(self) -> Self:
        other = copy(self)
        other.flow = self.flow.copy()
        return other

    def _with(self, kind: Any, name: str, function: Node, version: str) -> Self:
        if not callable(function) or inspect.iscoroutinefunction(function):
            raise InputError(f"{name} needs a plain function. The graph runs it in a thread.")
        changed = self._copy()
        changed.changes += (Change(kind, name, function, function_version(function, version)),)
        return changed

    def _known(self, name: str) -> str:
        if name not in (known := (*self.opening, *self.wave, *self.closing)):
            raise InputError(f"There is no node {name!r}. Choose from: {', '.join(known)}.")
        return name

    def _new(self, name: str) -> str:
        if name in (*self.flow.nodes, *_BUILT_IN, "questions"):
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
