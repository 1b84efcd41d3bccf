"""Runs the README's `console` blocks. `python -m tests.readme` writes their output into it."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests import tutorial

PAGE = Path(__file__).parents[1] / "README.md"
_BLOCK = re.compile(r"```console\n(.*?)```", re.S)
_USAGE = re.compile(r"\n+[\d,]+ model calls, .*")  # which depends on what is cached


def with_output(page, folder=None):
    """The page, with the output that its commands give now."""

    def shown(command):
        done = subprocess.run(
            [sys.executable, "-m", *shlex.split(command)],
            cwd=folder,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        notes = [line for line in done.stderr.splitlines() if line.startswith("Note: ")]
        return [f"$ {command}", *map(str.rstrip, _USAGE.sub("", done.stdout).splitlines()), *notes]

    def follow(block):
        commands = re.findall(r"^\$ (agent4poi .*)", block[1], re.M)
        return "\n".join(["```console", *(line for c in commands for line in shown(c)), "```"])

    return _BLOCK.sub(follow, page)


def followed():
    return with_output(PAGE.read_text("utf-8"))


steady = tutorial.steady

if __name__ == "__main__":
    PAGE.write_text(followed(), "utf-8")
