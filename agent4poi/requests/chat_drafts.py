"""A chat model reads a whole request. It words the needs, and points at all that code grounds."""

import re
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel
from pydantic.json_schema import SkipJsonSchema

from agent4poi.bank import Bank
from agent4poi.domain.draft import Draft, Mention, Part
from agent4poi.domain.question import Claim, Needs, Question
from agent4poi.domain.reading import MAX_STOPS, RequestReading
from agent4poi.models.chat.client import Client
from agent4poi.models.chat.layout import quoted
from agent4poi.models.chat.schema import Bounds
from agent4poi.prompts.replies import Line, Lower, Phrase, up_to
from agent4poi.requests.asking import as_kind
from agent4poi.requests.chat import NeedReply, NeedsReply, needs_in
from agent4poi.requests.describing import in_a_line
from agent4poi.requests.needs import entry_named

_Label = Literal[
    "allergy", "when", "stay", "near", "away", "like", "ceiling", "floor", "cheaper", "dearer",
    "people", "alone", "partner", "friends", "family", "children", "colleagues",
    "skip", "skip_all", "keep", "drop", "drop_time", "drop_budget", "drop_area", "instead",
    "closer", "undo", "about", "versus", "hours", "address", "price",
]  # fmt: skip
_PARTS: dict[str, Part] = {
    **dict.fromkeys(("ceiling", "floor", "cheaper", "dearer"), "money"),
    **dict.fromkeys(("people", "alone", "partner", "friends", "family"), "party"),
    **dict.fromkeys(("children", "colleagues"), "party"),
    **dict.fromkeys(("hours", "address", "price"), "fact"),
    "instead": "drop",
}


class Detail(BaseModel):
    quote: Line
    label: Annotated[_Label, Lower]
    english: Line = ""
    stop: int = 1


class StopsNeed(NeedReply):
    is_kind: bool = False
    stop: int = 1


class DraftReply(BaseModel):
    language: Phrase = "English"
    details: Annotated[list[Detail], up_to(15)] = []
    needs: Annotated[list[StopsNeed], up_to(20)]
    situation: SkipJsonSchema[str] = ""
    """From a server that enforces no schema, and gives needs alone."""


def draft(
    client: Client, bank: Bank, request: str, today: date, last: RequestReading | None
) -> Draft:
    values = {
        "topics": ", ".join(bank),
        "today": f"{today:%A}, {today}",
        "last": "none" if last is None else quoted(in_a_line(last)[:2000]),
        "request": quoted(request),
    }
    reply = client.ask("needs", values, DraftReply, Bounds(topics=["other", *bank]))
    stops = sorted({1, *(_stop(need) for need in reply.needs)})
    first, *later = (
        Draft(
            text=request if stop == 1 else "",
            needs=_needs(reply, stop, bank),
            mentions=tuple(
                mention
                for detail in reply.details
                if (_stop(detail) if _stop(detail) in stops else 1) == stop
                if (mention := _mention(detail, request, bank))
            ),
        )
        for stop in stops
    )
    fields = {"later": tuple(later), "has_situation": "details" in reply.model_fields_set}
    return first.model_copy(update=fields)


def _stop(item: Detail | StopsNeed) -> int:
    return min(max(1, item.stop), MAX_STOPS + 1)


def _needs(reply: DraftReply, stop: int, bank: Bank) -> Needs:
    def of(needs: list[StopsNeed]) -> Needs:
        some = NeedsReply(language=reply.language, situation=reply.situation, needs=[*needs])
        return needs_in(some, bank)

    here = [need for need in reply.needs if _stop(need) == stop]
    kinds = {q.text for q in of([need for need in here if need.is_kind]).questions}
    needs = of(here)
    questions = tuple(_as_kinds(q) if q.text in kinds else q for q in needs.questions)
    return needs.model_copy(update={"questions": questions})


def _as_kinds(question: Question) -> Question:
    """The bank knows which of its own entries are kinds of place."""
    options = tuple(
        tuple(
            c if c.negated or c.affordance.id else Claim(affordance=as_kind(c.affordance))
            for c in o
        )
        for o in question.options
    )
    return question.model_copy(update={"options": options})


def _mention(detail: Detail, request: str, bank: Bank) -> Mention | None:
    """None for what the request does not say. An allergy is kept however it was quoted."""
    found = re.search(re.escape(detail.quote.strip()), request, re.IGNORECASE)
    if not (found and found[0]) and detail.label != "allergy":
        return None
    name, _, meaning = detail.label.partition("_")
    part = _PARTS.get(name, name)
    text = detail.english.strip() or detail.quote
    if name in _PARTS and name != "instead":
        meaning = name
    elif detail.label == "drop" and (entry := entry_named(text, bank)):
        meaning = entry.id
    start, end = found.span() if found else (0, 0)
    fields = {"part": part, "text": text, "meaning": meaning, "start": start, "end": end}
    return Mention.model_validate(fields | {"link": "instead" * (name == "instead")})
