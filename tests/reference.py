"""Writes docs/reference.md from the code: `python -m tests.reference`."""

import ast
import inspect
import re
import tempfile
import textwrap
from collections import defaultdict
from pathlib import Path

from pydantic import BaseModel

import agent4poi
from agent4poi import Agent4POI, Configuration
from agent4poi.domain.answer import VenueSummary
from agent4poi.domain.outings import Cited, Stop, Unfilled
from agent4poi.domain.reading import Route
from agent4poi.domain.verdict import Quote, Voices
from agent4poi.graph.wiring import with_fused_steps
from agent4poi.nodes.state import State
from agent4poi.sources.sample import sample_town
from tests.chat_server import ChatServer

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
_PARTS = (Cited, Quote, Route, Stop, Unfilled, VenueSummary, Voices)
_HEAD = """# Reference

`python -m tests.reference` writes this page from the code. The [glossary](glossary.md) explains
its words, and `agent4poi COMMAND --help` lists each command's flags.

## Nodes

What each node read from the state and wrote to it during a request.
"""


def reference():
    parts = [_HEAD, _table(["Node", "In `agent4poi/nodes/`", "Reads", "Writes"], _nodes())]
    parts += ["## State\n", inspect.getdoc(State) + "\n", _fields(State), "## `agent4poi`\n"]
    exported = [getattr(agent4poi, name) for name in agent4poi.__all__]
    for item in sorted([*exported, *_PARTS], key=lambda item: item.__name__):
        if item is not agent4poi.Settings:  # docs/settings.md has those
            parts += [f"### {item.__name__}\n", *_described(item)]
    return "\n".join(parts)


class _Watched(dict):
    def __init__(self, state, read):
        super().__init__(state)
        self.read = read

    def __getitem__(self, key):
        self.read.add(key)
        return super().__getitem__(key)

    def get(self, key, default=None):
        return self[key] if key in self else self.read.add(key) or default

    def __or__(self, other):
        return _Watched(dict(self) | other, self.read)


def _nodes():
    read, wrote, watching = defaultdict(set), defaultdict(set), Configuration()
    nodes = watching.flow.nodes | with_fused_steps(watching.flow).nodes

    def watched(name):
        def node(state, runtime):
            update = nodes[name](_Watched(state, read[name]), runtime)
            wrote[name].update(update)
            return update

        return node

    watching.flow.nodes = {name: watched(name) for name in watching.flow.nodes}
    with (
        tempfile.TemporaryDirectory() as folder,
        ChatServer() as server,
        Agent4POI.open(f"{folder}/town.db", create=True, config=watching, **server.settings) as a,
    ):
        a.load(sample_town, index=False)
        a.recommend("quiet", user="remote-worker", candidates=["the-reading-room"])
    for name in (*watching.opening, "select_wave", *watching.wave, *watching.closing):
        file = nodes[name].__module__.removeprefix("agent4poi.nodes.").replace(".", "/")
        yield f"`{name}`", f"`{file}.py`", _keys(read[name]), _keys(wrote[name])


def _keys(keys):
    return ", ".join(f"`{key}`" for key in State.__annotations__ if key in keys and key != "own")


def _described(item):
    if item.__doc__ and not item.__doc__.startswith(f"{item.__name__}("):
        yield inspect.getdoc(item) + "\n"
    if issubclass(item, BaseModel) or hasattr(item, "__dataclass_fields__"):
        yield _fields(item)
    if not issubclass(item, BaseModel) and (members := [*_members(item)]):
        yield _table(["Member", "What it does"], members)


def _members(item):
    owners = [kind for kind in item.__mro__ if kind.__module__.startswith("agent4poi")]
    for name in dict.fromkeys(name for kind in owners for name in vars(kind) if name[0] != "_"):
        member = getattr(item, name)
        if inspect.isroutine(member) or (isinstance(member, property) and member.__doc__):
            call = f"({', '.join(_arguments(member))})" if callable(member) else ""
            yield f"`{name}{call}`", (inspect.getdoc(member) or "").partition("\n\n")[0]


def _arguments(function):
    for given in inspect.signature(function).parameters.values():
        if given.name != "self":
            bare = given.replace(annotation=given.empty, default=given.empty)
            yield f"{bare}{'' if given.default is given.empty else '='}"


def _fields(kind):
    body = ast.parse(textwrap.dedent(inspect.getsource(kind))).body[0].body
    rows = []
    for node, following in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            written = re.sub(r"^Annotated\[(.*), \w+\]$", r"\1", ast.unparse(node.annotation))
            meaning = following.value.value if isinstance(following, ast.Expr) else ""
            rows.append((f"`{node.target.id}`", f"`{written}`", meaning))
    return _table(["Field", "Type", "Meaning"], rows)


def _table(head, rows):
    cells = ([" ".join(c.split()).replace("|", "\\|") for c in row] for row in rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *cells))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
