"""Follows docs/first-steps.md in an empty folder. `python -m tests.first_steps` updates it."""

import re
import tempfile
from pathlib import Path

from tests import readme

PAGE = Path(__file__).parents[1] / "docs" / "first-steps.md"


def followed(folder):
    """The page, with the output that its commands give now."""
    page = PAGE.read_text("utf-8")
    for name, rows in re.findall(r"as `(\w+\.csv)`.*?```csv\n(.*?)```", page, re.S):
        (folder / name).write_text(rows, "utf-8")
    return readme.with_output(page, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        PAGE.write_text(followed(Path(scratch)), "utf-8")
