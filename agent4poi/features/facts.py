"""Answers "when does it open?", "where is it?" and "how much is it?" from the listing."""

from datetime import date, datetime
from itertools import islice

from agent4poi.domain.draft import NEED_PARTS, Draft
from agent4poi.domain.moment import now_in
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import STATED, Quote, Verdict
from agent4poi.nodes.phases.drafting import own_draft
from agent4poi.nodes.run import Run
from agent4poi.requests.grounding.times import read_when
from agent4poi.requests.needs import entry_named, text_of
from agent4poi.requests.routing import is_yes_or_no
from agent4poi.text.prices import price_in
from agent4poi.text.words import mentions, words

_OF_THE_LISTING = ("hours", "price", "meal")  # topics of the bank
_PRICES = 3  # from reviews, the newest first


def fact_about(venue: Venue, question: str, run: Run) -> Verdict | None:
    """None for any other question. Its answer is yes where the fact is known."""
    if is_yes_or_no(question):
        return None
    now = now_in(venue.timezone)
    draft = own_draft(question, now.date(), run)
    asked = dict.fromkeys(m.meaning for m in draft.mentions if m.part == "fact")
    if not asked or _is_of_something_else(draft, venue, run):
        return None
    listed = {
        "hours": venue.hours_shown(_day_in(draft, now.replace(tzinfo=None))),
        "address": venue.address or (venue.position and "{:.5f}, {:.5f}".format(*venue.position)),
        "price": venue.price,
    }
    known = {name.title(): value for name in asked if (value := listed.get(name))}
    quotes = [
        Quote(modality="metadata", text=f"{name}: {value}", source=venue.credit(name))
        for name, value in known.items()
    ]
    sentences = [f"{venue.name} has closed for good."] * venue.closed
    sentences += [f"{quote.text}." for quote in quotes]
    sentences += [f"The listing gives no {name}." for name in asked if not listed.get(name)]
    if "price" in asked and (paid := _prices_paid(venue, run)):
        quotes += paid
        sentences.append("Reviews give some prices.")
    chance = STATED if quotes else 0.5
    return Verdict(
        question=question,
        answer="yes" if quotes else "uncertain",
        confidence=chance,
        probability=chance,
        adjusted=chance if quotes else run.settings.alpha * chance,
        evidence=tuple(quotes),
        fact=" ".join(sentences),
    )


def _is_of_something_else(draft: Draft, venue: Venue, run: Run) -> bool:
    """The hours of the happy hour, or the price of parking, are not those of the listing."""
    own_name = set(words(venue.name))
    text = " ".join(word for word in words(draft.text) if word not in own_name)
    marked = (
        entry_named(text_of(m, run.bank), run.bank) for m in draft.mentions if m.part in NEED_PARTS
    )
    named = (
        e for e in run.bank.values() if mentions(text, e.affordance.words, e.affordance.unless)
    )
    return any(
        entry is None or not (entry.topic in _OF_THE_LISTING or entry.affordance.is_kind)
        for entry in (*marked, *named)
    )


def _day_in(draft: Draft, now: datetime) -> int | None:
    found = (read_when(m.text, now) for m in draft.mentions if m.part == "when")
    days = {w.hours.hours.day if w.hours and w.hours.hours else w.day for w in found}
    is_one_day = len(days) == 1 and "weekend" not in draft.text.lower()
    day = days.pop() if is_one_day else None
    return day.weekday() if isinstance(day, date) else day


def _prices_paid(venue: Venue, run: Run) -> list[Quote]:
    """Of a whole meal or night, before those of single things."""
    passages = run.view.passages(venue.id).written(run.settings.reviews).passages
    priced = [(price.per == "item", p) for p in passages if (price := price_in(p.text))]
    ordered = (passage for _, passage in sorted(priced, key=lambda pair: pair[0]))
    return [Quote.of(passage) for passage in islice(ordered, _PRICES)]
