"""One text file for each model call. `$name` marks where a value goes.

In a chat prompt, a line of three dashes parts the instructions from the data.
"""

from pathlib import Path
from string import Template

_DIVIDER = "\n---\n"


class Prompts:
    """Each file is read once, so that a run's prompts and their versions always agree."""

    def __init__(self) -> None:
        self._texts = {
            path.stem: path.read_text(encoding="utf-8").strip()
            for path in Path(__file__).parent.glob("*.txt")
        }

    def text(self, name: str) -> str:
        return self._texts[name]

    def render(self, name: str, /, **values: object) -> str:
        """Values are put in once, as they are: a `$` inside one stays text."""
        return Template(self._texts[name]).safe_substitute(values)

    def messages(self, name: str, /, **values: object) -> tuple[str, str]:
        """The instructions and the data. The file is split first, so no value can move the line."""
        instructions, _, data = self._texts[name].rpartition(_DIVIDER)
        return Template(instructions).safe_substitute(values), Template(data).safe_substitute(
            values
        )
