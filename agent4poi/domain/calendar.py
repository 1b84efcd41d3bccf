"""The lines of an iCalendar file, as RFC 5545 has them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

_OCTETS = 75
_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_FORBIDDEN = re.compile("[\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]")


def escaped(text: str) -> str:
    """So that no text can end its own value, or begin another."""
    marked = re.sub(r"[\\;,]", r"\\\g<0>", text)
    return _FORBIDDEN.sub(" ", _BREAK.sub(r"\\n", marked))


def stamp(time: datetime) -> str:
    """In UTC or, without a time zone, in whatever the reader's is."""
    moment = time.astimezone(UTC) if time.tzinfo else time
    return f"{moment.year:04}{moment:%m%dT%H%M%S}" + "Z" * bool(time.tzinfo)


def document(lines: Iterable[str]) -> str:
    return "".join(f"{_folded(line)}\r\n" for line in lines)


def _folded(line: str) -> str:
    """Between characters, never within one."""
    pieces, size = [], 0
    for character in line:
        if size + (octets := len(character.encode())) > _OCTETS:
            pieces.append("\r\n ")
            size = 1
        pieces.append(character)
        size += octets
    return "".join(pieces)
