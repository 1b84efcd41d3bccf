"""What the judge learns from, in which order, and how fast."""

import random
import re
from pathlib import Path
from typing import NamedTuple

from training.judge.examples import Example, read_examples, read_text, without_questions

DATA = Path(__file__).parents[1] / "data"
QUOTE_FOR, QUOTE_AGAINST = 0.6, 0.93
"""Chosen on the development set of quotes."""

_ADDED_PASSES = 3
_BROAD = ("places", "restaurants")
_TARGETED = (
    "captions",
    "compounds",
    "conditions",
    "numbers",
    "opposites",
    "reviews",
    "safety",
    "stays",
)


class Stage(NamedTuple):
    examples: list[Example]
    rates: tuple[float, float]
    """The learning rate at the start and at the end."""


def whole_recipe(
    public: list[Example], added: list[Example], limit: int | None, seed: int
) -> list[Stage]:
    """The stages that lead from the base model to the shipped weights."""
    public = without_questions(public, held_out_questions())
    broad, targeted, plain = _ours(*_BROAD), _ours(*_TARGETED), _ours("plain")
    chance = random.Random(seed)
    third = _punctuated(plain + chance.sample(targeted, 900), chance)
    frames = _ours("frames")
    again = _punctuated(_rebalanced(broad + targeted, chance), chance)
    near_misses = _ours("near-misses")
    last = again[2500:] + near_misses * 2 + plain + frames[:300]
    # A file that is added to the folder joins the last stage.
    earlier = {*_BROAD, *_TARGETED, "plain", "frames", "near-misses"}
    newer = _ours(*(name for name in _names() if name not in earlier))
    plan = [
        (broad + public[:1500], (4e-4, 3e-4)),
        (targeted + public[1500:2700], (3e-4, 1.5e-4)),
        (third + public[2700:3500], (2.5e-4, 1e-4)),
        (frames + again[:2500] + public[3500:4200], (2.5e-4, 1e-4)),
        (last + public[4200:7200], (2e-4, 0.0)),
        (newer * 3 + chance.sample(last, 1100) + public[7200:7500], (1.5e-4, 0.0)),
    ]
    return [Stage(_at_most(limit, examples, seed) + added, rates) for examples, rates in plan]


def top_up(public: list[Example], added: list[Example], limit: int, seed: int) -> list[Stage]:
    """One gentle stage for a trained judge. Earlier examples are mixed in, lest it forget them."""
    earlier = _ours(*_names()) + without_questions(public, held_out_questions())[:1500]
    return [Stage(_at_most(limit, earlier, seed) + added * _ADDED_PASSES, (2e-4, 0.0))]


def held_out_questions() -> list[str]:
    """Kept out of training, so that the judge can be measured on questions that it never saw."""
    return read_text(DATA / "held-out-questions.txt").splitlines()


def _names() -> list[str]:
    return sorted(file.stem for file in (DATA / "judge").glob("*.txt"))


def _ours(*names: str) -> list[Example]:
    examples = [e for name in names for e in read_examples(DATA / "judge" / f"{name}.txt")]
    return without_questions(examples, held_out_questions())


def _at_most(limit: int | None, examples: list[Example], seed: int) -> list[Example]:
    if limit is None or limit >= len(examples):
        return examples
    return random.Random(seed).sample(examples, limit)


def _punctuated(examples: list[Example], chance: random.Random) -> list[Example]:
    """Most of our sentences have no closing mark, and most real ones do."""
    return [
        e._replace(text=e.text + chance.choice([".", ".", ".", "!", ""]))
        if e.text[-1].isalnum()
        else e
        for e in examples
    ]


def _rebalanced(examples: list[Example], chance: random.Random) -> list[Example]:
    """A shuffled sample in which plain statements count for more.

    Our sentences were written to be hard, so in them a word shared with the question is mostly a
    trap. A judge that learns this passes over the plainest evidence.
    """

    def share_kept(example: Example) -> float:
        if example.side == "neither":
            return 0.4
        return 1.0 if _stems(example.question) & _stems(example.text) else 0.5

    kept = [example for example in examples if chance.random() < share_kept(example)]
    return chance.sample(kept, len(kept))


def _stems(text: str) -> set[str]:
    stems = {word[:4] for word in re.findall(r"[a-z]{4,}", text.lower())}
    return stems - {"does", "have", "ther", "they", "with"}
