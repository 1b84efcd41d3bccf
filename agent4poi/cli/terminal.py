"""The two consoles, and progress. Results go to stdout, and everything else to stderr."""

import json
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.table import Table

from agent4poi.progress import Progress

# With markup and emoji codes off, a review's "[bold]" or ":smile:" stays text.
output = Console(markup=False, emoji=False, highlight=False)
errors = Console(markup=False, emoji=False, highlight=False, stderr=True)

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOG_EVERY_S = 10


def plain(text: str) -> str:
    """On one line, with control codes spelled out so that the terminal does not obey them."""
    spaced = re.sub(r"[\t\r\n]+", " ", text)
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], spaced)


def warn(message: str) -> None:
    errors.print(f"Note: {plain(message)}", style="yellow", soft_wrap=True)


def print_json(value: object) -> None:
    from pydantic_core import to_jsonable_python

    print(json.dumps(to_jsonable_python(value, inf_nan_mode="null"), indent=2))


def print_table(rows: list[list[str]]) -> None:
    """The first row is the heading. In a file or a pipe, no cell is wrapped or cut."""
    table = Table(box=None, pad_edge=False)
    for heading in rows[0]:
        table.add_column(heading, overflow="fold")
    for row in rows[1:]:
        table.add_row(*map(plain, row))
    console = output if output.is_terminal else Console(markup=False, emoji=False, width=1000)
    console.print(table, "")


@contextmanager
def showing_progress(*, quiet: bool = False) -> Iterator[Progress]:
    """Bars on a terminal. In a log, a line now and then. A `quiet` server shows only messages."""
    if quiet or not errors.is_terminal:
        yield _Messages() if quiet else _Lines()
        return
    from rich import progress as bars

    columns = (
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=errors, transient=True, redirect_stdout=False) as display:
        yield _Bars(display)


class _Messages(Progress):
    def say(self, message: str) -> None:
        errors.print(plain(message), soft_wrap=True)


class _Lines(_Messages):
    def __init__(self) -> None:
        self._last = time.monotonic() - _LOG_EVERY_S + 2

    def update(self, task: str, done: int, total: int | None) -> None:
        if time.monotonic() - self._last >= _LOG_EVERY_S:
            self._last = time.monotonic()
            self.say(f"{task}: {done:,}" + (f" of {total:,}" if total else ""))


class _Bars(_Lines):
    def __init__(self, display: Any) -> None:
        self._display = display
        self._tasks: dict[str, int] = {}
        self._lock = threading.Lock()

    def update(self, task: str, done: int, total: int | None) -> None:
        with self._lock:
            if task not in self._tasks:
                self._tasks[task] = self._display.add_task(plain(task), total=total)
            self._display.update(
                self._tasks[task], completed=done, total=total, visible=done != total
            )
