"""Keeps a long-lived process on the file that is at its catalogue's path now.

SQLite finds a database's log by name. A connection to a file that was replaced would read the old
catalogue, and leave its pages in the log of the new one.
"""

import sqlite3
import threading
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from sqlalchemy import Engine, event
from sqlalchemy.exc import DisconnectionError

from agent4poi.errors import StoreError
from agent4poi.store import database

_IDLE_S = 0.25


class FileWatch:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._path = engine, Path(engine.url.database or "")
        self._is_timed, self._used = threading.Lock(), 0.0
        engine.dispose()
        event.listen(engine, "do_connect", self._before_connecting)
        event.listen(engine, "connect", self._check_schema)
        event.listen(engine, "checkout", self._check_file)
        event.listen(engine, "checkin", self._close_soon)

    def _stamp(self) -> tuple[int, int, int]:
        """Copying over a file keeps its inode. Any write changes this too, which costs little."""
        try:
            status = self._path.stat()
        except OSError:
            status = None
        if not (status and status.st_size):
            raise StoreError(f"The catalogue {self._path} is gone. Put it back, or restore it.")
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _before_connecting(self, _: Any, record: Any, *__: Any) -> None:
        record.info.update(stamp=self._stamp(), is_new=True)

    def _check_schema(self, connection: sqlite3.Connection, _: Any) -> None:
        version = connection.execute(f"SELECT version_num FROM {database.VERSION_TABLE}").fetchall()
        if version != [(database.HEAD,)]:
            unwatched = database.connect(self._engine.url)
            try:
                database.migrate(unwatched)
            finally:
                unwatched.dispose()

    def _check_file(self, _: Any, record: Any, __: Any) -> None:
        if record.info.pop("is_new", False) or record.info["stamp"] == self._stamp():
            return
        self._engine.pool.dispose()  # the log's index is renewed only once no one has it open
        raise DisconnectionError

    def _close_soon(self, *_: Any) -> None:
        """An idle process holds nothing open, so that others find no trace of the old file."""
        self._used = monotonic()
        if self._is_timed.acquire(blocking=False):
            threading.Thread(target=self._close_when_idle, daemon=True).start()

    def _close_when_idle(self) -> None:
        while (left := self._used + _IDLE_S - monotonic()) > 0:
            sleep(left)
        self._is_timed.release()
        self._engine.pool.dispose()
