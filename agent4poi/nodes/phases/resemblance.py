"""What "like this venue" asks for: its kind, and the traits that its reviews bear out."""

from functools import partial

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.context import Context
from agent4poi.domain.question import Needs, Question
from agent4poi.domain.reading import RequestReading
from agent4poi.nodes.phases.question_cache import cached
from agent4poi.nodes.run import Run
from agent4poi.requests.asking import stated_questions
from agent4poi.requests.needs import Wants, entry_named, name_of
from agent4poi.text.words import mentions
from agent4poi.versions import code_version

_UMBRELLAS = ("restaurant", "food", "nightlife", "eat", "drink", "see", "do", "event planning")
_READ = 400  # passages
_TRIED, _TRAITS = 5, 3


def kinds_like(venue_id: str, run: Run) -> tuple[str, ...]:
    """Its first two categories that say something. A cuisine says more than "bar"."""
    categories = [name.lower() for name in run.venues([venue_id])[0].categories]
    named = [name for name in categories if not name.startswith(_UMBRELLAS)] or categories
    entries = [entry_named(name, run.bank) for name in named]
    implied = {name for entry in entries if entry for name in entry.covers}
    narrow = [e for e in entries if e and e.affordance.is_kind and e.id not in implied]
    kinds = [name_of(e) for e in [e for e in narrow if "restaurant" in e.covers] or narrow]
    return tuple(dict.fromkeys(kinds or named[:1]))[:2]


def traits_like(venue_id: str, reading: RequestReading, run: Run) -> list[Question]:
    """As wishes. What the request says of a topic, such as the price, wins over them."""
    stated = stated_questions(reading, run.bank)
    taken = {claim.affordance.id for question in stated for claim in question.claims}
    entries = Wants(reading.kinds, reading.needs).entries(run.bank)
    taken |= {name for entry in entries for name in entry.covers} | {"restaurant"}
    topics = {entry.topic for entry in entries} | {"meal", "hours", "service"}
    topics |= {"price"} if reading.budget else set()
    items = {
        entry.id: entry.affordance
        for entry in run.bank.values()
        if entry.id not in taken and (entry.topic is None or entry.topic not in topics)
        if not (entry.affordance.is_kind and reading.kinds and entry.id != "work")
    }
    content = run.catalogue.content_key(run.venues([venue_id])[0])
    inputs = "like", content, run.view.said.counts.key, list(items), code_version(__name__)
    spoken_of = partial(_spoken_of, venue_id, list(items.values()), run)
    tried = list(cached(run, inputs, spoken_of, Needs).questions)
    if not tried:
        return []
    judged = run.judge({"context": Context(), "questions": tried, "pending": [venue_id]}, run)
    verdicts = zip(tried, judged["verdicts"].get(venue_id, ()), strict=False)
    return [question for question, verdict in verdicts if verdict.answer == "yes"][:_TRAITS]


def _spoken_of(venue_id: str, items: list[Affordance], run: Run) -> Needs:
    """Of those that its texts name most, the ones that other venues' name least."""
    texts = [passage.text for passage in run.view.passages(venue_id).passages[:_READ]]
    counts = {
        item.key: sum(bool(mentions(t, (*item.words, *item.signs), item.unless)) for t in texts)
        for item in items
    }
    often = sorted((i for i in items if counts[i.key]), key=lambda i: -counts[i.key])[: 3 * _TRIED]
    often.sort(key=lambda item: -run.view.said.hint(item)[run.view.table.rows[venue_id]])
    return Needs(questions=tuple(Question.about(item, "wish") for item in often[:_TRIED]))
