"""Numbers that are written in words."""

import re

_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_UNITS.split(), 1)}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SMALL = (
    rf"(?:(?:{'|'.join(_TENS.split())})(?:[ -](?:{'|'.join(_UNITS.split()[:9])}))?"
    rf"|{'|'.join(_UNITS.split())})\b"
)
_NUMBER = re.compile(
    rf"\b(?:(?P<times>half an?|half|an?|a couple(?: of)?|{_SMALL}|\d{{1,3}})[ -])?"
    rf"(?P<unit>dozen|hundred|thousand|grand(?! ?[a-z]))\b(?:(?: and)? (?P<more>{_SMALL}))?"
    rf"|\b(?P<small>{_SMALL})|\b(?:a )?(?:couple|pair) of\b|\ba couple(?= \w+s\b)"
)
_BIG = {"dozen": 12, "hundred": 100, "thousand": 1000, "grand": 1000}


def with_digits(text: str) -> str:
    """In lower case, with `a hundred and twenty` as 120, and `half a dozen` as 6."""
    return _NUMBER.sub(_value, re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower()))


def _value(match: re.Match[str]) -> str:
    if not match["unit"]:
        return str(_small(match["small"] or "two"))
    times = match["times"] or "a"
    count = 0.5 if "half" in times else 2 if "couple" in times else _small(times) or 1
    return f"{count * _BIG[match['unit']] + _small(match['more'] or ''):.0f}"


def _small(text: str) -> int:
    return int(text) if text.isdigit() else sum(_VALUES.get(w, 0) for w in re.split("[ -]", text))
