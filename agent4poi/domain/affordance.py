"""An affordance: one thing that a venue may offer, in its positive form."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from agent4poi.domain.base import Value, digest
from agent4poi.domain.hours import Window
from agent4poi.domain.venue import Venue

AttributeValues = dict[str, tuple[str, ...]]

# What the bands $ to $$$$ usually mean, from and to.
_BANDS = {
    "person": ((0, 10), (11, 30), (31, 60), (61, 150)),
    "night": ((0, 100), (101, 200), (201, 350), (351, 800)),
}


class Cue(Value):
    """Something to look out for that answers no question itself, such as cramped seating."""

    id: str
    question: str | None = None
    answer: Literal["yes", "no"] = "yes"
    """A passage shows the cue if it gives this answer to the question."""
    statements: tuple[str, ...] = ()
    """It also does if it entails any of these."""
    examples: tuple[str, ...] = ()
    """What people write about a venue that has it."""
    words: tuple[str, ...] = ()
    """Words that make a passage likelier to show it."""
    unless: tuple[str, ...] = ()
    """Idioms in which those words mean something else: `full bar`."""
    yes_if: AttributeValues = {}
    """Values of attributes that show it."""
    recurring: bool = False
    """It comes and goes, as a crowd does, so that one photo says no more than one review."""

    @property
    def queries(self) -> tuple[str, ...]:
        """What to search passages with."""
        return (*self.examples, *self.statements) or ((self.question,) if self.question else ())


class Conclusion(Value):
    """Advice that follows when each of its cues is found in a different piece of evidence."""

    advice: str
    cues: tuple[Cue, ...]
    unless: tuple[Cue, ...] = ()
    """Cues that would make the advice wrong: no booking ahead where they take no bookings."""

    @property
    def name(self) -> tuple[str, ...]:
        return (self.advice, *(cue.id for cue in self.cues))


def distinct(conclusions: Iterable[Conclusion]) -> tuple[Conclusion, ...]:
    return tuple({conclusion.name: conclusion for conclusion in conclusions}.values())


class Spend(Value):
    """What one person, one item or one night may cost."""

    low: float | None = None
    high: float | None = None
    per: Literal["person", "item", "night"] = "person"
    of: tuple[str, ...] = ()
    """Words for the item."""

    def allows(self, amount: float) -> bool:
        return (self.low or 0) <= amount and (self.high is None or amount <= self.high)


class Affordance(Value):
    """Only the first three fields are required. The rest lets code do what it does best."""

    question: str
    statement: str
    """The question as a statement that a passage may entail."""
    label: str
    """A few words for lists: `outdoor seating`."""
    id: str | None = None
    """Its name in the bank, if it is from there."""
    without: str | None = None
    """The question for someone who wants to avoid it."""
    opposite: str | None = None
    examples: tuple[str, ...] = ()
    """What people write about a venue that has it."""
    counterexamples: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """Words that name it, in evidence and in requests."""
    signs: tuple[str, ...] = ()
    """Words in evidence that point to it without naming it."""
    against: tuple[str, ...] = ()
    """Words in evidence that point to its opposite."""
    unless: tuple[str, ...] = ()
    """Idioms in which those words mean something else: `hot dog`."""
    flags: tuple[str, ...] = ()
    """Yes-or-no attributes that settle it."""
    listed: AttributeValues = {}
    """Attributes that settle it by listing a value, and make it unlikely by leaving it out."""
    yes_if: AttributeValues = {}
    no_if: AttributeValues = {}
    likely_if: AttributeValues = {}
    unlikely_if: AttributeValues = {}
    categories: tuple[str, ...] = ()
    """Categories that settle it."""
    likely: tuple[str, ...] = ()
    unlikely: tuple[str, ...] = ()
    is_kind: bool = False
    """It is a kind of venue, so a listing under other categories counts against it."""
    broad: tuple[str, ...] = ()
    """Categories too broad for that: `restaurant` says nothing against `sushi`."""
    hours: Window | None = None
    """A venue that is closed then does not afford it."""
    hours_settle: bool = False
    """A venue that is open then does."""
    graded: bool = False
    """It says how good or how dear a place is, which no category or loose attribute decides."""
    safety: bool = False
    """It is about an allergy or a medical diet: a yes needs a plain statement, and no warning."""
    spend: Spend | None = None
    """It is about a sum, which code compares with the band and with the prices in reviews."""
    as_typed: bool = False
    """A user's own question that says more than its `words`, so that they settle nothing."""
    conclusions: tuple[Conclusion, ...] = ()
    related: tuple[str, ...] = ()
    """Entries of the bank that a user's own question names. It shares their conclusions."""
    category_suffices: bool = False
    """No review adds to a category that settles it, as with a place to eat, so none is read."""
    language: str = "English"
    """The language in which a chat model writes conflicts and advice about it."""

    @cached_property
    def key(self) -> str:
        return digest(self.model_dump(mode="json", exclude_defaults=True))

    @cached_property
    def key_without_conclusions(self) -> str:
        """For the steps' caches, so that an edit to step 4's rules reruns no earlier step."""
        return digest(self.model_dump(mode="json", exclude_defaults=True, exclude={"conclusions"}))

    def is_open_for(self, venue: Venue, day: int | None) -> bool | None:
        """Whether the venue is open when this needs it to be; None if unknown or moot."""
        if (window := self.hours) is None or venue.hours is None:
            return None
        dated = window if window.day is not None else window.model_copy(update={"day": day})
        return venue.hours.is_open(dated)

    @property
    def only_hours(self) -> bool:
        """No evidence but the hours can answer it, so no model is asked."""
        return self.hours_settle and self.id is None

    @property
    def queries(self) -> tuple[str, ...]:
        """What to search passages with."""
        return (self.question, *self.examples)

    @property
    def kinds_with(self) -> list[str]:
        """The categories that have it or are likely to, as plain words."""
        return [name.lstrip("=") for name in (*self.categories, *self.likely)]

    @property
    def kinds_without(self) -> list[str]:
        return [name.lstrip("=") for name in self.unlikely]

    @property
    def counter_queries(self) -> tuple[str, ...]:
        """What to search for objections with."""
        return (self.opposite or f"no {self.label}", *self.counterexamples)


