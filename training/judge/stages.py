"""Runs stages of training in turn, and keeps each one's result so that a run can be resumed."""

import hashlib
import json
from collections.abc import Callable, Iterable
from pathlib import Path

from safetensors.torch import load_file, save, save_file

from agent4poi.models.judge.pairs import PairTokenizer
from training.judge.examples import SIDES
from training.judge.fitting import Pair, fit
from training.judge.network import Network
from training.judge.recipe import Stage


def run_stages(
    network: Network,
    tokenizer: PairTokenizer,
    stages: Iterable[Stage],
    seed: int,
    snapshots: Path,
    say: Callable[[str], None],
) -> None:
    """A snapshot is named by all that led to it, so changed data is never mistaken for done."""
    snapshots.mkdir(parents=True, exist_ok=True)
    history = hashlib.sha256(save(network.export()))
    for number, stage in enumerate(stages, 1):
        pairs = [
            Pair(tokenizer.tokens(example.question, example.text), SIDES.index(example.side))
            for example in stage.examples
        ]
        history.update(json.dumps([pairs, stage.rates, seed]).encode())
        snapshot = snapshots / f"{number}-{history.hexdigest()[:16]}.safetensors"
        if snapshot.exists():
            say(f"Stage {number} is done already.")
            network.restore(load_file(snapshot))
            continue
        say(f"Stage {number}: {len(pairs):,} examples.")
        fit(network, pairs, stage.rates, seed + number, say)
        partial = snapshot.with_suffix(".partial")
        save_file(network.export(), partial)
        partial.replace(snapshot)
