"""How long jobs tell whoever is watching what they are doing."""


class Progress:
    """Ignores every report. Subclass it to show them; methods may be called from any thread."""

    def update(self, task: str, done: int, total: int | None) -> None:
        """`done` of `total` units of the named task are finished."""

    def say(self, message: str) -> None:
        """Something that should be read, such as the size of a download about to start."""
