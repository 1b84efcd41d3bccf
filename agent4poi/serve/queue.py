"""A procrastinate queue in the catalogue's PostgreSQL, in a schema of its own."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import procrastinate
import psycopg
from psycopg.conninfo import make_conninfo
from sqlalchemy import Connection, inspect, text

from agent4poi.agent import Agent4POI
from agent4poi.errors import InputError, StoreError
from agent4poi.serve.jobs import TASKS, Arguments
from agent4poi.store.database import is_sqlite, only_writer

_SCHEMA = "a4p_queue"
_RETRY_SINCE_3_4 = "procrastinate_retry_job_v2"
_HEARTBEAT_S, _DEAD_AFTER_S = 2, 15
_RETRY = procrastinate.RetryStrategy(max_attempts=8, wait=2, linear_wait=5)
_OUTAGES = (procrastinate.exceptions.ConnectorException, psycopg.Error, StoreError, OSError)


class Queue:
    def __init__(self, agent: Agent4POI) -> None:
        if is_sqlite(agent.store.url):
            raise InputError("The queue needs PostgreSQL: give --db postgresql://HOST/NAME.")
        self._agent, self._catalogue = agent, agent.store.catalogue
        if not inspect(self._catalogue.engine).has_schema(_SCHEMA):
            self._create()
        with self._catalogue.engine.connect() as connection:
            is_older = bool(self._missing(connection))
        if is_older:
            self._migrate()

    def add(self, task: str, jobs: Iterable[Arguments]) -> int:
        async def defer() -> int:
            async with self._app().open_async() as app:
                return len(await app.tasks[task].batch_defer_async(*listed))

        listed = list(jobs)
        try:
            return asyncio.run(defer()) if listed else 0
        except _OUTAGES as error:
            raise StoreError(f"Cannot queue the jobs: {error}") from None

    def counts(self) -> dict[str, int]:
        """By status: todo, doing or failed. Jobs that succeed are deleted."""
        query = text(f"SELECT status, count(*) FROM {_SCHEMA}.procrastinate_jobs GROUP BY status")
        return dict(self._catalogue.rows(query))

    def work(self, jobs: int = 1, *, until_empty: bool = False) -> None:
        """Runs so many jobs at a time. It outlasts a restart of the database."""
        logging.getLogger("procrastinate").setLevel(logging.CRITICAL)  # failures are said below
        logging.getLogger("psycopg.pool").setLevel(logging.CRITICAL)
        asyncio.run(self._work(jobs, until_empty))

    async def _work(self, jobs: int, until_empty: bool) -> None:
        while True:
            try:
                async with self._app().open_async() as app:
                    if await self._shift(app, jobs, until_empty):
                        return
            except _OUTAGES:
                self._agent.progress.say("The database does not answer. Trying again.")
            await asyncio.sleep(_HEARTBEAT_S)

    async def _shift(self, app: procrastinate.App, jobs: int, until_empty: bool) -> bool:
        """True at the wanted end, False at an outage. It also revives dead workers' jobs."""
        working = asyncio.create_task(
            app.run_worker_async(
                concurrency=jobs,
                delete_jobs="successful",
                install_signal_handlers=False,
                fetch_job_polling_interval=1,
                update_heartbeat_interval=_HEARTBEAT_S,
                stalled_worker_timeout=_DEAD_AFTER_S,
            )
        )
        try:
            while not (await asyncio.wait([working], timeout=1))[0]:
                manager = app.job_manager
                for job in await manager.get_stalled_jobs(seconds_since_heartbeat=_DEAD_AFTER_S):
                    with suppress(procrastinate.exceptions.ConnectorException):  # another was first
                        await manager.retry_job(job)
                if (
                    until_empty
                    and not {"todo", "doing"} & (await asyncio.to_thread(self.counts)).keys()
                ):
                    return True
            return False
        finally:
            working.cancel()
            await asyncio.gather(working, return_exceptions=True)

    def _app(self) -> procrastinate.App:
        url = self._agent.store.url.set(drivername="postgresql")
        address = make_conninfo(url.render_as_string(False), options=f"-c search_path={_SCHEMA}")
        connector = procrastinate.PsycopgConnector(conninfo=address, min_size=1, max_size=4)
        app = procrastinate.App(connector=connector)
        for name, task in TASKS.items():
            app.task(name=name, retry=_RETRY)(self._reported(name, task))
        return app

    def _reported(self, name: str, task: Callable[..., None]) -> Callable[..., None]:
        def job(**arguments: Any) -> None:
            try:
                task(self._agent, **arguments)
            except Exception as error:
                self._agent.progress.say(f"A job to {name} failed: {error}")
                raise

        return job

    def _create(self) -> None:
        with only_writer(self._catalogue.engine) as connection:
            if not inspect(connection).has_schema(_SCHEMA):
                opening = f"CREATE SCHEMA {_SCHEMA}; SET LOCAL search_path = {_SCHEMA};"
                script = opening + procrastinate.schema.SchemaManager.get_schema()
                connection.exec_driver_sql(script, execution_options={"no_parameters": True})

    def _migrate(self) -> None:
        """procrastinate records no version in its schema, so its functions tell."""
        folder = Path(procrastinate.schema.SchemaManager.get_migrations_path())
        with only_writer(self._catalogue.engine) as connection:
            if _RETRY_SINCE_3_4 in self._missing(connection):
                scripts = sorted(folder.glob("03.0[34].*.sql"))
                script = f"SET LOCAL search_path = {_SCHEMA};" + ";".join(
                    map(Path.read_text, scripts)
                )
                connection.exec_driver_sql(script, execution_options={"no_parameters": True})
            if missing := self._missing(connection):
                raise StoreError(
                    f"The queue in the schema {_SCHEMA} lacks {min(missing)}, which procrastinate "
                    f"{procrastinate.__version__} needs. Apply procrastinate's migrations to it, "
                    "or drop the schema once no job is waiting."
                )

    @staticmethod
    def _missing(connection: Connection) -> set[str]:
        """The functions that the installed version calls, and the schema does not have."""
        script = procrastinate.schema.SchemaManager.get_schema()
        query = text("SELECT proname FROM pg_proc WHERE pronamespace = CAST(:name AS regnamespace)")
        present = connection.scalars(query, {"name": _SCHEMA})
        return set(re.findall(r"CREATE FUNCTION (\w+)", script)) - set(present)
