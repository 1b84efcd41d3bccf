"""Makes examples from CEBaB's training set, by asking about each aspect in many wordings."""

import gzip
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agent4poi.errors import InputError
from training.judge.examples import Example

FILE = Path("cebab/train_inclusive.json")
_AGREEMENT = 4  # of five crowd workers
_MAX_WORDS = 32  # the product judges sentences, and long reviews cost most

# For each aspect: questions that praise answers with yes, and those that it answers with no.
_WORDINGS = {
    "food": (
        (
            "Is the food tasty?",
            "Do they serve good food?",
            "Is the cooking good?",
            "Is the food any good?",
            "Will I eat well here?",
            "Do people like the food?",
            "Does it have great food?",
            "Are the dishes enjoyable?",
        ),
        ("Is the food bad?", "Is the food disappointing?", "Is the cooking poor?"),
    ),
    "service": (
        (
            "Do they give good service?",
            "Are the staff good?",
            "Are guests well looked after?",
            "Does it have great service?",
            "Is the service decent?",
            "Do the staff do a good job?",
        ),
        ("Is the service bad?", "Is the service poor?", "Do people complain about the service?"),
    ),
    "ambiance": (
        (
            "Is the atmosphere nice?",
            "Does it have a good vibe?",
            "Is the setting pleasant?",
            "Does it have a nice ambiance?",
            "Is the ambience pleasant?",
            "Is the atmosphere good?",
        ),
        ("Is the atmosphere bad?", "Is the ambiance poor?", "Is the setting unpleasant?"),
    ),
    "noise": (
        (
            "Is the noise level low?",
            "Is it a quiet place?",
            "Is it quiet enough to talk?",
            "Can you hear each other?",
            "Is the room quiet?",
        ),
        ("Is it noisy?", "Is it loud?", "Is it too loud to talk?"),
    ),
}


def read_cebab(public: Path, seed: int) -> list[Example]:
    """Shuffled. A tenth of the reviews, with their edits, are left out for validation."""
    file, chance = public / FILE, random.Random(seed)
    packed = Path(f"{file}.gz")
    try:
        content = gzip.decompress(packed.read_bytes()) if packed.exists() else file.read_bytes()
        reviews = json.loads(content)
        kept = [review for review in reviews if int(review["original_id"]) % 10]
        examples = [example for review in kept for example in _ask(review, chance)]
    except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"Cannot read CEBaB's training set from {file}: {error}") from None
    chance.shuffle(examples)
    return examples


def _ask(review: dict[str, Any], chance: random.Random) -> Iterator[Example]:
    text = review["description"].strip()
    if len(text.split()) > _MAX_WORDS:
        return
    for aspect, (praising, blaming) in _WORDINGS.items():
        label = review[f"{aspect}_aspect_majority"]
        votes = review[f"{aspect}_aspect_label_distribution"] or {}
        if votes.get(label, 0) < _AGREEMENT:
            continue
        question = chance.choice(praising + blaming)
        yes = (label == "Positive") == (question in praising)
        side = "neither" if label == "unknown" else "for" if yes else "against"
        yield Example(text, question, side)
