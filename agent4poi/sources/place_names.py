"""The names from a map that an import brings, which are stored apart from the venues."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from agent4poi.domain.reading import Place
from agent4poi.store.mapped import replace_places, stored_places
from agent4poi.store.writer import Writer


class PlaceNames:
    def __init__(self) -> None:
        self.successors: dict[str, str] = {}
        """What each renamed source is called now."""
        self._given: dict[str, list[Place]] = defaultdict(list)
        self._whole: set[str] = set()

    def __bool__(self) -> bool:
        return any(self._given.values())

    def add(self, origin: str, places: Iterable[Place], *, is_whole: bool = False) -> None:
        """Unless they are the whole of its names, the source keeps its others."""
        self._given[origin] += places
        if is_whole:
            self._whole.add(origin)

    def write(self, writer: Writer, synced: Collection[str]) -> Counter[str]:
        """Counts those that were added, updated and unchanged."""
        stored, tally = stored_places(writer), Counter[str]()
        for former, origin in self.successors.items():
            stored.setdefault(origin, []).extend(stored.pop(former, ()))
        for origin in sorted({*self._given, *synced}):
            old, new = stored.get(origin, []), list(dict.fromkeys(self._given[origin]))
            same, known, named = set(old), set(map(_key, old)), set(map(_key, new))
            tally.update(
                "unchanged" if one in same else "updated" if _key(one) in known else "added"
                for one in new
            )
            others = [one for one in old if _key(one) not in named]
            if origin in self._whole or origin in synced:
                writer.removed.update("place names" for _ in others)
                others = []
            stored[origin] = sorted(new + others, key=_key)
        replace_places(writer, stored)
        return tally


def _key(place: Place) -> tuple[str, str]:
    return place.kind, place.name
