"""A training run, from fetching the base model to writing the folder that the product loads."""

import hashlib
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save

from agent4poi.domain.draft import FORMS, MEANINGS
from agent4poi.errors import ModelError
from agent4poi.models.deberta.base import BASE, Vocabulary
from agent4poi.models.deberta.differences import TENSORS, read_folder
from agent4poi.models.reader.labels import Card, stretches
from agent4poi.models.reader.tagger import CARD
from training.batches import batches_of
from training.deberta import RANK, fetch_base
from training.reader.examples import bank
from training.reader.network import Encoded, Network, encoded
from training.reader.recipe import Recipe

_BATCH = 24
_BUCKET = 40 * _BATCH
_WARM_UP = 60  # steps


def train(
    recipe: Recipe, start: Path | None, out: Path, *, bf16: bool, say: Callable[[str], None]
) -> None:
    """Each finished pass is kept beside `out`, and a run of the same recipe goes on from there."""
    meanings = (*FORMS, *(name for some in MEANINGS.values() for name in some), *bank())
    card, saved = Card(base=BASE, rank=RANK, meanings=meanings), None
    if start:
        card, saved = read_folder(start, "reader", Card)
        if (card.base, card.rank) != (BASE, RANK) or set(meanings) - set(card.meanings):
            raise ModelError(f"The reader in {start} has another base, rank or bank.")
    out.mkdir(parents=True, exist_ok=True)  # fails now, and not after an hour
    source = fetch_base()
    network = Network(source, card, recipe.seed, torch.bfloat16 if bf16 else torch.float32)
    if saved:
        network.restore({name: torch.from_numpy(value) for name, value in saved.items()})
    vocabulary = Vocabulary(source / "tokenizer.json")
    validation = [encoded(example, vocabulary) for example in recipe.validation]
    optimiser = torch.optim.AdamW(network.differences.values(), betas=(0.9, 0.99), fused=True)
    history = hashlib.sha256(save(network.export()) + repr((recipe.passes, recipe.rate)).encode())
    snapshots = Path(f"{out.resolve()}.snapshots")
    snapshots.mkdir(exist_ok=True)
    for number, examples in enumerate(recipe.passes):
        snapshot = snapshots / f"{number + 1}-{history.hexdigest()[:16]}.safetensors"
        if snapshot.exists():
            say(f"Pass {number + 1} is done already.")
            network.restore(load_file(snapshot))
            continue
        started = time.monotonic()
        torch.manual_seed(recipe.seed + number)
        batches = _batches([encoded(e, vocabulary) for e in examples], recipe.seed + number)
        for step, batch in enumerate(batches):
            left = 1 - (number + step / len(batches)) / len(recipe.passes)
            warmth = 1 if number else min(1, (step + 1) / min(_WARM_UP, len(batches) // 4 + 1))
            optimiser.param_groups[0]["lr"] = recipe.rate * left * warmth
            optimiser.zero_grad()
            torch.autograd.backward(network.loss(batch))
            torch.nn.utils.clip_grad_norm_(network.differences.values(), 1.0)
            optimiser.step()
        snapshot.with_suffix(".partial").write_bytes(save(network.export()))
        snapshot.with_suffix(".partial").replace(snapshot)
        say(
            f"Pass {number + 1} of {len(recipe.passes)}: {len(examples):,} requests in "
            f"{(time.monotonic() - started) / 60:.1f} min. {_score(network, validation)}"
        )
    (out / TENSORS).write_bytes(save({k: v.half() for k, v in network.export().items()}))
    (out / CARD).write_text(card.model_dump_json() + "\n", encoding="utf-8")


def _batches(examples: Sequence[Encoded], seed: int) -> list[list[Encoded]]:
    return batches_of(examples, _BATCH, _BUCKET, random.Random(seed))


def _score(network: Network, validation: Sequence[Encoded]) -> str:
    right = 0
    for batch in _batches(validation, 0):
        with torch.no_grad():
            rows = torch.split(network.scores(batch), [len(item.places) for item in batch])
        for item, scores in zip(batch, rows, strict=True):
            found = stretches(scores.numpy(), network.card)
            right += [s[1:] for s in found] == [s[1:] for s in item.stretches]
    return f"All labels right in {right} of {len(validation)} set aside." if validation else ""
