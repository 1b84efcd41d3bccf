"""Follows docs/tutorial.md in a copy of the package. `python -m tests.tutorial` updates it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "tutorial.md"
_BLOCK = re.compile(r"```(console|diff)\n(.*?)```", re.S)
# Times differ from run to run, and the model's last digits from one processor to another.
_UNSTEADY = re.compile(
    r"default: .*|[+-]?\d+\.\d+|[\d,]+(?=%| ms| tokens| calls| model calls| of the| reviews? read)"
)


def followed(folder):
    """The page, with the output that its commands give now."""
    for name in ("agent4poi", "examples"):
        shutil.copytree(ROOT / name, folder / name)
    environment = os.environ | {"AGENT4POI_CACHE_DIR": str(folder / "cache"), "COLUMNS": "100"}

    def follow(block):
        kind, text = block.groups()
        if kind == "diff":
            file, old, new = re.fullmatch(r"--- (\S+)\n-(.*)\n\+(.*)\n", text).groups()
            source = (folder / file).read_text("utf-8")
            assert source.count(old) == 1, f"{file} no longer has the tutorial's line"
            (folder / file).write_text(source.replace(old, new), "utf-8")
            return block[0]
        shown = []
        for command in re.findall(r"^\$ (.*)", text, re.M):
            line = re.sub("^agent4poi", f'"{sys.executable}" -m agent4poi', command)
            done = subprocess.run(
                line, shell=True, cwd=folder, env=environment, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stderr
            shown += [f"$ {command}", *map(str.rstrip, done.stdout.splitlines())]
        return "\n".join(["```console", *shown, "```"])

    return _BLOCK.sub(follow, PAGE.read_text("utf-8"))


def steady(page):
    return _UNSTEADY.sub("N", page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        PAGE.write_text(followed(Path(scratch)), "utf-8")
