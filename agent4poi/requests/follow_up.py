"""Reads a follow-up ("cheaper", "not that one") as a change to the previous query."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import ValidationError

from agent4poi.domain.answer import Answer, Recommendation
from agent4poi.domain.moment import today
from agent4poi.domain.query import MAX_REQUEST, Query
from agent4poi.domain.venue import price_band
from agent4poi.errors import InputError
from agent4poi.requests.situation import read_situation
from agent4poi.text.words import word_set, words

_PLACES = ("first", "second", "third", "fourth", "fifth")
_REFUSAL = r"\b(?:not|no|nor|skip|drop|without|except|exclude|anything but|other than)"
_NTH = rf"(?:the )?(?:(?:{'|'.join(_PLACES)}|last|top) one|(?:number |no\. ?|#)\d+)\b"
_BARE_NTH = rf"the (?:{'|'.join(_PLACES)}|last)(?=\s*(?:$|[,.;!]|(?:or|and|nor|but|please)\b))"
_ONE_OF_THEM = rf"(?:{_NTH}|{_BARE_NTH})"
_THAT_ONE = r"(?:(?:that|this) (?:one|place)\b|(?:that|this|there)(?=$|[,.;!]))"
_OTHERS = (
    r"\b(?:none of (?:these|those|them)|(?:some|any)(?:thing|where) (?:else|different)"
    r"|what else|(?:other|more) (?:places|options|ones|ideas)|others)\b|^more\W*$"
)
_CHEAPER = r"\b(?:cheaper|more affordable|(?:less|too) (?:expensive|pricey))\b"
_FILLERS = word_set(
    "a an and or but bit little lot much even something somewhere anything place one please "
    "ok okay thanks hmm maybe any is it there that the i we want need like would how what about "
    "show me us give find get got have do you can no actually instead way just are"
)


def follow_up(earlier: Answer | Mapping[str, Any], text: str, **given: Any) -> Query:
    """What code does not read here is a further request. `given` arguments win over both."""
    try:
        before = Answer.model_validate(earlier)
    except ValidationError as error:
        raise InputError.from_validation(error, "earlier answer, field") from None
    if len(text) > MAX_REQUEST:
        raise InputError(f"A request may have at most {MAX_REQUEST:,} characters.")
    if before.query is None:
        raise InputError("This answer does not say what was asked, so it cannot be followed up.")
    reading = _Reading(before, dict(before.query), " ".join(text.split()))
    reading.read()
    given = {name: value for name, value in given.items() if value is not None}
    more = Query.of(exclude=given.pop("exclude", None)).exclude
    reading.fields["exclude"] = tuple(dict.fromkeys([*reading.fields["exclude"], *more]))
    if "when" in given:  # or an earlier follow-up's time would overrule it
        reading.fields["follow_ups"] = tuple(map(_timeless, reading.fields["follow_ups"]))
    if "questions" in given:
        reading.fields["weights"] = ()
    return Query.of(**reading.fields | given)


def _timeless(text: str) -> str:
    said = read_situation(text, today(None))
    return said.rest if said.when or said.is_now else text


class _Reading:
    def __init__(self, before: Answer, fields: dict[str, Any], text: str) -> None:
        self.fields, self._text, self._shown = fields, text, before.results
        self._needs: list[str] = []

    def read(self) -> None:
        rules: list[tuple[str, Callable[[str], None]]] = [
            *(self._by_name(result) for result in self._shown if self._may_name(result)),
            (rf"{_REFUSAL} {_ONE_OF_THEM}(?:,? (?:or |nor |and )?{_ONE_OF_THEM})*", self._places),
            (rf"{_REFUSAL} {_THAT_ONE}", self._first),
            (_OTHERS, self._all),
            (_CHEAPER, self._cheaper),
            (r"\b(?:fancier|pricier|more (?:expensive|upscale))\b", self._dearer),
            (
                r"\b(?:closer|nearer|too far)(?: by| to me| to us| away)?\b(?! to| from)",
                self._closer,
            ),
        ]
        for pattern, apply in rules:
            if self._shown and (match := re.search(pattern, self._text, re.IGNORECASE)):
                self._text = self._text.replace(match[0], " ", 1)
                apply(match[0].lower())
        if set(words(self._text)) - _FILLERS:
            self._needs.append(re.sub(r"^(?:[\s,.;]|(?:and|but|no,)\s)+", "", self._text).strip())
            said = read_situation(self._text, today(None))
            spoken = {"company": said.company, "party": said.party}
            self.fields |= {name: None for name, value in spoken.items() if value}
        self.fields["follow_ups"] = (*self.fields["follow_ups"], *self._needs)

    def _may_name(self, result: Recommendation) -> bool:
        """Spares compiling a pattern for each of a thousand names."""
        return result.venue.name.lower().removeprefix("the ") in self._text.lower()

    def _by_name(self, result: Recommendation) -> tuple[str, Callable[[str], None]]:
        name = re.escape(re.sub(r"(?i)^the ", "", result.venue.name))
        return rf"{_REFUSAL} (?:the )?{name}(?!\w)", lambda _: self._exclude(result)

    def _exclude(self, *results: Recommendation) -> None:
        self.fields["exclude"] = (*self.fields["exclude"], *(r.venue.id for r in results))

    def _first(self, _: str) -> None:
        self._exclude(self._shown[0])

    def _all(self, _: str) -> None:
        self._exclude(*self._shown)

    def _places(self, said: str) -> None:
        numbers = {word: n for n, word in enumerate(_PLACES, 1)} | {
            "top": 1,
            "last": len(self._shown),
        }
        for word in re.findall(rf"\d+|{'|'.join(numbers)}", said):
            place = numbers.get(word) or int(word[:9])
            if not 1 <= place <= len(self._shown):
                raise InputError(f"There is no number {place} among {len(self._shown)} places.")
            self._exclude(self._shown[place - 1])

    def _cheaper(self, _: str) -> None:
        if (band := self._band()) and band > 1:
            self.fields |= {"min_price": None, "max_price": band - 1}
        else:  # no band is known to be lower, so only the evidence can tell
            self._needs.append("cheap")

    def _dearer(self, _: str) -> None:
        if (band := self._band()) and band < 4:
            self.fields |= {"min_price": band + 1, "max_price": None}
        else:
            self._needs.append("upscale")

    def _band(self) -> int | None:
        return price_band(self._shown[0].venue.price or "")

    def _closer(self, _: str) -> None:
        if (km := self._shown[0].distance_km) is None:
            raise InputError("Closer to where? Give `near` with the first request.")
        self.fields["radius"] = max(0.001, round(0.9 * km, 3))
