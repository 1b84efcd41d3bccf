"""Makes the query for a follow-up ("cheaper", "not that one"). The graph then reads it."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from agent4poi.domain.answer import Answer
from agent4poi.domain.conversation import MAX_TURNS, Conversation, Turn
from agent4poi.domain.query import MAX_REQUEST, Query
from agent4poi.domain.reading import RequestReading
from agent4poi.errors import InputError
from agent4poi.text.words import WORD

_IN_THE_READING = ("when", "company", "party", "radius", "min_price", "max_price")


def follow_up(earlier: Answer | Mapping[str, Any], text: str, **given: Any) -> Query:
    """`given` arguments win over the text, and the text over the earlier answer."""
    try:
        before = Answer.model_validate(earlier)
    except ValidationError as error:
        raise InputError.from_validation(error, "earlier answer, field") from None
    if len(text) > MAX_REQUEST:
        raise InputError(f"A request may have at most {MAX_REQUEST:,} characters.")
    if (query := before.query) is None:
        raise InputError("This answer does not say what was asked, so it cannot be followed up.")
    given = {name: value for name, value in given.items() if value is not None}
    # An answer from before readings were kept has none, so its requests are read again.
    reading = query.reading if before.reading == RequestReading() else before.reading
    fields: dict[str, Any] = dict(query) | {"reading": reading}
    if "reading" in given:
        fields |= dict.fromkeys(_IN_THE_READING)
        fields["near"] = None if isinstance(query.near, str) else query.near
        refused = set(before.reading.exclude)
        fields["exclude"] = [venue_id for venue_id in query.exclude if venue_id not in refused]
    more = Query.of(exclude=given.pop("exclude", None)).exclude
    fields["exclude"] = tuple(dict.fromkeys([*fields["exclude"], *more]))
    if "questions" in given:
        fields["weights"] = ()
    shown = tuple(result.venue.id for result in before.results or before.near_misses)
    so_far, is_said = query.conversation or Conversation(), bool(WORD.search(text) or "$" in text)
    turns = (*so_far.turns, Turn(reading=reading, shown=shown))
    fields["follow_ups"] = (*query.follow_ups, *[" ".join(text.split())] * is_said)
    fields["conversation"] = Conversation(
        turns=turns[:1] + turns[1:][1 - MAX_TURNS :],
        worded=so_far.worded,
        is_unread=is_said,
        given=tuple(given),
    )
    return Query.of(**fields | given)
