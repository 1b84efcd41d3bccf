"""The bank of affordances: the YAML files in this folder, and a user's own on top of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import Field, ValidationError

from agent4poi.domain.affordance import Affordance, Conclusion, Cue, distinct, offering
from agent4poi.domain.base import Value, digest
from agent4poi.domain.hours import Window
from agent4poi.domain.question import Claim, Question
from agent4poi.errors import InputError
from agent4poi.text.hours_clock import read_interval
from agent4poi.text.words import words

# The base loader keeps every value a string, where YAML would turn `no` into False.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_SECTIONS = ("affordances", "subjects", "cues", "conclusions")
_ATTRIBUTE_RULES = ("listed", "yes_if", "no_if", "likely_if", "unlikely_if")
_BROAD = {
    "dining": ("=eat", "=drink", "=restaurant", "=food", "=other"),
    "outing": ("=see", "=do", "=buy", "=shop", "=shopping", "=attraction", "=other"),
}


class Entry(Value):
    """An affordance, with what Phase 1 needs to know about it."""

    id: str
    affordance: Affordance
    asks: tuple[str, ...] = ()
    """Wordings that ask for it, whatever the reader has learned."""
    avoids: tuple[str, ...] = ()
    """Wordings that ask to be spared it."""
    suits: tuple[str, ...] = ()
    """Situations in which it is worth asking unprompted: `friends evening`, or `any`."""
    goes_with: tuple[str, ...] = ()
    """Entries worth asking about when this one is wanted, best first."""
    topic: str | None = None
    """Entries of one topic overlap, so none is added beside another."""
    scene: Literal["dining", "outing"] | None = None
    """An entry of one scene is not added to a request of the other."""
    covers: tuple[str, ...] = ()
    """Broader entries that go without saying: `sushi` covers `restaurant`."""
    instead: str | None = None
    """The entry that is meant when this one is refused: not `lively` means `quiet`."""
    between: tuple[str, ...] = ()
    """This entry is meant when both of these, the lower and the higher, are refused."""
    essential: bool = False
    """Unused: the reader tells a must from a mention."""
    earliest: int | None = Field(default=None, ge=0, le=23)
    """A bare hour is the first such from this o'clock: with 14, "at 8" is 20:00."""
    stay_minutes: int | None = Field(default=None, gt=0, le=24 * 60)
    """How long such a visit usually lasts."""


class Bank(Mapping[str, Entry]):
    def __init__(
        self,
        entries: Mapping[str, Entry],
        typed: Mapping[str, tuple[Conclusion, ...]] | None = None,
    ) -> None:
        self._entries = dict(entries)
        self.typed = dict(typed or {})
        """Questions as people type them, each with the conclusions that bear on it."""

    @classmethod
    def load(cls, *extra: Path | None) -> "Bank":
        """The built-in entries. Those in `extra` are added, or override fields of the same name."""
        sections: dict[str, dict[str, Any]] = {section: {} for section in _SECTIONS}
        for path in [*sorted(Path(__file__).parent.glob("*.yaml")), *filter(None, extra)]:
            for section, items in _read(path, set(sections)).items():
                for name, fields in items.items():
                    sections[section][name] = sections[section].get(name, {}) | fields
        bearing, entries = _conclusions(sections), sections["affordances"]
        typed = {
            question: tuple(bearing[name])
            for name, subject in sections["subjects"].items()
            for question in _listed(subject.get("questions", ""))
        }
        return cls({name: _entry(name, entries[name], bearing[name]) for name in entries}, typed)

    @cached_property
    def version(self) -> str:
        """Of what Phase 1 reads, which is all but the conclusions."""
        unread = {"affordance": {"conclusions"}}
        return digest([entry.model_dump(mode="json", exclude=unread) for entry in self.values()])

    @cached_property
    def names(self) -> dict[tuple[str, ...], str]:
        """Each entry's id, by the folded words of its id, its label and its own words."""
        named = [(word, e.id) for e in self.values() for word in e.affordance.words]
        named = named[::-1] + [(e.affordance.label, e.id) for e in self.values()]
        return {words(text): name for text, name in (*named, *zip(self, self, strict=True))}

    @cached_property
    def kinds(self) -> list[Entry]:
        return [entry for entry in self.values() if entry.affordance.is_kind and entry.scene]

    @cached_property
    def conclusions_version(self) -> str:
        bearing = {name: entry.affordance.conclusions for name, entry in self.items()} | self.typed
        names = {name: [rule.name for rule in rules] for name, rules in bearing.items()}
        return digest(names, self.conclusions)

    @cached_property
    def conclusions(self) -> tuple[Conclusion, ...]:
        bearing = [*(entry.affordance.conclusions for entry in self.values()), *self.typed.values()]
        return distinct(rule for rules in bearing for rule in rules)

    def with_conclusions(self, question: Question) -> Question:
        """With the conclusions that bear on it now, however long ago it was cached."""

        def current(claim: Claim) -> Claim:
            item = claim.affordance
            entries = [self[name] for name in (item.id, *item.related) if name and name in self]
            rules = distinct(rule for entry in entries for rule in entry.affordance.conclusions)
            renewed = Affordance(**item.model_dump() | {"conclusions": rules}) if entries else item
            return Claim(affordance=renewed, negated=claim.negated)

        options = tuple(tuple(map(current, option)) for option in question.options)
        return question.model_copy(update={"options": options})

    def __getitem__(self, name: str) -> Entry:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def _read(path: Path, sections: set[str]) -> dict[str, dict[str, dict[str, Any]]]:
    try:
        content = yaml.load(path.read_text(encoding="utf-8-sig"), _LOADER) or {}
    except (OSError, UnicodeDecodeError, yaml.YAMLError) as error:
        raise InputError(f"Cannot read the bank {path}: {error}") from None
    if not (
        isinstance(content, dict)
        and set(content) <= sections
        and all(isinstance(items, dict) for items in content.values())
        and all(isinstance(f, dict) for items in content.values() for f in items.values())
    ):
        raise InputError(f"{path} must hold named entries under {', '.join(sorted(sections))}.")
    return content


