"""Lists the public surface, a line for each name. `python -m tests.surface` prints it."""

import asyncio
import dataclasses
import inspect
import pkgutil
import tempfile
from pathlib import Path
from typing import get_args

import typer
from pydantic import BaseModel

import agent4poi
from agent4poi import Agent4POI
from agent4poi.cli.main import app
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.serve.api import make_app
from agent4poi.serve.mcp_server import make_server

# What the docs name, and what a user's own reasoner or ranker is written with.
DEEP = """
    cli.main:main cli.main:app serve.api:make_app serve.guard:Policy serve.dev:graph
    nodes.state:State nodes.run:Run domain.query:Query
    reasoners.base:Reasoner reasoners.base:Case reasoners.material:Material reasoners.meter:record
    domain.affordance:Affordance domain.affordance:offering domain.calibration:Calibration
    domain.context:ContextType domain.findings:Assessment domain.findings:Dossier
    domain.findings:Reading domain.findings:Synthesis domain.question:Claim domain.question:Needs
    domain.question:Question domain.venue:Facts domain.verdict:Judgment errors:ReplyError
    eval.visits.contract:Case eval.visits.contract:Training
""".split()  # noqa: SIM905
_PLACED = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def surface():
    named = {name: getattr(agent4poi, name) for name in agent4poi.__all__}
    named |= {name: pkgutil.resolve_name(f"agent4poi.{name}") for name in DEEP}
    lines = {line for name, item in named.items() for line in _object(name, item)}
    lines |= {f"state {key}" for key in State.__annotations__}
    lines |= {f"prompt {p.stem}" for p in Path(agent4poi.__file__).parent.glob("prompts/*.txt")}
    lines |= set(_commands("agent4poi", typer.main.get_command(app)))
    with tempfile.TemporaryDirectory() as folder:
        with Agent4POI.open(Path(folder) / "empty.db", create=True) as agent:
            lines |= set(_running(agent))
        with Agent4POI.open(Path(folder) / "empty.db", "vllm:any", fused=True) as agent:
            lines |= {f"node {name}" for name in agent.graph.nodes}
    return lines


def _running(agent):
    yield from (f"node {name}" for name in agent.graph.nodes)
    yield from (f"cache {name}" for name in agent.store.caches)
    for name, item in {"agent": agent, "run": agent.new_run()}.items():
        yield from (f"{name}.{member}" for member in dir(item) if not member.startswith("_"))
    for name in dir(Run):
        if inspect.ismethod(value := getattr(agent.new_run(), name, None)) and name[0] != "_":
            yield from _arguments(f"nodes.run:Run.{name}", value.__func__)
    yield from (f"tool {agent.as_tool().name} {name}" for name in agent.as_tool().args)
    for tool in asyncio.run(make_server(agent).list_tools()):
        yield from (f"mcp {tool.name} {name}" for name in tool.input_schema["properties"])
    described = make_app(agent).openapi()
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            yield f"route {method} {path}"
            yield from (f"route {method} {path} {p['name']}" for p in route.get("parameters", ()))
    for name, schema in described["components"]["schemas"].items():
        name = name.partition("-")[0]
        yield from (f"http {name}.{field}" for field in schema.get("properties", ()))


def _object(name, item):
    yield f"name {name}"
    if inspect.isfunction(item):
        yield from _arguments(name, item)
    elif inspect.isclass(item):
        yield from _fields(name, item)
        for member, value in inspect.getmembers(item):
            is_ours = str(getattr(value, "__module__", "")).startswith("agent4poi")
            if inspect.isroutine(value) and is_ours and not member.startswith("_"):
                yield from _arguments(f"{name}.{member}", value)
        if name in agent4poi.__all__ and not issubclass(item, BaseModel | Exception):
            yield from _arguments(name, item)


def _fields(name, kind):
    if issubclass(kind, BaseModel):
        for field, info in kind.model_fields.items():
            yield f"field {name}.{field}"
            for inner in _models_in(info.annotation) if name in ("Answer", "Trace") else ():
                yield from _nested(inner, set())
    elif dataclasses.is_dataclass(kind):
        yield from (f"field {name}.{field.name}" for field in dataclasses.fields(kind))


def _nested(model, seen):
    seen.add(model)
    for field, info in model.model_fields.items():
        yield f"field {model.__name__}.{field}"
        for inner in set(_models_in(info.annotation)) - seen:
            yield from _nested(inner, seen)


def _models_in(annotation):
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for part in get_args(annotation):
        yield from _models_in(part)


def _arguments(name, function):
    yield f"call {name}"
    for place, given in enumerate(inspect.signature(function).parameters.values()):
        if given.name != "self":
            yield f"call {name} {given.name}" + f" at {place}" * (given.kind in _PLACED)


def _commands(path, command):
    yield f"command {path}"
    for given in command.params:
        yield from (f"command {path} {flag}" for flag in (*given.opts, *given.secondary_opts))
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{path} {name}", inner)


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