def offering(thing: str) -> Affordance:
    """The affordance of a need that the bank lacks: a dish, a view, a museum's subject."""
    return Affordance(
        question=f"Is it a place for {thing}?",
        without=f"Is it a place without {thing}?",
        statement=f"the place has {thing}",
        opposite=f"the place has no {thing}",
        label=thing,
        examples=(thing,),
        words=(thing,),
    )


def open_during(window: Window, wording: str) -> Affordance:
    """A need about hours. `wording` completes "Is it open ...?"."""
    return Affordance(
        question=f"Is it open {wording}?",
        without=f"Is it closed {wording}?",
        statement=f"the place is open {wording}",
        label=f"open {wording}",
        hours=window,
        hours_settle=True,
    )


def costing(spend: Spend, currency: str) -> Affordance:
    low, high = (f"{currency}{x or 0:,.2f}".removesuffix(".00") for x in (spend.low, spend.high))
    amount = (
        f"under {high}" if not spend.low else f"{low} to {high}" if spend.high else f"{low} or more"
    )
    each = {"person": "a head", "item": "an item", "night": "a night"}[spend.per]
    bands = {"$" * n: ends for n, ends in enumerate(_BANDS.get(spend.per, ()), 1)}
    within = (band for band, ends in bands.items() if all(map(spend.allows, ends)))
    beyond = (
        band
        for band, (least, most) in bands.items()
        if most < (spend.low or 0) or (spend.high is not None and least > spend.high)
    )
    return Affordance(
        question=f"Does it cost {amount} {each}?",
        statement=f"the prices are {amount} {each}",
        label=f"{amount} {each}",
        examples=("Cheap and reasonable prices",),
        yes_if={"Price": tuple(within)},
        no_if={"Price": tuple(beyond)},
        spend=spend,
        graded=True,
    )
