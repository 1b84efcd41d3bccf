"""Runs the README's `console` blocks. `python -m tests.readme` writes their output into it."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests import tutorial

PAGE = Path(__file__).parents[1] / "README.md"
_BLOCK = re.compile(r"```console\n\$ (agent4poi [^\n]*)\n.*?```", re.S)
_USAGE = re.compile(r"\n+[\d,]+ model calls, .*")  # which depends on what is cached


def followed():
    """The page, with the output that its commands give now."""

    def follow(block):
        done = subprocess.run(
            [sys.executable, "-m", *shlex.split(block[1])],
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        notes = [line for line in done.stderr.splitlines() if line.startswith("Note: ")]
        lines = map(str.rstrip, _USAGE.sub("", done.stdout).splitlines())
        return "\n".join(["```console", f"$ {block[1]}", *lines, *notes, "```"])

    return _BLOCK.sub(follow, PAGE.read_text("utf-8"))


steady = tutorial.steady

if __name__ == "__main__":
    PAGE.write_text(followed(), "utf-8")
