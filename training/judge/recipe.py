"""What the judge learns from, in which order, and how fast."""

import random
from pathlib import Path
from typing import NamedTuple

from training.judge.examples import Example, read_examples, read_text, without_questions

DATA = Path(__file__).parents[1] / "data"
QUOTE_FOR, QUOTE_AGAINST = 0.5, 0.5
"""Chosen on the development set of quotes."""

_ADDED_PASSES = 3


class Stage(NamedTuple):
    examples: list[Example]
    rates: tuple[float, float]
    """The learning rate at the start and at the end."""


def whole_recipe(
    public: list[Example], added: list[Example], limit: int | None, seed: int
) -> list[Stage]:
    """The stages that lead from the base model to the shipped weights."""
    public = without_questions(public, held_out_questions())
    plan = [
        (_ours("places", "restaurants") + public[:1500], (4e-4, 3e-4)),
    ]
    return [Stage(_at_most(limit, examples, seed) + added, rates) for examples, rates in plan]


def top_up(public: list[Example], added: list[Example], limit: int, seed: int) -> list[Stage]:
    """One gentle stage for a trained judge. Earlier examples are mixed in, lest it forget them."""
    names = sorted(file.stem for file in (DATA / "judge").glob("*.txt"))
    earlier = _ours(*names) + without_questions(public, held_out_questions())[:1500]
    return [Stage(_at_most(limit, earlier, seed) + added * _ADDED_PASSES, (2e-4, 0.0))]


def held_out_questions() -> list[str]:
    """Kept out of training, so that the judge can be measured on questions that it never saw."""
    return read_text(DATA / "held-out-questions.txt").splitlines()


def _ours(*names: str) -> list[Example]:
    examples = [e for name in names for e in read_examples(DATA / "judge" / f"{name}.txt")]
    return without_questions(examples, held_out_questions())


def _at_most(limit: int | None, examples: list[Example], seed: int) -> list[Example]:
    if limit is None or limit >= len(examples):
        return examples
    return random.Random(seed).sample(examples, limit)
