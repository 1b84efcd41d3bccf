"""Checkpoints: an interrupted request goes on from the wave that it was in."""

import sqlite3
import threading
import uuid
from collections import Counter
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, Checkpoint, CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from agent4poi.domain.answer import Answer
from agent4poi.domain.base import digest
from agent4poi.domain.query import Query
from agent4poi.graph.configuration import Configuration
from agent4poi.graph.running import compile_graph, isolated_config, run_phase_one
from agent4poi.nodes.run import Run
from agent4poi.nodes.run.trained import training_version
from agent4poi.nodes.state import CHECKPOINTED
from agent4poi.settings import OPERATIONAL
from agent4poi.store.disk_cache import Cache

_RESUMABLE_DAYS = 7
_LOCK_TIMEOUT_S = 60


class CheckpointedGraph:
    def __init__(self, configuration: Configuration, fused: bool, cache: Cache) -> None:
        self._cache = cache
        self._saver = _WaveSaver(cache)
        self._graph = compile_graph(configuration, fused=fused, checkpointer=self._saver)
        self._running: Counter[str] = Counter()
        self._lock = threading.Lock()

    def answer(self, query: Query, run: Run) -> Answer:
        request = _fingerprint(query, run)
        with self._lock:
            self._running[request] += 1
            is_alone = self._running[request] == 1
        try:
            return self._answer(request, query, run, may_resume=is_alone and not run.traced)
        finally:
            with self._lock:
                self._running -= Counter([request])

    def _answer(self, request: str, query: Query, run: Run, *, may_resume: bool) -> Answer:
        thread, start = f"{request}:{uuid.uuid4().hex}", {"query": query}
        saved = self._cache.get([request]).get(request) if may_resume else None
        if saved and not self._is_still_asked(saved, query, run):
            saved = None
        if saved:
            run.progress.say("Going on from where this request was interrupted.")
        self._saver.saved[thread] = saved
        try:
            final = self._graph.invoke(
                None if saved else start, isolated_config(thread), context=run, durability="sync"
            )
        except Exception:
            self._finish(request, thread)  # the next try must not inherit this one's failures
            raise
        self._finish(request, thread)
        answer: Answer = final["answer"]
        return answer

    def _is_still_asked(self, saved: bytes, query: Query, run: Run) -> bool:
        """The same words can mean another time by now: "tonight"."""
        checkpoint, _ = self._saver.serde.loads_typed(("msgpack", saved))
        then, now = checkpoint["channel_values"], run_phase_one(query, run)
        return bool(then["context"] == now["context"] and then["questions"] == now["questions"])

    def _finish(self, request: str, thread: str) -> None:
        if self._saver.saved.pop(thread):
            self._cache.drop(request)
            self._cache.prune(_RESUMABLE_DAYS)


class _WaveSaver(BaseCheckpointSaver[int]):
    """Keeps one checkpoint for a request: the one before its latest wave that runs the steps.

    The step cache covers the rest of that wave, and a warm request writes nothing.
    """

    def __init__(self, cache: Cache) -> None:
        super().__init__(serde=_serializer())
        self._cache = cache
        self.saved: dict[str, bytes | None] = {}

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        if not (saved := self.saved[config["configurable"]["thread_id"]]):
            return None
        checkpoint, metadata = self.serde.loads_typed(("msgpack", saved))
        return CheckpointTuple(_at(config, checkpoint), checkpoint, metadata, None, [])

    def put(
        self, config: RunnableConfig, checkpoint: Checkpoint, metadata: Any, new_versions: Any
    ) -> RunnableConfig:
        state = checkpoint["channel_values"]
        # A configuration's own values might not come back as they were.
        if "wave" in new_versions and any(state["wave"].values()) and not state.get("own"):
            thread = config["configurable"]["thread_id"]
            self.saved[thread] = content = self.serde.dumps_typed([checkpoint, metadata])[1]
            self._cache.put({thread.partition(":")[0]: content})
        return _at(config, checkpoint)

    def put_writes(self, *_: Any, **__: Any) -> None:
        pass


def full_saver(path: Path) -> Any:
    """Keeps every checkpoint, for callers who interrupt the graph or read its history."""
    from langgraph.checkpoint.sqlite import SqliteSaver

    connection = sqlite3.connect(path, timeout=_LOCK_TIMEOUT_S, check_same_thread=False)
    connection.execute("PRAGMA secure_delete=ON")
    return SqliteSaver(connection, serde=_serializer())


def _serializer() -> JsonPlusSerializer:
    return JsonPlusSerializer(allowed_msgpack_modules=CHECKPOINTED)


def _at(config: RunnableConfig, checkpoint: Checkpoint) -> RunnableConfig:
    thread = config["configurable"]["thread_id"]
    place = {"thread_id": thread, "checkpoint_ns": "", "checkpoint_id": checkpoint["id"]}
    return {"configurable": place}


def _fingerprint(query: Query, run: Run) -> str:
    """A run is resumed only by the same request, on the same data, settings and code."""
    settings = run.settings.model_dump(mode="json", exclude={*OPERATIONAL, "refresh", "without"})
    refresh = sorted(run.settings.refresh)  # the other set, `without`, is in the pipeline
    code = (
        run.keys.pipeline,
        run.keys.version("questions"),
        run.bank.version,
        run.configuration.version,
    )
    data = run.revision, training_version(run.catalogue)
    return digest(query, settings, refresh, code, data)
