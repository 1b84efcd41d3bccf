"""Checkpoints in SQLite: an interrupted request goes on from its last finished node."""

import sqlite3
import time
import uuid
from pathlib import Path

from filelock import FileLock
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from agent4poi.domain.answer import Answer
from agent4poi.domain.base import digest
from agent4poi.domain.query import Query
from agent4poi.errors import StoreError
from agent4poi.graph.wiring import Builder
from agent4poi.nodes.read_context import context_of
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import CHECKPOINTED
from agent4poi.nodes.trained import training_version

_KEPT = 10  # finished runs
_RESUMABLE_S = 7 * 24 * 3600
_LOCK_TIMEOUT_S = 60


class CheckpointedGraph:
    def __init__(self, builder: Builder, path: Path) -> None:
        self._path = path
        self._connection = sqlite3.connect(path, timeout=_LOCK_TIMEOUT_S, check_same_thread=False)
        serializer = JsonPlusSerializer(allowed_msgpack_modules=CHECKPOINTED)
        self._saver = SqliteSaver(self._connection, serde=serializer)
        self.graph = builder.compile(checkpointer=self._saver, name="agent4poi")
        try:
            with FileLock(path.with_suffix(".lock")), self._saver.cursor() as cursor:
                cursor.execute("PRAGMA synchronous=NORMAL")
                cursor.execute("PRAGMA secure_delete=ON")
                cursor.execute(
                    "CREATE TABLE IF NOT EXISTS a4p_runs "
                    "(thread TEXT PRIMARY KEY, request TEXT, started REAL, finished INTEGER)"
                )
        except sqlite3.DatabaseError as error:
            raise self._failure(error) from None

    def answer(self, query: Query, run: Run) -> Answer:
        try:
            return self._answer(query, run)
        except sqlite3.DatabaseError as error:
            raise self._failure(error) from None

    def close(self) -> None:
        self._connection.close()

    def _answer(self, query: Query, run: Run) -> Answer:
        request = _fingerprint(query, run)
        interrupted = self._interrupted(request)
        thread = interrupted or self._start(request)
        if interrupted:
            run.progress.say("Going on from where this request was interrupted.")
        try:
            start = None if interrupted else {"query": query}
            result = self.graph.invoke(start, _config(thread), context=run, durability="sync")
        except Exception:
            self._finish(thread)  # the next try must not inherit this one's failures
            raise
        self._finish(thread)
        answer: Answer = result["answer"]
        return answer

    def _interrupted(self, request: str) -> str | None:
        with self._saver.cursor() as cursor:
            query = (
                "SELECT thread FROM a4p_runs WHERE request = ? AND NOT finished "
                "ORDER BY started DESC"
            )
            threads = [thread for (thread,) in cursor.execute(query, [request])]
        return next((thread for thread in threads if self._saver.get_tuple(_config(thread))), None)

    def _start(self, request: str) -> str:
        thread = uuid.uuid4().hex
        with self._saver.cursor() as cursor:
            cursor.execute(
                "INSERT INTO a4p_runs VALUES (?, ?, ?, 0)", [thread, request, time.time()]
            )
        return thread

    def _finish(self, thread: str) -> None:
        with self._saver.cursor() as cursor:
            cursor.execute("UPDATE a4p_runs SET finished = 1 WHERE thread = ?", [thread])
            old = cursor.execute(
                "DELETE FROM a4p_runs WHERE started < ? OR thread IN (SELECT thread FROM a4p_runs "
                "WHERE finished ORDER BY started DESC LIMIT -1 OFFSET ?) RETURNING thread",
                [time.time() - _RESUMABLE_S, _KEPT],
            ).fetchall()
        for (old_thread,) in old:
            self._saver.delete_thread(old_thread)

    def _failure(self, error: sqlite3.DatabaseError) -> StoreError:
        return StoreError(f"Cannot use {self._path}: {error}. It is safe to delete.")


def _config(thread: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread}}


def _fingerprint(query: Query, run: Run) -> str:
    """A run is resumed only by the same request, on the same data, settings and code."""
    catalogue = run.store.catalogue
    settings = run.settings.model_dump(
        mode="json", exclude={"api_key", "base_url", "refresh", "without"}
    )
    versions = (run.pipeline, run.version("questions"), run.bank.version, catalogue.revision())
    refresh = sorted(run.settings.refresh)  # the other set, `without`, is in the pipeline
    context = context_of(query, catalogue)
    return digest(query, context, settings, refresh, versions, training_version(catalogue))