def _listed(value: Any) -> list[str]:
    """A list may be written as one string with commas."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return list(value)


def _with_lists(model: type[Value], fields: dict[str, Any]) -> dict[str, Any]:
    lists = {n for n, field in model.model_fields.items() if field.annotation == tuple[str, ...]}
    return {name: _listed(value) if name in lists else value for name, value in fields.items()}


def _cue(name: str, fields: dict[str, Any]) -> Cue:
    values = {key: _listed(some) for key, some in fields.get("yes_if", {}).items()}
    return Cue(**_with_lists(Cue, fields) | {"id": name, "yes_if": values})


def _conclusions(sections: dict[str, dict[str, Any]]) -> dict[str, list[Conclusion]]:
    """By the entry or subject that they bear on. `a | b, c` is two: `a, c` and `b, c`."""
    bearing: dict[str, list[Conclusion]] = defaultdict(list)
    cue = cache(lambda name: _cue(name.strip(), sections["cues"][name.strip()]))
    for name, fields in sections["conclusions"].items():
        try:
            choices = [list(map(cue, part.split("|"))) for part in _listed(fields["cues"])]
            unless = tuple(map(cue, _listed(fields.get("unless", ""))))
            rules = [
                Conclusion(advice=fields["advice"], cues=cues, unless=unless)
                for cues in product(*choices)
            ]
            entries = {
                entry
                for subject in _listed(fields["bears_on"])
                for entry in _entries_of(subject, sections)
            }
        except ValidationError as error:
            raise InputError.from_validation(error, f"conclusion {name}, field") from None
        except (AttributeError, KeyError, TypeError) as error:
            problem = f"Conclusion {name} is malformed or lacks something: {error}"
            raise InputError(problem) from None
        for entry in entries:
            bearing[entry] += rules
    return bearing


def _entries_of(subject: str, sections: dict[str, dict[str, Any]]) -> list[str]:
    return [subject, *_listed(sections["subjects"].get(subject, {}).get("entries", ""))]


def _entry(name: str, given: dict[str, Any], conclusions: list[Conclusion]) -> Entry:
    fields = dict(given)
    own = {key: fields.pop(key) for key in Entry.model_fields if key in fields}
    try:
        for rule in set(_ATTRIBUTE_RULES) & set(fields):
            fields[rule] = {key: _listed(values) for key, values in fields[rule].items()}
        if "hours" in fields:
            start, end = read_interval(*fields["hours"].split("-")) or (0, 0)
            fields["hours"] = Window(start=start, end=end)
        fields["conclusions"] = conclusions
        if "is_kind" in fields:
            fields.setdefault("broad", _BROAD.get(own.get("scene", ""), ()))
        defaults = offering(fields.get("label", name.replace("_", " "))).model_dump()
        affordance = Affordance(**defaults | _with_lists(Affordance, fields) | {"id": name})
        return Entry(id=name, affordance=affordance, **_with_lists(Entry, own))
    except ValidationError as error:
        raise InputError.from_validation(error, f"bank entry {name}, field") from None
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError(f"Bank entry {name} is malformed or lacks something: {error}") from None
