"""What `agent4poi doctor` checks. It downloads nothing."""

import platform
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from agent4poi.agent import Agent4POI
from agent4poi.domain.affordance import offering
from agent4poi.domain.base import Value
from agent4poi.errors import Agent4POIError
from agent4poi.models.deberta.base import BASE
from agent4poi.models.judge.flan.judge import FlanJudge
from agent4poi.models.judge.trained import TrainedJudge
from agent4poi.models.model_files import ModelFiles
from agent4poi.nodes.reasoners.chat import ChatReasoner
from agent4poi.nodes.reasoners.embedded import EmbeddedReasoner
from agent4poi.sources.importing import run_import
from agent4poi.sources.sample import sample_town


class Check(Value):
    name: str
    status: Literal["ok", "note", "problem"]
    detail: str


def checkup(db: str | None, *, expected: bool, **settings: Any) -> list[Check]:
    """`db` is None for the sample town. Only an `expected` catalogue must exist."""
    system = (
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.system()}"
    )
    checks = [Check(name="Agent4POI", status="ok", detail=f"{version('agent4poi')} on {system}")]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        try:
            # An empty catalogue, so that the models are checked whatever state the user's is in.
            agent = stack.enter_context(
                Agent4POI.open(folder / "checkup.db", create=True, cache_dir=folder, **settings)
            )
        except Agent4POIError as error:
            return [*checks, Check(name="Settings", status="problem", detail=str(error))]
        try:
            if db is None:
                run_import(agent.store.catalogue, sample_town, agent.progress)
            checks.append(
                _catalogue(
                    agent if db is None else stack.enter_context(Agent4POI.open(db, **settings)), db
                )
            )
        except Agent4POIError as error:
            is_problem = expected or (db is not None and Path(db).exists())
            checks.append(
                Check(
                    name="Catalogue", status="problem" if is_problem else "note", detail=str(error)
                )
            )
        try:
            checks.extend(_models(agent))
        except Agent4POIError as error:
            checks.append(Check(name="Model", status="problem", detail=str(error)))
    return checks


def _catalogue(agent: Agent4POI, db: str | None) -> Check:
    counts = agent.store.catalogue.counts()
    listed = ", ".join(f"{count:,} {kind}" for kind, count in counts.items())
    detail = f"{db or 'The sample town'} has {listed}"
    return Check(name="Catalogue", status="ok" if counts["venues"] else "note", detail=detail)


def _models(agent: Agent4POI) -> Iterator[Check]:
    encoder, reasoner = agent.index.encoder, agent.reasoner
    if encoder.files.folder.is_dir():
        encoder.embed(["A quiet café."])
    yield _on_disk("Embedder", encoder.files)
    if isinstance(reasoner, EmbeddedReasoner) and isinstance(
        reasoner.judge, FlanJudge | TrainedJudge
    ):
        if reasoner.judge.files.folder.is_dir():
            reasoner.judge.weigh([(offering("tea"), "They have lovely tea.")])
        base = BASE if isinstance(reasoner.judge, TrainedJudge) else None
        yield _on_disk("Model", reasoner.judge.files, base)
        if (marker := reasoner.reader.marker).files.folder.is_dir():
            marker.draft("a quiet café")
        yield _on_disk("Reader", marker.files, BASE)
    elif isinstance(reasoner, ChatReasoner):
        started = time.monotonic()
        reasoner.needs("a quiet café")
        seconds = time.monotonic() - started
        detail = f"{reasoner.client.endpoint.name} gave a usable reply in {seconds:.1f} s"
        yield Check(name="Model", status="ok", detail=detail)


def _on_disk(name: str, files: ModelFiles, base: str | None = None) -> Check:
    model = f"{files.identity}, from {base}," if base else files.name
    if files.folder.is_dir():
        return Check(name=name, status="ok", detail=f"{model} loads from {files.folder}")
    return Check(name=name, status="note", detail=f"{model} will be fetched at its first use")
