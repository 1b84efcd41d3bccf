"""One text file for each model call. `$name` marks where a value goes.

In a chat prompt, a line of three dashes parts the instructions from the data.
"""

from pathlib import Path
from string import Template

from agent4poi.errors import InputError

_DIVIDER = "\n---\n"
_OPTIONAL = {"needs": {"today", "last"}}  # an override without them is asked for needs alone


class Prompts:
    """Each file is read once, so that a run's prompts and their versions always agree."""

    def __init__(self, overrides: Path | None = None) -> None:
        """A file in `overrides` takes the place of the prompt of the same name."""
        self._texts = _read(Path(__file__).parent)
        for name, text in _read(overrides).items() if overrides else ():
            if name not in self._texts:
                known = ", ".join(sorted(self._texts))
                raise InputError(f"{overrides}/{name}.txt is no prompt. Choose from: {known}.")
            wanted, given = (set(Template(t).get_identifiers()) for t in (self._texts[name], text))
            if lacking := sorted(wanted - given - _OPTIONAL.get(name, set())):
                raise InputError(f"{overrides}/{name}.txt must hold ${', $'.join(lacking)}.")
            self._texts[name] = text

    def text(self, name: str) -> str:
        return self._texts[name]

    def placeholders(self, name: str) -> list[str]:
        return Template(self._texts[name]).get_identifiers()

    def starting(self, prefix: str) -> dict[str, str]:
        return {name: text for name, text in self._texts.items() if name.startswith(prefix)}

    def render(self, name: str, /, **values: object) -> str:
        """Values are put in once, as they are: a `$` inside one stays text."""
        return Template(self._texts[name]).safe_substitute(values)

    def messages(self, name: str, /, **values: object) -> tuple[str, str]:
        """The instructions and the data. The file is split first, so no value can move the line."""
        instructions, _, data = self._texts[name].rpartition(_DIVIDER)
        return Template(instructions).safe_substitute(values), Template(data).safe_substitute(
            values
        )


def _read(folder: Path) -> dict[str, str]:
    try:
        return {p.stem: p.read_text(encoding="utf-8-sig").strip() for p in folder.glob("*.txt")}
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read the prompts in {folder}: {error}") from None
